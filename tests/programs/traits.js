// Asks rustc which of the prelude's types have the traits that prelude.txt marks as complete, and compares the built
// checker with that: node tests/programs/traits.js
import { fileURLToPath } from "node:url";
import { solve } from "../../dist/api/faultline.js";
import { verdict } from "./rustc.js";

const HEAD = `use std::cell::*; use std::collections::*; use std::fmt::{Debug, Display}; use std::hash::Hash; use std::rc::*;
use std::borrow::Cow; use std::sync::{Arc, Mutex, MutexGuard};
fn any<T>() -> T { todo!() }`;
const TRAITS = [
  "Copy",
  "Clone",
  "Debug",
  "Display",
  "PartialEq",
  "Eq",
  "PartialOrd",
  "Ord",
  "Hash",
  "Default",
  "Iterator",
  "IntoIterator",
  "Send",
  "Sync",
];

/** Each is compared with each other one, too. */
const COMPARED = `i32; &i32; &mut i32; u8; f64; char; String; &String; &str; &mut str; &&str; [i32; 2]; &[i32; 2]; &mut [i32; 2];
  &[i32]; &mut [i32]; Vec<i32>; &Vec<i32>; VecDeque<i32>; Option<i32>; Box<i32>; (i32, i32)`;
const OTHERS = `(); bool; [f64; 2]; [String; 2]; &Option<i32>; &mut Option<i32>; Result<i32, i32>; &Result<i32, i32>; &mut Result<i32, i32>;
  Box<str>; Box<[i32]>; &Box<[i32]>; Box<Vec<i32>>; Rc<i32>; Weak<i32>; Cell<i32>; Cell<String>; RefCell<i32>; Ref<i32>; RefMut<i32>;
  &mut Vec<i32>; &VecDeque<i32>; &mut VecDeque<i32>; HashMap<i32, i32>; &HashMap<i32, i32>; &mut HashMap<i32, i32>; HashSet<i32>;
  &HashSet<i32>; &mut HashSet<i32>; std::cmp::Ordering; std::num::ParseIntError; std::num::ParseFloatError; std::io::Error;
  Arc<i32>; Arc<f64>; Arc<str>; std::sync::Weak<i32>; Mutex<i32>; MutexGuard<i32>; Cow<str>; Cow<[i32]>;
  BTreeMap<i32, i32>; &BTreeMap<i32, i32>; &mut BTreeMap<i32, i32>; BTreeSet<i32>; &BTreeSet<i32>; &mut BTreeSet<i32>;
  BinaryHeap<i32>; &BinaryHeap<i32>; &mut BinaryHeap<i32>`;
const CALLS = {
  "Vec<i32>": "iter() iter_mut() into_iter() drain(..) windows(2) chunks(2) chunks_mut(2)",
  "std::slice::Iter<i32>":
    "enumerate() rev() skip(1) take(1) step_by(1) copied() cloned() zip(0..1) chain(&[1]) peekable() by_ref()",
  "HashMap<i32, i32>": "iter() iter_mut() keys() values() values_mut() into_iter() into_keys() entry(1)",
  "Option<i32>": "iter() iter_mut() into_iter()",
  "[i32; 2]": "into_iter()",
  String: "chars() char_indices() bytes() lines() split_whitespace() split('a') splitn(2,'a') drain(..)",
  char: "to_uppercase()",
};
const EXPRESSIONS = [
  "0..1",
  "0..=1",
  "0..",
  "..1",
  "..=1",
  "..",
  "0.0..1.0",
  "Box::new(0..1)",
  "std::io::stdin()",
  "std::env::args()",
  "String::from_utf8(vec![]).unwrap_err()",
];

const valuesOf = (types) =>
  types
    .split(";\n")
    .flatMap((line) => line.split(/; (?!\d)/))
    .map((type) => `any::<${type.trim()}>()`);

/** Statements that compile only if some type has some trait. */
function probes() {
  const called = Object.entries(CALLS).flatMap(([type, calls]) =>
    calls.split(" ").map((call) => `any::<${type}>().${call}`),
  );
  const compared = valuesOf(COMPARED);
  const values = [...compared, ...valuesOf(OTHERS), ...called, ...EXPRESSIONS];
  return [
    ...TRAITS.flatMap((trait) => values.map((value) => `fn need<T: ${trait}>(_: T) {} need(${value});`)),
    ...["==", "<"].flatMap((sign) => compared.flatMap((left) => compared.map((right) => `${left} ${sign} ${right};`))),
  ];
}

/** Whether the checker accepts a statement, or undefined if it says that it does not know. */
function accepts(statement) {
  try {
    return solve({ lab: "regions", input: { program: `${HEAD}\nfn main() { ${statement} }` } }).errors.length === 0;
  } catch (error) {
    return /Faultline does not know/.test(error.message) ? undefined : false;
  }
}

/** The number of statements that were tried, and those that the checker judges otherwise than rustc. */
export function disagreements() {
  const statements = probes();
  const functions = statements.map((statement, at) => `fn probe${at}() { ${statement} }`);
  const refused = new Set(verdict([...functions, HEAD, "fn main() {}"].join("\n"), 2024).map(({ line }) => line - 1));
  return {
    tried: statements.length,
    wrong: statements.filter((statement, at) => accepts(statement) === refused.has(at)),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { tried, wrong } = disagreements();
  console.log([`${wrong.length} of ${tried} statements are judged otherwise than by rustc.`, ...wrong].join("\n"));
  if (wrong.length > 0) process.exitCode = 1;
}
