use crate::draft::editing::merge_groups;
use crate::draft::{Field, FieldShape, Kind, Schema};
use crate::text::cell;
use crate::text::cell::{APOSTROPHES, first_word, is_sign, stray_sign, without_comment, words};
use crate::text::members::MemberReader;
use crate::text::parsed::Parsed;
use faultline_base::Draft;
use faultline_base::name::Numbering;
use faultline_base::words::{clipped, nearest, suggestion};
use faultline_base::{Error, Name, Place, Result, Value, limits, list};

pub fn read(fields: &'static Schema, text: &str) -> Result<Parsed> {
    limits::text_size(text.len())?;
    read_statements(fields, text.lines().map(|line| vec![line.into()]))
}

/// Reads the notation from lines that have already been cut into statements.
pub fn read_statements(fields: &'static Schema, lines: impl Iterator<Item = Vec<String>>) -> Result<Parsed> {
    let mut reader = Reader {
        fields,
        table: None,
        parsed: Parsed::new(Draft::empty()),
        members: MemberReader::default(),
        repeated_bytes: 0,
    };
    for (number, statements) in (1..).zip(lines) {
        for statement in &statements {
            reader.statement(number, statement).map_err(|error| error.within(&format!("line {number}")))?;
        }
    }
    reader.declare_mentioned();
    reader.parsed.input = merge_groups(fields, &reader.parsed.input);
    Ok(reader.parsed)
}

struct Reader {
    fields: &'static Schema,
    /// The table that bare rows go into.
    table: Option<&'static Field>,
    parsed: Parsed,
    members: MemberReader,
    /// A name that is written once may stand in many pairs. This adds up the bytes of all those copies, which have a
    /// limit.
    repeated_bytes: usize,
}

impl Reader {
    fn statement(&mut self, number: usize, text: &str) -> Result<()> {
        let (fields, words) = (self.fields, &words(text)[..]);
        let field =
            |key: &str| fields.iter().copied().find(|field| field.key == key || field.other_spelling == Some(key));
        let signed = |word: &str| {
            fields
                .iter()
                .copied()
                .find(|field| field.rows().and_then(|rows| rows.sign).is_some_and(|sign| word.starts_with(sign)))
        };
        let [first, rest @ ..] = words else { return Ok(()) };
        let second = rest.first().copied().unwrap_or_default();
        let after_sign = if is_sign(second) { &rest[1..] } else { rest };

        if let Some(field) = field(first) {
            match (&field.shape, after_sign) {
                (FieldShape::Single(_) | FieldShape::Choice, [] | [_])
                | (FieldShape::Single(Kind::Bytes(_)), [_, _])
                    if is_sign(second) =>
                {
                    if self.parsed.input.has(field.key) {
                        return Err(Error::invalid(format!("{} is given twice", field.key)));
                    }
                    self.parsed.lines.push((Place::field(field.key), number));
                    *self.parsed.input.entry(field.key) = cell::read(&after_sign.join(" "), field.kind(0));
                    return Ok(());
                }
                (FieldShape::Rows(_), []) => {
                    self.table = Some(field);
                    return self.append(field, number, Vec::new());
                }
                (FieldShape::List(_), items) => {
                    return self.append(field, number, self.values(items, &|_| field.kind(0))?);
                }
                _ => {}
            }
        }
        if let Some(field) = signed(second) {
            // `a: b + c` is two pairs.
            let is_sum = after_sign.len() % 2 == 1 && after_sign.iter().skip(1).step_by(2).all(|word| *word == "+");
            if is_sum {
                let names: Vec<&str> = [first].into_iter().chain(after_sign.iter().step_by(2)).copied().collect();
                let names = self.values(&names, &|_| Kind::Text)?;
                // The left name stands in every pair, so an overlong one would cost its length many times.
                let length = names[0].text().map_or(0, |name| name.chars().count());
                limits::at_most(length, limits::NAME_CHARS, "characters in a name")?;
                self.repeated_bytes = self.repeated_bytes.saturating_add(length.saturating_mul(names.len() - 1));
                limits::text_size(self.repeated_bytes)?;
                return self.append(field, number, names[1..].iter().map(|other| list![&names[0], other]).collect());
            }
        }
        if let Some(field) = field(second).filter(|field| field.shape == FieldShape::Groups) {
            let listed = first_word(text).and_then(|(_, rest)| first_word(rest)).map_or("", |(_, rest)| rest);
            let listed = without_comment(listed).trim_start().trim_start_matches([':', '=']);
            let (name, items) = (cell::read(first, Kind::Text), self.members.list(listed)?);
            let entry = (name.text().unwrap_or_default().into(), items.into());
            self.parsed.input.entry(field.key).entries_mut().push(entry);
            return Ok(());
        }
        match self.table {
            Some(table) if !words.iter().any(|word| is_sign(word)) => {
                self.append(table, number, vec![self.values(words, &|column| table.kind(column))?.into()])
            }
            _ => Err(self.puzzled(words)),
        }
    }

