//! Edits in the picture. Each adds a statement to the program, after the one that has just run.
//!
//! A statement can only name an object that some path from a root leads to, so garbage cannot be edited.

use super::layout::MemoryLayout;
use super::pointers::key_of;
use super::selection::Selection;
use crate::schema::SCRIPT;
use crate::script::memory::{BlockId, Slot};
use crate::script::moment::{Moment, token};
use faultline_base::Edit;
use faultline_core::picture::{Drawing, Gesture, Mark, SMALL, Shape, Style, Tone, Vec2};

const FIELD_NAMES: [&str; 2] = ["next", "other"];

pub struct Editor<'a> {
    moment: &'a Moment<'a>,
    /// Where in the text a new statement goes, and the step that it will be.
    offset: usize,
    step: usize,
    /// The blocks that the program can reach, each with the shortest path to it.
    paths: Vec<(BlockId, String)>,
}

pub fn help(can_edit: bool) -> &'static str {
    if can_edit {
        "Drag a dot to an object to make a pointer. Press an arrow to cut it. Each adds a line to the program."
    } else {
        "To edit, step to a line of the program that is not in a loop or a collection."
    }
}

impl<'a> Editor<'a> {
    /// Returns None at a step after which no single statement can be added, such as one in the middle of a loop.
    pub fn new(moment: &'a Moment<'a>, selection: &Selection) -> Option<Self> {
        let (run, current) = (moment.run, moment.run.statement_at(moment.step));
        let next = run.statements.get(current.map_or(0, |index| index + 1));
        let is_in_a_loop = current.zip(next).is_some_and(|(index, next)| next.offset <= run.statements[index].offset);
        let is_collecting = moment.collection().is_some_and(|collection| {
            collection.waiting_size.is_some() || moment.step < collection.freeing_step as usize
        });
        if is_in_a_loop || is_collecting || (next.is_none() && run.steps.outline.halt.is_some()) {
            return None;
        }
        let offset = next.map_or(run.script.program.length, |next| next.offset as usize);
        let step = current.map_or(1, |index| run.end_of_statement(index));
        let mut editor = Self { moment, offset, step, paths: Vec::new() };
        let mut slots = selection.roots.clone();
        let mut followed = 0;
        while let Some(&slot) = slots.get(followed) {
            let is_new = |block: &BlockId| {
                selection.blocks.contains(block) && moment.is_in_use(*block) && !editor.can_reach(*block)
            };
            if let Some((block, path)) = moment.read(slot).filter(is_new).zip(editor.path_of(slot)) {
                editor.paths.push((block, path));
                slots.extend(moment.slots(Some(block)).take(selection.blocks.len() * 8));
            }
            followed += 1;
        }
        Some(editor)
    }

    pub fn can_reach(&self, block: BlockId) -> bool {
        self.path_to(block).is_some()
    }

    fn path_to(&self, block: BlockId) -> Option<&str> {
        self.paths.iter().find(|(own, _)| *own == block).map(|(_, path)| path.as_str())
    }

    fn path_of(&self, slot: Slot) -> Option<String> {
        let Some(holder) = slot.holder else { return Some(self.moment.slot_name(slot)) };
        let suffix = self.moment.run.script.program.field_suffix(self.moment.field(holder, slot.position));
        Some(format!("{}{suffix}", self.path_to(holder)?))
    }

    fn adding(&self, statement: String) -> Edit {
        let insertion = Edit::InsertLine { field: SCRIPT.key.into(), at: self.offset, line: statement };
        Edit::All(vec![insertion, Edit::Seek(self.step)])
    }

