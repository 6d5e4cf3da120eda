//! What the box of a variable or of a block holds: either lines one under the other, or one row of cells.

use faultline_core::picture::{SMALL, fitted, text_width};
use faultline_interpreter::snapshot::{Address, Item, PointerView, ValueShape, ValueState, ValueView, VariableView};
use std::collections::VecDeque;

pub const LINE_HEIGHT: f64 = 22.0;
pub const PADDING: f64 = 5.0;
/// The room beside a line's text, and the room that a pointer's dot takes.
pub const MARGIN: f64 = 8.0;
pub const DOT: f64 = 16.0;
pub const INDENT: f64 = 10.0;
const LEAST_CELL: f64 = 34.0;
const LETTER_CELL: f64 = 17.0;
const MOST_LINES: usize = 14;

/// One line, or one cell of a row.
#[derive(Clone)]
pub struct Piece<'v> {
    pub text: String,
    pub address: Address,
    pub state: ValueState,
    pub is_new: bool,
    pub arrow: Option<(&'v PointerView, Address)>,
    /// Whether it only names the lines that follow, or stands for some that are left out.
    pub is_a_label: bool,
    /// For a line, how far it is indented. For a cell, its width.
    pub measure: f64,
}

pub struct Contents<'v> {
    pub pieces: Vec<Piece<'v>>,
    pub is_a_row: bool,
    /// Whether a line had to be broken or cut.
    pub is_squeezed: bool,
    pub width: f64,
}

impl Contents<'_> {
    pub fn height(&self) -> f64 {
        2.0 * PADDING + LINE_HEIGHT * if self.is_a_row { 1.0 } else { self.pieces.len() as f64 }
    }

    /// Returns the position of the piece that holds the start of the target. That is the first, if the target is the whole.
    pub fn piece_at(&self, target: Address) -> usize {
        let start = Address { size: 1, ..target };
        let whole = self.pieces.iter().position(|piece| piece.address == target);
        let innermost = self
            .pieces
            .iter()
            .enumerate()
            .filter(|(_, piece)| piece.address.contains(start))
            .min_by_key(|(_, piece)| piece.address.size);
        whole.or(innermost.map(|(index, _)| index)).unwrap_or(0)
    }
}

/// Arranges values in boxes of at most some width.
pub struct Arranger<'a> {
    pub most_width: f64,
    /// The places that arrows point at. Each needs a line or a cell of its own.
    pub targets: &'a [Address],
    /// Whether a struct's name gets a line above its fields.
    pub names_structs: bool,
}

fn piece<'v>(text: String, value: &ValueView, indent: f64) -> Piece<'v> {
    let is_new = value.all().iter().any(|part| part.is_new);
    Piece { text, address: value.address, state: value.state, is_new, arrow: None, is_a_label: false, measure: indent }
}

fn label<'v>(text: String, address: Address, state: ValueState, indent: f64) -> Piece<'v> {
    Piece { text, address, state, is_new: false, arrow: None, is_a_label: true, measure: indent }
}

fn line_width(line: &Piece) -> f64 {
    2.0 * MARGIN + line.measure + text_width(&line.text, SMALL) + if line.arrow.is_some() { DOT } else { 0.0 }
}

