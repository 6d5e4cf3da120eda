//! Operations on a heap, in the ways that courses write them.

use crate::reading::{assert_refused, final_keys, read_with};
use crate::support::{all_hold, list, read, solve, trace};
use faultline_base::Rng;
use serde_json::{Value, json};

#[track_caller]
fn reading_of(text: &str) -> Value {
    read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Gives the keys that come out, between spaces.
fn extracted(reading: &Value) -> String {
    let input = &reading["scenes"][0]["input"];
    let starting = input["slots"].as_array().into_iter().flatten().map(|row| (&row[0], &row[1]));
    let elements: Vec<_> = starting.chain(list(&input["ops"]).iter().map(|row| (&row[1], &row[2]))).collect();
    let key_of = |id: &Value| elements.iter().find(|(other, _)| *other == id).unwrap().1.to_string().replace('"', "");
    list(&solve(&reading["scenes"][0]).unwrap()["popped"]).iter().map(key_of).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_replace_takes_the_root_out_first_and_a_push_pop_puts_its_key_in_first() {
    for (operation, taken, left) in [
        ("heapreplace(h, 8)", "2", "6 8 7"),
        ("heapq.heapreplace(h, 1)", "2", "1 6 7"),
        ("replace 8", "2", "6 8 7"),
        ("heappushpop(h, 8)", "2", "6 8 7"),
        ("heappushpop(h, 1)", "1", "2 6 7"),
        ("push-pop 2", "2", "2 6 7"),
    ] {
        let reading = reading_of(&format!("[2, 6, 7]\n{operation}"));
        assert_eq!((&*extracted(&reading), &*final_keys(&reading)), (taken, left), "{operation}");
    }
    assert_eq!(solve(&json!({"lab": "heap", "input": {"ops": [["pushpop", "a", 4]]}})).unwrap()["slots"], json!([]));
    let error = solve(&json!({"lab": "heap", "input": {"ops": [["replace", "a", 4]]}})).unwrap_err();
    assert!(error.to_string().contains("empty"), "{error}");
}

#[test]
fn any_mix_of_operations_gives_the_keys_that_a_sorted_list_gives() {
    let mut rng = Rng::new(30);
    for _ in 0..200 {
        let order = rng.pick(&["min", "max"]);
        let (mut held, mut taken, mut ops): (Vec<usize>, Vec<String>, _) = (Vec::new(), Vec::new(), Vec::new());
        let mut take_top = |held: &mut Vec<usize>| {
            held.sort_by(|one, other| if order == "min" { other.cmp(one) } else { one.cmp(other) });
            taken.extend(held.pop().map(|key| key.to_string()));
        };
        for id in 0..rng.below(30) {
            let (kind, key) = (rng.pick(&["push", "push", "pushpop", "replace"]), rng.below(9));
            match kind {
                "replace" if held.is_empty() => continue,
                "replace" => take_top(&mut held),
                _ => {}
            }
            held.push(key);
            if kind == "pushpop" {
                take_top(&mut held);
            }
            ops.push(json!([kind, id, key]));
        }
        let scene = json!({"lab": "heap", "input": {"ops": ops, "order": order}});
        let result = solve(&scene).unwrap();
        assert_eq!(extracted(&json!({"scenes": [scene]})), taken.join(" "), "{scene}");
        assert_eq!(list(&result["slots"]).len(), held.len());
        assert!(all_hold(&trace(&scene)), "{scene}");
        let link = faultline::link(&scene.to_string()).unwrap();
        assert_eq!(solve(&reading_of(&link)["scenes"][0]).unwrap(), result, "{link}");
    }
}

#[test]
fn a_key_inserts_and_a_star_extracts() {
    let open_heap = json!({"current": {"lab": "heap", "input": {"ops": [], "order": "max"}}});
    for text in ["P R I O * R * * I * T * Y * * *", "PRIO*R**I*T*Y***", "P R I O * R *\n* I * T * Y * * *\n"] {
        assert_eq!(extracted(&read_with(text, &open_heap).expect(text)), "R R P O T Y I I", "{text}");
    }
    assert_eq!(extracted(&reading_of("5 3 * 10, 1 * *")), "3 1 5");
}

#[test]
fn a_loop_over_keys_is_spelt_out() {
    for (text, left) in [
        ("pq = Queue()\nfor k in (6, 2, 9):\n    pq.insert(k)", "2 6 9"),
        ("keys = [6, 2, 9]\nh = []\nfor key in keys: heappush(h, key)", "2 6 9"),
        ("h = MaxHeap()\nfor i in range(1, 4):\n    h.add(i)\nh.pop()", "2 1"),
    ] {
        assert_eq!(final_keys(&reading_of(text)), left, "{text}");
    }
    assert_refused("for k in range(10000000000):\n    h.insert(k)", "past the limit");
}

#[test]
fn the_sentence_of_an_exercise_is_read() {
    for (text, left) in [
        ("Insert the keys 9, 4, 7, 1 and 8 into an empty min-heap, in this order.", "1 4 7 9 8"),
        ("Draw the max-heap that results from inserting 3, 8 and 5 into an initially empty heap.", "8 3 5"),
        ("Insert 9, 4 and 7 into an empty min-heap,\nthen delete the minimum twice.", "9"),
        ("Show the result of inserting 10, 12, 1 and 14, one at a time, into an empty binary heap.", "1 12 10 14"),
        ("Illustrate the operation of HEAP-EXTRACT-MAX on the heap A = ⟨15, 13, 9, 5⟩.", "13 5 9"),
    ] {
        assert_eq!(final_keys(&reading_of(text)), left, "{text}");
    }
    assert_refused("Insert 4 and 5 into an empty heap, and show what is left on page 12.", "12");
}
