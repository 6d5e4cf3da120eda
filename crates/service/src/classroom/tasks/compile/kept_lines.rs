//! The lines of a program that a student has to keep in “Make it compile”.

use faultline_base::{Error, Result};
use faultline_core::lab::programs::Compiled;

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

/// Lists the lines that are marked in the program that the student gets.
pub fn marked_lines(program: &str) -> Vec<usize> {
    (1..).zip(program.lines()).filter(|(_, line)| line.ends_with(MARK)).map(|(number, _)| number).collect()
}

/// Lists the lines on which an assertion starts.
pub fn assertions(program: &str) -> Vec<usize> {
    (1..)
        .zip(program.lines())
        .filter(|(_, line)| bare_code(line).starts_with("assert"))
        .map(|(number, _)| number)
        .collect()
}

/// Gives the code of a line as a remark quotes it.
pub fn quoted(program: &str, number: usize) -> &str {
    program.lines().nth(number - 1).unwrap_or_default().trim_end_matches(MARK).trim()
}
