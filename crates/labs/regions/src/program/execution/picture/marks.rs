//! Draws the frames, the boxes and the arrows of a layout.

use super::contents::{LINE_HEIGHT, MARGIN, PADDING, Piece};
use super::layout::{HEADING, LABEL, Layout, Owner, Placed};
use super::{DANGLING, MUTABLE, OWNS, SHARED, Situation, WEAK, shown_name};
use faultline_base::number::grouped;
use faultline_base::words::count;
use faultline_core::picture::arrows::Router;
use faultline_core::picture::{Drawing, Mark, SMALL, Style, Tone, fitted, text_width};
use faultline_interpreter::snapshot::{Address, PointerRole, PointerView, ValueState, VariableName};
use faultline_interpreter::variable_token;

const CODE: Style = Style::START.union(Style::MONO);
const NOTE: Style = Style::START.union(Style::MUTED);

pub fn draw(drawing: &mut Drawing, situation: &Situation, layout: &Layout) {
    backgrounds(drawing, layout);
    // The boxes are in the order of their age, which stays the same from step to step, so that they glide.
    let mut boxes: Vec<&Placed> = layout.boxes.iter().collect();
    boxes.sort_by_key(|placed| placed.value().address.block);
    let painters: Vec<Painter> = boxes
        .into_iter()
        .map(|placed| Painter { situation, layout, placed, key: placed.value().address.block })
        .collect();
    for painter in &painters {
        painter.draw(drawing);
    }
    let changed = painters
        .iter()
        .find(|painter| painter.is_harmful())
        .or_else(|| painters.iter().find(|painter| painter.has_news()));
    let innermost = layout.frames.last().map(|placed| (layout.stack.start, placed.heights.start));
    drawing.focus = changed.map(|painter| painter.placed.at).or(innermost);
    arrows(drawing, situation, layout);
}

fn backgrounds(drawing: &mut Drawing, layout: &Layout) {
    let (stack, heap, memory) = (&layout.stack, &layout.heap, layout.memory);
    drawing.heading("stack", (stack.start, HEADING / 2.0 - 2.0), "Stack");
    drawing.heading("heap", (heap.start, HEADING / 2.0 - 2.0), "Heap");
    let area = drawing.mark("heap-area", 0, (heap.start, HEADING), Tone::EMPTY.inert());
    area.rect((0.0, 0.0), (heap.end - heap.start, layout.bottom - HEADING - 1.0), Style::FRAME);
    if memory.blocks.is_empty() {
        area.text((MARGIN, 16.0), SMALL, NOTE, "Nothing is here.");
    } else if memory.has_hidden_blocks {
        area.text((MARGIN, layout.bottom - HEADING - LABEL), SMALL, NOTE, "… and more blocks");
    }
    let width = stack.end - stack.start;
    for placed in &layout.frames {
        let frame = placed.frame;
        let tone = if frame.has_returned { Tone::NEUTRAL.void() } else { Tone::EMPTY };
        let mark = drawing.mark("frame", frame.key as usize, (stack.start, placed.heights.start), tone.inert());
        mark.rect((0.0, 0.0), (width, placed.heights.end - placed.heights.start), Style::FRAME);
        mark.text((MARGIN, 14.0), SMALL, CODE | Style::MUTED, &fitted(&frame.name, SMALL, width - 2.0 * MARGIN));
        if frame.has_returned {
            mark.text((MARGIN, 14.0 + LABEL), SMALL, NOTE, "has returned");
        } else if frame.hidden_variables > 0 {
            mark.text(
                (MARGIN, 14.0 + LABEL),
                SMALL,
                NOTE,
                &format!("… {} more", grouped(frame.hidden_variables as u64)),
            );
        }
    }
    if let Some(y) = layout.hidden_frames_at {
        drawing.mark("more-frames", 0, (stack.start + MARGIN, y), Tone::INERT).text(
            (0.0, 0.0),
            SMALL,
            NOTE,
            &format!("… {}", count(memory.hidden_frames, "more call")),
        );
    }
}

/// Draws the box of one variable or block.
struct Painter<'p> {
    situation: &'p Situation,
    layout: &'p Layout<'p>,
    placed: &'p Placed<'p>,
    key: u32,
}

