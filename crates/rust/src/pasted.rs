//! Finds the program in a text that was pasted with things around it: the `#` of rustdoc's hidden lines, line numbers,
//! the fences of Markdown, and rustc's output below it.
//!
//! All of these are replaced by spaces, so the program keeps its lines and columns, and errors point into the user's text.

/// Returns the text with all that is not the program blanked out.
pub fn program_in(text: &str) -> String {
    let mut lines: Vec<String> = without_numbers_or_output(text).split('\n').map(String::from).collect();
    for line in &mut lines {
        let rest = line.trim_start();
        if rest.trim_end() == "#" || rest.starts_with("# ") {
            let length = line.len() - rest.len() + 1;
            blank(line, length);
        }
    }
    lines.join("\n")
}

/// Tells whether the text starts as in `1 | let n = 1;`. That is no program, though it has the syntax of one.
pub fn starts_with_a_line_number(text: &str) -> bool {
    let after_the_number = text.trim_start().trim_start_matches(|letter: char| letter.is_ascii_digit());
    after_the_number.len() < text.trim_start().len() && after_the_number.trim_start().starts_with("| ")
}

/// Does the same as [`program_in`], but leaves each `#` where it is.
pub fn without_numbers_or_output(text: &str) -> String {
    let mut lines: Vec<String> = text.split('\n').map(String::from).collect();
    if let Some(start) = lines.iter().position(|line| starts_compiler_output(line)) {
        lines[start..].fill(String::new());
    }
    for line in lines.iter_mut().filter(|line| line.trim_start().starts_with("```")) {
        line.clear();
    }
    blank_column_of_numbers(&mut lines);
    if has_line_numbers(&lines) {
        for line in &mut lines {
            blank(line, gutter(line).map_or(0, |(_, length)| length));
        }
    }
    lines.join("\n")
}

/// Replaces the start of a line by as many spaces as it has characters. `length` is in bytes.
fn blank(line: &mut String, length: usize) {
    let spaces = " ".repeat(line[..length].chars().count());
    line.replace_range(..length, &spaces);
}

fn starts_compiler_output(line: &str) -> bool {
    const COMMANDS: [&str; 4] = ["$ cargo ", "$ rustc ", "> cargo ", "> rustc "];
    let is_progress = match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["Compiling" | "Checking", _, version, ..] => version.starts_with('v'),
        _ => false,
    };
    // A field may be called `error` too, but it is indented.
    is_progress
        || line.trim_start().starts_with("error[E")
        || ["error: ", "warning: "].iter().chain(&COMMANDS).any(|start| line.starts_with(start))
}

/// Returns the number that a line starts with, and how many bytes it takes with the `|`, `:` or `.` after it.
fn gutter(line: &str) -> Option<(u32, usize)> {
    let from_number = line.trim_start();
    let after_number = from_number.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number = from_number[..from_number.len() - after_number.len()].parse().ok()?;
    // A `|` with a space after it is a rule. With none, it starts a closure.
    let after_rule = after_number.trim_start().strip_prefix(['|', '│']);
    let after_rule = after_rule.filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace));
    let rest = after_rule.or_else(|| after_number.strip_prefix([':', '.'])).unwrap_or(after_number);
    Some((number, line.len() - rest.len()))
}

/// Blanks the lines 1, 2, 3 and so on above a program, which is how the numbers beside it come out of many web pages.
fn blank_column_of_numbers(lines: &mut [String]) {
    let count = lines.iter().zip(1..).take_while(|(line, number)| line.trim().parse() == Ok(*number)).count();
    if count > 1 {
        lines[..count].fill(String::new());
    }
}

/// Returns whether each line with text starts with a number that is greater than the one before.
fn has_line_numbers(lines: &[String]) -> bool {
    let written = || lines.iter().filter(|line| !line.trim().is_empty());
    let numbers: Vec<u32> = written().map_while(|line| Some(gutter(line)?.0)).collect();
    numbers.len() == written().count() && numbers.is_sorted_by(|one, next| one < next)
}
