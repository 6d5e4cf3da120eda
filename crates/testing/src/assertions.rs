//! What must be true of every lab. Each lab's tests call these with their own figures.

use crate::{Maker, TestedLab, all_hold, list, rows};
use serde_json::{Value, json};

impl TestedLab {
    fn id(&self) -> &'static str {
        self.lab.lab.about().id
    }

    /// Asserts that each of the lab's `count` reference tests gives its recorded output, under the correct code, the
    /// bug and the failed fix. The last two are run both as presets and as these conditions.
    pub fn assert_reference_outputs(&self, count: usize, bug: Value, failed_fix: Value) {
        let tests = rows(&format!("cases/{}.jsonl", self.id()));
        assert_eq!(tests.len(), count);
        for test in tests {
            let presets = ["correct", "bug", "failed-fix"].map(|name| (name, json!(name)));
            for (name, code) in presets.into_iter().chain([("bug", bug.clone()), ("failed-fix", failed_fix.clone())]) {
                let output = self.solve(&json!({"input": test["input"], "rules": code}));
                let output = output.unwrap_or_else(|error| json!({"error": error.code().as_str()}));
                assert_eq!(output, test[name], "{}, {code}", test["name"]);
            }
        }
    }

    /// Asserts that on random inputs the correct code holds every check, and has a line and a sentence for each step.
    pub fn assert_correct_on_random_inputs(&self) {
        let mut maker = Maker::new(1);
        for _ in 0..300 {
            let scene = json!({"input": maker.input(self.id())});
            let run = self.trace(&scene);
            assert!(all_hold(&run), "{scene}");
            assert_eq!(run["length"], list(&run["steps"]).len());
            for step in list(&run["steps"]) {
                assert!((1..=list(&run["code"]).len() as u64).contains(&step["line"].as_u64().unwrap()));
                let text = step["text"].as_str().unwrap();
                assert!(text.ends_with('.') && !text.contains("But") && !text.contains("NaN"), "{text}");
            }
        }
    }

    /// Asserts that a run halts with this `end` after `length` steps, the last of which names the cause.
    pub fn assert_halts(&self, input: &Value, code: Value, end: &str, length: usize, cause: &str) {
        let scene = json!({"input": input, "rules": code});
        let run = self.trace(&scene);
        assert_eq!((&run["end"], &run["length"]), (&json!(end), &json!(length)), "{code}");
        assert!(run["steps"][length - 1]["text"].as_str().unwrap().contains(cause), "{}", run["steps"][length - 1]);
        assert_eq!(self.solve(&scene).unwrap_err().code().as_str(), end);
    }

    /// Asserts that a trace's checks and its end do not depend on which steps are asked for.
    pub fn assert_windows_agree(&self, scene: &Value) {
        let whole = self.trace(scene);
        let length = whole["length"].as_u64().unwrap() as usize;
        for (from, count) in [(0, 0), (0, 1), (length / 2, 1), (0, length.saturating_sub(2)), (length, 5)] {
            let part = self.window(scene, from, count);
            assert_eq!((&part["checks"], &part["end"]), (&whole["checks"], &whole["end"]), "{from}+{count} {scene}");
        }
    }

    pub fn assert_windows_agree_on_random_inputs(&self) {
        let mut maker = Maker::new(24);
        for code in ["correct", "bug", "failed-fix"] {
            for _ in 0..15 {
                self.assert_windows_agree(&json!({"input": maker.input(self.id()), "rules": code}));
            }
        }
    }

    /// Asserts how many rows of `table` the search needs to make this code differ, and to make it break a check.
    pub fn assert_smallest(&self, table: &str, code: Value, differs: Option<usize>, breaks: Option<usize>) {
        let found = self.counterexample(&json!({"rules": code}));
        let size = |input: &Value| input[table].as_array().map(Vec::len);
        assert_eq!((size(&found["differs"]), size(&found["breaks"])), (differs, breaks), "{code}: {found}");
        assert!(found["searched"].as_str().unwrap().contains("not a proof"));
        if breaks.is_some() {
            assert!(!all_hold(&self.trace(&json!({"input": found["breaks"], "rules": code}))), "{code}");
        }
    }

    /// Asserts that the search breaks this code with an input that has at most `most` rows in `table`.
    pub fn assert_broken_within(&self, code: Value, table: &str, most: usize) {
        let breaks = &self.counterexample(&json!({"rules": code}))["breaks"];
        assert!((1..=most).contains(&list(&breaks[table]).len()), "{code}: {}", list(&breaks[table]).len());
        assert!(!all_hold(&self.window(&json!({"input": breaks, "rules": code}), 0, 0)), "{code}");
    }

    /// Changes one token of a condition at a time, and returns the mutants that the search cannot tell from the correct
    /// code. Each condition comes with its correct expression, which has a space between any two tokens.
    pub fn surviving_mutants(&self, conditions: &[(&str, &str)]) -> Vec<String> {
        let mut survivors = Vec::new();
        for &(condition, correct) in conditions {
            let tokens: Vec<&str> = correct.split(' ').collect();
            for (at, token) in tokens.iter().enumerate() {
                for mutation in mutations(token) {
                    let mutant = [&tokens[..at], &[&mutation], &tokens[at + 1..]].concat().join(" ");
                    if self.counterexample(&json!({"rules": {condition: mutant}}))["differs"].is_null() {
                        survivors.push(mutant);
                    }
                }
            }
        }
        survivors
    }

    /// Asserts that the listing for this input has the expression of each of these conditions.
    pub fn assert_listed(&self, input: Value, conditions: &[(&str, &str)]) {
        let run = self.trace(&json!({"input": input}));
        for (_, correct) in conditions {
            let has_it = |line: &Value| line.as_str().unwrap().replace(' ', "").contains(&correct.replace(' ', ""));
            assert!(list(&run["code"]).iter().any(has_it), "{correct}");
        }
    }
}

fn mutations(token: &str) -> Vec<String> {
    let families: [&[&str]; 4] = [
        &["+", "-", "*", "//", "%"],
        &["<", "<=", ">", ">=", "==", "!="],
        &["and", "or"],
        &["grew", "not grew", "true", "false"],
    ];
    match token.parse::<i64>() {
        Ok(constant) => vec![(constant - 1).to_string(), (constant + 1).to_string()],
        Err(_) => families
            .into_iter()
            .filter(|family| family.contains(&token))
            .flatten()
            .filter(|other| **other != token)
            .map(ToString::to_string)
            .collect(),
    }
}
