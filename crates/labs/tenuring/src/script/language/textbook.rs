//! Turns a graph as a textbook gives it into a program that builds that graph:
//!
//! ```text
//! roots: A, D
//! A -> B, C
//! ```

use super::on_line;
use super::tokens::is_in_a_word;
use crate::schema::SCRIPT;
use faultline_base::name::Numbering;
use faultline_base::words::clipped;
use faultline_base::{Button, Edit, Error, Name, Place, Result};
use std::collections::HashSet;
use std::fmt::Write;

const ARROWS: [&str; 4] = ["-->", "->", "→", "=>"];
/// The words that stand for an empty list of objects.
const NOTHING: [&str; 5] = ["null", "nil", "none", "nothing", "∅"];

/// Gives each line that is more than a comment, after its number.
fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let code = text.lines().map(|line| line.split('#').next().unwrap_or(line).split("//").next().unwrap_or(line));
    (1..).zip(code.map(|line| line.trim_start_matches('\u{feff}').trim())).filter(|(_, line)| !line.is_empty())
}

/// If this is the line that lists the roots, gives that list.
fn roots_in(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at(line.find(|letter| !is_in_a_word(letter))?);
    let rest = rest.trim_start();
    let rest = [":", "="].iter().chain(&ARROWS).find_map(|sign| rest.strip_prefix(sign)).unwrap_or(rest);
    ["root", "roots"].contains(&&*word.to_lowercase()).then_some(rest)
}

pub fn recognises(text: &str) -> bool {
    let has_an_arrow = |line: &str| ARROWS.iter().any(|arrow| line.contains(arrow));
    let first_few = || lines(text).take(200).map(|(_, line)| line);
    first_few().any(|line| roots_in(line).is_some()) && first_few().any(has_an_arrow)
}

/// If the text that has this error as a program is a graph, gives a better error, with a button that converts it.
pub fn offer(text: &str, error: &Error) -> Option<Error> {
    let line = error.place().filter(|_| recognises(text))?.row as u32;
    Some(match to_program(text) {
        Ok((program, _)) => {
            let convert = Edit::Set(Place::field(SCRIPT.key), program.as_str().into());
            on_line(line, Error::invalid("this is a graph, and not a program"))
                .with_remedy(Button::new("Write a program that builds it", convert))
        }
        Err(mistake) => mistake,
    })
}

#[derive(Default)]
struct GraphReader {
    objects: Numbering,
    pointers: Vec<(u32, u32)>,
}

impl GraphReader {
    fn list(&mut self, text: &str) -> Result<Vec<u32>> {
        let words = text.split(|sign: char| sign.is_whitespace() || ",{}[]()".contains(sign));
        let names = words.filter(|word| !word.is_empty() && !NOTHING.contains(&&*word.to_lowercase()));
        let number = |name: &str| match name.chars().all(is_in_a_word) {
            true => Ok(self.objects.add(Name::Text(name.into())).0),
            false => Err(Error::invalid(format!("“{}” is no name of an object; write “A -> B, C”", clipped(name, 40)))),
        };
        names.map(number).collect()
    }

    /// Reads `A -> B, C`, a chain such as `A -> B -> C`, or a name alone.
    fn add_pointers(&mut self, text: &str) -> Result<()> {
        let text = ARROWS.iter().fold(text.to_string(), |text, arrow| text.replace(arrow, ":"));
        let lists = text.split(':').map(|list| self.list(list)).collect::<Result<Vec<_>>>()?;
        for pair in lists.windows(2) {
            match pair[0][..] {
                [holder] => self.pointers.extend(pair[1].iter().map(|&target| (holder, target))),
                _ => return Err(Error::invalid("one object must stand before each arrow, as in “A -> B, C”")),
            }
        }
        Ok(())
    }
}

/// Gives the program, and the number of objects that it makes. The roots come first, in their order.
pub fn to_program(text: &str) -> Result<(String, usize)> {
    let mut graph = GraphReader::default();
    let statements = || lines(text).flat_map(|(number, line)| line.split(';').map(move |part| (number, part.trim())));
    for (number, list) in statements().filter_map(|(number, part)| Some((number, roots_in(part)?))) {
        graph.list(list).map_err(|error| on_line(number, error))?;
    }
    let root_count = graph.objects.names.len();
    for (number, part) in statements().filter(|(_, part)| roots_in(part).is_none()) {
        graph.add_pointers(part).map_err(|error| on_line(number, error))?;
    }

    let text_of = |name: &Name| if let Name::Text(text) = name { text.to_string() } else { name.to_string() };
    let names: Vec<String> = graph.objects.names.iter().map(text_of).collect();
    let is_usable = |name: &str| !name.starts_with(|first: char| first.is_ascii_digit()) && name != "new";
    let variables: Vec<String> =
        names.iter().map(|name| if is_usable(name) { name.clone() } else { format!("_{name}") }).collect();
    let mut program = String::new();
    for (variable, name) in variables.iter().zip(&names) {
        _ = writeln!(program, "{variable} = new {name}");
    }
    let mut written = HashSet::new();
    for &(holder, target) in graph.pointers.iter().filter(|pointer| written.insert(**pointer)) {
        let (holder, target) = (holder as usize, target as usize);
        _ = writeln!(program, "{}.to{} = {}", variables[holder], names[target], variables[target]);
    }
    for variable in &variables[root_count..] {
        _ = writeln!(program, "{variable} = null");
    }
    Ok((program + "gc", names.len()))
}
