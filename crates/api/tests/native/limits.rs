use crate::bad_input::{assert_refused, heap, regions, tenuring};
use base64::Engine;
use faultline_testing::lifetimes::backward_chain;
use serde_json::{Value, json};

#[test]
fn each_limit_admits_its_figure_and_refuses_the_next() {
    let names = |count: u64| (0..count).map(|index| format!("r{index}")).collect::<Vec<_>>();
    let rows = |count: u64, row: fn(u64) -> Value| (0..count).map(row).collect::<Value>();
    let limits: [(u64, &dyn Fn(u64) -> Value); 12] = [
        (200_000, &|n| tenuring(json!({"survivors": rows(n, |id| json!([id, 1, 1]))}))),
        (200_000, &|n| heap(json!({"slots": rows(n, |id| json!([id, 1])), "index": 0}))),
        (200_000, &|n| heap(json!({"slots": [], "ops": rows(n, |id| json!(["push", id, 1]))}))),
        (1 << 42, &|n| tenuring(json!({"capacity": n, "ratio": 1000}))),
        (1 << 42, &|n| tenuring(json!({"survivors": [[1, 1, n - 5], [2, 1, 5]]}))),
        (1_000, &|n| tenuring(json!({"ratio": n}))),
        (255, &|n| tenuring(json!({"max_threshold": n}))),
        (255, &|n| tenuring(json!({"survivors": [[1, n, 1]]}))),
        (1_000, &|n| tenuring(json!({"survivors": [["é".repeat(n as usize), 1, 1]]}))),
        (100_000, &|n| regions(json!({"regions": names(n)}))),
        (500_000, &|n| {
            regions(json!({"regions": ["a"], "edges": rows(n - 2, |_| json!(["a", "a"])), "equalities": [["a", "a"]]}))
        }),
        (1 << 15, &|n| regions(json!({"regions": names(1 << 15), "demands": {"r0": rows(n, |point| json!(point))}}))),
    ];
    for (limit, scene) in limits {
        assert_eq!(faultline::solve(&scene(limit).to_string()).err(), None, "{limit}");
        assert_refused(&scene(limit + 1), "too-large", "limit");
    }
}

#[test]
fn deep_nesting_is_refused() {
    for depth in [65, 100_000] {
        let error = faultline::solve(&format!("{}{}", "[".repeat(depth), "]".repeat(depth))).unwrap_err();
        assert_eq!(error.code().as_str(), "too-large");
    }
}

#[test]
fn a_link_that_unpacks_past_64_mb_is_refused() {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b'&'; (64 << 20) + 1], 1);
    let link = format!("#/heap?z={}&v=2", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed));
    assert_eq!(crate::support::read(link).unwrap_err().code().as_str(), "too-large");
}

#[test]
fn output_is_refused_before_it_is_written() {
    let mut scene = backward_chain(3_000, 0);
    scene["input"]["demands"]["r2999"] = (0..1_000).map(|point| format!("{point:x>1000}")).collect();
    assert_refused(&scene, "too-large", "output is past the limit");
    let name = "r".repeat(1_000);
    let repeated = regions(json!({"regions": [name], "demands": {&name: (0..70_000).collect::<Vec<_>>()}}));
    for (scene, kind) in [(&scene, "result-json"), (&scene, "result-csv"), (&repeated, "input-csv")] {
        assert_eq!(faultline::export(&scene.to_string(), kind).unwrap_err().code().as_str(), "too-large", "{kind}");
    }
}
