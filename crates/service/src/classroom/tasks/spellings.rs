//! Compares what a student has typed with a right answer, in any reasonable spelling.

use faultline_base::number::parse_number;
use faultline_core::lab::results::RightAnswer;

const SEPARATORS: &str = ",;|[](){}<>⟨⟩→\"'“”‘’`";
/// These stand for an unused place of an array, or for a list with nothing in it.
const NOTHING: [&str; 12] = ["none", "null", "nil", "nothing", "empty", "no", "-", "--", "–", "—", "_", "∅"];

pub fn is_right(typed: &str, right: &RightAnswer) -> bool {
    match right {
        RightAnswer::Sequence(lists) => lists.iter().any(|list| is_the_list(typed, list)),
        RightAnswer::Set(names) => {
            let given = items(typed, names);
            let has = |list: &[String], name: &String| list.iter().any(|other| is_the_same(other, name));
            given.iter().all(|name| has(names, name)) && names.iter().all(|name| has(&given, name))
        }
        RightAnswer::Number(numbers) => {
            // In “2 + 4 = 6 swaps”, the answer is the 6.
            let words =
                typed.rsplit('=').next().unwrap_or(typed).split(|sign: char| !sign.is_alphanumeric() && sign != '.');
            let given: Vec<f64> = words.filter_map(|word| number_in(word.trim_end_matches('.'))).collect();
            matches!(given[..], [only] if numbers.iter().any(|number| *number as f64 == only))
        }
        RightAnswer::Output(printed) => {
            let unquoted = typed.trim().trim_matches(['"', '“', '”', '`']);
            [typed, unquoted].into_iter().any(|text| pieces(text) == pieces(printed))
        }
    }
}

/// Spells the answer that the lab's own code gives.
pub fn spelt(right: &RightAnswer) -> String {
    let listed = |items: &[String]| if items.is_empty() { "none".into() } else { items.join(" ") };
    match right {
        RightAnswer::Sequence(lists) => listed(&lists[0]),
        RightAnswer::Set(names) => listed(names),
        RightAnswer::Number(numbers) => numbers[0].to_string(),
        RightAnswer::Output(printed) => printed.trim_end().into(),
    }
}

fn number_in(word: &str) -> Option<f64> {
    let words = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelt_out = words.iter().position(|known| word.eq_ignore_ascii_case(known));
    parse_number(word).or(spelt_out.map(|number| number as f64)).or(word.eq_ignore_ascii_case("none").then_some(0.0))
}

pub fn is_the_same(one: &str, other: &str) -> bool {
    let plain = |text: &str| text.trim().trim_start_matches('#').replace('−', "-").to_lowercase();
    let (one, other) = (plain(one), plain(other));
    one == other || parse_number(&one).is_some_and(|number| parse_number(&other) == Some(number))
}

fn is_the_list(typed: &str, right: &[String]) -> bool {
    // A key may have a space in it, so the right list is split in the same way.
    let (given, wanted) = (items(typed, right), items(&right.join(" "), right));
    given.len() == wanted.len() && given.iter().zip(&wanted).all(|(one, other)| is_the_same(one, other))
}

/// Splits a list such as `A = [None, 1, 4 and 2].` into its items. A word among the `right` ones is always an item.
fn items(typed: &str, right: &[String]) -> Vec<String> {
    let is_expected = |word: &str| right.iter().any(|item| is_the_same(item, word));
    let has_no_label = right.iter().any(|item| item.contains(['=', ':']));
    let list = if has_no_label { typed } else { typed.rsplit(['=', ':']).next().unwrap_or(typed) };
    let list = list.replace("->", " ");
    let words = list.split(|sign: char| sign.is_whitespace() || SEPARATORS.contains(sign));
    let words = words.map(|word| if is_expected(word) { word } else { word.trim_end_matches('.') });
    let is_filler = |word: &str| NOTHING.iter().chain(&["and", "then"]).any(|filler| word.eq_ignore_ascii_case(filler));
    let words = words.filter(|word| !word.is_empty() && (is_expected(word) || !is_filler(word)));
    // Keys that are single letters are often written as one word.
    let are_letters =
        !right.is_empty() && right.iter().all(|item| item.chars().count() == 1 && parse_number(item).is_none());
    if are_letters { words.flat_map(str::chars).map(String::from).collect() } else { words.map(String::from).collect() }
}

/// Splits an output into its words and its signs. Its spaces, its line breaks and its case do not count.
fn pieces(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace('−', "-");
    let spaced = text.chars().flat_map(|sign| if sign.is_alphanumeric() { vec![sign] } else { vec![' ', sign, ' '] });
    spaced.collect::<String>().split_whitespace().map(String::from).collect()
}
