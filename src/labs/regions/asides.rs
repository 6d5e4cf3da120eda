//! What stands beside the picture: the program that the constraints come from, and the work of each strategy.

use super::algorithm::{Solver, Strategy};
use super::notes::LISTING;
use super::picture::{Reason, WHY, chosen_region};
use super::run::Solved;
use crate::engine::edit::Edit;
use crate::engine::form::{Field, Kind, Rows, Shape, column};
use crate::engine::lab::{Aside, AsideRow};
use crate::engine::memo::Memo;
use crate::engine::trace::Recorder;
use crate::engine::words::{clipped, count, grouped};
use crate::engine::{Name, Scene, Value, list};
use std::cell::OnceCell;

pub static SOURCE: Field = Field::new(
    "source",
    "Source",
    "Lines of the program, each with the point that it stands for.",
    Shape::Rows(Rows { required: 1, ..Rows::new("line", &[column("text", Kind::Text), column("point", Kind::Name)]) }),
);

const LINES_SHOWN: usize = 60;
const REGIONS_SHOWN: usize = 12;

#[derive(Default)]
pub struct Memos {
    work: OnceCell<Vec<Work>>,
    /// For the source and for the listing: the point of each line.
    points: [Memo<Value, Vec<Option<usize>>>; 2],
    /// The rows of rustc's values that the model does not agree with.
    differing: Memo<Value, Vec<Value>>,
}

/// The source and the MIR, with the lines of the chosen region marked.
pub fn code(run: &Solved, step: usize, view: &Value) -> Vec<Aside> {
    let (source, listing) = (view.get(SOURCE.key).items(), view.get(LISTING.key).items());
    if source.is_empty() && listing.is_empty() {
        return Vec::new();
    }
    let (reason, chosen) = (Reason::at(run, step, view), chosen_region(run, view));
    let mut held = vec![false; run.input.points.len()];
    chosen
        .iter()
        .flat_map(|&region| run.points.at(region, step))
        .for_each(|arrival| held[arrival.point as usize] = true);
    let point_of = |line: &Value| run.input.points.binary_search(&Name::read(line.at(1)).ok()?).ok();
    // An index into `TONES`.
    let weight = |point: &Option<usize>| match (*point, &reason) {
        (Some(point), Some(reason)) if reason.point as usize == point => {
            2 + usize::from(run.input.graph.forbidden.has(reason.region, reason.point))
        }
        (point, _) => usize::from(point.is_some_and(|point| held[point])),
    };
    let [mut of_source, of_listing] = [(0, SOURCE.key), (1, LISTING.key)].map(|(memo, key)| {
        let points =
            run.asides.points[memo].get(view.get(key), || view.get(key).items().iter().map(point_of).collect());
        points.iter().map(weight).collect::<Vec<_>>()
    });
    for (statement, weight) in listing.iter().zip(&of_listing) {
        let line = statement.at(2).number().and_then(|line| of_source.get_mut((line as usize).checked_sub(1)?));
        line.into_iter().for_each(|line| *line = (*line).max(*weight));
    }

    let marked = chosen.map(|region| format!(", with {} marked", run.input.region(region))).unwrap_or_default();
    let mut asides = Vec::new();
    if !source.is_empty() {
        asides.push(excerpt(format!("The program{marked}"), "Rust", source, &of_source, !listing.is_empty()));
    }
    if !listing.is_empty() {
        asides.push(excerpt(format!("MIR{marked}"), "statement", listing, &of_listing, false));
    }
    asides
}

