//! Reads operations as reports and programs write them: `insert 4`, `pq.poll();`, `heappush(h, (1, 'wash'))`.

use super::by_index::{IndexUse, NumberMeaning};
use super::verbs::{plain, target_of, verb_in_a_script, verb_named};
use crate::convention::ORDER;
use crate::operation_kind::OperationKind;
use crate::schema::{ELEMENTS, OPS};
use faultline_base::number::parse_number;
use faultline_base::words::clipped;
use faultline_base::{Draft, Error, Place, Result, Value, limits, list};
use faultline_core::draft::Kind;
use faultline_core::text::parsed::Parsed;
use faultline_core::text::{array, cell};

/// Words that say that the number after them is an index.
const INDEX_WORDS: [&str; 5] = ["index", "idx", "position", "pos", "slot"];
/// The names of operations on a heap that the lab does not have.
const OTHER_VERBS: &str = "merge meld nlargest nsmallest maxheapify minheapify \
                           siftdown siftup sink swim percolatedown percolateup bubbledown bubbleup";
const ORDERS: [&str; 2] = ["min", "max"];
/// Words that only turn an operation into a sentence, and are skipped.
const FILLERS: [&str; 10] = ["into", "from", "the", "heap", "to", "then", "and", "key", "->", "→"];

/// The operations of a text, with their keys left bare.
pub struct Script {
    pub parsed: Parsed,
    /// The operations that may name an index. Their base is left at 0 here, since only the rest of the text can tell
    /// it.
    pub index_uses: Vec<IndexUse>,
}

struct ScriptStatement<'a> {
    line: usize,
    kind: OperationKind,
    arguments: Vec<&'a str>,
    /// The order that its verb is for, as in `extract-max`.
    order: Option<&'static str>,
    /// Whether its arguments stand in parentheses.
    is_call: bool,
    /// Whether two numbers are two keys, as in `insert 5 and 3`, and not an id and a key.
    lists_keys: bool,
    /// Whether its arguments are a tuple, which has the priority first.
    has_tuple: bool,
    target: NumberMeaning,
}

/// Returns the index in a word such as `A[3]`.
fn subscript(word: &str) -> Option<&str> {
    let (name, index) = word.trim_end_matches('.').strip_suffix(']')?.split_once('[')?;
    (name.starts_with(char::is_alphabetic) && parse_number(index).is_some()).then_some(index)
}

/// Splits a line into words. It leaves out a number or a bullet in front, the left side of an assignment, and a
/// comment.
fn words(line: &str) -> Vec<&str> {
    let code = cell::without_comment(line).split("//").next().unwrap_or_default();
    let code = code.split_once('=').map_or(code, |(_, value)| value);
    let words = code.split(|c: char| c.is_whitespace() || ",;():".contains(c)).filter(|word| !word.is_empty());
    let mut words = words.peekable();
    words.next_if(|first| !first.contains(char::is_alphabetic) && !code.trim_start().starts_with(['(', '[']));
    words.next_if(|word| ["print", "println", "log"].contains(&&*plain(word)));
    words.collect()
}

/// Removes the letter that an exercise puts before an operation, as in `(a) insert(4)` or `b) deleteMin()`.
pub fn without_letter(line: &str) -> &str {
    let rest = line.trim_start().trim_start_matches('(').strip_prefix(|c: char| c.is_ascii_lowercase());
    rest.and_then(|rest| rest.strip_prefix(") ")).filter(|rest| starts_with_a_verb(rest)).unwrap_or(line)
}

pub fn starts_with_a_verb(line: &str) -> bool {
    words(line).first().is_some_and(|word| verb_in_a_script(word).is_some())
}

