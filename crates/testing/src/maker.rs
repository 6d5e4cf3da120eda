//! Random inputs for each lab.

use oorandom::Rand32;
use serde_json::{Value, json};

/// Makes seeded inputs. It shares no code with the labs' own random inputs.
pub struct Maker(Rand32);

impl Maker {
    pub fn new(seed: u64) -> Self {
        Self(Rand32::new(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u32) as usize
    }

    /// Makes a name that is often awkward to write or to read. Different indexes give different names.
    pub fn name(&mut self, index: usize) -> Value {
        const AWKWARD: [&str; 14] = ["", "'", "<b>", "a,b:", "; ", "%2", "~+", "é😀", "\"", "\n", "&v=", "-", "0", "#"];
        match self.below(3) {
            0 => json!(index),
            _ => json!(format!("{}{index}", AWKWARD[self.below(AWKWARD.len())])),
        }
    }

    pub fn input(&mut self, lab: &str) -> Value {
        match lab {
            "tenuring" => self.collection(),
            "heap" => self.delete(),
            _ => self.graph(),
        }
    }

    fn collection(&mut self) -> Value {
        let survivors: Vec<Value> =
            (0..self.below(12)).map(|id| json!([self.name(id), self.below(8), self.below(30)])).collect();
        json!({"survivors": survivors, "capacity": self.below(150), "ratio": self.below(220), "max_threshold": self.below(9)})
    }

    fn delete(&mut self) -> Value {
        let mut keys = vec![self.below(9) as f64 - 4.25];
        for index in 1..=self.below(30) {
            keys.push(keys[(index - 1) / 2] + self.below(4) as f64 / 2.0);
        }
        let elements: Vec<Value> = keys.iter().enumerate().map(|(id, key)| json!([self.name(id), key])).collect();
        json!({"slots": elements, "index": self.below(keys.len())})
    }

    fn graph(&mut self) -> Value {
        let text = |name: Value| name.as_str().map_or_else(|| name.to_string(), String::from);
        let lifetimes: Vec<String> = (0..=self.below(9)).map(|index| text(self.name(index))).collect();
        let points: Vec<Value> = (0..=self.below(80)).map(|index| self.name(index)).collect();
        let mut input = json!({"regions": lifetimes});
        for (field, most) in [("edges", 14), ("equalities", 3)] {
            let pairs = (0..self.below(most))
                .map(|_| json!([lifetimes[self.below(lifetimes.len())], lifetimes[self.below(lifetimes.len())]]));
            input[field] = pairs.collect::<Vec<_>>().into();
        }
        for field in ["demands", "universal", "forbidden"] {
            input[field] = json!({});
            for _ in 0..self.below(4) {
                let lifetime = &lifetimes[self.below(lifetimes.len())];
                input[field][lifetime] =
                    (0..self.below(25)).map(|_| points[self.below(points.len())].clone()).collect();
            }
        }
        input
    }
}
