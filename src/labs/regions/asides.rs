//! What stands beside the picture: the program that the constraints come from, and the work of each strategy.

use super::algorithm::{Solver, Strategy};
use super::picture::Reason;
use super::run::Solved;
use crate::engine::edit::Edit;
use crate::engine::form::{Field, Kind, Rows, Shape, column};
use crate::engine::lab::{Aside, AsideRow};
use crate::engine::trace::Recorder;
use crate::engine::words::grouped;
use crate::engine::{Name, Value};

pub static SOURCE: Field = Field::new(
    "source",
    "Source",
    "Lines of the program, each with the point that it stands for.",
    Shape::Rows(Rows { required: 1, ..Rows::new("line", &[column("text", Kind::Text), column("point", Kind::Name)]) }),
);

const LINES_SHOWN: usize = 40;

pub fn source(run: &Solved, step: usize, view: &Value) -> Option<Aside> {
    let lines = Some(view.get(SOURCE.key).items()).filter(|lines| !lines.is_empty())?;
    let reason = Reason::at(run, step, view);
    let row = |line: &Value| {
        let name = Name::read(line.at(1)).ok();
        let point = name.as_ref().and_then(|name| run.input.points.binary_search(name).ok()).map(|point| point as u32);
        let tone = match reason.as_ref().zip(point) {
            Some((reason, point)) if reason.point == point && run.input.graph.forbidden.has(reason.region, point) => {
                "broken"
            }
            Some((reason, point)) if reason.point == point => "now",
            _ => "",
        };
        let cells =
            vec![name.as_ref().map(Name::to_string).unwrap_or_default(), line.at(0).text().unwrap_or_default().into()];
        AsideRow { cells, tone, item: name.map(|name| format!("p{}", name.token())).unwrap_or_default(), edit: None }
    };
    let rows = lines.iter().take(LINES_SHOWN).map(row).collect();
    Some(Aside { title: "The program".into(), is_source: true, head: vec!["point", "Rust"], rows })
}

/// Unions and steps; none if the strategy does not fit the limits.
pub type Work = Option<(usize, usize)>;

pub fn work(run: &Solved) -> Aside {
    let counted = run.work.get_or_init(|| {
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
        is_source: false,
        head: vec!["strategy", "set unions", "steps"],
        rows,
    }
}
