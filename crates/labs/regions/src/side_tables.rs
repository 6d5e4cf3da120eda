//! The tables beside the picture: the program that the constraints come from, rustc's answer, and the work of each
//! strategy.

use super::algorithm;
use super::conditions::CODE_TEMPLATE;
use super::history::LifetimeHistory;
use super::moves::Solver;
use super::picture::program::ShortProgram;
use super::reason::{ExplainedPoint, chosen_lifetime};
use super::result::points_in_brief;
use super::snapshot::Snapshot;
use super::strategy::Strategy;
use super::view::{CodeLine, InferredLifetime, Recorded, View, WHY};
use faultline_base::memo::Memo;
use faultline_base::number::grouped;
use faultline_base::words::{clipped, count};
use faultline_base::{Edit, Name, list};
use faultline_core::run::{Keep, Recorder, RowTone, SideRow, SideTable};
use std::cell::OnceCell;
use std::rc::Rc;

const LINES_SHOWN: usize = 60;
const LIFETIMES_SHOWN: usize = 12;

/// The parts of the tables that would be slow to work out at every step.
#[derive(Default)]
pub struct TableMemos {
    /// The work of each strategy, or None for one that does not fit the limits.
    work: OnceCell<[Option<StrategyWork>; 3]>,
    /// The number of the point of each line of the source. The next field has those of the MIR.
    source_points: Memo<Rc<Vec<CodeLine>>, Vec<Option<u32>>>,
    listing_points: Memo<Rc<Vec<CodeLine>>, Vec<Option<u32>>>,
    /// The indexes of rustc's values that this run does not agree with.
    differing: Memo<Rc<Vec<InferredLifetime>>, Vec<usize>>,
}

#[derive(Clone, Copy)]
struct StrategyWork {
    unions: usize,
    steps: usize,
}

pub fn side_tables(snapshot: &Snapshot, view: &View, recorded: &Recorded, memos: &TableMemos) -> Vec<SideTable> {
    let mut tables = code(snapshot, view, memos);
    if !recorded.values.is_empty() {
        tables.push(beside_rustc(snapshot, view, &recorded.values, memos));
    }
    tables.push(work(snapshot.history, memos));
    tables
}

/// Makes the tables of the source and the MIR, with the lines of the chosen lifetime marked.
fn code(&Snapshot { history, step, .. }: &Snapshot, view: &View, memos: &TableMemos) -> Vec<SideTable> {
    let is_in_the_picture = ShortProgram::new(history, view).is_some();
    if is_in_the_picture || (view.source.is_empty() && view.listing.is_empty()) {
        return Vec::new();
    }
    let instance = &history.instance;
    let reason = ExplainedPoint::at(history, step, view);
    let chosen = chosen_lifetime(history, view);
    let mut tone_of_point = vec![RowTone::Plain; instance.points.len()];
    for arrival in chosen.iter().flat_map(|&lifetime| history.log.points.at(lifetime, step)) {
        tone_of_point[arrival.point as usize] = RowTone::Held;
    }
    if let Some(ExplainedPoint { lifetime, point }) = reason {
        let is_forbidden = instance.graph.forbidden.has(lifetime, point);
        tone_of_point[point as usize] = if is_forbidden { RowTone::Broken } else { RowTone::Now };
    }
    let tones = |lines: &Rc<Vec<CodeLine>>, memo: &Memo<_, Vec<Option<u32>>>| -> Vec<RowTone> {
        let points = memo.get(lines, || lines.iter().map(|line| instance.point_named(line.point.as_ref()?)).collect());
        points.iter().map(|point| point.map_or(RowTone::Plain, |point| tone_of_point[point as usize])).collect()
    };
    let mut source_tones = tones(&view.source, &memos.source_points);
    let listing_tones = tones(&view.listing, &memos.listing_points);
    for (statement, tone) in view.listing.iter().zip(&listing_tones) {
        if let Some(line) = statement.source_line.and_then(|line| source_tones.get_mut(line.checked_sub(1)?)) {
            *line = (*line).max(*tone);
        }
    }

    let marked = chosen.map(|lifetime| format!(", with {} marked", instance.lifetime(lifetime))).unwrap_or_default();
    let mut tables = Vec::new();
    if !view.source.is_empty() {
        tables.push(excerpt(
            format!("The program{marked}"),
            "Rust",
            &view.source,
            &source_tones,
            !view.listing.is_empty(),
        ));
    }
    if !view.listing.is_empty() {
        tables.push(excerpt(format!("MIR{marked}"), "statement", &view.listing, &listing_tones, false));
    }
    tables
}

