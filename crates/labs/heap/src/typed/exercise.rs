//! Reads the sentences of an exercise, such as “Insert 9, 4 and 7 into an empty min-heap, then delete the minimum twice.”
//!
//! Each list of keys goes with the verb before it, or else with the next one that lacks its keys. A number that is left
//! over is an error, so that nothing is dropped in silence.

use super::shorthand::Line;
use super::verbs::{plain, verb_in_a_script};
use crate::operation_kind::OperationKind;
use faultline_base::number::parse_number;
use faultline_base::{Error, Result};
use faultline_core::text::cell;

/// A longer text is not taken for an exercise.
const LONGEST: usize = 3_000;
/// A text that has one of these words is prose, and no list of operations.
const PROSE: [&str; 12] = [
    "empty",
    "following",
    "result",
    "illustrate",
    "show",
    "draw",
    "initially",
    "starting",
    "given",
    "perform",
    "what",
    "consider",
];
const COUNTS: [&str; 9] = ["once", "twice", "three", "four", "five", "six", "seven", "eight", "nine"];
/// After a verb that deletes, these words mean the root.
const ROOTS: [&str; 7] = ["min", "max", "minimum", "maximum", "smallest", "largest", "root"];

struct Clause<'a> {
    kind: OperationKind,
    /// The verb as it is written, if it is the name of a function. That may say how its numbers are meant.
    function: Option<&'a str>,
    keys: Vec<&'a str>,
    is_by_index: bool,
    times: usize,
}

/// Returns None unless the text is an exercise. Otherwise it gives the same as lines of keys and operations.
pub fn spelt_out(text: &str) -> Option<Result<Vec<Line<'static>>>> {
    if text.len() > LONGEST {
        return None;
    }
    let sentences: Vec<&str> =
        text.lines().map(|line| cell::without_comment(line).split("//").next().unwrap_or_default()).collect();
    let is_prose = |line: &&str| {
        let words: Vec<String> =
            line.split_whitespace().map(|word| plain(word.trim_matches([',', ':', '?']))).collect();
        words.len() >= 5 && words.iter().any(|word| PROSE.contains(&&**word))
    };
    let prose = sentences.join(" ");
    let lower = prose.to_lowercase();
    if !sentences.iter().any(is_prose) || !(lower.contains("heap") || lower.contains("queue")) {
        return None;
    }
    let words = prose.split(|sign: char| sign.is_whitespace() || ",;:()[]⟨⟩<>{}=?".contains(sign));
    let words: Vec<&str> = words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty()).collect();
    // An exercise may start with its own number, such as 6.5-1.
    let has_a_label =
        words[0].starts_with(|sign: char| sign.is_ascii_digit()) && words.get(1).is_some_and(|next| !is_a_number(next));
    let lines = read(&words[usize::from(has_a_label)..])?;
    let order = ["max", "min"]
        .into_iter()
        .find(|order| ["-heap", " heap", "heap"].iter().any(|end| lower.contains(&format!("{order}{end}"))));
    let setting = order.or(lower.contains("maximum").then_some("max")).map(|order| format!("order = {order}"));
    Some(lines.map(|lines| setting.into_iter().chain(lines).map(|line| (1, line.into())).collect()))
}

fn is_a_number(word: &str) -> bool {
    parse_number(word).is_some()
}

fn verb(word: &str) -> Option<OperationKind> {
    let word = plain(word);
    let stems = ["ing", "ion", "ions", "ed", "s"].into_iter().filter_map(|ending| word.strip_suffix(ending));
    let spellings = stems.flat_map(|stem| [stem.to_string(), format!("{stem}e")]).chain([word.clone()]);
    // In a sentence, “get” and “put” are seldom operations.
    spellings.filter(|word| word != "get" && word != "put").find_map(|word| verb_in_a_script(&word))
}

