//! Chooses which lifetimes the graph shows, and where. Of a large graph it shows a neighbourhood, with each long cycle
//! folded into one node.

use super::layered::{LayeredLayout, layout};
use super::notes::DumpNotes;
use super::state::PictureState;
use crate::history::LifetimeHistory;
use crate::view::{Position, View};
use faultline_core::picture::{SMALL, Vec2, text_width};

/// Graphs up to this size are shown whole, even if the picture has to grow.
const ALWAYS_WHOLE: usize = 6;
/// A whole graph may be larger than its room by this factor, since the page shrinks it to fit.
const SQUEEZE: f64 = 1.25;
/// Graphs up to this size are shown whole if they fit.
const SOMETIMES_WHOLE: usize = 24;
const NEIGHBOURS: usize = 9;
/// Only this many of a lifetime's constraints in each direction are followed to find its neighbours.
const CONSTRAINTS_LOOKED_AT: usize = 60;
const LONGEST_OPEN_CYCLE: usize = 4;

pub struct GraphNode {
    pub lifetime: u32,
    /// The number of other lifetimes of its cycle that this node stands for.
    pub folded: usize,
    pub at: Vec2,
    pub is_moved: bool,
}

/// One arrow, which stands for all the constraints between two nodes.
pub struct Arrow {
    pub ends: (usize, usize),
    pub constraints: Vec<ArrowPart>,
    pub bends: Vec<Vec2>,
}

/// One of the constraints that an arrow stands for.
pub struct ArrowPart {
    pub constraint: u32,
    /// Whether its points flow from the arrow's first end to its second.
    pub is_forwards: bool,
}

/// A lifetime that is to be shown, before it has a place.
#[derive(Clone, Copy)]
struct ShownLifetime {
    lifetime: u32,
    /// The number of other lifetimes of its cycle that it stands for.
    folded: usize,
}

pub struct GraphPlan {
    pub nodes: Vec<GraphNode>,
    pub arrows: Vec<Arrow>,
    pub node_size: Vec2,
    /// The room that the graph takes, which may be more than was offered.
    pub area: Vec2,
    pub is_whole: bool,
    pub flows_down: bool,
}

impl GraphPlan {
    /// Plans the graph within `area`. One that does not fit may grow to the height `tallest`.
    pub fn new(picture: &PictureState, area: Vec2, tallest: f64) -> Self {
        let history = picture.history;
        let notes = &picture.notes;
        let focus = &picture.centre();
        let graph = &history.instance.graph;
        let mut plan = None;
        if graph.lifetimes <= SOMETIMES_WHOLE && !(notes.implied.is_some() && notes.only_sources) {
            let nodes = (0..graph.lifetimes as u32).map(|lifetime| ShownLifetime { lifetime, folded: 0 }).collect();
            let constraints = (0..graph.constraints.len() as u32).filter(|&constraint| !notes.is_folded(constraint));
            let whole = Self::arrange(
                history,
                nodes,
                &constraints.take(SOMETIMES_WHOLE * CONSTRAINTS_LOOKED_AT).collect::<Vec<_>>(),
                area,
                tallest,
            );
            let fits = whole.area.0 <= area.0 * SQUEEZE && whole.area.1 <= tallest * SQUEEZE;
            plan = (fits || graph.lifetimes <= ALWAYS_WHOLE).then_some(Self { is_whole: true, ..whole });
        }
        let mut sizes = (focus.len().clamp(2, NEIGHBOURS)..=(NEIGHBOURS as f64 * picture.viewport.detail) as usize)
            .rev()
            .peekable();
        let mut plan = plan.unwrap_or_else(|| {
            loop {
                let (nodes, constraints) = neighbourhood(history, notes, focus, sizes.next().unwrap_or(2));
                let part = Self::arrange(history, nodes, &constraints, area, area.1);
                if (part.area.0 <= area.0 && part.area.1 <= area.1) || sizes.peek().is_none() {
                    break part;
                }
            }
        });
        plan.apply_positions(history, notes.view);
        plan
    }

