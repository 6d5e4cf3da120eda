use crate::draft::{FieldShape, Kind, Schema};
use crate::text::cell::write_word;
use crate::text::members::write_member;
use faultline_base::Value;
use faultline_base::value::quoted;

pub fn write(schema: &Schema, input: &Value) -> String {
    // A name that is also a keyword would be misread.
    let word = |value: &Value, kind| match value.text() {
        Some(text) if schema.iter().any(|field| field.key == text) => quoted(text),
        _ => write_word(value, kind),
    };
    let row = |cells: &[Value], kind: &dyn Fn(usize) -> Kind| {
        let given = cells.iter().rposition(|cell| !cell.is_null()).map_or(0, |last| last + 1);
        // An empty cell has to take up a word, or the cells after it would move up a column.
        let word = |(column, cell): (usize, &Value)| if cell.is_null() { quoted("") } else { word(cell, kind(column)) };
        cells[..given].iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
    };
    let paragraphs = schema.iter().filter(|field| !field.is_parameter() || !field.optional || input.has(field.key));
    let paragraphs = paragraphs.map(|field| {
        let (key, value) = (field.key, input.get(field.key));
        let lines: Vec<String> = match &field.shape {
            FieldShape::Single(_) | FieldShape::Choice => return format!("{key} = {}\n", word(value, field.kind(0))),
            FieldShape::List(_) => vec![format!("{key} {}", row(value.items(), &|_| field.kind(0)))],
            FieldShape::Groups => (value.entries().iter())
                .map(|(name, items)| {
                    let members: Vec<String> = items.items().iter().map(write_member).collect();
                    // The lab's reader takes the label for the key.
                    format!("{} {} {}", word(&(&**name).into(), Kind::Text), field.label, members.join(" "))
                })
                .collect(),
            FieldShape::Rows(layout) => match layout.sign {
                Some(sign) => {
                    let sign = if sign == ':' { ": ".into() } else { format!(" {sign} ") };
                    value
                        .items()
                        .iter()
                        .map(|pair| word(pair.at(0), Kind::Text) + &sign + &word(pair.at(1), Kind::Text))
                        .collect()
                }
                None => {
                    let labels: Vec<&str> = layout.columns.iter().map(|column| column.label).collect();
                    let rows = value.items().iter().map(|cells| row(cells.items(), &|column| field.kind(column)));
                    std::iter::once(format!("{key}:  # {}", labels.join(" "))).chain(rows).collect()
                }
            },
        };
        if lines.is_empty() { String::new() } else { lines.join("\n") + "\n\n" }
    });
    paragraphs.collect::<String>().trim_end().to_string() + "\n"
}
