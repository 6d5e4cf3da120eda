//! The lifetimes as bars, the constraints as arrows between them, and the conflicts on them.

use super::focus::{Highlights, ProgramSnapshot};
use super::layout::{BarColumn, ProgramLayout, ProgramRow};
use crate::program::run::narration::{lines_in_words, token};
use crate::program::run::view::ProgramView;
use crate::view::WHY;
use faultline_base::sorting::sorted_by;
use faultline_base::{Edit, Value, list};
use faultline_core::picture::{Drawing, Mark, SMALL, Style, Tone, text_width};
use faultline_rust::constraint_graph::Outlives;
use faultline_rust::facts::{LifetimeKind, SourcePoint};
use std::ops::Range;

const WIDTH: f64 = 16.0;
/// The most arrows that are drawn besides those that the step is about.
const MOST_ARROWS: usize = 24;

pub const SHORT_BY: Tone = Tone::BROKEN.void().plain();

/// Returns the ranges of rows that the points cover. A row without code is covered if the rows around it are.
fn stretches(
    snapshot: &ProgramSnapshot,
    layout: &ProgramLayout,
    points: impl Iterator<Item = u32>,
) -> Vec<Range<usize>> {
    let facts = snapshot.solved.facts;
    let points: Vec<u32> = points.collect();
    let lines = snapshot.solved.lines(points.iter().copied());
    let ends = points.iter().any(|&point| matches!(facts.points[point as usize], SourcePoint::End(_)));
    let mut stretches = Vec::<Range<usize>>::new();
    let mut is_open = false;
    for (index, row) in layout.rows.iter().enumerate() {
        let is_covered = match row {
            ProgramRow::Line(line) if facts.has_code[*line as usize - 1] => lines.binary_search(line).is_ok(),
            ProgramRow::Caller => ends,
            _ => continue,
        };
        match stretches.last_mut() {
            Some(last) if is_covered && is_open => last.end = index + 1,
            _ if is_covered => stretches.push(index..index + 1),
            _ => {}
        }
        is_open = is_covered;
    }
    stretches
}

fn add_stretches(
    mark: &mut Mark,
    layout: &ProgramLayout,
    stretches: &[Range<usize>],
    (width, inset): (f64, f64),
    style: Style,
) {
    for rows in stretches {
        let top = layout.y(rows.start) - layout.row_height / 2.0;
        let height = rows.len() as f64 * layout.row_height;
        mark.rect((-width / 2.0, top + inset), (width, height - 2.0 * inset), style);
    }
}

pub fn bars(
    drawing: &mut Drawing,
    snapshot: &ProgramSnapshot,
    focus: &Highlights,
    view: &ProgramView,
    layout: &ProgramLayout,
) {
    let solved = snapshot.solved;
    let history = snapshot.solved.history;
    for column @ &BarColumn { lifetime, x, .. } in
        layout.columns.iter().filter(|column| snapshot.shows(column.lifetime))
    {
        let own = &solved.facts.lifetimes[lifetime as usize];
        let number = lifetime as usize;
        if view.is_lexical() && own.kind == LifetimeKind::Borrow {
            let is_within =
                |row: &ProgramRow| matches!(row, ProgramRow::Line(line) if (own.line..=own.lexical_end).contains(line));
            let rows = layout
                .rows
                .iter()
                .position(is_within)
                .zip(layout.rows.iter().rposition(is_within))
                .map(|(first, last)| first..last + 1);
            add_stretches(
                drawing.mark("lexical", number, (x, 0.0), Tone::GONE),
                layout,
                rows.as_slice(),
                (WIDTH + 10.0, 0.0),
                Style::FRAME | Style::THIN,
            );
        }
        let arrived = history.log.points.at(lifetime, snapshot.solver_step).iter().map(|arrival| arrival.point);
        let held: Vec<u32> =
            if snapshot.solver_step == 0 { solved.own_points(lifetime).collect() } else { arrived.collect() };
        if snapshot.is_judged(lifetime) && held.len() < history.least().count(lifetime) {
            let whole = stretches(snapshot, layout, history.least().of(lifetime));
            add_stretches(
                drawing.mark("short", number, (x, 0.0), SHORT_BY),
                layout,
                &whole,
                (WIDTH, 3.0),
                Style::FRAME,
            );
        }
        let tone = if focus.lifetimes.first() == Some(&lifetime) { Tone::NOW } else { Tone::HELD };
        let words = format!("{} lasts for {}", own.name, lines_in_words(solved, &solved.lines(held.iter().copied())));
        let mark = drawing.mark("bar", number, (x, 0.0), tone);
        add_stretches(mark, layout, &stretches(snapshot, layout, held.into_iter()), (WIDTH, 3.0), Style::FRAME);
        add_stretches(
            mark,
            layout,
            &stretches(snapshot, layout, solved.own_points(lifetime)),
            (WIDTH, 3.0),
            Style::HEAD,
        );
        name(mark, column, layout);
        let choice = if view.chosen(solved) == Some(lifetime) {
            Value::Null
        } else {
            list![list![history.instance.lifetime(lifetime)]]
        };
        mark.stands_for(token(lifetime), words)
            .named(&own.name)
            .press(format!("Why is {} this long?", own.name), Edit::View(WHY.key.into(), choice));
    }
}

