//! Texts that could be taken for something that they do not mean.

use crate::reading::{assert_refused, final_keys, input_of, text, warns};
use crate::support::{list, read, solve};
use serde_json::{Value, json};

#[track_caller]
fn reading_of(text: &str) -> Value {
    read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[test]
fn a_call_whose_name_takes_an_index_is_run_by_index() {
    let clrs = "A = ⟨15, 13, 9, 5, 12, 8, 7⟩\n";
    for (text, keys) in [
        (format!("{clrs}HEAP-INCREASE-KEY(A, 4, 14)"), "15 14 9 13 12 8 7"),
        (format!("{clrs}HEAP-INCREASE-KEY(A, 4, 14)\nHEAP-DELETE(A, 5)"), "15 14 9 13 7 8"),
        (format!("{clrs}insert 1\nMAX-HEAP-DELETE(A, 8)\nMax-Heap-Increase-Key(A, 7, 10)"), "15 13 10 5 12 8 9"),
        (format!("{clrs}heap_increase_key(A, 4, 14)"), "15 14 9 5 13 8 7"),
        (format!("base = 0\n{clrs}HEAP-DELETE(A, 5)"), "15 13 9 5 12 7"),
        ("[2, 6, 7, 9]\nHEAP-DECREASE-KEY(A, 2, 1)".into(), "1 2 7 9"),
        ("A = ⟨T, S, R, P⟩\nHEAP-DELETE(A, 2)".into(), "T P R"),
        ("[2, 6, 7, 9]\nh.decreaseKey(index 2, 1)".into(), "1 6 2 9"),
        ("[2, 6, 7, 9]\ndecrease A[2] to 1".into(), "1 6 2 9"),
        ("[2, 6, 7, 9]\ndelete the element at index 2.".into(), "2 6 9"),
        ("[None, 2, 6, 7, 9]\ndelete position 2".into(), "2 9 7"),
        ("[2, 6, 7, 9]\nh.removeAt(2)".into(), "2 6 9"),
        ("[2, 6, 7, 9]\nheap.Remove(&h, 2)".into(), "2 6 9"),
        ("push a 2\npush b 6\npush c 7\ndelete index 1".into(), "2 7"),
    ] {
        let reading = reading_of(&text);
        assert_eq!(final_keys(&reading), keys, "{text}");
        assert!(warns(&reading, "was read as an index"), "{text}");
    }
    let input = input_of(format!("{clrs}HEAP-DELETE(A, 5)"));
    assert_eq!((&input["order"], &input["base"]), (&json!("max"), &json!(1)));
    assert_refused(format!("{clrs}HEAP-DELETE(A, 8)"), "line 2: there is no index 8");
    assert_refused(format!("{clrs}HEAP-DELETE(A, 0)"), "the indexes 1 to 7");
}

#[test]
fn a_number_that_may_be_an_index_or_a_key_is_not_taken_for_one_in_silence() {
    for call in ["h.decreaseKey(2, 1)", "decrease_key(h, 2, 1)", "decrease-key 2 1", "h.delete(2)", "deleteKey(2)"] {
        assert!(warns(&reading_of(&format!("[2, 6, 7, 9]\n{call}")), "“index 2”"), "{call}");
        assert_refused(format!("[3, 6, 7, 9]\n{call}"), "“index 2”");
    }
    for call in ["h.decreaseKey(7, 1)", "decrease 2 to 1", "delete 2"] {
        assert!(!warns(&reading_of(&format!("[2, 6, 7, 9]\n{call}")), "index"), "{call}");
    }
    // No word is the key 2, whatever its rank.
    for number in 1..=6 {
        assert!(read(format!("B F D\ndelete {number}")).is_err(), "{number}");
    }
}

#[test]
fn a_filler_in_front_of_a_heap_is_left_out_or_pointed_out() {
    for text in ["[0, 9, 7, 8]", "[-1, 9, 7, 8]\nextract-max", "[0, 9, 7, 8]\nHEAP-DELETE(A, 1)"] {
        let reading = reading_of(text);
        assert_eq!((&*final_keys(&reading), &reading["scenes"][0]["input"]["base"]), ("8 7", &json!(1)), "{text}");
        assert!(warns(&reading, "unused place"), "{text}");
    }
    for text in [
        "[0, 8, 3, 6, 9]\nbuild",
        "[-1, 8, 3, 6, 9]\nheapsort",
        "[99999, 8, 3, 6, 9]\nbuild a max-heap",
        "[-2147483648, 3, 8, 6, 9]",
        "0 3 8 6 9\ninsert 4",
        "h = [0]\ninsert 4\ninsert 2",
        "['*', 'b', 'a', 'c']\nbuild",
        "key\n0\n3\n8\n6\n9",
    ] {
        let reading = reading_of(text);
        let doubts = list(&reading["warnings"]).iter().filter(|warning| warning.to_string().contains("unused index 0"));
        assert_eq!(doubts.count(), 1, "{text}");
    }
    for text in ["[None, 0, 3, 8]", "[1, 8, 3, 6]\nbuild", "[-5, -2, 3]", "id,key\na,0\nb,3\nc,8"] {
        assert!(!warns(&reading_of(text), "unused index 0"), "{text}");
    }
}

#[test]
fn what_a_declaration_says_of_a_heap_is_not_dropped() {
    assert_eq!(final_keys(&reading_of("h = ['b', 'f', 'd']\ninsert a")), "a b d f");
    for made in ["MaxHeap()", "new PriorityQueue<>(Collections.reverseOrder());"] {
        assert_eq!(final_keys(&reading_of(&format!("pq = {made}\npq.add(1)\npq.add(2)"))), "2 1");
    }
    assert_eq!(final_keys(&reading_of("0\t1\t2\t3\t4\t5\t6\n-\tR\tM\tP\tC\t-\t-")), "C M P");
}

#[test]
fn a_script_that_cannot_be_run_is_told_what_is_lacking() {
    assert_refused("[2, 6, 7]\nnsmallest(h, 8)", "line 2: “nsmallest” is not among the operations");
    assert_refused("A = ⟨2, 6, 7⟩\nMAX-HEAPIFY(A, 1)", "“MAX-HEAPIFY” is not among");
    assert_refused("pq = Queue()\nwhile pq:\n    pq.pop()", "line 2: ");
    assert_refused("[2, 6, 7]\nh.pop()\nh.size()", "line 3: “h.size()” is not an operation");
    assert_eq!(final_keys(&reading_of("3 8 5 9\n(a) insert(4)\nb) deleteMin()")), "4 8 5 9");
}

#[test]
fn a_key_that_is_no_number_is_blamed_itself() {
    for text in ["NaN 1 2", "[NaN, 1, 2]", "[nan, 1]", "[-inf, 1, 2]\ninsert 3"] {
        assert_refused(text, "key 1, “");
    }
    for text in ["key\nNaN\n1\n2", "id,key\na,NaN\nb,1", "key\nx\n1\n2", "key\n1\nx\ny"] {
        assert_refused(text, "line 2: element at index 0");
    }
}

#[test]
fn a_number_in_scientific_format_is_one_number() {
    let table = "region;outlives;live at;must end before\nlong;short;1.00E+00;4.00E+00\nshort;;2.00E+01;";
    for text in [table.into(), table.replace(';', ","), table.replace('.', ","), table.replace(".00", "")] {
        let output = solve(&reading_of(&text)["scenes"][0]).unwrap();
        assert_eq!(output, json!({"points": {"long": [1, 20], "short": [20]}, "violations": []}), "{text}");
    }
    assert_eq!(input_of("'a live at {1.0e+00;2.0e+00} 3E+00")["demands"]["'a"], json!([1, 2, 3]));
    assert_eq!(input_of("lifetime;point\n'a;1,20E+01")["demands"]["'a"], json!([12]));
    assert_eq!(input_of("left;right\n1,00E+00;2,00E+00")["edges"], json!([["1", "2"]]));
    assert_eq!(input_of("slots:\na 1e+3\nerase = 0")["slots"], json!([["a", 1000]]));
    assert_eq!(input_of("'a: 'e+'b")["edges"], json!([["'a", "'e"], ["'a", "'b"]]));
}

#[test]
fn a_point_that_may_have_its_thousands_grouped_gets_a_warning() {
    for (cell, is_in_doubt) in [("1,200", true), ("1.200", true), ("1 200", true), ("1,000", false), ("1, 20", false)] {
        assert_eq!(warns(&reading_of(&format!("lifetime;live at\n'a;{cell}")), "thousands"), is_in_doubt, "{cell}");
    }
}

#[test]
fn half_a_constraint_is_refused_with_its_line() {
    for text in [
        "left,right\n'x,'y\n'y,\n'z,'x",
        "longer\tshorter\n'x\t'y\n'y\tNaN",
        "left,right,relation\n'x,'y,:\n'y,,",
        "left,right\n'x,'y\n'y",
        "left,right\n'x,'y\n,'y",
        "left,right\n'x,'y\n'y,'z +",
        "'w,'x\n'x,'y\n'y,",
        "lifetime,point\n'x,1\n'y,",
        "'w: 'x\n'x: 'y\n'y:",
    ] {
        assert_refused(text, "line 3");
    }
    assert_eq!(input_of("lifetime,outlives\n'x,'y\n'y,")["edges"], json!([["'x", "'y"]]));
}

#[test]
fn jstat_and_openj9_are_refused_by_name() {
    let modes = text("pasted/gc-jstat-every-mode.txt");
    assert_eq!(modes.trim_end().split("\n\n").count(), 12);
    for output in modes.trim_end().split("\n\n") {
        let as_csv = output.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(",") + "\n").collect();
        for text in [output.into(), format!("$ jstat -t 4242 1s\nTimestamp {output}"), as_csv] {
            assert_refused(&text, "output of jstat");
            assert_refused(&text, "-Xlog:gc,gc+age=trace");
        }
    }
    for text in [
        "<gc-op id=\"8\" type=\"scavenge\" timems=\"3.100\">\n  <scavenger-info tenureage=\"4\" />\n</gc-op>",
        "<?xml version=\"1.0\" ?>\n<verbosegc xmlns=\"http://www.ibm.com/j9/verbosegc\">\n</verbosegc>",
    ] {
        assert_refused(text, "OpenJ9");
        assert_refused(text, "use a HotSpot JVM");
    }
}

#[test]
fn an_excerpt_from_a_collector_without_age_tables_is_sent_to_another_collector() {
    for (path, name) in [
        ("gc-logs/jdk25-zgc.log", "ZGC"),
        ("pasted/gc-jdk17-zgc-excerpt.log", "ZGC"),
        ("gc-logs/jdk25-shenandoah.log", "Shenandoah"),
        ("pasted/gc-jdk17-shenandoah-excerpt.log", "Shenandoah"),
    ] {
        let log = text(path);
        let lines: Vec<&str> = log.lines().filter(|line| line.contains("GC(")).collect();
        for excerpt in lines.windows(3) {
            assert_refused(excerpt.join("\n"), "-XX:+UseSerialGC");
        }
        for excerpt in lines.windows(lines.len().min(12)) {
            assert_refused(excerpt.join("\n"), name);
        }
        let undecorated: Vec<&str> = lines.iter().map(|line| &line[line.find("GC(").unwrap()..]).collect();
        assert_refused(undecorated.join("\n"), name);
    }
    assert_refused("[0.003s][info][gc] Using Epsilon", "Epsilon never collects");
    assert_refused("[1.2s][info][gc,stats] Collector: Garbage Collection Cycle 0.000", "-XX:+UseSerialGC");
}