/// Returns None if there is no operation.
fn read(words: &[&str]) -> Option<Result<Vec<String>>> {
    let is_a_letter = |word: Option<&&str>| {
        word.is_some_and(|word| word.len() == 1 && word.chars().all(|sign| sign.is_ascii_uppercase()))
    };
    let is_a_key = |place: usize| {
        let is_among_letters = is_a_letter(words.get(place + 1))
            || is_a_letter(words.get(place.wrapping_sub(1)))
            || place > 1 && words[place - 1] == "and" && is_a_letter(words.get(place - 2));
        is_a_number(words[place]) || is_a_letter(words.get(place)) && is_among_letters
    };
    let mut clauses: Vec<Clause> = Vec::new();
    // The lists of keys that no verb has taken, and how often the next verb is to be done.
    let (mut lists, mut times): (Vec<Vec<&str>>, usize) = (Vec::new(), 1);
    // Whether the word before has announced an array, and whether the keys that are being read are one.
    let (mut announces_an_array, mut is_in_an_array) = (false, false);
    for (place, &word) in words.iter().enumerate() {
        let (lower, next) = (plain(word), words.get(place + 1).map(|next| plain(next)).unwrap_or_default());
        let is_a_count = next == "times" || verb(&next) == Some(OperationKind::Extract) && next.ends_with('s');
        let count =
            COUNTS.iter().position(|count| *count == lower).map(|index| index + 1).or((lower == "two").then_some(2));
        let open = clauses.last_mut();
        if let Some(count) = count.or(word.parse().ok().filter(|count| is_a_count && *count <= 100)) {
            match open {
                Some(open) if next == "times" || count <= 2 && lower != "two" || ROOTS.contains(&&*next) => {
                    open.times = count
                }
                _ if verb(&next).is_some() => times = count,
                _ => {}
            }
        } else if is_a_key(place) {
            is_in_an_array |= std::mem::take(&mut announces_an_array);
            match open.filter(|open| open.wants_a_key() && !is_in_an_array) {
                Some(open) => open.keys.push(word),
                None if place > 0 && (is_a_key(place - 1) || words[place - 1] == "and") && !lists.is_empty() => {
                    lists.last_mut()?.push(word)
                }
                None => lists.push(vec![word]),
            }
        } else if let Some(kind) = verb(word) {
            // The second half of “insert them by repeated insertion” is no further operation.
            if !open.is_some_and(|open| open.kind == kind && open.keys.is_empty() && open.wants_a_key()) {
                let function = Some(word).filter(|word| verb_in_a_script(word).is_some());
                clauses.push(Clause {
                    kind,
                    function,
                    keys: Vec::new(),
                    is_by_index: false,
                    times: std::mem::replace(&mut times, 1),
                });
            }
            (announces_an_array, is_in_an_array) = (false, false);
        } else if let Some(open) = open {
            match open.kind {
                OperationKind::Delete if ROOTS.contains(&&*lower) && open.keys.is_empty() => {
                    open.kind = OperationKind::Extract
                }
                _ => open.is_by_index |= ["index", "position"].contains(&&*lower),
            }
            is_in_an_array &= lower == "and";
            let names_the_heap = lower.ends_with("heap") || lower == "array";
            announces_an_array |= names_the_heap && !open.keys.is_empty();
        }
    }
    clauses.first()?;
    for clause in clauses.iter_mut().filter(|clause| clause.kind == OperationKind::Insert && clause.keys.is_empty()) {
        clause.keys = lists.pop().unwrap_or_default();
    }
    if let Some(stray) = lists.get(1).or(lists.first().filter(|list| list.len() == 1)) {
        let cause = format!(
            "it is not clear what {} stands for in this sentence; write one operation a line, as in “insert 4”",
            stray[0]
        );
        return Some(Err(Error::unreadable(cause)));
    }
    let array = lists.pop().map(|keys| format!("[{}]", keys.join(", ")));
    Some(Ok(array.into_iter().chain(clauses.iter().flat_map(Clause::lines)).collect()))
}

impl Clause<'_> {
    fn wants_a_key(&self) -> bool {
        match self.kind {
            OperationKind::Insert | OperationKind::Delete => true,
            OperationKind::ChangeKey => self.keys.len() < 2,
            OperationKind::Replace | OperationKind::PushPop => self.keys.is_empty(),
            OperationKind::Extract | OperationKind::Build | OperationKind::Sort => false,
        }
    }

    fn lines(&self) -> Vec<String> {
        let spelt = match self.kind {
            OperationKind::Insert => "insert",
            OperationKind::Extract => {
                self.function.filter(|word| verb_in_a_script(word) == Some(self.kind)).unwrap_or("extract")
            }
            OperationKind::Delete => self.function.unwrap_or("delete"),
            OperationKind::ChangeKey => self.function.unwrap_or("change"),
            kind => self.function.unwrap_or(kind.verb()),
        };
        let index = if self.is_by_index && !self.kind.adds() { "index " } else { "" };
        match self.kind {
            OperationKind::Insert | OperationKind::Delete if !self.keys.is_empty() => {
                self.keys.iter().map(|key| format!("{spelt} {index}{key}")).collect()
            }
            _ if self.keys.is_empty() => vec![spelt.into(); self.times],
            _ => vec![format!("{spelt} {index}{}", self.keys.join(" "))],
        }
    }
}
