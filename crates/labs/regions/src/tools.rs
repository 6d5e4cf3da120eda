//! Random inputs, and the other buttons under the editor.

use super::files::attachment_label;
use super::form::{EDGES, FIELDS, REGIONS};
use super::input::Input;
use super::instance::Instance;
use super::typed::read_typed;
use faultline_base::Result;
use faultline_base::ViewOptions;
use faultline_base::sorting::indices_by;
use faultline_base::{Draft, Name, Rng, Value, list};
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
        let regions = draft.get(REGIONS.key).items();
        match regions {
            _ if table == REGIONS.key => {
                let is_bare = regions.first().and_then(Value::text).is_some_and(|name| !name.starts_with('\''));
                unused_letters(if is_bare { "" } else { "'" }, regions.iter()).into()
            }
            [.., before, last] => list![before, last],
            _ => list![regions.first(), regions.first()],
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
    &Tool::new("random-order", "Shuffle", |draft, rng| rng.shuffle(draft.entry(EDGES.key).items_mut())),
    &Tool::new("order", "Dependency order", |draft, _| order_edges(draft, false)),
    &Tool::new("reverse", "Reverse dependency order", |draft, _| order_edges(draft, true)),
];

pub static RANDOM_GRAPH: Tool =
    Tool::new("random", "Any constraints", |draft, rng| *draft = Draft::of(&random_graph(rng))).resetting_view();

/// `'a`, `'b` and so on.
pub fn lifetime_name(index: usize) -> Name {
    format!("'{}", Name::letters(index)).into()
}

/// In dependency order a region's links come after those that feed it, so one pass carries a point all the way.
fn order_edges(draft: &mut Draft, is_reversed: bool) {
    let Ok(Instance { graph, .. }) = read_input(&FIELDS, draft).and_then(Instance::new) else { return };
    let components = Components::new(graph.regions, &graph.links, &Buckets::incoming(graph.regions, &graph.links));
    let rank =
        |edge: usize| [graph.links[edge].into, graph.links[edge].from].map(|end| components.of_region[end as usize]);
    let mut order = indices_by(graph.edges, rank);
    if is_reversed {
        order.reverse();
    }
    let edges: Value = order.into_iter().map(|edge| draft.get(EDGES.key).at(edge as usize)).collect();
    draft.set(EDGES.key, edges);
}

fn random_graph(rng: &mut Rng) -> Input {
    let (size, name) = (rng.between(4, 6) as usize, lifetime_name);
    let mut input = Input::new((0..size).map(name));
    input.edges = (1..size).map(|region| (name(region - 1 - rng.below(region.min(2))), name(region))).collect();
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
