//! Heaps in all four conventions, as they are read, saved and set as exercises.

use crate::support::{Maker, read, solve, trace};
use faultline_testing::heaps::{CONVENTIONS, keys, random_script};
use serde_json::{Value, json};

fn parsed(text: Result<String, faultline::Error>) -> Value {
    serde_json::from_str(&text.unwrap()).unwrap()
}

#[test]
fn keys_and_operations_are_read_as_the_books_write_them() {
    for (text, order, base, result) in [
        ("9, 7, 8, 3, 5, 6", "max", 0, "6 7 8 3 5"),
        ("i: 1 2 3 4\nA[i]: 16 14 10 8", "max", 1, "8 14 10"),
        ("- T S R P N", "max", 1, "N S R P"),
        ("['apple', 'pear', 'fig']", "min", 0, "fig pear"),
        ("A = ⟨4, 1, 3, 2, 16⟩\nBUILD-MAX-HEAP(A)", "max", 0, "16 4 3 2 1"),
        ("4 1 3\nbuild a max-heap\nextract max", "max", 0, "3 1"),
        ("h = [5, 1, 3]\nheapq.heapify(h)\nheapq.heappush(h, 0)", "min", 0, "0 1 3 5"),
        ("order = max\nbase = 1\n3 1 4 2\nheapsort", "max", 1, "1 2 3 4"),
        ("insert P\ninsert Q\ninsert E\ndelMax\ninsert X\ninsert E\ndelete P", "max", 0, "X E E"),
        ("4 1 3\nBUILD-MAX-HEAP(A)\ninsert 9\nMAX-HEAP-INSERT(A, 2)\nheapsort", "max", 0, "1 2 3 4 9"),
        ("insert(a, 4)\ninsert 7\nerase a", "min", 0, "7"),
        ("id,key\n1,**fig**\n2,`pear`", "min", 0, "pear"),
        ("key\nb\nc\nd", "min", 0, "d c"),
        ("key,order\n1,first\n2,second", "min", 0, "2"),
    ] {
        let scene = read(text).unwrap_or_else(|error| panic!("{text}: {error}"))["scenes"][0].take();
        let input = &scene["input"];
        let stated = (input["order"].as_str().unwrap_or("min"), input["base"].as_u64().unwrap_or(0));
        assert_eq!((stated, &*keys(&solve(&scene).unwrap()["slots"])), ((order, base), result), "{text}");
    }
    assert!(read("9 7 8").unwrap()["warnings"].to_string().contains("taken as a max-heap"));
    for (text, cause) in [
        ("9 7 8\nextract-min", "not a min-heap"),
        ("insert 1\nextract-min\nextract-max", "line 3"),
        ("insert 1\ninsert B", "all numbers or all words"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn an_exercise_follows_its_convention() {
    let order = json!({"lab": "heap", "task": "predict", "seed": 7, "convention": {"order": "max", "base": 1}});
    let scene = parsed(faultline::exercise(&order.to_string()))["scene"].take();
    assert_eq!((&scene["input"]["order"], &scene["input"]["base"]), (&json!("max"), &json!(1)));
    assert!(trace(&scene)["steps"][0]["text"].as_str().unwrap().contains("max-heap"));
}

#[test]
fn random_scripts_survive_every_format() {
    let mut maker = Maker::new(15);
    for round in 0..240 {
        let (order, base) = CONVENTIONS[round % 4];
        let (input, output) = random_script(&mut maker, round);
        let scene = json!({"lab": "heap", "input": input});
        assert_eq!(solve(&scene).unwrap(), output, "{scene}");
        let files =
            ["scene", "input-json", "input-csv", "result-csv"].map(|kind| faultline::export(&scene.to_string(), kind));
        for text in files.into_iter().chain([faultline::link(&scene.to_string())]).map(Result::unwrap) {
            let again = read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))["scenes"][0].take();
            assert_eq!((&again["input"]["order"], &again["input"]["base"]), (&json!(order), &json!(base)), "{text}");
            assert_eq!(solve(&again).unwrap(), output, "{text}");
        }
    }
}
