//! A step shows the same, by whichever way it is reached.

use super::{executed, last_step, memory, report};
use faultline_testing::rows;

fn shown(program: &str, step: u32) -> String {
    let (report, memory) = (report(program, step), memory(program, step));
    format!("{} {} {} {memory:?}", report.line, report.sentence.plain(), report.console)
}

#[test]
fn going_back_and_jumping_show_what_going_forward_showed() {
    // This run is long enough to have checkpoints, and to have its dead blocks cleared away.
    let program = "let mut words: Vec<String> = Vec::new();
        for n in 0..4_000 {
            words.push(n.to_string());
            if n % 3 == 0 { words.swap_remove(0); }
            if n % 500 == 0 { println!(\"{n}\"); }
        }";
    let steps: Vec<u32> = (0..=last_step(program)).filter(|step| step % 997 < 3).collect();
    let forward: Vec<String> = steps.iter().map(|&step| shown(program, step)).collect();
    let jumps = (0..steps.len()).map(|index| index * 17 % steps.len());
    for index in (0..steps.len()).rev().chain(jumps) {
        assert_eq!(shown(program, steps[index]), forward[index]);
    }
}

#[test]
fn the_steps_print_the_whole_output_in_order_and_each_has_a_sentence() {
    for row in rows("programs/runs.jsonl") {
        let program = row["source"].as_str().unwrap();
        let reports: Vec<_> = (0..=last_step(program)).map(|step| report(program, step)).collect();
        assert!(reports.iter().all(|report| report.sentence.plain().ends_with('.')), "{}", row["name"]);
        let printed: String = reports.into_iter().map(|report| report.printed).collect();
        assert!(program.contains("eprint") || printed == executed(program).1, "{}", row["name"]);
    }
}
