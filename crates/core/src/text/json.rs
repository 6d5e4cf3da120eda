//! JSON, also with comments, trailing commas, single quotes and bare keys.

use faultline_base::value::quoted;
use faultline_base::{Error, Result, Value, limits};
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions};

/// Missing commas and `NaN` are refused, since they are more likely slips than data.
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
    Value::from_syntax(parsed.value.ok_or_else(|| Error::unreadable("the JSON is empty"))?, limits::NESTING)
        .ok_or_else(limits::too_deep)
}

/// Writes JSON for people, with a line for each field and for each row of a table.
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
