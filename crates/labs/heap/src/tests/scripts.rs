//! Random scripts, against models that share no code with the lab.

use super::LAB;
use faultline_testing::heaps::random_script;
use faultline_testing::{Maker, all_hold, list};
use serde_json::json;

#[test]
fn any_script_keeps_a_valid_heap() {
    let mut maker = Maker::new(2);
    for _ in 0..200 {
        // Keys are distinct, so that the model knows which element an extract takes.
        let (mut held, mut ops, mut extracted) = (Vec::<(i64, usize)>::new(), Vec::new(), Vec::new());
        for turn in 0..maker.below(60) {
            let key = (maker.below(40) as i64 - 20) * 100 + turn as i64;
            held.sort_unstable();
            let at = maker.below(held.len().max(1));
            ops.push(match if held.is_empty() { 0 } else { maker.below(5) } {
                0 | 1 => {
                    held.push((key, turn));
                    json!(["push", turn, key])
                }
                2 => {
                    extracted.push(held.remove(0).1);
                    json!(["pop"])
                }
                3 => json!(["erase", held.remove(at).1]),
                _ => {
                    held[at].0 = key;
                    json!(["update", held[at].1, key])
                }
            });
        }
        let scene = json!({"input": {"slots": [], "ops": ops}});
        let output = LAB.solve(&scene).unwrap();
        let mut array: Vec<(i64, usize)> = list(&output["slots"])
            .iter()
            .map(|row| (row[1].as_i64().unwrap(), row[0].as_u64().unwrap() as usize))
            .collect();
        assert!((1..array.len()).all(|index| array[(index - 1) / 2].0 <= array[index].0), "{scene}");
        array.sort_unstable();
        held.sort_unstable();
        assert_eq!((array, &output["popped"]), (held, &json!(extracted)));
        assert!(all_hold(&LAB.trace(&scene)));
    }
}

#[test]
fn random_scripts_agree_with_a_naive_model() {
    let mut maker = Maker::new(15);
    for round in 0..240 {
        let (input, output) = random_script(&mut maker, round);
        let scene = json!({"input": input});
        assert_eq!(LAB.solve(&scene).unwrap(), output, "{scene}");
        assert!(all_hold(&LAB.trace(&scene)), "{scene}");
    }
}