/// Returns the error for a script that has a loop, or an operation that the lab lacks. Each line comes with its number.
pub fn unsupported(lines: &[(usize, &str)]) -> Option<Error> {
    let is_loop = |line: &str| words(line).first().is_some_and(|word| ["for", "while"].contains(word));
    let other_verb = |line: &str| {
        let name = words(line).first().copied().filter(|_| line.contains('('))?;
        OTHER_VERBS.split(' ').any(|other| other == plain(name)).then(|| clipped(name, 40))
    };
    let is_known = |line: &str| is_loop(line) || other_verb(line).is_some() || starts_with_a_verb(line);
    let is_an_array = |line: &str| array::read(line, false).is_some();
    let after_the_array = lines.split_first().filter(|((_, first), _)| is_an_array(first)).map(|(_, rest)| rest);
    // A text that has neither an array at its start nor only operations may be any program.
    if let Some(&(number, line)) =
        after_the_array.unwrap_or(lines).iter().find(|(_, line)| !is_known(line) && line.trim() != "}")
    {
        let is_a_statement = after_the_array.is_some()
            && lines[0].1.contains(['[', '⟨'])
            && line.trim_start().starts_with(char::is_alphabetic);
        return is_a_statement.then(|| {
            Error::unreadable(format!(
                "line {number}: “{}” is not an operation that can be read; write one such as “insert 4”, “extract” or \
                 “delete index 2”",
                clipped(line.trim(), 40)
            ))
        });
    }
    let has_operations = lines.iter().any(|(_, line)| starts_with_a_verb(line));
    lines.iter().find_map(|&(number, line)| {
        let cause = match other_verb(line) {
            Some(name) => format!(
                "“{name}” is not among the operations, which are insert, extract, delete, change key, replace, push-pop, \
                 build and sort"
            ),
            None if is_loop(line) && has_operations => {
                "only a loop such as “for key in [6, 2, 9]:” is read; write each operation out, as in “insert 6, 2, 9”".into()
            }
            None => return None,
        };
        Some(Error::invalid(cause).within(&format!("line {number}")))
    })
}

/// Tells whether a line declares an empty heap that has the largest key on top.
pub fn declares_a_max_heap(line: &str) -> bool {
    let code = cell::without_comment(line).split("//").next().unwrap_or_default();
    let made = code.split_once('=').map_or(String::new(), |(_, made)| made.to_lowercase());
    let is_max = ["max", "reverseorder", "reverse=true"].iter().any(|sign| made.contains(sign));
    is_max && !made.contains("maxsize") && !starts_with_a_verb(line) && is_preamble(line) && !only_looks(code)
}

fn only_looks(code: &str) -> bool {
    matches!(words(code)[..], [word] if ["peek", "top", "findmin", "findmax"].contains(&&*plain(word)))
}

fn order_in(verb: &str) -> Option<&'static str> {
    ORDERS.into_iter().find(|order| plain(verb).contains(order))
}

/// Tells whether a line can be skipped: it is empty, a heading, an import, a look at the top, or the declaration of an
/// empty heap.
pub fn is_preamble(line: &str) -> bool {
    let code = cell::without_comment(line).trim();
    let is_declaration =
        code.contains('=') && code.trim_end_matches(';').ends_with([')', ']']) && !starts_with_a_verb(code);
    let is_import = ["import ", "from ", "//"].iter().any(|start| code.starts_with(start));
    let is_heading = [ELEMENTS.key, OPS.key].contains(&code.trim_end_matches(':'));
    // An array of words has no digits, so the reader of arrays is asked too.
    let has_keys = || code.contains(|c: char| c.is_ascii_digit()) || array::read(code, true).is_some();
    code.is_empty() || only_looks(code) || is_import || is_heading || is_declaration && !has_keys()
}

/// Reads lines, each with its number, as operations. Returns None if one of them is not an operation.
pub fn read(lines: &[(usize, &str)]) -> Option<Result<Script>> {
    let mut statements = Vec::new();
    for &(number, line) in lines {
        let words = words(line);
        if let Some(grouped) =
            line.split_whitespace().skip(1).find(|word| is_grouped(word)).filter(|_| !line.contains('('))
        {
            return Some(Err(Error::unreadable(format!(
                "line {number}: “{}” may be one key or two; write it without the comma, or with a space after it",
                clipped(grouped, 40)
            ))));
        }
        add_statements(number, line, &words, &mut statements)?;
        if let Err(error) = limits::at_most(statements.len(), limits::ITEMS, "or more operations") {
            return Some(Err(error));
        }
    }
    drop_the_heaps_name(&mut statements);
    let mut parsed = Parsed::new(Draft::empty());
    let mut operations = Vec::new();
    let mut index_uses = Vec::new();
    for statement in &statements {
        index_uses.extend(index_use(statement, operations.len()));
        for row in rows(statement) {
            parsed.lines.push((Place::cell(OPS.key, operations.len(), 0), statement.line));
            operations.push(row);
        }
    }
    parsed.input.set(OPS.key, operations.into());
    Some(order_of(&statements).map(|order| {
        parsed.input.set(ORDER.key, order.into());
        Script { parsed, index_uses }
    }))
}