    fn arrange(
        history: &LifetimeHistory,
        lifetimes: Vec<ShownLifetime>,
        constraints: &[u32],
        area: Vec2,
        tallest: f64,
    ) -> Self {
        let component = |lifetime: u32| history.components().of_lifetime[lifetime as usize];
        let node_of = |lifetime: u32| {
            let folded_into =
                || lifetimes.iter().position(|node| node.folded > 0 && component(node.lifetime) == component(lifetime));
            lifetimes.iter().position(|node| node.lifetime == lifetime).or_else(folded_into)
        };
        let mut arrows: Vec<Arrow> = Vec::new();
        for &index in constraints {
            let constraint = history.instance.graph.constraints[index as usize];
            let Some((from, into)) = node_of(constraint.from)
                .zip(node_of(constraint.into))
                .filter(|ends| ends.0 != ends.1 || constraint.from == constraint.into)
            else {
                continue;
            };
            match arrows.iter_mut().find(|arrow| arrow.ends == (from, into) || arrow.ends == (into, from)) {
                Some(arrow) => {
                    arrow.constraints.push(ArrowPart { constraint: index, is_forwards: arrow.ends.0 == from })
                }
                None => arrows.push(Arrow {
                    ends: (from, into),
                    constraints: vec![ArrowPart { constraint: index, is_forwards: true }],
                    bends: Vec::new(),
                }),
            }
        }
        let edges: Vec<(usize, usize)> =
            arrows.iter().map(|arrow| arrow.ends).filter(|ends| ends.0 != ends.1).collect();
        let layout = layout(lifetimes.len(), &edges, (area.0 / 110.0) as usize);
        let names =
            lifetimes.iter().map(|node| text_width(&history.instance.lifetime(node.lifetime).to_string(), SMALL) + 8.0);
        let narrowest = names.fold(if history.instance.points.len() > 100 { 80.0 } else { 0.0 }, f64::max).min(100.0);
        let (node_size, flows_down, area) = orient(&layout, narrowest, area, tallest);

        let ((along, across), (length, breadth)) =
            if flows_down { ((area.1, area.0), (node_size.1, node_size.0)) } else { (area, node_size) };
        let layer_pitch =
            ((along - length - 2.0 * border(flows_down)) / (layout.layers as f64 - 1.0).max(1.0)).min(length + 110.0);
        let lane_pitch = (across / layout.lanes.max(1.0)).min(breadth + 64.0);
        let place = |(layer, lane): Vec2| {
            let (x, y) = (
                along / 2.0 + (layer - (layout.layers as f64 - 1.0) / 2.0) * layer_pitch,
                across / 2.0 + lane * lane_pitch,
            );
            if flows_down { (y, x) } else { (x, y) }
        };
        for (arrow, bends) in arrows.iter_mut().filter(|arrow| arrow.ends.0 != arrow.ends.1).zip(&layout.bends) {
            arrow.bends = bends.iter().copied().map(place).collect();
        }
        let nodes = lifetimes.iter().zip(&layout.nodes).map(|(&ShownLifetime { lifetime, folded }, &at)| GraphNode {
            lifetime,
            folded,
            at: place(at),
            is_moved: false,
        });
        Self { nodes: nodes.collect(), arrows, node_size, area, is_whole: false, flows_down }
    }

    fn apply_positions(&mut self, history: &LifetimeHistory, view: &View) {
        for Position { lifetime, x, y } in view.positions.iter().flatten() {
            let lifetime = history.instance.lifetimes.find(lifetime);
            let within =
                |share: f64, whole: f64, size: f64| (share / 1000.0 * whole).min(whole - size / 2.0).max(size / 2.0);
            let at = (within(*x, self.area.0, self.node_size.0), within(*y, self.area.1, self.node_size.1));
            if let Some(node) = self.nodes.iter_mut().find(|node| Some(node.lifetime) == lifetime) {
                node.at = at;
                node.is_moved = true;
            }
        }
        for arrow in self
            .arrows
            .iter_mut()
            .filter(|arrow| self.nodes[arrow.ends.0].is_moved || self.nodes[arrow.ends.1].is_moved)
        {
            arrow.bends.clear();
        }
    }

    pub fn lifetimes(&self) -> Vec<u32> {
        self.nodes.iter().map(|node| node.lifetime).collect()
    }

