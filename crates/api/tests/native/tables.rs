use crate::reading::{assert_refused, input_of, read_with, warns};
use crate::support::read;
use serde_json::json;

#[test]
fn a_table_reads_the_same_however_it_is_laid_out() {
    let wanted =
        json!({"survivors": [["é", 1, 1536], [2, 3, 4096]], "capacity": 100, "ratio": 50, "max_threshold": 15});
    for table in [
        "id,age,size\né,1,1536\n2,3,4096",
        "sep=;\r\nSurvivors, week 3;;\r\n\r\nSIZE;Note;Age;Object ID\r\n1,5 KiB;\"a;\nb\";1;é\r\n;;;\r\n4 KiB;;3;2\r\n",
        "id\tage\tsize (KiB)\ré\t1\t1.5\r2\t3.0\t4\r",
        "name, age, size_bytes,\né, 1,\"1,536\",\n2, 3,\"4,096\",\nTotal,,5632,\n",
        "id;age;size\né;1;1.536\n2;3;4 096\n",
        "id,age,size\n,-,-\né,1,1536\n2,3,4096",
        "id,age,size\n,,KiB\né,1,1.5\n2,3,4\n",
        "| id | age | size |\n|---|---|---|\n| é | 1 | 1536 |\n| 2 | 3 | 4K |\n",
        "id  age  size\né   1    1536\n2   3    4 KiB\n",
        "é\t1\t1536\n2\t3\t4096\n",
        r#"[{"id": "é", "age": 1, "size": 1536}, {"size": 4096, "age": 3, "id": 2}]"#,
    ] {
        assert_eq!(input_of(table), wanted, "{table}");
    }
}