/// Makes a table of the lines around the one that is most strongly marked. Each is labelled by its number, or else by
/// its point.
fn excerpt(mut title: String, language: &str, lines: &[CodeLine], tones: &[RowTone], is_numbered: bool) -> SideTable {
    let strongest = tones.iter().max();
    let centre = tones.iter().position(|tone| Some(tone) == strongest).unwrap_or(0);
    let start = centre.saturating_sub(LINES_SHOWN / 2).min(lines.len().saturating_sub(LINES_SHOWN));
    let row = |(index, CodeLine { text, point, .. }): (usize, &CodeLine)| {
        let label = if is_numbered { Some((index + 1).to_string()) } else { point.as_ref().map(Name::to_string) };
        // A longer program has its indentation halved, for the narrow column.
        let dropped = if lines.len() > 8 { (text.len() - text.trim_start_matches(' ').len()) / 2 } else { 0 };
        let item = point.as_ref().map(|name| format!("p{}", name.token())).unwrap_or_default();
        SideRow { item, ..SideRow::new(vec![label.unwrap_or_default(), clipped(&text[dropped..], 200)], tones[index]) }
    };
    let rows = lines.iter().enumerate().skip(start).take(LINES_SHOWN).map(row).collect();
    if lines.len() > LINES_SHOWN {
        title += &format!(" ({LINES_SHOWN} of {})", count(lines.len(), "line"));
    }
    SideTable {
        is_source: true,
        ..SideTable::new(title, &[if is_numbered { "line" } else { "point" }, language], rows)
    }
}

/// Makes the table that sets rustc's values beside this run's. The chosen lifetime comes first, then those that differ,
/// then the others.
fn beside_rustc(
    &Snapshot { history, step, .. }: &Snapshot,
    view: &View,
    values: &Rc<Vec<InferredLifetime>>,
    memos: &TableMemos,
) -> SideTable {
    let lifetime = |index: usize| history.instance.lifetimes.find(&values[index].lifetime);
    let agrees =
        |&index: &usize| lifetime(index).map(|lifetime| history.log.points.count(lifetime)) == Some(values[index].size);
    let differing = memos.differing.get(values, || (0..values.len()).filter(|index| !agrees(index)).collect());
    let chosen = ExplainedPoint::at(history, step, view)
        .map(|reason| reason.lifetime as usize)
        .filter(|&index| index < values.len());
    let others =
        differing.iter().copied().chain((0..values.len()).filter(agrees)).filter(|&index| Some(index) != chosen);
    let row = |index: usize| {
        let InferredLifetime { lifetime: name, printed, size } = &values[index];
        let is_brief = printed.len() <= 22;
        let ours = lifetime(index).map(|lifetime| {
            if is_brief {
                points_in_brief(history, lifetime)
            } else {
                count(history.log.points.count(lifetime), "point")
            }
        });
        let theirs = if is_brief { printed.clone() } else { count(*size, "point") };
        let (sign, tone) = if agrees(&index) { ("", RowTone::Plain) } else { (" ≠", RowTone::Differs) };
        let edit = Some(Edit::View(WHY.key.into(), list![list![name]]));
        SideRow {
            cells: vec![format!("{name}{sign}"), theirs, ours.unwrap_or_default()],
            tone,
            item: name.token(),
            edit,
        }
    };
    let agreeing = grouped((values.len() - differing.len()) as u64);
    let title = format!("Compared with rustc: {agreeing} of {} agree in size", count(values.len(), "lifetime"));
    let rows = chosen.into_iter().chain(others).take(LIFETIMES_SHOWN).map(row).collect();
    SideTable::new(title, &["", "rustc", "this lab"], rows).with_note(
        "rustc may refuse a program that has no conflict here: it also checks moves, types, and accesses to borrowed \
         values.",
    )
}

fn work(history: &LifetimeHistory, memos: &TableMemos) -> SideTable {
    let measure = |strategy| {
        let mut solver = Solver::new(&history.instance.graph, Recorder::new(Keep::OnlyTheEnd));
        algorithm::solve(&mut solver, strategy, &CODE_TEMPLATE.correct()).ok()?;
        Some(StrategyWork { unions: solver.unions, steps: solver.recorder.latest_step() as usize })
    };
    let row = |(strategy, work): (Strategy, &Option<StrategyWork>)| {
        let figure = |figure: Option<usize>| figure.map_or("too many".into(), |figure| grouped(figure as u64));
        let cells =
            vec![strategy.name().into(), figure(work.map(|work| work.unions)), figure(work.map(|work| work.steps))];
        let tone = if strategy == history.strategy { RowTone::Chosen } else { RowTone::Plain };
        SideRow { edit: Some(Edit::Strategy(strategy.name().into())), ..SideRow::new(cells, tone) }
    };
    let rows = Strategy::ALL.into_iter().zip(memos.work.get_or_init(|| Strategy::ALL.map(measure))).map(row).collect();
    SideTable::new("Work of each strategy, with the correct code", &["strategy", "set unions", "steps"], rows)
}
