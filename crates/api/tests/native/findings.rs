//! Faults that fuzzing and hostile sizes have shown in the readers.

use crate::reading::{assert_refused, input_of, warns};
use crate::support::{list, read};
use serde_json::{Value, json};

const DUMP_HEADER: &str = "| Free Region Mapping\n| '?0 | Global | ['?0]\n| Inferred Region Values\n\
                           | '?0 | U0 | {bb0[0], '?0}\n| Inference Constraints\n| '?0 live at {bb0[0]}\n";

#[test]
fn megabytes_of_junk_are_refused() {
    for piece in ["x", "é", "-\n", "# x\n", "x y index\n"] {
        assert_refused(piece.repeat(2_000_000 / piece.len()), "no format");
    }
    for letter_key in ["x ", "x,", "x\n"] {
        assert_refused(letter_key.repeat(1_000_000), "keys are past the limit");
    }
}

#[test]
fn a_header_is_sought_only_near_the_top() {
    let table = |title_bytes| format!("{}\nid,key\na,1\n", "x".repeat(title_bytes));
    assert_eq!(input_of(table(250_000))["slots"], json!([["a", 1]]));
    assert!(read(table(270_000)).is_err());
}

/// Work or memory for the long part at each of the many would not end within any test run.
#[test]
fn one_long_part_is_not_paid_for_at_each_of_many_rows() {
    let (long, many) = ("x".repeat(1_000_000), |row: &str| row.repeat(100_000));
    assert_refused(format!("region,outlives\n{},{}", &long[..200_000], many("b ")), "characters in a name");
    assert_refused(format!("age,size,capacity ({})\n{}", &long[..200_000], many("1,x,1\n")), "not a number");
    assert!(read(format!("{DUMP_HEADER}{}fn f() {{\n{}", long.replace('x', " "), many("}\n"))).is_ok());
    assert!(read(format!("{DUMP_HEADER}debug {long} => _1;\n{}", many("_2 = &'?0 _1;\n"))).is_ok());
}

#[test]
fn brackets_around_an_argument_do_not_hide_what_is_wrong_with_it() {
    assert_refused("([{'key': 1}, {'key': 2}, {'key': 3}, {'key': 'x'}])", r#"index 3, key: "x" is a word"#);
}

#[test]
fn records_may_have_keys_that_are_not_used() {
    let reading = read(r#"[{"note": "total", "key": 1, "id": "a"}, {"id": "b", "more": [1], "key": 2}]"#).unwrap();
    assert_eq!(reading["scenes"][0]["input"]["slots"], json!([["a", 1], ["b", 2]]));
    assert_eq!(reading["warnings"][0], "Columns that were not used: “note”, “more”.");
}

#[test]
fn points_given_in_several_places_all_count() {
    let link = "#/regions?regions=a,b&demands=a:1,b:2,a:3&v=2";
    for text in [link, &format!("# Lesson\n## Stop\n[Scene]({link})"), "region,demands\na,1\nb,2\na,3"] {
        assert_eq!(input_of(text)["demands"], json!({"a": [1, 3], "b": [2]}), "{text}");
    }
}

#[test]
fn a_link_ends_at_its_version_whatever_follows() {
    let link = "https://example.org/#/heap?slots=a:1&erase=0&task=break&seed=7&name=Ada&done=1&v=2";
    let scores = |text: &str| {
        let marks: Value = serde_json::from_str(&faultline::mark(text).unwrap()).unwrap();
        list(&marks["rows"]).iter().map(|row| row["score"].clone()).collect::<Value>()
    };
    for around in ["'@'", "“@”", "`@`", "**@**", "Is it @?", "@: mine", "<@>", "Ada\t@\ttoday"] {
        for text in [around.replace('@', link), around.replace('@', &link.replace('&', "&amp;"))] {
            assert_eq!((scores(&text), &input_of(&text)["index"]), (json!([0]), &json!(0)), "{text}");
        }
    }
    assert_eq!(scores(&format!("Ada,{link},{link};{link}")), json!([0, 0, 0]));
    assert_refused(format!("{link}&step=2"), "version mark");
    assert_refused(format!("{link}.5"), "newer version");
}

#[test]
fn a_table_may_reach_the_limit_with_a_total_under_it() {
    let table = |rows| format!("key\n{}total\n", "1\n".repeat(rows));
    assert_eq!(list(&input_of(table(200_000))["slots"]).len(), 200_000);
    assert_refused(table(200_001), "past the limit of 200,000");
    assert_refused("a 1\n".repeat(200_002), "past the limit of 200,000");
}

#[test]
fn a_total_is_no_record_even_without_a_header() {
    for table in ["a\t1\t30\nb\t2\t25\nTotal\t3\t55\n", "a,1,30\nb,2,25\nSum,,55\n"] {
        assert_eq!(input_of(table)["survivors"], json!([["a", 1, 30], ["b", 2, 25]]));
        assert!(warns(&read(table).unwrap(), "a total: line 3"));
    }
    assert_eq!(input_of(r#"[["a", 1], ["total", 2]]"#)["slots"], json!([["a", 1], ["total", 2]]));
}

#[test]
fn a_hand_in_that_mail_has_wrapped_is_marked_and_a_cut_one_is_not() {
    let link = "#/heap?slots=a:1&erase=0&task=repair&seed=1&name=Student+1&done=1&v=2";
    let scores = |text: String| {
        let marks: Value = serde_json::from_str(&faultline::mark(&text).unwrap()).unwrap();
        list(&marks["rows"]).iter().map(|row| row["score"].as_u64()).collect::<Vec<_>>()
    };
    for width in [7, 20, link.len() - 2, link.len() - 1] {
        let pieces: Vec<_> = link.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        for joint in ["\n", "\r\n> "] {
            assert_eq!(scores(format!("{0}\n{0}", pieces.join(joint))), [Some(1), Some(1)], "{width}");
        }
    }
    assert_eq!(scores(format!("{}\nThanks\n{link}", &link[..30])), [None, None, Some(1)]);
}