impl Painter<'_> {
    fn is_dead(&self) -> bool {
        match self.placed.owner {
            Owner::Variable(variable) => variable.ended_on.is_some(),
            Owner::Block(block) => block.freed.is_some(),
        }
    }

    /// Tells whether the box is dead and still pointed at, or holds such a pointer, in a run in which that does harm.
    fn is_harmful(&self) -> bool {
        let arrows =
            || self.layout.boxes.iter().flat_map(|placed| &placed.contents.pieces).filter_map(|piece| piece.arrow);
        let is_faulted = match self.placed.owner {
            Owner::Variable(variable) => self.situation.faulted_variable.as_deref() == Some(shown_name(&variable.name)),
            Owner::Block(_) => false,
        };
        let is_pointed_at = arrows().any(|arrow| arrow.1.block == self.key && is_dangling(self.situation, arrow));
        let dangles = self
            .placed
            .contents
            .pieces
            .iter()
            .any(|piece| piece.arrow.is_some_and(|arrow| is_dangling(self.situation, arrow)));
        is_pointed_at || dangles || (is_faulted && self.placed.value().state == ValueState::Unset)
    }

    fn tone(&self) -> Tone {
        let state = self.placed.value().state;
        let is_void = self.is_dead() || state != ValueState::Held;
        match (self.is_harmful(), is_void) {
            (true, true) => Tone::BROKEN.void(),
            (true, false) => Tone::BROKEN,
            _ if state == ValueState::Unset && !self.is_dead() => Tone::VOID,
            (false, true) => Tone::GONE.void(),
            _ if !self.placed.contents.is_a_row
                && self.placed.contents.pieces.iter().all(|piece| piece.is_new || piece.is_a_label)
                && self.has_news() =>
            {
                Tone::NOW
            }
            _ => Tone::NEUTRAL,
        }
    }

    /// Blocks have no names of their own, so a lesson speaks of all that are in use, or of all that are freed.
    fn name_of_a_block(&self) -> &str {
        match self.placed.owner {
            Owner::Variable(variable) => shown_name(&variable.name),
            Owner::Block(_) if self.is_dead() => "freed",
            Owner::Block(_) => "heap",
        }
    }

    fn has_news(&self) -> bool {
        self.placed.contents.pieces.iter().any(|piece| piece.is_new)
    }

    fn draw(&self, drawing: &mut Drawing) {
        let Placed { owner, contents, at, labels, .. } = self.placed;
        let tone = self.tone();
        if contents.is_a_row {
            self.cells(drawing, tone);
        } else {
            let mark = drawing.mark("box", self.key as usize, *at, tone);
            mark.rect((0.0, 0.0), (contents.width, contents.height()), Style::BOX | Style::THIN);
            match owner {
                Owner::Variable(variable) => {
                    let token = if let VariableName::Written(name) = &variable.name {
                        variable_token(name)
                    } else {
                        format!("block-{}", self.key)
                    };
                    mark.stands_for(token, format!("{}: {}", shown_name(&variable.name), variable.type_name))
                        .named(shown_name(&variable.name));
                }
                Owner::Block(block) => {
                    _ = mark.stands_for(format!("block-{}", self.key), block.value.text()).named(self.name_of_a_block())
                }
            }
            self.lines(drawing, tone);
        }
        let words = drawing.mark(
            "words",
            self.key as usize,
            *at,
            if tone.hue == Tone::BROKEN.hue { DANGLING } else { Tone::INERT },
        );
        let is_red = self.is_harmful();
        for (index, label) in labels.iter().enumerate() {
            let style = if is_red { Style::START | Style::TINT } else { NOTE };
            words.text((0.0, contents.height() + 2.0 + LABEL * (index as f64 + 0.5)), SMALL, style, label);
        }
        if let Owner::Variable(variable) = owner {
            let left = self.layout.stack.start + MARGIN - at.0;
            let (y, room) = if self.layout.has_its_name_above(variable) {
                (-LABEL / 2.0 - 1.0, contents.width)
            } else {
                (PADDING + LINE_HEIGHT / 2.0, -left)
            };
            let style = if is_red {
                Style::TINT | Style::BOLD
            } else if tone.is_void {
                Style::MUTED
            } else {
                Style::PLAIN
            };
            words.text((left, y), SMALL, CODE | style, &fitted(shown_name(&variable.name), SMALL, room));
        }
    }

    fn lines(&self, drawing: &mut Drawing, tone: Tone) {
        let Placed { contents, at, owner, .. } = self.placed;
        for (index, _) in contents.pieces.iter().enumerate().filter(|(_, line)| line.is_new && tone == Tone::NEUTRAL) {
            let top = self.placed.y_of_line(index) - LINE_HEIGHT / 2.0 + 1.0;
            drawing.mark(&format!("changed{}-", self.key), index, (at.0 + 3.0, top), Tone::NOW).rect(
                (0.0, 0.0),
                (contents.width - 6.0, LINE_HEIGHT - 2.0),
                Style::WASH | Style::INERT,
            );
        }
        let mark = drawing.mark("lines", self.key as usize, *at, Tone::INERT);
        let is_moved = matches!(owner, Owner::Variable(variable) if variable.value.state == ValueState::Moved)
            && tone.hue != Tone::BROKEN.hue;
        if is_moved {
            mark.text((contents.width / 2.0, contents.height() / 2.0), SMALL, Style::MUTED, "moved");
            return;
        }
        for (index, line) in contents.pieces.iter().enumerate() {
            let (x, y) = (MARGIN + line.measure, self.placed.y_of_line(index) - at.1);
            let is_gone = self.is_dead() || matches!(line.state, ValueState::Moved | ValueState::Gone);
            let is_muted = is_gone || line.is_a_label || line.state == ValueState::Unset;
            mark.text((x, y), SMALL, if is_muted { CODE | Style::MUTED } else { CODE }, &line.text);
            if is_gone && line.state != ValueState::Unset {
                strike(mark, (x, y), line);
            }
        }
    }

    fn cells(&self, drawing: &mut Drawing, whole: Tone) {
        let Placed { contents, at, .. } = self.placed;
        let mut x = at.0;
        for (index, cell) in contents.pieces.iter().enumerate() {
            let tone = match cell.state {
                _ if self.is_dead() => whole,
                ValueState::Unset => Tone::VOID,
                ValueState::Moved | ValueState::Gone => Tone::GONE.void(),
                ValueState::Held if cell.is_new => Tone::NOW,
                ValueState::Held => Tone::NEUTRAL,
            };
            let mark = drawing.mark(&format!("cell{}-", self.key), index, (x, at.1), tone);
            mark.named(self.name_of_a_block());
            let centre = (cell.measure / 2.0, contents.height() / 2.0);
            mark.rect((0.0, 0.0), (cell.measure, contents.height()), Style::BOX | Style::THIN);
            mark.text(
                centre,
                SMALL,
                if tone.is_void || cell.is_a_label { Style::MONO | Style::MUTED } else { Style::MONO },
                &cell.text,
            );
            if self.is_dead() && !cell.text.is_empty() {
                strike(mark, (centre.0 - text_width(&cell.text, SMALL) / 2.0, centre.1), cell);
            }
            x += cell.measure;
        }
    }
}

