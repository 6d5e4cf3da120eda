//! The lines of a program that a student has to keep in “Make it compile”.

use faultline_base::{Error, Result};
use faultline_core::lab::questions::Compiled;

const MARK: &str = "// keep";

/// Gives a line without its comment and its spaces.
fn bare_code(line: &str) -> String {
    let is_outside_quotes = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
    let comment = line.match_indices("//").map(|(at, _)| at).find(is_outside_quotes);
    line[..comment.unwrap_or(line.len())].split_whitespace().collect()
}

/// Lists the lines that the lecturer has marked in the program. If there are none, it lists the lines that print or
/// assert, and those that a student could delete to dodge an error.
pub fn suggested(source: &str, compiled: &Compiled) -> Vec<usize> {
    let is_marked_by_hand = source.contains(MARK);
    let mut kept = Vec::new();
    for (index, line) in source.lines().enumerate() {
        let code = bare_code(line);
        let is_kept = if is_marked_by_hand {
            line.contains(MARK) && !code.is_empty()
        } else {
            ["println!", "print!", "assert"].iter().any(|name| code.contains(name))
                || compiled.errors.iter().any(|error| error.line == index + 1 && error.may_stay)
        };
        if is_kept {
            kept.push(index + 1);
        }
    }
    kept
}

/// Writes the program as the student gets it: exactly the lines in `keep` end in a comment that says to keep them.
pub fn marked(source: &str, keep: &[usize]) -> Result<String> {
    let lines: Vec<&str> = source.lines().collect();
    let has_code = |number: &usize| lines.get(number.wrapping_sub(1)).is_some_and(|line| !bare_code(line).is_empty());
    if let Some(number) = keep.iter().find(|number| !has_code(number)) {
        return Err(Error::invalid(format!("the program has no code on line {number}, so it cannot be kept")));
    }
    let mut program = String::new();
    for (index, line) in lines.iter().enumerate() {
        program += line.trim_end().trim_end_matches(MARK).trim_end();
        if keep.contains(&(index + 1)) {
            program += &format!(" {MARK}");
        }
        program += "\n";
    }
    Ok(program)
}

/// Finds the first marked line of `given` that `answer` lacks. A line that ran in a function has to run in it still.
pub fn first_lost<'a>(given: (&'a str, &Compiled), answer: (&str, &Compiled)) -> Option<&'a str> {
    let mut candidates = lines_of_code(answer.0, answer.1);
    for (line, function) in given.0.lines().zip(&given.1.functions) {
        if !line.ends_with(MARK) {
            continue;
        }
        let line = line.trim_end_matches(MARK).trim();
        let wanted = bare_code(line);
        match candidates.iter().position(|(code, place)| *code == wanted && (function.is_none() || place == function)) {
            Some(index) => _ = candidates.swap_remove(index),
            None => return Some(line),
        }
    }
    None
}

/// Lists the lines that are not inside a block comment, each with the function that it runs in, if it runs.
fn lines_of_code(source: &str, compiled: &Compiled) -> Vec<(String, Option<String>)> {
    let mut lines = Vec::new();
    let mut open_comments = 0_usize;
    for (index, line) in source.lines().enumerate() {
        let code = bare_code(line);
        let function = compiled.functions.get(index).cloned().flatten();
        let is_code = function.is_some() || open_comments == 0;
        open_comments = (open_comments + code.matches("/*").count()).saturating_sub(code.matches("*/").count());
        if is_code {
            lines.push((code, function));
        }
    }
    lines
}
