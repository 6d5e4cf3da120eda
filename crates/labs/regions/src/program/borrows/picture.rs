//! Draws the lanes, the errors on them, and the words beside them.

use super::layout::{DrawnFault, LaneLayout, NARROW, REACH, label_width};
use super::notes::{MarginNote, hue_of, notes};
use super::report::errors;
use crate::program::picture::{LETTER, code_line, line_text};
use crate::program::run::output::ERRORS_SHOWN;
use crate::program::run::solved::Solved;
use faultline_base::words::count;
use faultline_core::picture::margin::{LineMark, ROW, middle_of};
use faultline_core::picture::{
    Drawing, Hue, LegendEntry, Mark, Parts, SMALL, Style, Tone, Viewport, arrow_legend, legend, text_width,
};
use faultline_rust::facts::Problem;
use faultline_rust::lanes::{Lane, LaneEvent, LaneKind};

const OWNER: Tone = Tone::INK.solid();
const CUT_SHORT: Tone = Tone::BROKEN.void().plain();

static LEGEND: [LegendEntry; 4] = [
    arrow_legend(
        OWNER,
        Style::THICK,
        "owner",
        "The lines on which a variable owns its value, until that is moved or dropped.",
    ),
    legend(
        Tone::HELD,
        "shared &",
        "The lines on which a shared borrow is in use. Others may read the value there, but not change it.",
    ),
    legend(
        Tone::HELD.solid(),
        "mutable &mut",
        "The lines on which a mutable borrow is in use. Nothing else may use the value there.",
    ),
    legend(CUT_SHORT, "ended too early", "The borrow should last here, and the checker has ended it."),
];

/// The number of colours for named lifetimes.
const COLOURS: u8 = 3;
const NAME_HEIGHT: f64 = 22.0;
const OWNER_WIDTH: f64 = 2.0;
const BORROW_WIDTH: f64 = 12.0;
const NOTE_GAP: f64 = 16.0;
/// Where the picture has to show the program itself, this is the x of its code, and the room for lanes and notes.
const CODE_START: f64 = 44.0;
const ROOM_BESIDE_CODE: f64 = 900.0;

pub fn draw(solved: Solved, viewport: Viewport) -> Drawing {
    let (facts, lanes) = (solved.facts, &solved.facts.lanes);
    let mut drawing = Drawing::new(viewport, &LEGEND);
    let is_in_a_margin = viewport.is_beside_the_program;
    drawing.is_in_a_margin = is_in_a_margin;
    let room = if is_in_a_margin { viewport.width } else { ROOM_BESIDE_CODE };
    let faults: Vec<DrawnFault> = errors(solved).take(ERRORS_SHOWN).map(|problem| fault(solved, problem)).collect();
    let layout = LaneLayout::new(lanes, &faults, facts.lines.len(), room - 2.0);
    // The errors still decide which lanes a narrow margin has room for, even where a lesson hides them.
    let notes = if viewport.shows(Parts::ERRORS) { notes(solved, &layout) } else { Vec::new() };
    drawing.height = middle_of(facts.lines.len() as u32) + ROW;
    drawing.width = layout.width(0..=facts.lines.len()) + 2.0;
    drawing.least_width = LaneLayout::new(lanes, &faults, facts.lines.len(), 0.0).width(0..=facts.lines.len()) + 2.0;
    let faults = if viewport.shows(Parts::ERRORS) { faults } else { Vec::new() };
    drawing.line_marks =
        faults.iter().map(|fault| LineMark { line: fault.line, hue: Hue::Broken, words: None }).collect();

    // Links come first, so that they pass behind the lanes that they cross.
    faults.iter().enumerate().for_each(|(index, fault)| fault_links(&mut drawing, solved, &layout, index, fault));
    let placed = || lanes.lanes.iter().enumerate().filter_map(|(index, lane)| Some((index, lane, layout.x[index]?)));
    placed().for_each(|(index, lane, x)| links(&mut drawing, solved, &layout, index, lane, x));
    placed().for_each(|(index, lane, x)| draw_lane(&mut drawing, solved, &layout, index, lane, x));
    faults.iter().enumerate().for_each(|(index, fault)| badge(&mut drawing, &layout, index, fault));
    draw_notes(&mut drawing, &layout, &notes, room);

    let words = placed().map(|(_, lane, _)| in_words(solved, lane));
    let sides = (0..).zip(&notes).filter_map(|(line, note)| Some(format!("Line {line}: {}.", note.as_ref()?.text)));
    drawing.description =
        ["Owners and borrows.".into()].into_iter().chain(words).chain(sides).collect::<Vec<String>>().join(" ");
    for (index, name) in (0..COLOURS).zip(&lanes.named_lifetimes) {
        let help = "A lifetime that a signature names. The result of a call keeps every borrow of this colour in use.";
        drawing
            .legend
            .push(LegendEntry { word: name.clone().into(), ..legend(Tone::of(Hue::Lifetime(index)), "", help) });
    }
    let left_out = lanes.lanes.len() - placed().count();
    if left_out > 0 && room >= NARROW {
        let help = "The margin has no room for these. Pointing at a variable still says what may be done with it.";
        drawing.legend.push(LegendEntry {
            word: format!("{} left out", count(left_out, "lane")).into(),
            ..legend(Tone::VOID, "", help)
        });
        drawing.mark("left out", 0, (0.0, 0.0), Tone::VOID);
    }
    if !is_in_a_margin {
        add_code(&mut drawing, &facts.lines);
    }
    drawing
}