    fn values(&self, words: &[&str], kind: &dyn Fn(usize) -> Kind) -> Result<Vec<Value>> {
        match words.iter().find(|word| is_sign(word)) {
            Some(sign) => Err(stray_sign(sign)),
            None => Ok(words.iter().enumerate().map(|(column, word)| cell::read(word, kind(column))).collect()),
        }
    }

    fn append(&mut self, field: &'static Field, line: usize, new: Vec<Value>) -> Result<()> {
        let rows = self.parsed.input.entry(field.key).items_mut();
        limits::at_most(rows.len() + new.len(), limits::ROWS, "rows")?;
        self.parsed.lines.extend((0..new.len()).map(|index| (Place::cell(field.key, rows.len() + index, 0), line)));
        rows.extend(new);
        Ok(())
    }

    fn puzzled(&self, words: &[&str]) -> Error {
        let keys: Vec<&str> = self.fields.iter().map(|field| field.key).collect();
        let has_pairs = self.fields.iter().any(|field| field.shape == FieldShape::Groups);
        let cause = match words {
            [first, second, ..]
                if has_pairs
                    && (second.starts_with(APOSTROPHES)
                        || words.len() == 2 && !is_sign(second) && nearest(second, &keys).is_none()) =>
            {
                format!("a colon is missing: write “{}: {}”", clipped(first, 40), clipped(second, 40))
            }
            [_, second, ..] if has_pairs && !is_sign(second) => {
                format!("“{}” is not a keyword; {}", clipped(second, 40), suggestion(second, &keys))
            }
            _ if has_pairs => "write a constraint as “'a: 'b”, “'a: 'b + 'c” or “'a = 'b”".into(),
            [first, sign, ..] if is_sign(sign) && !keys.contains(first) => {
                format!("there is no field “{}”; {}", clipped(first, 40), suggestion(first, &keys))
            }
            _ => format!(
                "in this notation, write “name = number”, or a heading such as “{}:” with a row on each line under it",
                keys[0]
            ),
        };
        Error::unreadable(cause)
    }

    /// Without a line that lists them, the items are those that are mentioned.
    fn declare_mentioned(&mut self) {
        let input = &mut self.parsed.input;
        let Some(list) =
            self.fields.iter().find(|field| matches!(field.shape, FieldShape::List(_)) && !input.has(field.key))
        else {
            return;
        };
        let mut mentioned = Numbering::default();
        for (_, value) in input.entries() {
            let in_pairs = value.items().iter().flat_map(Value::items).filter_map(Value::text);
            for name in in_pairs.chain(value.entries().iter().map(|(name, _)| &**name)) {
                mentioned.add(Name::Text(name.into()));
            }
        }
        input.entries_mut().insert(0, (list.key.into(), mentioned.names.iter().collect()));
    }
}