fn index_use(
    &ScriptStatement { line, kind, ref arguments, target, .. }: &ScriptStatement,
    row: usize,
) -> Option<IndexUse> {
    let number = parse_number(arguments.first()?)?;
    let is_whole = matches!((kind, arguments.len()), (OperationKind::Delete, 1) | (OperationKind::ChangeKey, 2));
    (is_whole && target != NumberMeaning::Key).then_some(IndexUse { row, line, target, number, base: 0 })
}

fn order_of(statements: &[ScriptStatement]) -> Result<Option<&'static str>> {
    let mut stated = statements.iter().filter_map(|statement| Some((statement.line, statement.order?)));
    let Some((first_line, first)) = stated.next() else { return Ok(None) };
    stated.find(|(_, order)| *order != first).map_or(Ok(Some(first)), |(line, order)| {
        Err(Error::unreadable(format!(
            "line {line}: this is for a {order}-heap, but line {first_line} is for a {first}-heap"
        )))
    })
}

/// Tells whether a word is a number with its thousands grouped, as in `1,000`.
fn is_grouped(word: &str) -> bool {
    word.split_once(',')
        .is_some_and(|(first, rest)| first.parse::<i32>().is_ok() && rest.len() == 3 && rest.parse::<u32>().is_ok())
}

fn add_statements<'a>(
    line: usize,
    text: &str,
    words: &[&'a str],
    statements: &mut Vec<ScriptStatement<'a>>,
) -> Option<()> {
    let is_call = text.contains('(');
    let has_tuple = text.split(';').any(|call| call.matches('(').count() > 1);
    let lists_keys =
        !is_call && (text.contains(" and ") || text.contains(", ") && !text.contains(&format!("{},", words.first()?)));
    let new = |kind, word| ScriptStatement {
        line,
        kind,
        order: order_in(word),
        arguments: Vec::new(),
        is_call,
        lists_keys,
        has_tuple,
        target: target_of(word, is_call),
    };
    let mut open = new(verb_in_a_script(words.first()?)?, words[0]);
    // A line may be in the lab's own notation. There an id may be any word, even a verb, so each word is taken as it
    // is.
    let is_literal = words[0] == open.kind.verb()
        && matches!(
            (open.kind, words.len()),
            (OperationKind::Insert | OperationKind::Replace | OperationKind::PushPop | OperationKind::ChangeKey, 3)
                | (OperationKind::Delete, 2)
        );
    let is_literal = is_literal
        && !words[1..]
            .iter()
            .any(|word| parse_number(word).is_some() && words[2..].iter().any(|next| verb_named(next).is_some()));
    let is_literal = is_literal && (!is_call || open.kind == OperationKind::Insert || !open.kind.adds());
    let is_literal = is_literal && (open.kind.adds() || subscript(words[1]).is_none());
    for (place, &word) in words.iter().enumerate().skip(1) {
        let names_an_element = matches!(open.kind, OperationKind::Delete | OperationKind::ChangeKey);
        let is_before_a_number =
            words.get(place + 1).is_some_and(|next| parse_number(next.trim_end_matches('.')).is_some());
        let is_before_an_index = || words[place + 1..].iter().take(3).any(|next| INDEX_WORDS.contains(next));
        match verb_in_a_script(word) {
            _ if is_literal => open.arguments.push(word),
            Some(kind) => statements.push(std::mem::replace(&mut open, new(kind, word))),
            None if matches!(open.kind, OperationKind::Build | OperationKind::Sort) && !is_call => {
                // Words such as those of “build a max-heap” are skipped. Any other is kept, so that the schema refuses it.
                open.order = open.order.or(order_in(word));
                if !is_about_the_heap(word) {
                    open.arguments.push(word);
                }
            }
            None if open.kind == OperationKind::Replace
                && ["min", "max", "root", "top", "with", "by"].contains(&word) => {}
            None if ["min", "max", "root"].contains(&&*plain(word))
                && open.arguments.is_empty()
                && !open.kind.adds() =>
            {
                open.kind = OperationKind::Extract;
                open.order = order_in(word);
            }
            None if names_an_element && INDEX_WORDS.contains(&word) && is_before_a_number => {
                open.target = NumberMeaning::Index
            }
            None if names_an_element && ["at", "element", "node"].contains(&word) && is_before_an_index() => {}
            None if names_an_element && subscript(word).is_some() => {
                open.target = NumberMeaning::Index;
                open.arguments.extend(subscript(word));
            }
            None if FILLERS.contains(&word) => {}
            None => open.arguments.push(word.trim_end_matches('.')),
        }
    }
    statements.push(open);
    Some(())
}

