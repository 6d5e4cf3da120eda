//! The native figures of `docs/performance.md`. Every ratio is taken within this one run.

use faultline_regions::bench::TimedGraph;
use serde_json::{Value, json};
use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(LIVE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(LIVE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The best of some runs in milliseconds, and the peak of extra memory in megabytes.
fn measure<T>(runs: usize, mut work: impl FnMut() -> T) -> (f64, f64) {
    let before = LIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    };
    ((0..runs).map(time).fold(f64::MAX, f64::min), (PEAK.load(Relaxed) - before) as f64 / 1e6)
}

fn scene(lab: &str, size: usize) -> String {
    let rows = |row: fn(usize) -> Value| (0..size).map(row).collect::<Value>();
    let input = match lab {
        "tenuring" => {
            json!({"survivors": rows(|id| json!([id, id % 12, id % 90])), "capacity": size * 40, "ratio": 50, "max_threshold": 15})
        }
        "heap" => json!({"slots": rows(|id| json!([id, id])), "index": 0}),
        _ => {
            let edges: Vec<Value> = (1..size).map(|id| json!([format!("r{}", id - 1), format!("r{id}")])).collect();
            json!({"regions": rows(|id| json!(format!("r{id}"))), "edges": edges, "demands": {format!("r{}", size - 1): [1]}})
        }
    };
    json!({"lab": lab, "input": input}).to_string()
}

fn scaling(what: &str, text: impl Fn(usize) -> String, work: impl Fn(&str) -> String) {
    // In turns, so that a busy spell of the machine meets both sizes.
    let texts = [10_000, 100_000].map(text);
    let turns: Vec<_> = (0..15).map(|_| texts.each_ref().map(|text| measure(2, || work(text)))).collect();
    let [small, large] =
        [0, 1].map(|size| (turns.iter().map(|turn| turn[size].0).fold(f64::MAX, f64::min), turns[0][size].1));
    println!(
        "{what}: ten times the input takes {:.1} times the time ({:.0} ms) and {:.1} times the memory",
        large.0 / small.0,
        large.0,
        large.1 / small.1
    );
}

fn with_datafrog(flows: &[(u32, u32)], seeds: &[(u32, u32)]) -> Vec<(u32, u32)> {
    let (flows, mut iteration): (datafrog::Relation<_>, _) = (flows.iter().collect(), datafrog::Iteration::new());
    let holds = iteration.variable::<(u32, u32)>("holds");
    holds.extend(seeds);
    while iteration.changed() {
        holds.from_join(&holds, &flows, |_, &point, &into| (into, point));
    }
    holds.complete().elements
}

fn main() {
    for lab in ["tenuring", "heap", "regions"] {
        scaling(&format!("solving {lab}"), |size| scene(lab, size), |text| faultline::solve(text).unwrap());
    }
    for collector in ["generational", "copying", "mark-sweep", "counting"] {
        let script = |objects: usize| {
            let list = format!(
                "head = new; tail = head; repeat {} {{ tail.next = new; junk = new; tail = tail.next }}",
                objects / 2
            );
            let input = json!({"script": list + "; gc; head = null; full gc", "eden": 1_000, "capacity": 600, "ratio": 50, "max_threshold": 15, "collector": collector});
            json!({"lab": "tenuring", "input": input}).to_string()
        };
        scaling(&format!("solving a program under {collector}"), script, |text| faultline::solve(text).unwrap());
        scaling("  recording all its steps", script, |text| faultline::trace(text, 9_000_000, 1).unwrap());
    }
    let program = |rounds: usize| {
        let body = "words.push(n.to_string());\nif n % 3 == 0 { words.swap_remove(0); }";
        let program = format!("let mut words = Vec::new();\nfor n in 0..{rounds} {{\n{body}\n}}");
        json!({"lab": "regions", "input": {"program": program}, "view": {"run": 1}}).to_string()
    };
    scaling("executing a Rust program", program, |text| faultline::execute(text, "{}").unwrap());
    // The interpreter keeps its latest runs, so each program has to differ from those.
    let turn = AtomicUsize::new(0);
    let distinct = |text: &str| text.replacen("let mut", &format!("/* {} */ let mut", turn.fetch_add(1, Relaxed)), 1);
    scaling("recording its steps", program, |text| faultline::trace(&distinct(text), 0, 10).unwrap());
    // Each key is the smallest so far, and rises to the root.
    let pushes = |size: usize| json!({"lab": "heap", "input": {"ops": (0..size).map(|id| json!(["push", id, size - id])).collect::<Value>()}});
    scaling(
        "the first ten steps of pushes",
        |size| pushes(size).to_string(),
        |text| faultline::trace(text, 0, 10).unwrap(),
    );
    for (what, ops) in [("building", json!([["build"]])), ("heapsort", json!([["build"], ["sort"]]))] {
        let array = |size: usize| {
            let slots: Value = (0..size).map(|id| json!([id, id * 7_919 % 200_003])).collect();
            json!({"lab": "heap", "input": {"slots": slots, "ops": ops, "order": "max", "base": 1}}).to_string()
        };
        scaling(what, array, |text| faultline::solve(text).unwrap());
        let largest = array(200_000);
        let (time, memory) = measure(3, || faultline::solve(&largest).unwrap());
        let trace: Value = serde_json::from_str(&faultline::trace(&largest, 0, 1).unwrap()).unwrap();
        println!("{what}: 200,000 keys take {} steps, {time:.0} ms and {memory:.0} MB", trace["length"]);
    }
    let read = |text: &str| faultline::read(text.as_bytes(), "{}").unwrap();
    scaling("reading JSON", |size| scene("heap", size), read);
    scaling("reading CSV", |size| faultline::export(&scene("tenuring", size), "input-csv").unwrap(), read);

    for (name, turns) in [("deep", 5), ("wide", 100)] {
        let reading =
            faultline::read(&std::fs::read(format!("../../tests/data/mir/{name}.mir")).unwrap(), "{}").unwrap();
        let input = serde_json::from_str::<Value>(&reading).unwrap()["scenes"][0]["input"].take();
        let dump = TimedGraph::new(serde_json::from_value(input).unwrap()).unwrap();
        let (flows, seeds, mut theirs) = (dump.flows(), dump.seeds(), Vec::new());
        // In turns, so that a busy spell of the machine meets both.
        let turn =
            |_| (measure(5, || dump.solve().unwrap()).0, measure(1, || theirs = with_datafrog(&flows, &seeds)).0);

        let (ours, datafrog) =
            (0..turns).map(turn).fold((f64::MAX, f64::MAX), |best, times| (best.0.min(times.0), best.1.min(times.1)));
        assert!(dump.solve().unwrap()() == theirs, "the results differ");
        println!(
            "{name}.mir: solved {:.0} times as fast as datafrog ({ours:.2} ms), with equal results",
            datafrog / ours
        );
        let mut steps = 0;
        let (time, memory) = measure(1, || steps = dump.trace().unwrap());
        println!("{name}.mir: a trace of {steps} steps takes {time:.0} ms and {memory:.0} MB");
    }
}
