//! What the user has said about their code is a comment in it, such as `# faultline: class=MaxHeap extract=poll`. So it
//! goes wherever the code goes: into a link, a file or a hand-in. `web/python/runner/heaps/choices.py` reads it.

const OPENING: &str = "# faultline:";
/// Choosing another class makes the choices of its methods meaningless.
const CLASS: &str = "class=";

pub fn comment(choices: &str) -> String {
    format!("{OPENING} {choices}")
}

/// Gives the source with these choices in its last line. They replace what it said about the same things, and all of its
/// other text stays as it is.
pub fn with_choices(source: &str, choices: &str) -> String {
    let subject = |choice: &str| choice.split('=').next().map(String::from);
    let last_line = source.trim_end().rfind('\n').map_or(0, |at| at + 1);
    let (code, earlier) = match source[last_line..].strip_prefix(OPENING) {
        Some(earlier) => (source[..last_line].to_string(), earlier),
        None if source.is_empty() || source.ends_with('\n') => (source.to_string(), ""),
        None => (format!("{source}\n"), ""),
    };
    let still_holds =
        |old: &&str| !choices.starts_with(CLASS) && choices.split_whitespace().all(|new| subject(new) != subject(old));
    let all: Vec<&str> = earlier.split_whitespace().filter(still_holds).chain([choices]).collect();
    format!("{code}{}\n", comment(&all.join(" ")))
}

#[test]
fn a_choice_replaces_only_the_earlier_one_about_the_same_thing() {
    let chosen = with_choices(&with_choices("x = 1", "insert=add"), "extract=poll");
    assert_eq!(chosen, "x = 1\n# faultline: insert=add extract=poll\n");
    assert_eq!(with_choices(&chosen, "insert=put"), "x = 1\n# faultline: extract=poll insert=put\n");
    assert_eq!(with_choices(&chosen, "class=Other"), "x = 1\n# faultline: class=Other\n");
}