impl Arranger<'_> {
    pub fn variable<'v>(&self, VariableView { value, type_name, .. }: &'v VariableView) -> Contents<'v> {
        match &value.shape {
            _ if value.state == ValueState::Unset => self.finish(vec![piece("not yet set".into(), value, 0.0)]),
            // The text of a literal is neither on the stack nor on the heap.
            ValueShape::Text(text) if type_name == "&str" => {
                self.finish(vec![piece(format!("&str: {text}"), value, 0.0)])
            }
            // A collection shows its length and its capacity, as it does in memory.
            ValueShape::Pointer(pointer) if pointer.notes.len() > 1 => {
                let mut lines: Vec<Piece> = pointer.notes.iter().map(|note| piece(note.clone(), value, 0.0)).collect();
                let title = |text| Piece { arrow: value.arrow(), ..piece(text, value, 0.0) };
                let with_the_length = title(format!("{}, {}", pointer.title, lines[0].text));
                if line_width(&with_the_length) <= self.most_width {
                    lines[0] = with_the_length;
                } else {
                    lines.insert(0, title(pointer.title.clone()));
                }
                self.finish(lines)
            }
            ValueShape::Pointer(pointer) => {
                let text = [std::slice::from_ref(&pointer.title), &pointer.notes].concat().join(", ");
                let text = if pointer.is_slice { text.replacen(", ", " slice, ", 1) } else { text };
                self.finish(vec![Piece { arrow: value.arrow(), ..piece(text, value, 0.0) }])
            }
            _ => self.finish(self.lines(value, "", -INDENT)),
        }
    }

    /// Arranges a heap block. In one that has been freed, the values that it last held are shown.
    pub fn block<'v>(&self, value: &'v ValueView, is_freed: bool) -> Contents<'v> {
        if let ValueShape::Items { items, is_text } = &value.shape
            && items.iter().all(|item| !matches!(item, Item::Shown(_, item) if self.needs_lines(item)))
            && let Some(row) = self.row(items, *is_text, is_freed)
        {
            return row;
        }
        match &value.shape {
            ValueShape::Items { items, .. } if is_freed && value.state != ValueState::Unset => {
                self.finish(self.item_lines(items, 0.0, true))
            }
            _ => self.finish(self.lines(value, "", -INDENT)),
        }
    }

    fn row<'v>(&self, items: &[Item], is_text: bool, is_freed: bool) -> Option<Contents<'v>> {
        let cell = |item: &Item| match item {
            Item::Folded(_, address) => label("…".into(), *address, ValueState::Held, LETTER_CELL + 6.0),
            Item::Shown(_, value) => {
                let is_empty = value.state == ValueState::Unset || (value.state == ValueState::Gone && !is_freed);
                let text = if is_empty { String::new() } else { value.text() };
                let width = if is_text {
                    LETTER_CELL.max(text_width(&text, SMALL) + 6.0)
                } else {
                    LEAST_CELL.max(text_width(&text, SMALL) + 12.0)
                };
                Piece { state: if is_empty { ValueState::Unset } else { value.state }, ..piece(text, value, width) }
            }
        };
        let mut cells: Vec<Piece> = items.iter().map(cell).collect();
        let width = |cells: &[Piece]| cells.iter().map(|cell| cell.measure).sum::<f64>();
        // Empty cells are folded first. A text is folded further, and anything else then goes into lines.
        for folds_values in [false, true] {
            while width(&cells) > self.most_width && (is_text || !folds_values) && self.fold(&mut cells, folds_values) {
            }
        }
        (width(&cells) <= self.most_width && !cells.is_empty()).then(|| Contents {
            width: width(&cells),
            pieces: cells,
            is_a_row: true,
            is_squeezed: false,
        })
    }

    /// Folds the last cell that can be spared into a neighbouring `…`. Returns false if none can.
    fn fold(&self, cells: &mut Vec<Piece>, folds_values: bool) -> bool {
        let can_go = |index: &usize| {
            let cell = &cells[*index];
            let is_pointed_at = self.targets.iter().any(|target| cell.address.contains(Address { size: 1, ..*target }));
            !cell.is_a_label && !is_pointed_at && (folds_values || cell.state == ValueState::Unset)
        };
        let Some(mut index) = (1..cells.len()).rfind(can_go) else { return false };
        cells[index] = label("…".into(), cells[index].address, cells[index].state, LETTER_CELL + 6.0);
        if cells[index - 1].is_a_label {
            index -= 1;
        }
        while cells.get(index + 1).is_some_and(|next| next.is_a_label) {
            cells[index].address.size = cells[index].address.size.saturating_add(cells.remove(index + 1).address.size);
        }
        true
    }

    /// Tells whether the value has an arrow from it, or one to a part of it.
    fn needs_lines(&self, value: &ValueView) -> bool {
        let is_inside =
            |target: &Address| value.address.contains(*target) && *target != value.address && !value.parts().is_empty();
        value.all().iter().any(|part| part.arrow().is_some() || matches!(part.shape, ValueShape::Counted(..)))
            || self.targets.iter().any(is_inside)
    }

    /// Gives the lines of a value, the first of which starts with the prefix. An indent below zero means none, also for its parts.
    fn lines<'v>(&self, value: &'v ValueView, prefix: &str, indent: f64) -> Vec<Piece<'v>> {
        let own_indent = indent.max(0.0);
        let text = if value.state == ValueState::Unset { "empty".into() } else { value.text() };
        let single = Piece { arrow: value.arrow(), ..piece(format!("{prefix}{text}"), value, own_indent) };
        let has_mixed_states = value.parts().iter().any(|part| part.state != value.state);
        let has_named_fields =
            matches!(&value.shape, ValueShape::Record { fields, .. } if fields.len() > 1 && !fields[0].0.is_empty());
        let is_spread_out = self.needs_lines(value) || has_mixed_states || (has_named_fields && indent < 0.0);
        let fits = line_width(&single) <= self.most_width && !is_spread_out;
        if fits || value.parts().is_empty() || value.state == ValueState::Unset {
            return vec![single];
        }
        let heading = |title: &str| {
            let text = format!("{prefix}{title}");
            Vec::from_iter(
                (!text.is_empty()).then(|| label(text.trim_end().into(), value.address, value.state, own_indent)),
            )
        };
        let inner = indent + INDENT;
        match &value.shape {
            ValueShape::Record { title, fields } if fields.len() == 1 && fields[0].0.is_empty() => {
                let mut lines = self.lines(&fields[0].1, &format!("{prefix}{title}("), indent);
                let is_whole = lines.len() == 1;
                if is_whole {
                    lines[0].text += ")";
                    lines[0].address = value.address;
                } else {
                    lines = [heading(title), self.lines(&fields[0].1, "", inner.max(0.0))].concat();
                }
                lines
            }
            ValueShape::Record { title, fields } => {
                let named = |(index, (name, field)): (usize, &'v (String, ValueView))| {
                    self.lines(
                        field,
                        &if name.is_empty() { format!("{index}: ") } else { format!("{name}: ") },
                        inner.max(0.0),
                    )
                };
                let is_left_out = !self.names_structs && has_named_fields && prefix.is_empty();
                heading(if is_left_out { "" } else { title })
                    .into_iter()
                    .chain(fields.iter().enumerate().flat_map(named))
                    .collect()
            }
            ValueShape::Counted(counts, contents) => {
                let counts = Piece {
                    is_a_label: true,
                    address: value.address,
                    ..piece(format!("{prefix}{}", counts.text()), counts, own_indent)
                };
                [vec![counts], self.lines(contents, "", if prefix.is_empty() { indent } else { inner })].concat()
            }
            ValueShape::Entry(key, entry) if !self.needs_lines(key) => {
                self.lines(entry, &format!("{}: ", key.text()), own_indent)
            }
            ValueShape::Entry(key, entry) => {
                [self.lines(key, "key: ", own_indent), self.lines(entry, "value: ", own_indent + INDENT)].concat()
            }
            ValueShape::Items { items, .. } => [heading(""), self.item_lines(items, inner.max(0.0), false)].concat(),
            ValueShape::Text(_) | ValueShape::Pointer(_) => vec![single],
        }
    }

    fn item_lines<'v>(&self, items: &'v [Item], indent: f64, is_freed: bool) -> Vec<Piece<'v>> {
        let is_empty = |item: &Item| match item {
            Item::Shown(_, value) => {
                (value.state == ValueState::Unset || (value.state == ValueState::Gone && !is_freed))
                    && !self.targets.iter().any(|target| value.address.contains(*target))
            }
            Item::Folded(..) => false,
        };
        let mut lines = Vec::new();
        let mut empty: Option<(usize, Address)> = None;
        for item in items {
            match item {
                Item::Shown(_, value) if is_empty(item) => empty.get_or_insert((0, value.address)).0 += 1,
                Item::Shown(index, value) => lines.extend(self.lines(value, &format!("{index}: "), indent)),
                Item::Folded(count, address) => {
                    lines.push(label(format!("… {count} more"), *address, ValueState::Held, indent))
                }
            }
        }
        let spare = empty.map(|(count, address)| label(format!("{count} empty"), address, ValueState::Unset, indent));
        lines.into_iter().chain(spare).collect()
    }

    /// Breaks or cuts the lines that are too long, and leaves out the last of too many.
    fn finish<'v>(&self, given: Vec<Piece<'v>>) -> Contents<'v> {
        let is_squeezed = given.iter().any(|line| line_width(line) > self.most_width);
        let (mut lines, mut waiting) = (Vec::new(), VecDeque::from(given));
        while let Some(line) = waiting.pop_front() {
            match line
                .text
                .split_once(": ")
                .or_else(|| line.text.split_once(", "))
                .or_else(|| line.text.split_once(' ').filter(|_| line.is_a_label))
                .filter(|_| line_width(&line) > self.most_width)
            {
                // The arrow says enough about a field that holds a pointer.
                Some((name, _)) if line.arrow.is_some() && line.text[name.len()..].starts_with(':') => {
                    lines.push(Piece { text: format!("{name}:"), ..line.clone() })
                }
                Some((start, rest)) => {
                    lines.push(Piece {
                        text: line.text[..=start.len()].trim_end().into(),
                        arrow: None,
                        ..line.clone()
                    });
                    waiting.push_front(Piece { text: rest.into(), measure: line.measure + INDENT, ..line.clone() });
                }
                None => lines.push(line),
            }
        }
        if lines.len() > MOST_LINES {
            let first_left_out = lines[MOST_LINES - 1].address;
            lines.truncate(MOST_LINES - 1);
            lines.push(label(
                "…".into(),
                Address { size: u32::MAX - first_left_out.offset, ..first_left_out },
                ValueState::Held,
                0.0,
            ));
        }
        for line in &mut lines {
            line.measure = line.measure.min(self.most_width / 4.0);
            let room = self.most_width - (line_width(line) - text_width(&line.text, SMALL));
            line.text = fitted(&line.text, SMALL, room);
        }
        Contents {
            width: lines.iter().map(line_width).fold(LEAST_CELL, f64::max),
            pieces: lines,
            is_a_row: false,
            is_squeezed,
        }
    }
}
