//! The heap lab in all four conventions, against the books' worked examples and a naive model.

use crate::support::{Maker, all_hold, list, read, solve, trace};
use faultline::ErrorCode;
use serde_json::{Value, json};

const CONVENTIONS: [(&str, usize); 4] = [("min", 0), ("min", 1), ("max", 0), ("max", 1)];

fn heap(input: Value) -> Value {
    json!({"lab": "heap", "input": input})
}

fn slots(keys: &str) -> Value {
    let key = |word: &str| word.parse::<i64>().map_or(json!(word), Value::from);
    keys.split(' ').enumerate().map(|(id, word)| json!([id, key(word)])).collect()
}

fn keys(slots: &Value) -> String {
    list(slots).iter().map(|slot| slot[1].to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
}

fn parsed(text: Result<String, faultline::Error>) -> Value {
    serde_json::from_str(&text.unwrap()).unwrap()
}

fn broken(trace: &Value) -> Vec<&str> {
    let checks = list(&trace["checks"]).iter().filter(|check| check["status"] == "broken");
    checks.map(|check| check["name"].as_str().unwrap()).collect()
}

#[test]
fn the_worked_builds_and_sorts_come_out_as_in_the_books() {
    for (array, built, sorted) in [
        ("4 1 3 2 16 9 10 14 8 7", "16 14 10 8 7 9 3 2 4 1", "1 2 3 4 7 8 9 10 14 16"),
        ("S O R T E X A M P L E", "X T S P L R A M O E E", "A E E L M O P R S T X"),
    ] {
        for (ops, expected) in [(json!([["build"]]), built), (json!([["build"], ["sort"]]), sorted)] {
            let scene = heap(json!({"slots": slots(array), "ops": ops, "order": "max", "base": 1}));
            assert_eq!(keys(&solve(&scene).unwrap()["slots"]), expected);
            assert!(all_hold(&trace(&scene)));
        }
    }
}

/// Elements are an id and a key. It compares every key as text, which its numbers of two digits allow.
struct Model {
    array: Vec<(usize, Value)>,
    is_max: bool,
}

impl Model {
    fn is_above(&self, one: usize, other: usize) -> bool {
        let text =
            |slot: usize| self.array[slot].1.as_str().map_or_else(|| self.array[slot].1.to_string(), String::from);
        if self.is_max { text(one) > text(other) } else { text(one) < text(other) }
    }

    fn down(&mut self, i: usize, size: usize) {
        let best = (2 * i + 1..size.min(2 * i + 3))
            .fold(i, |best, child| if self.is_above(child, best) { child } else { best });
        if best != i {
            self.array.swap(i, best);
            self.down(best, size);
        }
    }

    fn settle(&mut self, i: usize) {
        if i > 0 && self.is_above(i, (i - 1) / 2) {
            self.array.swap(i, (i - 1) / 2);
            self.settle((i - 1) / 2);
        } else {
            self.down(i, self.array.len());
        }
    }

    fn remove(&mut self, i: usize) -> usize {
        let (id, _) = self.array.swap_remove(i);
        if i < self.array.len() {
            self.settle(i);
        }
        id
    }

    fn build(&mut self) {
        (0..self.array.len()).rev().for_each(|i| self.down(i, self.array.len()));
    }

    fn sort(&mut self) {
        for size in (1..self.array.len()).rev() {
            self.array.swap(0, size);
            self.down(0, size);
        }
    }
}

#[test]
fn random_scripts_agree_with_a_naive_model_and_survive_every_format() {
    // By code point, the last of these comes after the one before it. In UTF-16 it would not.
    const WORDS: [&str; 12] = ["A", "B", "Z", "a", "ab", "b c", "10", "9", "é", "None", "\u{ff21}", "😀"];
    let mut maker = Maker::new(15);
    for round in 0..240 {
        let (order, base) = CONVENTIONS[round % 4];
        let key = |maker: &mut Maker| {
            if round % 3 == 0 { json!(WORDS[maker.below(12)]) } else { json!(10 + maker.below(12)) }
        };
        let array: Vec<_> = (0..maker.below(20)).map(|id| (id, key(&mut maker))).collect();
        let (start, mut model) = (json!(array), Model { array, is_max: order == "max" });
        let (mut ops, mut popped) = (vec![json!(["build"])], Vec::new());
        model.build();
        for id in 100..100 + maker.below(15) {
            let (slot, key) = (maker.below(model.array.len().max(1)), key(&mut maker));
            match maker.below(5) * usize::from(!model.array.is_empty()) {
                0 => {
                    ops.push(json!(["push", id, key]));
                    model.array.push((id, key));
                    model.settle(model.array.len() - 1);
                }
                1 => {
                    ops.push(json!(["pop"]));
                    popped.push(model.remove(0));
                }
                2 => ops.push(json!(["erase", model.remove(slot)])),
                3 => {
                    ops.push(json!(["update", model.array[slot].0, key]));
                    model.array[slot].1 = key;
                    model.settle(slot);
                }
                _ => ops.push(json!(["build"])),
            }
        }
        if maker.below(2) == 0 {
            ops.push(json!(["sort"]));
            model.sort();
        }
        let scene = heap(json!({"slots": start, "ops": ops, "order": order, "base": base}));
        let output = solve(&scene).unwrap();
        assert_eq!(output, json!({"slots": model.array, "popped": popped}), "{scene}");
        assert!(all_hold(&trace(&scene)), "{scene}");

        let files =
            ["scene", "input-json", "input-csv", "result-csv"].map(|kind| faultline::export(&scene.to_string(), kind));
        for text in files.into_iter().chain([faultline::link(&scene.to_string())]).map(Result::unwrap) {
            let again = read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))["scenes"][0].take();
            assert_eq!((&again["input"]["order"], &again["input"]["base"]), (&json!(order), &json!(base)), "{text}");
            assert_eq!(solve(&again).unwrap(), output, "{text}");
        }
    }
}

