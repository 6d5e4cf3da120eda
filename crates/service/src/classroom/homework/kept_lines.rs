//! “Make it compile”: the lines of a program that have to stay.

use faultline_base::{Error, Result};
use faultline_core::lab::questions::Compiled;

const MARK: &str = "// keep";

/// A line without its comment and its spaces.
fn essence(line: &str) -> String {
    let is_outside_quotes = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
    let comment = line.match_indices("//").map(|(at, _)| at).find(is_outside_quotes);
    line[..comment.unwrap_or(line.len())].split_whitespace().collect()
}

/// The lines that a lecturer has marked. Failing that, those that print or assert, and those whose removal would dodge
/// an error.
pub fn suggested(source: &str, compiled: &Compiled) -> Vec<usize> {
    let is_marked_by_hand = source.contains(MARK);
    let is_kept = |(number, line): &(usize, &str)| match is_marked_by_hand {
        true => line.contains(MARK) && !essence(line).is_empty(),
        false => {
            ["println!", "print!", "assert"].iter().any(|sign| essence(line).contains(sign))
                || compiled.errors.iter().any(|error| error.line == *number && error.may_stay)
        }
    };
    (1..).zip(source.lines()).filter(is_kept).map(|(number, _)| number).collect()
}

/// The program as the student gets it: just these lines end in a comment that says to keep them.
pub fn marked(source: &str, keep: &[usize]) -> Result<String> {
    let lines: Vec<&str> = source.lines().collect();
    let has_code = |number: &usize| lines.get(number.wrapping_sub(1)).is_some_and(|line| !essence(line).is_empty());
    if let Some(number) = keep.iter().find(|number| !has_code(number)) {
        return Err(Error::invalid(format!("the program has no code on line {number}, so it cannot be kept")));
    }
    let mark = |(number, line): (usize, &&str)| {
        let line = line.trim_end().trim_end_matches(MARK).trim_end();
        if keep.contains(&number) { format!("{line} {MARK}\n") } else { format!("{line}\n") }
    };
    Ok((1..).zip(&lines).map(mark).collect())
}

/// The first marked line of `given` that `answer` lacks. One that did something has to do so still, in the same function.
pub fn first_lost<'a>(given: (&'a str, &Compiled), answer: (&str, &Compiled)) -> Option<&'a str> {
    let (mut offered, mut depth) = (Vec::new(), 0_usize);
    for (line, function) in answer.0.lines().zip(answer.1.functions.iter().chain(std::iter::repeat(&None))) {
        let code = essence(line);
        let was_in_a_comment = depth > 0;
        depth = (depth + code.matches("/*").count()).saturating_sub(code.matches("*/").count());
        offered.extend((function.is_some() || !was_in_a_comment).then_some((code, function)));
    }
    let kept = given.0.lines().zip(&given.1.functions).filter(|(line, _)| line.ends_with(MARK));
    kept.map(|(line, function)| (line.trim_end_matches(MARK).trim(), function)).find_map(|(line, function)| {
        let wanted = essence(line);
        let found =
            offered.iter().position(|(code, place)| *code == wanted && (function.is_none() || *place == function));
        found.map(|at| offered.swap_remove(at)).is_none().then_some(line)
    })
}
