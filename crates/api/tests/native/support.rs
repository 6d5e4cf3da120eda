use faultline::Error;
use oorandom::Rand32;
use serde_json::{Value, json};

pub const LABS: [&str; 3] = ["tenuring", "heap", "regions"];

fn parsed(text: Result<String, Error>) -> Result<Value, Error> {
    text.map(|text| serde_json::from_str(&text).unwrap())
}

pub fn solve(scene: &Value) -> Result<Value, Error> {
    parsed(faultline::solve(&scene.to_string()))
}

pub fn trace(scene: &Value) -> Value {
    parsed(faultline::trace(&scene.to_string(), 0, 100_000)).unwrap()
}

pub fn counterexample(lab: &str, rules: &Value) -> Value {
    parsed(faultline::counterexample(&json!({"lab": lab, "rules": rules}).to_string())).unwrap()
}

pub fn read(bytes: impl AsRef<[u8]>) -> Result<Value, Error> {
    parsed(faultline::read(bytes.as_ref(), "{}"))
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn all_hold(trace: &Value) -> bool {
    trace["end"] == "finished" && list(&trace["checks"]).iter().all(|check| check["holds"] == true)
}

pub fn data(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/data/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn rows(path: &str) -> Vec<Value> {
    String::from_utf8(data(path)).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Seeded inputs, made apart from the product's own Random.
pub struct Maker(Rand32);

impl Maker {
    pub fn new(seed: u64) -> Self {
        Self(Rand32::new(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u32) as usize
    }

    /// Distinct for distinct `index`, and often awkward.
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
            "heap" => self.erase(),
            _ => self.graph(),
        }
    }

    fn collection(&mut self) -> Value {
        let survivors: Vec<Value> =
            (0..self.below(12)).map(|id| json!([self.name(id), self.below(8), self.below(30)])).collect();
        json!({"survivors": survivors, "capacity": self.below(150), "ratio": self.below(220), "max_threshold": self.below(9)})
    }

    fn erase(&mut self) -> Value {
        let mut keys = vec![self.below(9) as f64 - 4.25];
        for slot in 1..=self.below(30) {
            keys.push(keys[(slot - 1) / 2] + self.below(4) as f64 / 2.0);
        }
        let slots: Vec<Value> = keys.iter().enumerate().map(|(id, key)| json!([self.name(id), key])).collect();
        json!({"slots": slots, "index": self.below(keys.len())})
    }

    fn graph(&mut self) -> Value {
        let text = |name: Value| name.as_str().map_or_else(|| name.to_string(), String::from);
        let regions: Vec<String> = (0..=self.below(9)).map(|index| text(self.name(index))).collect();
        let points: Vec<Value> = (0..=self.below(80)).map(|index| self.name(index)).collect();
        let mut input = json!({"regions": regions});
        for (field, most) in [("edges", 14), ("equalities", 3)] {
            let pairs = (0..self.below(most))
                .map(|_| json!([regions[self.below(regions.len())], regions[self.below(regions.len())]]));
            input[field] = pairs.collect::<Vec<_>>().into();
        }
        for field in ["demands", "universal", "forbidden"] {
            input[field] = json!({});
            for _ in 0..self.below(4) {
                let region = &regions[self.below(regions.len())];
                input[field][region] = (0..self.below(25)).map(|_| points[self.below(points.len())].clone()).collect();
            }
        }
        input
    }
}
