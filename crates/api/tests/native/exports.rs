use crate::reading::input_of;
use crate::support::{LABS, Maker, read, rows, solve};
use serde_json::{Value, json};

const KINDS: [&str; 5] = ["scene", "input-json", "input-csv", "result-json", "result-csv"];

fn export(scene: &Value, kind: &str) -> String {
    faultline::export(&scene.to_string(), kind).unwrap()
}

fn check_round_trips(lab: &str, input: &Value) {
    // Through the API's own spelling, in which 2.0 is 2.
    let scene = read(json!({"lab": lab, "input": input}).to_string()).unwrap()["scenes"][0].take();
    for kind in KINDS {
        let file = export(&scene, kind);
        assert_eq!(input_of(&file), scene["input"], "{file}");
    }
}

#[test]
fn any_input_comes_back_from_every_file() {
    let mut maker = Maker::new(11);
    for lab in LABS {
        (0..60).for_each(|_| check_round_trips(lab, &maker.input(lab)));
        let cases = rows(&format!("cases/{lab}.jsonl"));
        cases
            .iter()
            .filter(|case| case["correct"]["error"].is_null())
            .for_each(|case| check_round_trips(lab, &case["input"]));
    }
    let objects = json!([["a", 8, 1], ["b", 4, 1, 3]]);
    check_round_trips(
        "tenuring",
        &json!({"objects": objects, "capacity": 9, "ratio": 5, "max_threshold": 2, "collections": 4, "timing": "simplified"}),
    );
    let ops = json!([["push", "pop", 1.234], ["update", "pop", -1e-9], ["erase", 1], ["pop"]]);
    check_round_trips("heap", &json!({"slots": [[1, 1e300]], "ops": ops}));
    check_round_trips("heap", &json!({"ops": []}));
    check_round_trips("regions", &json!({"regions": ["a", "a"], "demands": {"a": [], "b": [1]}}));
}

#[test]
fn awkward_names_stay_text_and_come_back() {
    let names = "=1+1|+1|-x|@a|\tb|'a|1|007|1e3|TRUE| a|id|key|total|index|erase|result|region|value|# a|---|a;b|a\tb|[gc]|\
                 #/heap?slots=a:1&erase=0&v=2|Desired survivor size|fn f() {|\"|é\r";
    for name in names.split('|') {
        let heap = json!({"slots": [[1, 0], [name, 1]], "index": 1});
        check_round_trips("heap", &heap);
        check_round_trips(
            "tenuring",
            &json!({"survivors": [[name, 1, 2]], "capacity": 9, "ratio": 5, "max_threshold": 2}),
        );
        check_round_trips(
            "regions",
            &json!({"regions": [name], "edges": [[name, name]], "demands": {name: [name, 1]}}),
        );
        let file = export(&json!({"lab": "heap", "input": heap}), "result-csv");
        let mut records = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(file.as_bytes());
        for record in records.records().map(Result::unwrap) {
            assert!(!record.iter().any(|cell| cell.starts_with(['=', '+', '-', '@', '\t', '\''])), "{file}");
        }
    }
}

#[test]
fn files_hold_what_they_say() {
    let input = json!({"slots": [["a", 1], ["b", 2]], "index": 0});
    let scene =
        json!({"lab": "heap", "input": input, "rules": {"up": "true"}, "step": 2, "compare": "bug", "cases": [input]});
    let parsed = |kind| serde_json::from_str::<Value>(&export(&scene, kind)).unwrap();
    assert_eq!(parsed("scene")["version"], 2);
    assert_eq!(read(export(&scene, "scene")).unwrap()["scenes"], json!([scene]));
    assert_eq!(parsed("result-json")["result"], solve(&scene).unwrap());
    assert_eq!(export(&scene, "input-csv"), "index,0\r\n\r\nid,key\r\na,1\r\nb,2\r\n");
    assert!(export(&scene, "result-csv").contains("removed,,a\r\ndirection,,up\r\nreplacement_location,b,0\r\n"));
    assert!(faultline::export(&scene.to_string(), "xlsx").is_err());
}
