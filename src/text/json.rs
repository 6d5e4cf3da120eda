//! JSON, also with comments, trailing commas, single quotes and bare keys.

use crate::base::number::parse_number;
use crate::base::value::quoted;
use crate::base::{Error, Result, Value, limits};
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, ast};

/// `[1 2]` and `NaN` are more likely slips than data.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_loose_object_property_names: true,
    allow_trailing_commas: true,
    allow_missing_commas: false,
    allow_single_quoted_strings: true,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: true,
};

pub fn parse(text: &str) -> Result<Value> {
    limits::text_size(text.len())?;
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &OPTIONS).map_err(|error| {
        if matches!(error.kind(), ParseErrorKind::NestingDepthExceeded) {
            return limits::too_deep();
        }
        let place = format!("JSON, line {}, column {}", error.line_display(), error.column_display());
        Error::unreadable(error.kind().to_string()).within(&place)
    })?;
    convert(parsed.value.ok_or_else(|| Error::unreadable("the JSON is empty"))?, 0)
}

fn convert(value: ast::Value, depth: usize) -> Result<Value> {
    Ok(match value {
        ast::Value::Object(_) | ast::Value::Array(_) if depth == limits::NESTING => return Err(limits::too_deep()),
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(truth) => truth.value.into(),
        ast::Value::StringLit(text) => Value::from(&*text.value),
        ast::Value::NumberLit(number) => parse_number(number.value).unwrap_or(f64::NAN).into(),
        ast::Value::Array(array) => {
            array.elements.into_iter().map(|item| convert(item, depth + 1)).collect::<Result<Vec<_>>>()?.into()
        }
        ast::Value::Object(object) => {
            let entries = object.properties.into_iter();
            let entries = entries.map(|entry| Ok((entry.name.as_str().into(), convert(entry.value, depth + 1)?)));
            Value::map(entries.collect::<Result<_>>()?)
        }
    })
}

/// JSON for people: a line for each field, and for each row of a table.
pub fn pretty(value: &Value) -> String {
    indented(value, "\n")
}

fn indented(value: &Value, line: &str) -> String {
    let inner = format!("{line}  ");
    let (open, parts, close): (_, Vec<String>, _) = match value {
        Value::Map(entries) if !entries.is_empty() => (
            '{',
            entries.iter().map(|(key, item)| format!("{}: {}", quoted(key), indented(item, &inner))).collect(),
            '}',
        ),
        Value::List(items) if matches!(items.first(), Some(Value::List(_) | Value::Map(_))) => {
            ('[', items.iter().map(|item| indented(item, &inner)).collect(), ']')
        }
        Value::List(items) => {
            return format!("[{}]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(", "));
        }
        other => return other.to_string(),
    };
    format!("{open}{inner}{}{line}{close}", parts.join(&format!(",{inner}")))
}