fn name(mark: &mut Mark, column: &BarColumn, layout: &ProgramLayout) {
    let overhang = (column.x + text_width(&column.name, SMALL) / 2.0 - layout.right).max(0.0);
    mark.text((-overhang, column.name_y), SMALL, Style::MONO | Style::BOLD | Style::HALO, &column.name);
    let top = column.name_y - SMALL;
    let height = layout.rows.len() as f64 * layout.row_height + layout.top - top;
    mark.rect((-column.width / 2.0 + 1.0, top), (column.width - 2.0, height), Style::HIT);
}

/// Draws each constraint as an arrow in the direction in which lines flow: to the lifetime that must outlive the other.
pub fn arrows(drawing: &mut Drawing, snapshot: &ProgramSnapshot, focus: &Highlights, layout: &ProgramLayout) {
    let facts = snapshot.solved.facts;
    let ends = |constraint: u32| {
        let Outlives { into, from } = snapshot.solved.graph().constraints[constraint as usize];
        Some((
            constraint,
            layout.x_of(from)?,
            layout.x_of(into)?,
            layout.y_of_line(facts.constraint_lines[constraint as usize])?,
        ))
    };
    let all = focus.function.map_or(0..0, |function| facts.functions[function].constraints.clone());
    let others = all
        .filter(|constraint| snapshot.shows_constraint(*constraint) && !focus.constraints.contains(constraint))
        .filter_map(ends)
        .take(MOST_ARROWS);
    let arrows: Vec<_> = others.chain(focus.constraints.iter().copied().filter_map(ends)).collect();
    let arrows = sorted_by(&arrows, |(constraint, ..)| *constraint);
    for &(constraint, from, into, y) in &arrows {
        // Several arrows on one line are spread out a little.
        let on_the_line = || arrows.iter().filter(|other| other.3 == y);
        let spread = (layout.row_height - 10.0) / on_the_line().count() as f64;
        let y = y
            + (on_the_line().filter(|other| other.0 < constraint).count() as f64
                - (on_the_line().count() - 1) as f64 / 2.0)
                * spread;
        let edge = (into - from).signum() * (WIDTH / 2.0 + 1.0);
        let tail = (from + edge, y);
        let tip = (into - edge, y);
        let mark = drawing.mark(
            "arrow",
            constraint as usize,
            (0.0, 0.0),
            if focus.constraints.contains(&constraint) { Tone::NOW } else { Tone::INK }.inert(),
        );
        mark.line(tail, (tip.0 - edge / 2.0, y), Style::WIRE).arrowhead(tail, tip);
    }
}

pub fn conflicts(drawing: &mut Drawing, snapshot: &ProgramSnapshot, view: &ProgramView, layout: &ProgramLayout) {
    let facts = snapshot.solved.facts;
    let mut places = Vec::new();
    let mut badge = |lifetime: u32, line: u32, tone: Tone, sign: &str| {
        if let Some(at) = layout
            .x_of(lifetime)
            .zip(layout.y_of_line(line))
            .filter(|at| snapshot.is_judged(lifetime) && !places.contains(at))
        {
            places.push(at);
            let mark = drawing.mark(&format!("badge{line}-"), lifetime as usize, at, tone.inert());
            mark.circle(10.0, Style::HEAD).text((0.0, 0.0), SMALL, Style::BOLD | Style::INVERSE, sign);
        }
    };
    for problem in &facts.problems {
        if let Some((lifetime, _)) = problem.cause {
            badge(
                lifetime,
                problem.diagnostic.conflict.line,
                Tone::BROKEN,
                if snapshot.solved.is_reported(problem) { "×" } else { "!" },
            );
        }
    }
    for avoided in &facts.avoided_conflicts {
        let was_an_error = view.is_lexical() && avoided.is_lexical_error(&facts.lifetimes[avoided.lifetime as usize]);
        let (tone, sign) = if was_an_error { (Tone::BROKEN, "×") } else { (Tone::HOLDS, "✓") };
        badge(avoided.lifetime, avoided.access.line, tone, sign);
    }
}