    pub fn node(&self, lifetime: u32) -> Option<&GraphNode> {
        self.nodes.iter().find(|node| node.lifetime == lifetime)
    }
}

/// Returns the room before the first layer and after the last, which is for labels and for arrows from a node to
/// itself.
fn border(flows_down: bool) -> f64 {
    if flows_down { 20.0 } else { 4.0 }
}

/// Chooses the largest nodes that fit, flowing from left to right if possible. Returns their size, whether the graph
/// flows down, and the room that it takes.
fn orient(layout: &LayeredLayout, narrowest: f64, area: Vec2, tallest: f64) -> (Vec2, bool, Vec2) {
    let layers = layout.layers as f64;
    let options = [
        ((128.0, 70.0), 72.0, false),
        ((112.0, 56.0), 60.0, false),
        ((88.0, 56.0), 34.0, false),
        ((66.0, 52.0), 26.0, false),
        ((54.0, 52.0), 22.0, false),
        ((100.0, 52.0), 34.0, true),
        ((66.0, 52.0), 32.0, true),
    ];
    let needs = options.map(|(size, gap, flows_down): (Vec2, f64, bool)| {
        let span = |node: f64| layers * (node + gap) - gap + 2.0 * border(flows_down);
        let need = if flows_down {
            (layout.lanes * (size.0 + 22.0), span(size.1))
        } else {
            (span(size.0), layout.lanes * (size.1 + 30.0) + 8.0)
        };
        (size, flows_down, (need.0.max(area.0), need.1.max(area.1)))
    });
    let excess = |need: Vec2| (need.0 / area.0).max(need.1 / tallest);
    let wide_enough = || needs.into_iter().filter(|option| option.0.0 >= narrowest);
    let least = || wide_enough().min_by(|a, b| excess(a.2).total_cmp(&excess(b.2)));
    wide_enough().find(|option| option.2 == area).or_else(least).unwrap_or(needs[0])
}

/// Returns up to `size` nodes around the focus, nearest first, and the constraints that were seen on the way.
fn neighbourhood(
    history: &LifetimeHistory,
    notes: &DumpNotes,
    focus: &[u32],
    size: usize,
) -> (Vec<ShownLifetime>, Vec<u32>) {
    let mut nodes: Vec<ShownLifetime> = Vec::new();
    let mut constraints: Vec<u32> = Vec::new();
    let add = |nodes: &mut Vec<ShownLifetime>, lifetime: u32, may_fold: bool| {
        let component = |lifetime: u32| history.components().of_lifetime[lifetime as usize];
        let cycle = history.components().members.of(component(lifetime)).len();
        let is_shown = nodes.iter().any(|node| {
            node.lifetime == lifetime
                || (may_fold && node.folded > 0 && component(node.lifetime) == component(lifetime))
        });
        if !is_shown && nodes.len() < size {
            let open = nodes.iter().filter(|node| component(node.lifetime) == component(lifetime)).count();
            let folds = may_fold && cycle > LONGEST_OPEN_CYCLE && history.instance.graph.lifetimes > SOMETIMES_WHOLE;
            nodes.push(ShownLifetime { lifetime, folded: if folds { cycle - open - 1 } else { 0 } });
        }
    };
    for &lifetime in focus.iter() {
        add(&mut nodes, lifetime, false);
    }
    let mut next = 0;
    while let Some(&ShownLifetime { lifetime, .. }) = nodes.get(next) {
        for (groups, is_incoming) in [(history.incoming(), true), (history.outgoing(), false)] {
            for &index in groups
                .of(lifetime)
                .iter()
                .take(CONSTRAINTS_LOOKED_AT)
                .filter(|&&constraint| !notes.is_folded(constraint))
            {
                let constraint = history.instance.graph.constraints[index as usize];
                // If a lifetime is chosen, only those whose points flow into it are of interest.
                if is_incoming || !notes.only_sources {
                    add(&mut nodes, if is_incoming { constraint.from } else { constraint.into }, true);
                }
                if !constraints.contains(&index) {
                    constraints.push(index);
                }
            }
        }
        next += 1;
    }
    constraints.extend(notes.active_constraint.filter(|constraint| !constraints.contains(constraint)));
    (nodes, constraints)
}