#[test]
fn indexes_count_from_the_base_in_the_input_the_output_the_conditions_and_the_sentences() {
    let mut scene =
        heap(json!({"slots": slots("20 9 18 7 8 16 14 2 4 1 5 15"), "index": 5, "order": "max", "base": 1}));
    let output = solve(&scene).unwrap();
    assert_eq!(
        [&output["removed"], &output["direction"], &output["replacement_location"]],
        [&json!(4), &json!("up"), &json!([11, 5])]
    );
    let run = trace(&scene);
    assert_eq!(run["steps"][1]["text"], "We delete 8, which leaves a hole at index 5.");
    assert_eq!(run["steps"][3]["values"], "5 > 1 and 15 > 9 is true");
    assert!(list(&run["code"]).contains(&json!("    swap with the parent, at i // 2")));

    scene["input"]["index"] = json!(1);
    scene["rules"] = json!({"sink": "child_key > key and i != 3"});
    assert_eq!(broken(&trace(&scene)), ["No parent above a larger child"]);
}

#[test]
fn words_are_shown_in_place_of_their_ranks_and_equal_ones_are_told_apart() {
    let run = trace(&heap(json!({"slots": slots("E A E"), "ops": [["build"]]})));
    assert_eq!(run["steps"][3]["values"], "E < A is false");
    assert!(
        run["steps"][3]["text"]
            .as_str()
            .unwrap()
            .starts_with("The right child E (2nd) is larger than the left child A")
    );
}

#[test]
fn a_word_that_looks_like_a_number_gets_a_warning() {
    let warnings = |key: &str| trace(&heap(json!({"slots": [["a", key]], "index": 0})))["warnings"].to_string();
    for key in ["5kg", "0x10", "9", "$5", "-1,5"] {
        assert!(warnings(key).contains("is a word, not a number"), "{key}");
    }
    for key in ["fig", "B2", "+"] {
        assert_eq!(warnings(key), "[]", "{key}");
    }
}