fn fault(solved: Solved, problem: &Problem) -> DrawnFault {
    let lanes = solved.facts.lanes.faults.iter().find(|fault| fault.span == problem.diagnostic.span);
    DrawnFault {
        line: problem.diagnostic.conflict.line,
        accessed: lanes.and_then(|lanes| lanes.accessed),
        borrow: lanes.and_then(|lanes| lanes.borrow),
        is_missed: !solved.is_reported(problem),
    }
}

fn in_words(solved: Solved, lane: &Lane) -> String {
    let owner = lane.owner.map_or("a value from elsewhere", |owner| &solved.facts.lanes.lanes[owner as usize].name);
    let what = match lane.kind {
        LaneKind::Owner => "owns its value".into(),
        LaneKind::Shared => format!("has a shared borrow of {owner}"),
        LaneKind::Mutable => format!("has a mutable borrow of {owner}"),
    };
    format!("From line {} to line {}, {} {what}.", lane.first_line(), lane.last_line(), lane.name)
}

/// Adds a bar from the middle of one line to that of another, and `beyond` further.
fn bar(mark: &mut Mark, (first, last): (u32, u32), width: f64, beyond: f64, style: Style) {
    let top = middle_of(first) - beyond;
    mark.rect((-width / 2.0, top - mark.y), (width, middle_of(last) + beyond - top), style);
}

