//! What a compiler's dump says besides the constraints. These are view options, so links and files keep them.

use super::asides::SOURCE;
use super::picture::WHY;
use crate::engine::form::{Field, Kind, Rows, Shape, column};
use crate::engine::{Scene, Value, list};

pub static LISTING: Field = Field::new(
    "listing",
    "MIR",
    "The lines of the MIR. A statement has its point, and its line in the source if the dump gives one.",
    Shape::Rows(Rows {
        required: 1,
        ..Rows::new("line", &[column("text", Kind::Text), column("point", Kind::Name), column("line", Kind::Number)])
    }),
);
pub static LABELS: Field = Field::new(
    "labels",
    "Labels",
    "The variables or the borrow that a region belongs to.",
    Shape::Rows(Rows::new("label", &[column("region", Kind::Text), column("label", Kind::Text)])),
);
pub static SPANS: Field = Field::new(
    "spans",
    "Spans",
    "The place in the source that a constraint comes from.",
    Shape::Rows(Rows::new(
        "span",
        &[column("left", Kind::Text), column("right", Kind::Text), column("position", Kind::Text)],
    )),
);
pub static IMPLIED: Field = Field::new(
    "implied",
    "Implied",
    "The region that is 'static. Its constraints without a span are those that rustc assumes and does not print.",
    Shape::Single(Kind::Text),
);

pub fn has_listing(scene: &Scene) -> bool {
    scene.view.has(LISTING.key)
}

pub fn has_source(scene: &Scene) -> bool {
    scene.view.has(SOURCE.key)
}

/// Readies a dump's scene for the page: adds its source, or else chooses the region that is most worth a look.
pub fn annotate(scene: &mut Scene, source: Option<&str>) {
    if let Some(source) = source {
        return scene.view.set(SOURCE.key, source.lines().map(|line| list![line.replace('\t', "    ")]).collect());
    }
    let Ok(input) = super::Input::read(&scene.input) else { return };
    let Ok(correct) = crate::engine::rules::Rules::correct().compile(scene.about()) else { return };
    let least = super::run::least_solution(&input.graph, &correct);
    let violation = input.graph.forbidden.0.iter().find(|cell| least.holds(cell.0, cell.1));
    let is_borrow = |row: &&Value| row.at(1).text().is_some_and(|label| label.starts_with('&'));
    let borrow = || Some(list![scene.view.get(LABELS.key).items().iter().find(is_borrow)?.at(0)]);
    let chosen = violation.map(|&(region, point)| list![input.region(region), input.point(point)]).or_else(borrow);
    scene.view.set(WHY.key, chosen.map(|chosen| list![chosen]).into());
}