fn strike(mark: &mut Mark, (x, y): (f64, f64), piece: &Piece) {
    mark.line((x, y), (x + text_width(&piece.text, SMALL), y), Style::WIRE | Style::THIN);
}

fn is_dangling(situation: &Situation, (pointer, target): (&PointerView, Address)) -> bool {
    pointer.is_dangling && pointer.kind != PointerRole::FormerOwner && situation.harmed_block == Some(target.block)
}

fn arrows(drawing: &mut Drawing, situation: &Situation, layout: &Layout) {
    let mut router = Router::new(layout.obstacles(), layout.heap.end);
    for holder in &layout.boxes {
        let is_out_of_use = matches!(holder.owner, Owner::Variable(variable) if variable.is_out_of_use);
        for (index, piece) in holder.contents.pieces.iter().enumerate() {
            let Some((pointer, target)) = piece.arrow else { continue };
            let key = format!("arrow{}-", piece.address.block);
            let Some(pointee) = layout.boxes.iter().find(|placed| placed.value().address.block == target.block) else {
                // What it points at is left out of the picture.
                drawing.mark(&key, index, holder.dot(index), Tone::INERT).text((0.0, 0.0), SMALL, Style::MUTED, "…");
                continue;
            };
            let (tone, line) = match pointer.kind {
                _ if is_dangling(situation, (pointer, target)) => (DANGLING, Style::THICK),
                _ if pointer.is_dangling => (WEAK, Style::DASHED),
                PointerRole::Shared | PointerRole::Mutable if is_out_of_use => (WEAK, Style::DASHED),
                PointerRole::Owner => (OWNS, Style::PLAIN),
                PointerRole::Shared => (SHARED, Style::PLAIN),
                PointerRole::Mutable => (MUTABLE, Style::THICK),
                PointerRole::Weak | PointerRole::FormerOwner => (WEAK, Style::DASHED),
            };
            let landing = pointee.landing(target, pointee.column > holder.column);
            let arrow = router.route((holder.column, holder.dot(index)), (pointee.column, landing));
            let mark = drawing.mark(&key, index, (0.0, 0.0), tone);
            mark.arrow(arrow, line, pointer.kind == PointerRole::Shared);
            if pointer.is_slice {
                underline(mark, pointee, target);
            }
        }
    }
}

/// Marks the cells that a slice covers.
fn underline(mark: &mut Mark, row: &Placed, slice: Address) {
    if !row.contents.is_a_row {
        return;
    }
    let mut covered: Option<(f64, f64)> = None;
    let mut x = row.at.0;
    for cell in &row.contents.pieces {
        let end = |address: Address| address.offset.saturating_add(address.size);
        if cell.address.offset < end(slice) && slice.offset < end(cell.address) {
            covered = Some((covered.map_or(x, |(start, _)| start), x + cell.measure));
        }
        x += cell.measure;
    }
    if let Some((start, end)) = covered {
        let y = row.at.1 + row.contents.height() - 4.0;
        mark.line((start + 3.0, y), (end - 3.0, y), Style::WIRE | Style::THICK);
    }
}
