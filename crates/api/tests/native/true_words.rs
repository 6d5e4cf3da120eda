//! What a run, the search and the marks say is so.

use crate::reading::text;
use crate::support::{counterexample, read};
use serde_json::{Value, json};

fn parsed(text: Result<String, faultline::Error>) -> Value {
    serde_json::from_str(&text.unwrap()).unwrap()
}

fn marked(link: &str) -> Value {
    parsed(faultline::mark(link))["rows"][0].clone()
}

#[test]
fn a_bound_past_the_limits_is_no_repair() {
    let found = counterexample("heap", &json!({"rise": "swaps < 50 and key < parent_key"}));
    assert!(found["breaks"].is_null() && found["searched"].as_str().unwrap().contains("gives up at a fixed number"));
    let row = marked("#/regions?regions=a&rules.again=grew+and+pass+%3C+99999&task=repair&seed=1&done=1&v=2");
    assert!(row["score"] == 0 && row["remark"].as_str().unwrap().contains("fixed number"), "{row}");
}

#[test]
fn a_link_that_was_never_handed_in_is_flagged() {
    let remark =
        |done| marked(&format!("#/heap?slots=a:1&erase=0&task=repair&seed=1&name=A{done}&v=2"))["remark"].to_string();
    assert!(remark("").contains("Never handed in") && !remark("&done=1").contains("Never handed in"));
}

#[test]
fn no_part_of_a_name_becomes_a_formula() {
    for name in ["Ann;=1+1;", "＝1+1", "Ann; \"＠x", "a\t+1"] {
        let activity = json!({"task": "repair", "seed": "1", "name": name, "done": 1});
        let scene =
            json!({"lab": "heap", "input": {"slots": [[name, 1]], "index": 0}, "activity": activity}).to_string();
        let marks = parsed(faultline::mark(&faultline::link(&scene).unwrap()))["csv"].as_str().unwrap().to_string();
        let input = faultline::export(&scene, "input-csv").unwrap();
        assert_eq!(read(&input).unwrap()["scenes"][0]["input"]["slots"][0][0], name);
        assert!(!input.contains(';'), "{input}");
        let mut cells = marks.split([',', ';', '\t']).map(|cell| cell.trim_start_matches([' ', '"']));
        assert!(!cells.any(|cell| cell.starts_with(['=', '+', '＝', '＠'])), "{marks}");
    }
}

#[test]
fn a_dumps_violation_is_told_as_rustc_tells_it() {
    for (name, words) in [
        (
            "blames-parameter",
            "The borrow &n is still in use through the return value, but what it borrows ends at line 5.",
        ),
        (
            "wrong-line",
            "The borrow &name is still in use through the return value, but what it borrows ends at line 6.",
        ),
        (
            "temporary",
            "The temporary value that is borrowed at line 4 is still in use through r, but it ends at line 4.",
        ),
        ("named-lifetimes", "The lifetime of b must outlive that of the return value because of line 3"),
    ] {
        let mut scene = read(text(&format!("pasted/regions-{name}.mir"))).unwrap()["scenes"][0].clone();
        scene["step"] = json!(1_000_000);
        // The links of version 1 have no errors in their view. Those of a dump that is read today have their own test.
        scene["view"].as_object_mut().unwrap().remove("errors");
        let picture = faultline::export(&scene.to_string(), "svg").unwrap().replace("&amp;", "&");
        assert!(picture.contains(words), "{name}: {}", picture.split("</title>").next().unwrap());
    }
}

#[test]
fn points_are_read_under_the_pages_words_as_under_their_fields_names() {
    let input = |text: &str| read(text).unwrap()["scenes"][0]["input"].take();
    let wanted = input("'a demands 1\n'a universal 2\n'a forbidden 3");
    assert_eq!(wanted["forbidden"], json!({"'a": [3]}));
    for text in [
        "'a live at 1\n'a from the caller 2\n'a must end before 3",
        "lifetime,live at,from the caller,must end before\n'a,1,2,3",
        "lifetime,point,kind\n'a,1,live at\n'a,2,from the caller\n'a,3,must end before",
    ] {
        assert_eq!(input(text), wanted, "{text}");
    }
}