fn draw_lane(drawing: &mut Drawing, solved: Solved, layout: &LaneLayout, index: usize, lane: &Lane, x: f64) {
    let at = (x, middle_of(lane.first_line()));
    let cut_at = (lane.first_line()..=lane.last_line()).find(|&line| solved.has_cut_short(lane, line));
    if let Some(line) = cut_at {
        bar(drawing.mark("cut", index, at, CUT_SHORT), (line - 1, lane.last_line()), BORROW_WIDTH, 8.0, Style::FRAME);
    }
    let end = cut_at.map_or(u32::MAX, |line| line - 1);
    let tone = Tone::of(hue_of(lane));
    let mark = drawing.mark("lane", index, at, if lane.kind == LaneKind::Shared { tone } else { tone.solid() });
    let (width, beyond) = if lane.kind == LaneKind::Owner { (OWNER_WIDTH, 0.0) } else { (BORROW_WIDTH, 8.0) };
    for (position, &(first, last)) in lane.stretches.iter().enumerate().filter(|(_, stretch)| stretch.0 <= end) {
        bar(mark, (first, last.min(end)), width, beyond, Style::FRAME);
        // An owner that gets a new value after a move starts again from a small block.
        if position > 0 && lane.kind == LaneKind::Owner {
            bar(mark, (first, first), 8.0, 4.0, Style::FRAME);
        }
    }
    for &(line, event) in lane.events.iter().filter(|(line, _)| *line <= end) {
        let y = middle_of(line) - mark.y;
        match event {
            LaneEvent::Dropped if line > lane.first_line() => bar(mark, (line, line), 16.0, 1.0, Style::FRAME),
            LaneEvent::LastUse => bar(mark, (line, line), 6.0, 3.0, Style::HEAD),
            LaneEvent::Escapes if line > lane.first_line() => _ = mark.arrowhead((0.0, y), (0.0, y + ROW / 2.0 + 5.0)),
            _ => {}
        }
    }
    let label = layout.label(&solved.facts.lanes, lane);
    let width = label_width(&label);
    mark.rect((-REACH, -NAME_HEIGHT / 2.0), (width, NAME_HEIGHT), Style::BOX | Style::THIN);
    mark.text((width / 2.0 - REACH, 0.0), SMALL, Style::MONO | Style::TINT | Style::BOLD, &label);
    mark.named(&lane.name).tip = in_words(solved, lane);
}

/// Draws the lines that attach a borrow to its owner, and the arrows of a value that moves.
fn links(drawing: &mut Drawing, solved: Solved, layout: &LaneLayout, index: usize, lane: &Lane, x: f64) {
    let mark = drawing.mark("links", index, (x, 0.0), Tone::of(hue_of(lane)).inert());
    for &(line, event) in &lane.events {
        let y = middle_of(line);
        match event {
            LaneEvent::Borrowed => {
                if let Some(owner) = lane.owner.and_then(|owner| layout.x[owner as usize]) {
                    mark.line((owner - x, y), (0.0, y), Style::WIRE).rect(
                        (owner - x - 5.0, y - 4.0),
                        (10.0, 8.0),
                        Style::HEAD,
                    );
                }
            }
            LaneEvent::Moved(to) if to.is_some() || line > lane.first_line() => {
                let target =
                    to.and_then(|to| Some((layout.x[to as usize]? - x, &solved.facts.lanes.lanes[to as usize])));
                let tip = match target {
                    Some((distance, target)) if target.first_line() == line && distance > 0.0 => distance - REACH,
                    Some((distance, _)) => distance - 3.0 * distance.signum(),
                    None => 2.0 * REACH - 3.0,
                };
                mark.line((0.0, y), (tip - 6.0 * tip.signum(), y), Style::WIRE | Style::THICK)
                    .arrowhead((0.0, y), (tip, y));
            }
            _ => {}
        }
    }
}

/// Draws the line from an error to the borrow that forbids it, and the dashes from a move to the use that comes too late.
fn fault_links(drawing: &mut Drawing, solved: Solved, layout: &LaneLayout, index: usize, fault: &DrawnFault) {
    let Some((accessed, x)) = fault.accessed.and_then(|lane| Some((lane, layout.x[lane as usize]?))) else { return };
    let (mark, y) = (drawing.mark("clash", index, (x, 0.0), Tone::BROKEN.inert()), middle_of(fault.line));
    if let Some(borrow) = fault.borrow.and_then(|lane| layout.x[lane as usize]) {
        mark.line((0.0, y), (borrow - x, y), Style::WIRE | Style::THICK);
    }
    let stretches = &solved.facts.lanes.lanes[accessed as usize].stretches;
    if let Some(&(_, last)) =
        stretches.iter().rfind(|stretch| stretch.0 <= fault.line).filter(|stretch| stretch.1 < fault.line)
    {
        mark.line((0.0, middle_of(last)), (0.0, y), Style::WIRE | Style::DASHED);
    }
}

