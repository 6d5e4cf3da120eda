//! What a run, the search and the marks say is so.

use crate::reading::text;
use crate::support::{all_hold, counterexample, list, read, trace};
use serde_json::{Value, json};

fn parsed(text: Result<String, faultline::Error>) -> Value {
    serde_json::from_str(&text.unwrap()).unwrap()
}

#[test]
fn a_check_that_broke_stays_broken_and_says_when() {
    let run = trace(&serde_json::from_str(&text("pasted/heap-broken-then-drained.json")).unwrap());
    assert_eq!(run["checks"][0]["detail"], "broke in operation 1, which left 50 above 30");
    assert_eq!(
        list(&run["steps"]).last().unwrap()["text"],
        "Done, but the heap order broke in operation 1, which left 50 above 30."
    );
}

#[test]
fn no_fixed_bound_gets_past_the_search_while_an_input_within_the_limits_breaks_it() {
    for (lab, rules, field, size) in [
        ("regions", json!({"again": "grew and pass < 400"}), "regions", 402),
        ("regions", json!({"again": "grew and pass < 2000"}), "regions", 2_002),
        ("regions", json!({"again": "grew and pass * pass < 1000 * 1000"}), "regions", 1_002),
        ("regions", json!({"again": "grew and pass != 1500"}), "regions", 1_502),
        ("regions", json!({"again": "grew and links < 30000"}), "edges", 30_000),
        ("regions", json!({"violates": "hits > 0 and held < 5000"}), "regions", 1),
        ("heap", json!({"rise": "swaps < 10 and key < parent_key"}), "slots", 6_144),
        ("heap", json!({"rise": "swaps < 16 and key < parent_key"}), "slots", 131_071),
        ("heap", json!({"rise": "swaps < 17 and key < parent_key"}), "ops", 62_144),
        ("heap", json!({"sink": "swaps != 12 and child_key < key"}), "slots", 8_193),
        ("heap", json!({"up": "i != 5000 and i > 0 and key < parent_key"}), "slots", 10_000),
        ("heap", json!({"up": "i > 2 and key < parent_key"}), "ops", 1),
        ("tenuring", json!({"fits": "used + size <= capacity and size < 1000 * 1000 * 1000"}), "survivors", 1),
    ] {
        let breaks = &counterexample(lab, &rules)["breaks"];
        assert!((1..=size).contains(&list(&breaks[field]).len()), "{rules}: {}", list(&breaks[field]).len());
        let scene = json!({"lab": lab, "input": breaks, "rules": rules}).to_string();
        assert!(!all_hold(&parsed(faultline::trace(&scene, 0, 0))), "{rules}");
    }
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

#[test]
fn the_listings_say_what_runs() {
    let code = |scene: Value| trace(&scene)["code"].to_string();
    let tenuring =
        code(json!({"lab": "tenuring", "input": {"survivors": [], "capacity": 1, "ratio": 1, "max_threshold": 1}}));
    assert!(tenuring.contains("total = 0") && tenuring.contains("threshold = age"));
    assert!(
        code(json!({"lab": "regions", "input": {"regions": []}, "strategy": "worklist"})).contains("is not queued")
    );
}