#[test]
fn an_error_says_which_rule_of_the_input_is_broken() {
    for (input, place, cause) in [
        (json!({"slots": slots("1 B"), "index": 0}), "element at index 1, key", "all numbers or all words"),
        (
            json!({"slots": slots("A"), "ops": [["push", 7, 1]], "base": 1}),
            "operation 1, key",
            "all numbers or all words",
        ),
        (json!({"slots": slots("1 2"), "ops": [["sort"], ["pop"]]}), "operation 1", "must be the last"),
        (json!({"slots": slots("1 2"), "index": 0, "base": 1}), "index", "the indexes 1 to 2"),
        (json!({"slots": slots("1 2"), "index": 3, "base": 1}), "index", "the indexes 1 to 2"),
        (json!({"slots": slots("1 2"), "index": 0, "base": 2}), "base", "must be 0 or 1"),
        (json!({"slots": slots("1 2"), "index": 0, "order": "mx"}), "order", "did you mean “max”"),
        (
            json!({"slots": slots("1 2"), "index": 1, "order": "max", "base": 1}),
            "element at index 2",
            "not a max-heap, but a min-heap",
        ),
        (json!({"slots": slots("2 1 3"), "ops": [["sort"]]}), "element at index 1", "not a heap"),
    ] {
        let error = solve(&heap(input)).unwrap_err();
        assert!(
            error.code() == ErrorCode::Invalid
                && error.to_string().contains(place)
                && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn the_search_breaks_each_wrong_preset_with_as_few_keys_in_every_convention() {
    for (order, base) in CONVENTIONS {
        for (rules, size, check) in [
            (json!("bug"), 6, "No parent above"),
            (json!("left-child"), 4, "No parent above"),
            (json!("build-swaps-once"), 4, "A build ends"),
            (json!("build-skips-a-parent"), 2, "A build ends"),
            (json!("sort-stops-early"), 2, "A sort ends"),
        ] {
            let mut scene = json!({"lab": "heap", "input": {"ops": [], "order": order, "base": base}, "rules": rules});
            scene["input"] = parsed(faultline::counterexample(&scene.to_string()))["breaks"].take();
            let input = &scene["input"];
            let stated = (input["order"].as_str().unwrap_or("min"), input["base"].as_u64().unwrap_or(0) as usize);
            assert_eq!((stated, list(&input["slots"]).len()), ((order, base), size), "{scene}");
            assert!(broken(&trace(&scene)).iter().any(|name| name.starts_with(check)), "{scene}");
        }
    }
}

#[test]
fn the_search_sees_through_bounds_in_a_build_or_a_sort_and_accepts_other_right_code() {
    let search = |rules: &Value| {
        let scene = json!({"lab": "heap", "input": {"ops": [], "order": "max", "base": 1}, "rules": rules});
        parsed(faultline::counterexample(&scene.to_string()))["breaks"].take()
    };
    for rules in [
        json!("half-parent"),
        json!({"up": "i > 0 and key > parent_key"}),
        json!({"deeper": "2 * i <= size and swaps < 7"}),
        json!({"deeper": "2 * i <= size and i != 150"}),
        json!({"first": "min(size // 2, 300)"}),
        json!({"more": "size > 1 and size != 90"}),
        json!({"sink": "child_key > key and i != 333"}),
    ] {
        let input = search(&rules);
        assert!(!all_hold(&trace(&json!({"lab": "heap", "input": input, "rules": rules}))), "{rules}");
    }
    assert_eq!(search(&json!({"first": "size", "deeper": "true", "more": "size > 0"})), Value::Null);
}

#[test]
fn a_failing_sort_of_words_is_shrunk_in_its_convention() {
    let input =
        json!({"slots": slots("S O R T E X A M P L E"), "ops": [["build"], ["sort"]], "order": "max", "base": 1});
    let small =
        parsed(faultline::shrink(&json!({"lab": "heap", "input": input, "rules": "sort-stops-early"}).to_string()));
    assert_eq!((list(&small["slots"]).len(), &small["order"], &small["ops"]), (2, &input["order"], &input["ops"]));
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