fn badge(drawing: &mut Drawing, layout: &LaneLayout, index: usize, fault: &DrawnFault) {
    let lane = fault.accessed.or(fault.borrow);
    let Some(x) = lane.and_then(|lane| layout.x[lane as usize]) else { return };
    let at = (x, middle_of(fault.line));
    // On a line that has a name there already, the line's own highlight has to do.
    if drawing.marks.iter().all(|mark| (mark.x, mark.y) != at) {
        let mark = drawing.mark("badge", index, at, Tone::BROKEN.inert()).circle(REACH - 1.0, Style::HEAD);
        mark.text((0.0, 0.0), SMALL, Style::BOLD | Style::INVERSE, if fault.is_missed { "!" } else { "×" });
    }
}

/// Lines a function's notes up after its lanes, as far as the widest of them allows.
fn draw_notes(drawing: &mut Drawing, layout: &LaneLayout, notes: &[Option<MarginNote>], room: f64) {
    // Proportional letters are narrower than the estimate.
    let width_of = |note: &MarginNote| text_width(&note.text, SMALL * if note.hue == Hue::Broken { 0.9 } else { 0.85 });
    let mut starts = layout.taken.clone();
    for lines in &layout.groups {
        let widest = lines.clone().filter_map(|line| notes.get(line)?.as_ref()).map(width_of).fold(0.0, f64::max);
        let column = layout.width(lines.clone()).min(room - widest - NOTE_GAP);
        starts[lines.clone()].iter_mut().for_each(|start| *start = start.max(column));
    }
    for (line, note) in notes.iter().enumerate().filter_map(|(line, note)| Some((line, note.as_ref()?))) {
        let x = starts[line] + NOTE_GAP;
        draw_note(drawing, line as u32, note, (x + width_of(note) <= room + 0.01).then_some((x, width_of(note))));
    }
}

/// Puts a note at its x, with its width. Without such a place, one that is essential goes under its line.
fn draw_note(drawing: &mut Drawing, line: u32, note: &MarginNote, place: Option<(f64, f64)>) {
    if let Some((x, width)) = place {
        let style = match note.hue {
            Hue::Broken => Style::TINT | Style::BOLD,
            Hue::Neutral | Hue::Ink => Style::MUTED,
            _ => Style::TINT,
        };
        let mark = drawing.mark("note", line as usize, (x, middle_of(line)), Tone::of(note.hue).inert());
        mark.text((0.0, 0.0), SMALL, Style::START | style, &note.text);
        drawing.width = drawing.width.max(x + width);
    } else if note.is_essential {
        drawing.line_marks.push(LineMark { line, hue: note.hue, words: Some(note.text.clone()) });
    }
}

/// Moves the lanes aside, and writes the program where its editor would be. That is for an export.
fn add_code(drawing: &mut Drawing, lines: &[String]) {
    let lines: Vec<String> = lines.iter().map(|line| line_text(line)).collect();
    let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let shift = CODE_START + longest as f64 * LETTER * SMALL + NOTE_GAP;
    let mut lanes = std::mem::take(&mut drawing.marks);
    lanes.iter_mut().for_each(|mark| mark.x += shift);
    drawing.width += shift;
    let size = (drawing.width, ROW);
    for (index, lit) in std::mem::take(&mut drawing.line_marks).iter().filter(|mark| mark.words.is_none()).enumerate() {
        drawing.mark("lit", index, (0.0, middle_of(lit.line)), Tone::of(lit.hue).inert()).rect(
            (0.0, -ROW / 2.0),
            size,
            Style::SHADE,
        );
    }
    for (line, text) in (1..).zip(&lines) {
        code_line(drawing, line, text, false, (CODE_START, middle_of(line)), SMALL);
    }
    drawing.marks.append(&mut lanes);
}
