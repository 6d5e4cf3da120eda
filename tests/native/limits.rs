use crate::bad_input::{assert_refused, heap, regions, tenuring};
use base64::Engine;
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

fn backward_chain(length: usize, points: usize) -> Value {
    let names: Vec<String> = (0..length).map(|index| format!("r{index}")).collect();
    let edges: Vec<&[String]> = names.windows(2).collect();
    regions(json!({"regions": names, "edges": edges, "demands": {&names[length - 1]: (0..points).collect::<Vec<_>>()}}))
}

#[test]
fn a_backward_chain_of_100_000_regions_is_solved_though_its_trace_is_cut_short() {
    let mut scene = backward_chain(100_000, 1);
    assert_eq!(crate::support::solve(&scene).unwrap()["points"]["r0"], json!([0]));
    let last_step = |scene: &Value| {
        serde_json::from_str::<Value>(&faultline::trace(&scene.to_string(), 19_999_999, 1).unwrap()).unwrap()
    };
    let cut = last_step(&scene);
    assert_eq!((&cut["end"], &cut["length"]), (&json!("too-large"), &json!(20_000_000)));
    assert!(cut["steps"][0]["text"].as_str().unwrap().contains("components strategy"));
    scene["strategy"] = json!("components");
    assert_eq!(last_step(&scene)["end"], "finished");
}

#[test]
fn twenty_million_points_may_be_held_and_no_more() {
    let end = |scene: &mut Value| {
        scene["strategy"] = json!("components");
        serde_json::from_str::<Value>(&faultline::trace(&scene.to_string(), 0, 0).unwrap()).unwrap()["end"].clone()
    };
    let mut scene = backward_chain(2_000, 10_000);
    assert_eq!(end(&mut scene), "finished");
    scene["input"]["demands"]["r0"] = json!(["one more"]);
    assert_refused(&scene, "too-large", "20,000,000 points");
}

#[test]
fn a_link_that_unpacks_past_64_mb_is_refused() {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b'&'; (64 << 20) + 1], 1);
    let link = format!("#/heap?z={}&v=1", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed));
    assert_eq!(crate::support::read(link).unwrap_err().code().as_str(), "too-large");
}