#[test]
fn every_encoding_gives_the_same_names() {
    let table = "id,key\n€é,1\n";
    let utf16 =
        |mark: &str, bytes: fn(u16) -> [u8; 2]| format!("{mark}{table}").encode_utf16().flat_map(bytes).collect();
    for bytes in [
        format!("\u{feff}{table}").into_bytes(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        b"id,key\n\x80\xe9,1\n".to_vec(),
    ] {
        assert_eq!(input_of(bytes)["slots"], json!([["€é", 1]]));
    }
    assert_refused(utf16("", u16::to_le_bytes), "UTF-16 without a byte order mark");
    assert_refused(utf16("", u16::to_be_bytes), "UTF-16 without a byte order mark");
    assert_refused(b"PK\x03\x04\x14\0", "xlsx");
    assert_refused(b"\x1f\x8b\x08\0", "gzip");
    assert_refused(b"%PDF-1.7", "PDF");
    assert_refused(b"\x7fELF\x02\x01\0\0\0\0", "binary");
}

#[test]
fn each_kind_of_table_opens_its_lab() {
    let constraints = json!({"regions": ["'a", "'b"], "edges": [["'a", "'b"]]});
    for (table, input) in [
        ("id;key\na;-1,5\nb;2,125", json!({"slots": [["a", -1.5], ["b", 2.125]], "index": 0})),
        ("erase,1\nslot,id,key\n1,b,2\n0,a,1", json!({"slots": [["a", 1], ["b", 2]], "index": 1})),
        ("Priority\n1,5\n2", json!({"slots": [[1, 1.5], [2, 2]], "index": 0})),
        (
            "op,id,key\nPush,a,1\npush,b,2\nerase,b\npop,,",
            json!({"ops": [["push", "a", 1], ["push", "b", 2], ["erase", "b"], ["pop"]]}),
        ),
        ("push a 1\npop", json!({"ops": [["push", "a", 1], ["pop"]]})),
        (
            "Capacity: 1 KiB\nratio,25%\nid,size,born,died\na,8,1,\nb,4,2,3",
            json!({"objects": [["a", 8, 1], ["b", 4, 2, 3]], "capacity": 1024, "ratio": 25, "max_threshold": 15, "collections": 3}),
        ),
        ("Right,Left\n'b,'a", constraints.clone()),
        ("'a\t'b", constraints),
        ("left,relation,right\na,=,b", json!({"regions": ["a", "b"], "equalities": [["a", "b"]]})),
        (
            "region,kind,point\na,Forbidden,P 1\na,demand,2",
            json!({"regions": ["a"], "forbidden": {"a": ["P 1"]}, "demands": {"a": [2]}}),
        ),
        (
            "region,outlives,demands,forbidden\na,b c,,2\nb,,\"1, 2\",\nd,,,",
            json!({"regions": ["a", "b", "c", "d"], "edges": [["a", "b"], ["a", "c"]], "demands": {"b": [1, 2]}, "forbidden": {"a": [2]}}),
        ),
    ] {
        assert_eq!(input_of(table), input, "{table}");
    }
}

#[test]
fn missing_parameters_keep_their_present_values_and_say_so() {
    let current = json!({"lab": "tenuring", "input": {"survivors": [], "capacity": 7, "ratio": 8, "max_threshold": 9}});
    let reading = read_with("id,age,size,ratio\na,1,2,30\nb,1,2,", &json!({"current": current})).unwrap();
    let input = &reading["scenes"][0]["input"];
    assert_eq!([&input["capacity"], &input["ratio"], &input["max_threshold"]], [7, 30, 9]);
    assert!(warns(&reading, "kept as at present: capacity 7, max_threshold 9"));
    assert!(warns(&read("id,age,size,note\na,1,2,x").unwrap(), "by default: capacity 100, ratio 50, max_threshold 15"));
    assert!(warns(&read("id,age,size,note\na,1,2,x").unwrap(), "“note”"));

    let options = json!({"current": {"lab": "heap", "input": {"slots": [], "index": 1}}});
    let index = |table| read_with(table, &options).unwrap()["scenes"][0]["input"]["index"].take();
    assert_eq!([index("id,key\na,1\nb,2"), index("id,key\na,1")], [1, 0]);
}

#[test]
fn what_could_be_misread_is_refused_with_its_line() {
    for (table, cause) in [
        ("id;key\na;1,234", "line 2: in the column “key”, “1,234” is ambiguous"),
        ("id\tage\tsize\na\t1\t2.000", "ambiguous"),
        ("id,key\na,1,5", "line 2: “5” stands in a column without a title"),
        ("id,age,size\n\n\na,1,N/A", "line 4"),
        ("id,age,size\na,1,2\nb,,2", "line 3: survivor 2, age: is empty"),
        ("id,age,size (words)\na,1,2", "not a unit"),
        ("id,age,size\na,1 KiB,2", "only sizes have units"),
        ("id,key,Key\na,1,2", "two columns"),
        ("id,key,note\na,1,\"open\nb,2,x", "line 2: a quote opens"),
        ("slot,id,key\n0,a,1\n2,b,2", "line 3"),
        ("id,age,size,capacity\na,1,2,10\nb,1,2,20", "line 3: capacity"),
        ("id,key\na,2\nb,1\nc,3", "not a heap"),
        ("from,to\na,b", "left and right"),
        ("id,size\na,1", "age and size"),
    ] {
        assert_refused(table, cause);
    }
}

#[test]
fn a_megabyte_is_a_million_bytes_and_the_jvms_units_are_its_own() {
    for (unit, bytes) in
        [("MB", 2_000_000), ("kB", 2_000), ("KB", 2_000), ("M", 2 << 20), ("k", 2_048), ("MiB", 2 << 20)]
    {
        for text in [format!("age,size\n1,2 {unit}"), format!("age,size ({unit})\n1,2")] {
            assert_eq!(input_of(&text)["survivors"][0][2], bytes, "{text}");
        }
        assert_eq!(input_of(format!("capacity = 2{unit}\nage,size\n1,2"))["capacity"], bytes, "{unit}");
    }
}
