//! Runs that reach a limit, and runs that stay just within one.

use super::{executed, last_step, memory, report};
use crate::ending::Ending;
use crate::limits::Limit;
use crate::snapshot::ValueView;

#[test]
fn each_limit_ends_the_run_and_keeps_what_was_printed() {
    for (limit, statement) in [
        (Limit::Steps, "loop {}"),
        (Limit::Frames, "fn down() { down() } down();"),
        (Limit::Cells, "let huge = vec![0u8; 1 << 40];"),
        (Limit::Cells, "let huge = [[0u64; 100_000]; 100_000];"),
        (Limit::Cells, "let mut text = String::from(\"ab\"); loop { text = text.repeat(2); }"),
        (Limit::Output, "let line = \"x\".repeat(100_000); loop { println!(\"{line}\"); }"),
    ] {
        let (ending, printed) = executed(&format!("fn main() {{ print!(\"start\"); {statement} }}"));
        assert_eq!(ending, Ending::TooLong(limit), "{statement}");
        assert!(printed.starts_with("start"), "{statement}");
    }
}

#[test]
fn the_steps_before_a_limit_can_all_be_shown() {
    let program = "let mut n = 0;\nloop {\n    n += 1;\n}";
    assert_eq!(last_step(program) as usize, Limit::Steps.most());
    for step in [1_999_999, 3, 1_000_001] {
        assert_eq!(report(program, step).sentence.plain(), format!("n is set to {}.", step / 2));
    }
}

#[test]
fn a_snapshot_of_deep_calls_and_large_values_is_small() {
    let program = "struct Node { next: Option<Box<Node>>, numbers: Vec<u32> }
        fn down(depth: u32, list: &Node) { if depth < 9_000 { down(depth + 1, list) } }
        fn main() {
            let mut list = Node { next: None, numbers: (0..50_000).collect() };
            for n in 0..500 { list = Node { next: Some(Box::new(list)), numbers: vec![n; 100] }; }
            down(0, &list);
        }";
    assert_eq!(executed(program).0, Ending::Finished);
    let memory = memory(program, 8_000);
    assert!(memory.hidden_frames > 5_000 && memory.has_hidden_blocks);
    assert!(memory.values().flat_map(ValueView::all).count() < 200);
}
