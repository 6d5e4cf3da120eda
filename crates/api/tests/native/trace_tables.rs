//! The trace table of a heap, as a page to print.

use crate::support::{list, read, solve};
use serde_json::{Value, json};

const HEAPSORT: &str = "order = max\nbase = 1\nS O R T E X A M P L E\nbuild\nsort";

fn scene_of(text: &str) -> Value {
    read(text).unwrap()["scenes"][0].take()
}

/// Gives the texts of the cells of each row. A changed cell has a star after it.
fn table(scene: &Value, kind: &str) -> Vec<Vec<String>> {
    let page = faultline::export(&scene.to_string(), kind).unwrap();
    let cell = |cell: &str| {
        let (attributes, rest) = cell.split_once('>').unwrap();
        format!("{}{}", rest.split('<').next().unwrap(), if attributes.contains("changed") { "*" } else { "" })
    };
    page.split("<tr>")
        .skip(1)
        .map(|row| row.split("<t").skip(1).filter(|part| !part.starts_with("body")).map(cell).collect())
        .collect()
}

#[test]
fn each_operation_has_a_row_with_its_changed_cells_and_its_comparisons() {
    let rows = table(&scene_of("[2, 6, 7]\ninsert 1\nextract"), "trace-table");
    let rows: Vec<String> = rows.iter().map(|row| row.join("|")).collect();
    assert_eq!(rows[..2], ["Step|0|1|2|3|Out|Comparisons", "start|2|6|7|||"]);
    assert_eq!(rows[2], "insert 1|1*|2*|7|6*||2");
    assert_eq!(rows[3], "extract|2*|6*|7||1|2");
}

#[test]
fn a_heapsort_has_a_row_for_each_sift() {
    let scene = scene_of(HEAPSORT);
    let rows = table(&scene, "trace-table");
    let array = |row: &Vec<String>| row[1..12].concat().replace('*', "");
    assert_eq!(rows.len(), 2 + 5 + 10);
    assert_eq!((&*rows[2][0], &*array(&rows[2])), ("sift [5]", "SORTLXAMPEE"));
    assert_eq!((&*rows[6][0], &*array(&rows[6])), ("sift [1]", "XTSPLRAMOEE"));
    assert_eq!((&*rows[7][0], &*array(&rows[7])), ("root to [11]", "TPSOLRAMEEX"));
    assert_eq!(array(&rows[16]), "AEELMOPRSTX");
    assert_eq!(list(&solve(&scene).unwrap()["slots"]).len(), 11);
}

#[test]
fn a_blank_table_gives_only_the_start_away() {
    let (filled, blank) = (table(&scene_of(HEAPSORT), "trace-table"), table(&scene_of(HEAPSORT), "blank-trace-table"));
    assert_eq!((&blank[..2], blank.len()), (&filled[..2], filled.len()));
    assert!(blank[2..].iter().all(|row| row[1..].iter().all(String::is_empty)));
}

#[test]
fn keys_stay_text_and_what_has_no_table_is_refused() {
    let scene = json!({"lab": "heap", "input": {"ops": [["push", "a", "<b>"]]}});
    assert!(!faultline::export(&scene.to_string(), "trace-table").unwrap().contains("<b>"));
    let ops: Vec<Value> = (0..41).map(|key| json!(["push", key, key])).collect();
    let large = json!({"lab": "heap", "input": {"ops": ops}});
    for (scene, cause) in [(large, "40"), (scene_of("'a: 'b"), "only a heap")] {
        let error = faultline::export(&scene.to_string(), "trace-table").unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
