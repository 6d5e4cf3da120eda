//! A heap that is read follows the convention that the user chose for the open one.

use crate::reading::{final_keys, read_with, warns};
use serde_json::{Value, json};

fn read_under(order: &str, base: usize, text: &str) -> Result<Value, faultline::Error> {
    read_with(text, &json!({"current": {"lab": "heap", "input": {"ops": [], "order": order, "base": base}}}))
}

fn convention(reading: &Value) -> (&str, u64) {
    let input = &reading["scenes"][0]["input"];
    (input["order"].as_str().unwrap_or("min"), input["base"].as_u64().unwrap_or(0))
}

#[test]
fn a_text_that_states_no_convention_keeps_the_chosen_one() {
    for (order, base) in [("min", 0), ("min", 1), ("max", 0), ("max", 1)] {
        for (text, for_min, for_max) in [
            ("insert 1\ninsert 2\ninsert 3\nextract", "2 3", "2 1"),
            ("1 2 3\nbuild", "1 2 3", "3 2 1"),
            ("3 2 1\nheapsort", "3 2 1", "1 2 3"),
            ("[None, 1, 2, 3]\nbuild", "1 2 3", "3 2 1"),
            ("0 1 2 3\n1 2 3 4\nbuild", "1 2 3 4", "4 2 3 1"),
            ("ops:\npush a 1\npush b 2", "1 2", "2 1"),
            ("op,key\npush,1\npush,2", "1 2", "2 1"),
            (r#"{"ops": [["push", "a", 1], ["push", "b", 2]]}"#, "1 2", "2 1"),
            (r#"{"ops": [["push", 1], ["push", 2], ["pop"], ["erase", 1]], "slots": [1]}"#, "2", "1"),
        ] {
            let reading = read_under(order, base, text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(convention(&reading), (order, base as u64), "{text}");
            assert_eq!(final_keys(&reading), if order == "min" { for_min } else { for_max }, "{text}");
        }
    }
}

#[test]
fn sorted_keys_do_not_turn_the_chosen_order_round() {
    for (order, texts) in [
        ("max", ["1 2 3 4", "[1, 2, 3, 4]", "key\n1\n2\n3", "1 2 3\ninsert 4", "[(1, 'a'), (2, 'b')]"]),
        ("min", ["4 3 2 1", "[4, 3, 2, 1]", "key\n3\n2\n1", "3 2 1\ninsert 4", "[(2, 'a'), (1, 'b')]"]),
    ] {
        for (text, base) in texts.into_iter().flat_map(|text| [(text, 0), (text, 1)]) {
            let error = read_under(order, base, text).unwrap_err().to_string();
            assert!(error.contains(&format!("not a {order}-heap")), "{text}: {error}");
        }
    }
}

#[test]
fn an_index_means_the_element_that_the_text_means() {
    for (base, text, keys) in [
        (1, "1 4 2 5\ndelete index 2", "1 5 2"),
        (0, "1 4 2 5\ndelete index 2", "1 4 5"),
        (0, "1 4 2 5\nHEAP-DELETE(A, 2)", "1 5 2"),
        (0, "[None, 1, 4, 2, 5]\nindex = 2", "1 5 2"),
        (1, "0 1 2 3\n1 4 2 5\nindex = 2", "1 4 5"),
    ] {
        let reading = read_under("min", base, text).unwrap();
        assert_eq!((convention(&reading), &*final_keys(&reading)), (("min", base as u64), keys), "{text}");
    }
}

#[test]
fn a_text_that_states_another_convention_has_it_and_says_so() {
    for (text, stated) in [("insert 1\nextract-min", ("min", 1)), ("base = 0\n3 1 2\nindex = 0", ("max", 0))] {
        let reading = read_under("max", 1, text).unwrap();
        assert!(convention(&reading) == stated && warns(&reading, "the convention was changed"), "{text}");
    }
    let exported = read_under("max", 1, r#"{"slots": [["a", 1], ["b", 2]], "index": 0}"#).unwrap();
    assert!(convention(&exported) == ("min", 0) && warns(&exported, "only in the default convention"));
}
