//! Seeded random programs, against a naive model that only knows what can be reached.

use super::LAB;
use faultline_base::Rng;
use faultline_testing::{all_hold, list};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// Every pointer, by its holder and its name. The holder 0 stands for the variables.
#[derive(Default)]
struct Pointers(BTreeMap<(u64, char), u64>);

impl Pointers {
    /// Adds targets until nothing changes.
    fn reachable_from(&self, start: impl IntoIterator<Item = u64>) -> BTreeSet<u64> {
        let mut reached: BTreeSet<u64> = start.into_iter().collect();
        while let Some((_, &target)) =
            self.0.iter().find(|((holder, _), target)| reached.contains(holder) && !reached.contains(target))
        {
            reached.insert(target);
        }
        reached.remove(&0);
        reached
    }

    /// Picks a variable, or a field of an object that a variable leads to. Gives its path too.
    fn any_slot(&self, rng: &mut Rng) -> (String, (u64, char)) {
        let mut slot = (0, rng.pick(&['a', 'b', 'c']));
        let mut path = slot.1.to_string();
        while let Some(&object) = self.0.get(&slot).filter(|_| !rng.one_in(3)) {
            slot = (object, rng.pick(&['x', 'y']));
            path += &format!(".{}", slot.1);
        }
        (path, slot)
    }
}

struct RandomProgram {
    script: String,
    /// What can be reached just before each line, by its number, and at the end.
    reachable: Vec<BTreeSet<u64>>,
    pointers: Pointers,
    objects: u64,
}

fn random_program(rng: &mut Rng) -> RandomProgram {
    let mut lines = vec!["a = null; b = null; c = null".to_string()];
    let (mut pointers, mut objects, mut reachable) = (Pointers::default(), 0, vec![BTreeSet::new(); 2]);
    for _ in 0..rng.between(5, 60) {
        reachable.push(pointers.reachable_from([0]));
        let ((left, slot), (right, source)) = (pointers.any_slot(rng), pointers.any_slot(rng));
        let (value, target) = match rng.below(12) {
            0 | 1 => {
                lines.push(rng.pick(&["gc", "gc", "full gc"]).into());
                continue;
            }
            2 => ("null".into(), None),
            3..7 => (right, pointers.0.get(&source).copied()),
            _ => {
                objects += 1;
                (format!("new Node({})", rng.between(0, 40)), Some(objects))
            }
        };
        pointers.0.remove(&slot);
        pointers.0.extend(target.map(|target| (slot, target)));
        lines.push(format!("{left} = {value}"));
    }
    reachable.push(pointers.reachable_from([0]));
    RandomProgram { script: lines.join("\n"), reachable, pointers, objects }
}

fn ids(value: &Value) -> BTreeSet<u64> {
    list(value).iter().map(|id| id.as_u64().unwrap()).collect()
}

#[test]
fn no_collector_frees_what_can_be_reached_and_each_frees_all_that_it_should() {
    let mut rng = Rng::new(29);
    for _ in 0..150 {
        let RandomProgram { script, reachable, pointers, objects } = random_program(&mut rng);
        let (capacity, max_threshold) = (rng.between(0, 90), rng.between(0, 4));
        for collector in ["generational", "copying", "mark-sweep", "counting"] {
            let input = json!({"script": script, "eden": 100, "capacity": capacity, "ratio": 50, "max_threshold": max_threshold, "collector": collector});
            let scene = json!({"input": input});
            let output = LAB.solve(&scene).unwrap();
            let mut freed = BTreeSet::new();
            for collection in list(&output["collections"]) {
                let in_use = &reachable[collection["line"].as_u64().unwrap() as usize];
                assert!(ids(&collection["freed"]).is_disjoint(in_use), "{scene}");
                assert!(collection["kind"] == "minor" || ids(&collection["reached"]) == *in_use, "{scene}");
                freed.extend(ids(&collection["freed"]));
            }
            let left: Vec<u64> = output["spaces"].as_object().unwrap().values().flat_map(ids).collect();
            let expected: BTreeSet<u64> = if collector == "counting" {
                // What stays is all that a variable or a cycle leads to.
                let targets = |object: u64| {
                    pointers.0.iter().filter(move |(slot, _)| slot.0 == object).map(|(_, target)| *target)
                };
                let in_a_cycle =
                    (1..=objects).filter(|&object| pointers.reachable_from(targets(object)).contains(&object));
                pointers.reachable_from(in_a_cycle.chain([0]))
            } else {
                (1..=objects).filter(|object| !freed.contains(object)).collect()
            };
            assert_eq!((left.len(), BTreeSet::from_iter(left)), (expected.len(), expected), "{scene}");
            let run = LAB.trace(&scene);
            assert!(all_hold(&run), "{scene}");
            for step in list(&run["steps"]) {
                let text = step["text"].as_str().unwrap();
                assert!(text.ends_with('.') && !text.contains("But") && text.chars().count() <= 170, "{text}");
            }
        }
    }
}

#[test]
fn wrong_code_gives_a_run_that_breaks_a_check_whenever_it_frees_what_can_be_reached() {
    let (mut rng, mut harmed) = (Rng::new(30), 0);
    let odd =
        [json!({"forwarded": "not has_moved"}), json!({"stay": "true"}), json!({"fits": "true", "barrier": "true"})];
    let codes: Vec<Value> =
        ["bug", "failed-fix", "no-barrier", "no-forwarding"].map(Value::from).into_iter().chain(odd).collect();
    for _ in 0..60 {
        let RandomProgram { script, reachable, .. } = random_program(&mut rng);
        for rules in &codes {
            let scene = json!({"input": super::scripts::input(&script), "rules": rules});
            let run = LAB.window(&scene, 0, 2_000);
            let Ok(output) = LAB.solve(&scene) else {
                assert_ne!(run["end"], "finished");
                continue;
            };
            let left: BTreeSet<u64> = output["spaces"].as_object().unwrap().values().flat_map(ids).collect();
            if !left.is_superset(&reachable[reachable.len() - 1]) {
                assert_eq!(run["checks"][0]["status"], "broken", "{scene}");
                harmed += 1;
            }
        }
    }
    assert!(harmed > 5, "{harmed}");
}
