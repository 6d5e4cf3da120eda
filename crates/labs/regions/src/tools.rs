//! Random inputs, and the other buttons under the editor.

use super::files::attachment_label;
use super::input::Input;
use super::instance::Instance;
use super::schema::{FIELDS, LIFETIMES, OUTLIVES};
use super::typed::read_typed;
use faultline_base::sorting::indices_by;
use faultline_base::{Draft, Name, Result, Rng, Value, ViewOptions, list};
use faultline_core::draft::check::read_input;
use faultline_core::draft::editing::unused_letters;
use faultline_core::lab::{Editor, Tool};
use faultline_core::text::parsed::Parsed;
use faultline_rust::constraint_graph::{Buckets, Components};

pub struct RegionsEditor;

impl Editor for RegionsEditor {
    fn read_typed(&self, text: &str, _before: &Draft) -> Result<Parsed> {
        read_typed(text)
    }

    fn attachment_label(&self, view: &ViewOptions) -> Option<&'static str> {
        attachment_label(view)
    }

    fn new_row(&self, table: &str, draft: &Draft) -> Value {
        let lifetimes = draft.get(LIFETIMES.key).items();
        match lifetimes {
            _ if table == LIFETIMES.key => {
                let is_bare = lifetimes.first().and_then(Value::text).is_some_and(|name| !name.starts_with('\''));
                unused_letters(if is_bare { "" } else { "'" }, lifetimes.iter()).into()
            }
            [.., before, last] => list![before, last],
            _ => list![lifetimes.first(), lifetimes.first()],
        }
    }

    fn generators(&self) -> &'static [&'static Tool] {
        GENERATORS
    }

    fn tools(&self) -> &'static [&'static Tool] {
        TOOLS
    }
}

static GENERATORS: &[&Tool] = &[&RANDOM_GRAPH];

static TOOLS: &[&Tool] = &[
    &Tool::new("random-order", "Shuffle", |draft, rng| rng.shuffle(draft.entry(OUTLIVES.key).items_mut())).prominent(),
    &Tool::new("order", "Dependency order", |draft, _| order_constraints(draft, false)),
    &Tool::new("reverse", "Reverse dependency order", |draft, _| order_constraints(draft, true)),
];

pub static RANDOM_GRAPH: Tool =
    Tool::new("random", "Any constraints", |draft, rng| *draft = Draft::of(&random_graph(rng))).resetting_view();

/// Returns the name `'a`, `'b` and so on.
pub fn lifetime_name(index: usize) -> Name {
    format!("'{}", Name::letters(index)).into()
}

/// Sorts the outlives constraints into dependency order, or its reverse. In that order a constraint comes after those
/// that bring it points, so one pass carries a point all the way.
fn order_constraints(draft: &mut Draft, is_reversed: bool) {
    let Ok(Instance { graph, .. }) = read_input(&FIELDS, draft).and_then(Instance::new) else { return };
    let components =
        Components::new(graph.lifetimes, &graph.constraints, &Buckets::incoming(graph.lifetimes, &graph.constraints));
    let rank = |row: usize| {
        [graph.constraints[row].into, graph.constraints[row].from].map(|end| components.of_lifetime[end as usize])
    };
    let mut order = indices_by(graph.outlives_count, rank);
    if is_reversed {
        order.reverse();
    }
    let rows: Value = order.into_iter().map(|row| draft.get(OUTLIVES.key).at(row as usize)).collect();
    draft.set(OUTLIVES.key, rows);
}

fn random_graph(rng: &mut Rng) -> Input {
    let size = rng.between(4, 6) as usize;
    let name = lifetime_name;
    let mut input = Input::new((0..size).map(name));
    input.edges = (1..size).map(|lifetime| (name(lifetime - 1 - rng.below(lifetime.min(2))), name(lifetime))).collect();
    if rng.one_in(2) {
        input.edges.push((name(size - 1), name(1 + rng.below(size - 2))));
    }
    rng.shuffle(&mut input.edges);
    for point in 1..=4 {
        let sets = if point == 4 && rng.one_in(2) { &mut input.universal } else { &mut input.demands };
        sets.add(name(1 + rng.below(size - 1)), Name::Number(point));
    }
    input.forbidden.add(name(rng.below(2)), i64::from(rng.between(1, 4)));
    input
}