fn is_about_the_heap(word: &str) -> bool {
    FILLERS.contains(&word) || ["a", "it", "array", "min", "max", "minheap", "maxheap"].contains(&&*plain(word))
}

/// Removes the first argument of calls such as `INSERT(A, 4)` and `heappop(h)`. It is taken to be the heap if it is the
/// same word in every call.
fn drop_the_heaps_name(statements: &mut [ScriptStatement]) {
    let calls = || statements.iter().filter(|statement| statement.is_call && !statement.arguments.is_empty());
    let Some(name) = calls().next().map(|first| first.arguments[0]) else { return };
    let is_passed = |statement: &ScriptStatement| statement.is_call && statement.arguments.first() == Some(&name);
    // In `insert(A)`, the only argument is the key.
    let is_needed = |statement: &ScriptStatement| statement.kind.adds() && statement.arguments.len() == 1;
    // If other lines lack the word, it may be an id, unless it is passed to an operation that takes no id.
    let takes_no_id = |call: &ScriptStatement| {
        matches!(call.kind, OperationKind::Extract | OperationKind::Build | OperationKind::Sort)
            || matches!(call.target, NumberMeaning::Index | NumberMeaning::ClrsIndex)
    };
    let is_no_id = statements.iter().all(is_passed) || calls().any(takes_no_id);
    if name.trim_start_matches('&').starts_with(char::is_alphabetic)
        && is_no_id
        && calls().all(|call| is_passed(call) && !is_needed(call))
    {
        for call in statements.iter_mut().filter(|statement| is_passed(statement)) {
            _ = call.arguments.remove(0);
        }
    }
}

fn unquoted(word: &str) -> &str {
    word.strip_prefix('\'').and_then(|word| word.strip_suffix('\'')).unwrap_or(word)
}

/// Turns a statement into rows of operations, with its keys left bare. A statement that fits no operation is kept, so
/// that the schema refuses it and names its place.
fn rows(ScriptStatement { kind, arguments, lists_keys, has_tuple, .. }: &ScriptStatement) -> Vec<Value> {
    let id = |word: &str| cell::read(unquoted(word), Kind::Name);
    let key = |word: &str| cell::read(unquoted(word), Kind::Key);
    let is_key = |word: &&str| cell::read(word, Kind::Number).number().is_some();
    match (*kind, &arguments[..]) {
        (OperationKind::Delete, []) => vec![list![OperationKind::Extract]],
        (kind, [first, second]) if kind.adds() && is_key(first) && (*has_tuple || !is_key(second)) => {
            vec![list![kind, id(second), key(first)]]
        }
        (OperationKind::Insert, keys @ [_, _, ..])
            if keys.iter().all(|word| is_key(word) == is_key(&keys[0])) && (*lists_keys || keys.len() > 2) =>
        {
            keys.iter().map(|word| list![OperationKind::Insert, id(word)]).collect()
        }
        _ => {
            let cells =
                arguments.iter().enumerate().map(|(column, word)| if column == 0 { id(word) } else { key(word) });
            vec![std::iter::once(Value::from(*kind)).chain(cells).collect()]
        }
    }
}