/// The lines around the one that matters most.
fn excerpt(title: String, language: &'static str, lines: &[Value], weights: &[usize], is_numbered: bool) -> Aside {
    const TONES: [&str; 4] = ["", "held", "now", "broken"];
    let most = weights.iter().max();
    let heaviest = weights.iter().position(|weight| Some(weight) == most).unwrap_or(0);
    let start = heaviest.saturating_sub(LINES_SHOWN / 2).min(lines.len().saturating_sub(LINES_SHOWN));
    let row = |(index, line): (usize, &Value)| {
        let point = Name::read(line.at(1)).ok();
        let label = if is_numbered { Some((index + 1).to_string()) } else { point.as_ref().map(Name::to_string) };
        let text = line.at(0).text().unwrap_or_default();
        // Indentation is halved, for the narrow column.
        let text =
            clipped(&text[(text.len() - text.trim_start_matches(' ').len()) * usize::from(lines.len() > 8) / 2..], 200);
        let item = point.map(|name| format!("p{}", name.token())).unwrap_or_default();
        AsideRow { item, ..AsideRow::new(vec![label.unwrap_or_default(), text], TONES[weights[index]]) }
    };
    let rows = lines.iter().enumerate().skip(start).take(LINES_SHOWN).map(row).collect();
    let part = if lines.len() > LINES_SHOWN {
        format!(" ({LINES_SHOWN} of {})", count(lines.len(), "line"))
    } else {
        String::new()
    };
    Aside {
        title: title + &part,
        note: "",
        is_source: true,
        head: vec![if is_numbered { "line" } else { "point" }, language],
        rows,
    }
}

/// rustc's values beside the model's: the chosen region, then those that differ, then the first others.
pub fn recorded(run: &Solved, step: usize, scene: &Scene) -> Option<Aside> {
    let values = Some(scene.recorded.get("values").items()).filter(|values| !values.is_empty())?;
    let region = |row: &Value| run.input.regions.find(&Name::read(row.at(0)).ok()?);
    let agrees = |row: &Value| region(row).map(|region| run.points.count(region) as f64) == row.at(2).number();
    let differing =
        run.asides.differing.get(&scene.recorded, || values.iter().filter(|row| !agrees(row)).cloned().collect());
    let chosen = Reason::at(run, step, &scene.view).and_then(|reason| values.get(reason.region as usize));
    let others = differing.iter().chain(values.iter().filter(|row| agrees(row))).filter(|row| Some(*row) != chosen);
    let row = |row: &Value| {
        let is_brief = row.at(1).text().is_some_and(|text| text.len() <= 22);
        let ours = region(row).map(|region| {
            if is_brief { run.points_in_brief(region) } else { count(run.points.count(region), "point") }
        });
        let name = Name::read(row.at(0)).unwrap_or(Name::Number(0));
        let theirs = row
            .at(1)
            .text()
            .filter(|_| is_brief)
            .map_or_else(|| count(row.at(2).number().unwrap_or(0.0) as u64, "point"), Into::into);
        let cells = vec![format!("{name}{}", if agrees(row) { "" } else { " ≠" }), theirs, ours.unwrap_or_default()];
        let edit = Some(Edit::View(WHY.key, list![list![&name]]));
        AsideRow { item: name.token(), edit, ..AsideRow::new(cells, if agrees(row) { "" } else { "differs" }) }
    };
    let title = format!(
        "Beside rustc: {} of {} agree in size",
        grouped((values.len() - differing.len()) as u64),
        count(values.len(), "region")
    );
    Some(Aside {
        title,
        note: "No violation does not mean that rustc accepts the code: moves, conflicting accesses and types are not checked here.",
        is_source: false,
        head: vec!["", "rustc", "model"],
        rows: chosen.into_iter().chain(others).take(REGIONS_SHOWN).map(row).collect(),
    })
}

/// Unions and steps; none if the strategy does not fit the limits.
type Work = Option<(usize, usize)>;

pub fn work(run: &Solved) -> Aside {
    let counted = run.asides.work.get_or_init(|| {
        let correct = run.program.corrected();
        let count = |strategy| {
            let mut solver = Solver::new(&run.input.graph, &correct, Recorder::counting());
            solver.solve(strategy).ok().map(|()| (solver.unions, solver.trace.next_step() as usize - 1))
        };
        Strategy::ALL.map(count).into()
    });
    let row = |(strategy, work): (Strategy, &Work)| {
        let figures = work.map_or(["too many".into(), "too many".into()], |work| {
            [work.0, work.1].map(|figure| grouped(figure as u64))
        });
        AsideRow {
            cells: [strategy.name().into()].into_iter().chain(figures).collect(),
            tone: if strategy == run.strategy { "on" } else { "" },
            item: String::new(),
            edit: Some(Edit::Strategy(strategy.name())),
        }
    };
    let rows = Strategy::ALL.into_iter().zip(counted).map(row).collect();
    Aside {
        title: "Work, with correct rules".into(),
        note: "",
        is_source: false,
        head: vec!["strategy", "set unions", "steps"],
        rows,
    }
}