    /// Adds the handle from which a pointer is dragged into the slot that has this path.
    fn add_dot(&self, drawing: &mut Drawing, key: &str, at: Vec2, path: &str) {
        let ends = self.paths.iter().map(|(block, target)| (token(*block), self.adding(format!("{path} = {target}"))));
        let mark = drawing.mark(&format!("handle-{key}"), 0, at, Tone::BUTTON);
        mark.rect((-12.0, -11.0), (24.0, 22.0), Style::HIT).circle(8.0, Style::WIRE | Style::THIN);
        mark.control(format!("Point {path} at an object"), Gesture::Point { ends: ends.collect() });
    }

    /// Offers only to cut pointers, as a lesson does. Each gets a cross at its start, which lies on top of all the arrows.
    pub fn offer_cuts(&self, drawing: &mut Drawing, layout: &MemoryLayout) {
        let pointers = layout.slots().filter(|(slot, ..)| self.moment.read(*slot).is_some());
        for (slot, path, (x, y)) in pointers.filter_map(|(slot, _, dot)| Some((slot, self.path_of(slot)?, dot))) {
            let cross = drawing.mark(&format!("cut-{}", key_of(slot)), 0, (x + 4.0, y), Tone::BUTTON);
            cross.rect((-20.0, -14.0), (40.0, 28.0), Style::HIT).circle(9.0, Style::BOX);
            cross.line((-4.0, -4.0), (4.0, 4.0), Style::WIRE).line((-4.0, 4.0), (4.0, -4.0), Style::WIRE);
            self.make_it_cut(cross, &path);
        }
    }

    fn make_it_cut(&self, mark: &mut Mark, path: &str) {
        mark.press(format!("Cut {path}"), self.adding(format!("{path} = null")));
    }

    pub fn draw(&self, drawing: &mut Drawing, layout: &MemoryLayout) {
        let moment = self.moment;
        for mark in &mut drawing.marks {
            if let Some((block, _)) = self.paths.iter().find(|(block, _)| mark.item == token(*block)) {
                // Voice control needs a name that has all the words that can be seen in the box.
                let texts = mark.shapes.iter().filter_map(|shape| match shape {
                    Shape::Text { text, .. } => Some(text.as_str()),
                    _ => None,
                });
                let label = format!("{}: {}", moment.label(*block), texts.collect::<Vec<_>>().join(" "));
                mark.control(label, Gesture::Receive(token(*block)));
            }
        }
        for (slot, path, dot) in layout.slots().filter_map(|(slot, _, dot)| Some((slot, self.path_of(slot)?, dot))) {
            let arrow_key = key_of(slot) + "0";
            if let Some(arrow) = drawing.marks.iter_mut().find(|mark| mark.key == arrow_key)
                && let Some(Shape::Path { data, .. }) = arrow.shapes.first().cloned()
            {
                self.make_it_cut(arrow.path(data, Style::REACH), &path);
            }
            self.add_dot(drawing, &key_of(slot), dot, &path);
        }
        for placed in &layout.blocks {
            let Some(path) = self.path_to(placed.block) else { continue };
            let taken: Vec<String> =
                moment.slots(Some(placed.block)).take(100).map(|slot| moment.slot_name(slot)).collect();
            let names = FIELD_NAMES.map(String::from).into_iter().chain((3..).map(|number| format!("field{number}")));
            let name = names.into_iter().find(|name| !taken.contains(name)).unwrap_or_default();
            let dot = layout.dot(&placed.place, layout.line_y(&placed.place, placed.fields.len()));
            self.add_dot(drawing, &token(placed.block), dot, &format!("{path}.{name}"));
            if let Some(handle) = drawing.marks.last_mut() {
                handle.text((0.0, 0.0), SMALL, Style::BOLD | Style::TINT, "+");
            }
        }
        let names = &moment.run.script.program.names;
        let variables = ('a'..='z').map(String::from).chain((1..).map(|number| format!("object{number}")));
        let variable = variables.into_iter().find(|variable| !names.contains(variable)).unwrap_or_default();
        drawing.button(
            "new",
            (6.0, layout.height - 15.0),
            "+ New object",
            false,
            self.adding(format!("{variable} = new Node")),
        );
    }
}
