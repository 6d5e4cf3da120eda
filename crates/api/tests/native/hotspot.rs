//! Workloads with HotSpot's timing, as they are saved and drawn.

use crate::support::{Maker, read};
use faultline_testing::workloads::{RandomWorkload, random_workload, small_workload};
use serde_json::json;

#[test]
fn every_step_of_a_random_workload_can_be_drawn() {
    let mut maker = Maker::new(16);
    for round in 0..300 {
        let RandomWorkload { objects, input, .. } = random_workload(&mut maker, round);
        let crashing = [json!({"fits": "1 // (3 - size) > 0"}), json!({"crossed": "1 // (2 - age) > 1"})];
        for rules in [json!("correct"), json!("bug"), json!("failed-fix"), json!({"fits": "true", "stay": "true"})]
            .iter()
            .chain(&crashing)
        {
            let scene = json!({"lab": "tenuring", "input": input, "rules": rules, "step": maker.below(12 * objects.len() + 20)});
            let picture = faultline::export(&scene.to_string(), "svg").unwrap();
            assert!(picture.contains("Eden") && !picture.contains("NaN"), "{scene}");
        }
    }
}

#[test]
fn the_timing_comes_back_from_a_link_and_from_every_saved_form() {
    let text = json!({"lab": "tenuring", "input": small_workload()}).to_string();
    let typed = "capacity = 100\nratio = 50\nmax_threshold = 15\ncollections = 3\ntiming = hotspot\nobjects:\na 30 1\nb 25 2 4\nc 5 3";
    for saved in [faultline::link(&text).unwrap(), faultline::export(&text, "input-csv").unwrap(), typed.into()] {
        assert_eq!(read(&saved).unwrap()["scenes"][0]["input"], small_workload(), "{saved}");
    }
}
