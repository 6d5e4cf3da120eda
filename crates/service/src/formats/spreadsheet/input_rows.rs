//! Tables in which each row is one row of the input.

use faultline_base::words::clipped;
use faultline_base::{Place, Result, Value, limits};
use faultline_core::draft::Kind;
use faultline_core::text::cell;
use faultline_core::text::parsed::Parsed;
use faultline_core::text::table::heading::ID;
use faultline_core::text::table::numbers::{Numbers, is_number};
use faultline_core::text::table::{Content, Heading, Row, Table, TableKind};

const NUMBERED: &str = "The table has no id column, so its rows were given the ids 1, 2 and so on.";

pub fn add(kind: &TableKind, table: &Table, numbers: &mut Numbers, parsed: &mut Parsed) -> Result<()> {
    let key = kind.field.key;
    let required = kind.field.rows().map_or(0, |layout| layout.required);
    let input_rows = parsed.input.entry(key).items_mut();
    limits::at_most(input_rows.len() + table.rows.len(), limits::ITEMS, "or more rows")?;
    let needs_ids = *kind.cells[0] == ID && table.header.column(&ID).is_none();
    if needs_ids && input_rows.is_empty() {
        numbers.warnings.push(NUMBERED.into());
    }

    for row in in_order(table, numbers)? {
        let mut cells =
            kind.cells.iter().map(|heading| value(table, row, heading, numbers)).collect::<Result<Vec<_>>>()?;
        if needs_ids {
            cells[0] = (input_rows.len() + 1).into();
        }
        while cells.len() > required && cells.pop_if(|cell| cell.is_null()).is_some() {}
        parsed.lines.push((Place::cell(key, input_rows.len(), 0), row.line));
        input_rows.push(cells.into());
    }
    Ok(())
}

fn value(table: &Table, row: &Row, heading: &Heading, numbers: &mut Numbers) -> Result<Value> {
    let text = table.cell(row, heading);
    match (heading.content, table.quantity(heading)) {
        _ if text.is_empty() => Ok(Value::Null),
        (Content::Verb, _) => Ok(cell::read(&text.to_lowercase(), Kind::Text)),
        (Content::CountOr(none), _) if none.contains(&&*text.to_lowercase()) => Ok(Value::Null),
        (Content::Key, _) if is_word(cell::without_markup(text)) => Ok(cell::read(text, Kind::Key)),
        (_, None) => Ok(cell::read(text, Kind::Name)),
        (_, Some(quantity)) => numbers.read(text, quantity).map(Value::from).map_err(|cause| {
            let title = table.header.column(heading).map_or("", |column| &table.header.titles[column]);
            row.error(format!("in the column “{}”, {cause}", clipped(title, 40)))
        }),
    }
}

/// A word starts with a letter or a quote. Other text, such as `12 ms` or `$5`, is more likely a number that cannot be read.
fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) || text.starts_with('"') && !is_number(text)
}

/// The rows may have been sorted by another column, and then a column of their positions gives the order.
fn in_order<'a>(table: &'a Table, numbers: &mut Numbers) -> Result<Vec<&'a Row>> {
    let positions = table.header.columns.iter().find_map(|&(heading, _)| match heading.content {
        Content::Position(advice) => Some((heading, advice)),
        _ => None,
    });
    let Some((heading, advice)) = positions else { return Ok(table.rows.iter().collect()) };
    let position = |row| Ok(value(table, row, heading, numbers)?.number());
    let positions = table.rows.iter().map(position).collect::<Result<Vec<_>>>()?;
    let first = if positions.contains(&Some(0.0)) { 0.0 } else { 1.0 };
    let mut ordered = vec![None; positions.len()];
    for (row, position) in table.rows.iter().zip(positions) {
        let index = position.map(|position| position - first).filter(|index| *index >= 0.0 && index.fract() == 0.0);
        let Some(free @ None) = index.and_then(|index| ordered.get_mut(index as usize)) else {
            let (noun, written) = (heading.name, clipped(table.cell(row, heading), 40));
            return Err(row.error(format!(
                "the {noun} “{written}” is repeated or out of range: {noun}s count up from 0 or 1 without a gap; {advice}"
            )));
        };
        *free = Some(row);
    }
    Ok(ordered.into_iter().flatten().collect())
}
