//! The reference tests, and what Java's heap did.

use super::LAB;
use faultline_testing::{all_hold, list, rows, text};
use serde_json::json;

#[test]
fn every_reference_test_gives_its_correct_and_its_wrong_outputs() {
    LAB.assert_reference_outputs(35, json!({"up": "false"}), json!({"up": "true"}));
}

#[test]
fn the_correct_code_holds_every_check_and_tells_every_step() {
    LAB.assert_correct_on_random_inputs();
}

#[test]
fn deletes_end_in_javas_array() {
    let deletes = rows("heap/erase.jsonl");
    assert_eq!(deletes.len(), 200);
    for row in deletes {
        let id = &row["slots"][row["index"].as_u64().unwrap() as usize][0];
        let output = LAB.solve(&json!({"input": {"slots": row["slots"], "ops": [["erase", id]]}})).unwrap();
        assert_eq!(output["slots"], row["after"]);
        assert!(all_hold(&LAB.trace(&json!({"input": {"slots": row["slots"], "index": row["index"]}}))));
    }
}

#[test]
fn scripts_give_javas_array_and_extracts() {
    let scripts = rows("heap/scripts.jsonl");
    assert!(!scripts.is_empty());
    for row in scripts {
        let output = LAB.solve(&json!({"input": {"slots": [], "ops": row["ops"]}})).unwrap();
        assert_eq!(output, json!({"slots": row["after"], "popped": row["popped"]}));
    }
}

#[test]
fn always_sifting_down_extracts_out_of_order() {
    let array: Vec<_> = [1, 4, 2, 5, 6, 7, 3].map(|key| json!([key, key])).into();
    let ops = json!([["erase", 5], ["pop"], ["pop"], ["pop"], ["pop"], ["pop"], ["pop"]]);
    let scene = json!({"input": {"slots": array, "ops": ops}, "rules": "bug"});
    assert_eq!(LAB.solve(&scene).unwrap()["popped"], json!([1, 2, 4, 3, 6, 7]));
    let run = LAB.trace(&scene);
    let broken: Vec<_> =
        list(&run["checks"]).iter().filter(|check| check["holds"] == false).map(|check| &check["detail"]).collect();
    assert_eq!(broken, ["broke in operation 1, which left 4 above 3", "4 was extracted before 3"]);
}

#[test]
fn a_wrong_parent_is_no_fault_until_it_is_read() {
    let input = json!({"slots": [["a", 1], ["b", 2], ["c", 3]], "index": 1});
    assert!(LAB.solve(&json!({"input": input, "rules": {"parent": "1 // 0", "up": "false"}})).is_ok());
}

#[test]
fn a_run_that_halts_keeps_its_steps_and_says_why() {
    let heap = json!({"slots": [["a", 1], ["b", 2], ["c", 3]], "index": 0});
    let inner = json!({"slots": [["a", 1], ["b", 2], ["c", 3]], "index": 1});
    LAB.assert_halts(&heap, json!("no-root-guard"), "fault", 4, "has no parent");
    LAB.assert_halts(&inner, json!({"parent": "i + 7"}), "fault", 4, "index 8, which does not exist");
    LAB.assert_halts(&inner, json!({"parent": "i", "up": "true", "rise": "true"}), "endless", 210, "102 swaps");
}

#[test]
fn a_check_that_broke_stays_broken_and_says_when() {
    let run = LAB.trace(&serde_json::from_str(&text("pasted/heap-broken-then-drained.json")).unwrap());
    assert_eq!(run["checks"][0]["detail"], "broke in operation 1, which left 50 above 30");
    assert_eq!(
        list(&run["steps"]).last().unwrap()["text"],
        "Done, but the heap order broke in operation 1, which left 50 above 30."
    );
}
