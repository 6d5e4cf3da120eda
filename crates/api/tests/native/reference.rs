//! The reference cases, and what Java's heap did.

use crate::support::{LABS, all_hold, list, rows, solve, trace};
use serde_json::json;

#[test]
fn every_reference_case_gives_its_correct_and_its_wrong_outputs() {
    let expressions = [
        [json!({"promote": "age > threshold"}), json!({"promote": "age >= threshold - 1"})],
        [json!({"up": "false"}), json!({"up": "true"})],
        [json!({"again": "false"}), json!({"again": "grew and links < 2"})],
    ];
    let mut cases = 0;
    for (lab, [bug, failed_fix]) in LABS.into_iter().zip(expressions) {
        for row in rows(&format!("cases/{lab}.jsonl")) {
            cases += 1;
            let presets = ["correct", "bug", "failed-fix"].map(|name| (name, json!(name)));
            for (name, rules) in presets.into_iter().chain([("bug", bug.clone()), ("failed-fix", failed_fix.clone())]) {
                let output = solve(&json!({"lab": lab, "input": row["input"], "rules": rules}));
                let output = output.unwrap_or_else(|error| json!({"error": error.code().as_str()}));
                assert_eq!(output, row[name], "{lab}, {}, {rules}", row["name"]);
            }
        }
    }
    assert_eq!(cases, 125);
}

#[test]
fn erases_end_in_javas_slots() {
    let erases = rows("heap/erase.jsonl");
    assert_eq!(erases.len(), 200);
    for row in erases {
        let id = &row["slots"][row["index"].as_u64().unwrap() as usize][0];
        let output = solve(&json!({"lab": "heap", "input": {"slots": row["slots"], "ops": [["erase", id]]}})).unwrap();
        assert_eq!(output["slots"], row["after"]);
        assert!(all_hold(&trace(&json!({"lab": "heap", "input": {"slots": row["slots"], "index": row["index"]}}))));
    }
}

#[test]
fn scripts_give_javas_slots_and_pops() {
    let scripts = rows("heap/scripts.jsonl");
    assert!(!scripts.is_empty());
    for row in scripts {
        let output = solve(&json!({"lab": "heap", "input": {"slots": [], "ops": row["ops"]}})).unwrap();
        assert_eq!(output, json!({"slots": row["after"], "popped": row["popped"]}));
    }
}

#[test]
fn the_printed_wrong_rules_give_their_known_thresholds() {
    let input = json!({"survivors": [[1, 1, 30], [2, 2, 25], [3, 3, 10], [4, 4, 5]], "capacity": 100, "ratio": 50, "max_threshold": 15});
    for (rules, threshold) in [("correct", 2), ("one-age", 15), ("older-ages", 1)] {
        assert_eq!(solve(&json!({"lab": "tenuring", "input": input, "rules": rules})).unwrap()["threshold"], threshold);
    }
}

#[test]
fn always_going_down_pops_out_of_order() {
    let slots: Vec<_> = [1, 4, 2, 5, 6, 7, 3].map(|key| json!([key, key])).into();
    let ops = json!([["erase", 5], ["pop"], ["pop"], ["pop"], ["pop"], ["pop"], ["pop"]]);
    let scene = json!({"lab": "heap", "input": {"slots": slots, "ops": ops}, "rules": "bug"});
    assert_eq!(solve(&scene).unwrap()["popped"], json!([1, 2, 4, 3, 6, 7]));
    let run = trace(&scene);
    let broken: Vec<_> =
        list(&run["checks"]).iter().filter(|check| check["holds"] == false).map(|check| &check["detail"]).collect();
    assert_eq!(broken, ["broke in operation 1, which left 4 above 3", "4 was extracted before 3"]);
}

#[test]
fn a_run_that_halts_keeps_its_steps_and_says_why() {
    let heap = json!({"slots": [["a", 1], ["b", 2], ["c", 3]], "index": 0});
    let inner = json!({"slots": [["a", 1], ["b", 2], ["c", 3]], "index": 1});
    let one = json!({"survivors": [[1, 0, 1]], "capacity": 1, "ratio": 1, "max_threshold": 1});
    for (lab, input, rules, end, length, cause) in [
        ("heap", &heap, json!("no-root-guard"), "fault", 4, "has no parent"),
        ("heap", &inner, json!({"parent": "i + 7"}), "fault", 4, "index 8, which does not exist"),
        ("heap", &inner, json!({"parent": "i", "up": "true", "rise": "true"}), "endless", 210, "102 swaps"),
        ("tenuring", &one, json!({"fits": "size // used > 0"}), "fault", 7, "divides by zero"),
        ("regions", &json!({"regions": ["a"]}), json!("never-stop"), "endless", 104, "101 passes"),
    ] {
        let scene = json!({"lab": lab, "input": input, "rules": rules});
        let run = trace(&scene);
        assert_eq!((&run["end"], &run["length"]), (&json!(end), &json!(length)), "{rules}");
        assert!(run["steps"][length - 1]["text"].as_str().unwrap().contains(cause), "{}", run["steps"][length - 1]);
        assert_eq!(solve(&scene).unwrap_err().code().as_str(), end);
    }
}

#[test]
fn a_wrong_parent_is_no_fault_until_it_is_read() {
    let input = json!({"slots": [["a", 1], ["b", 2], ["c", 3]], "index": 1});
    assert!(solve(&json!({"lab": "heap", "input": input, "rules": {"parent": "1 // 0", "up": "false"}})).is_ok());
}
