//! Which regions the graph shows, and where. Of a large graph it shows a neighbourhood, with long cycles folded.

use super::layered::{LayeredLayout, layout};
use super::notes::Notes;
use super::state::PictureState;
use crate::history::RegionHistory;
use crate::view::{Position, View};
use faultline_core::picture::{SMALL, Vec2, text_width};

/// Graphs up to this size are shown whole, even if the picture has to grow.
const ALWAYS_WHOLE: usize = 6;
/// A whole graph may be this much too large, since the page shrinks it to fit.
const SQUEEZE: f64 = 1.25;
/// Graphs up to this size are shown whole if they fit.
const SOMETIMES_WHOLE: usize = 24;
const NEIGHBOURS: usize = 9;
/// Of a region with very many links, only so many are looked at.
const LINKS_LOOKED_AT: usize = 60;
const LONGEST_OPEN_CYCLE: usize = 4;

pub struct GraphNode {
    pub region: u32,
    /// How many other regions of its cycle it stands for.
    pub folded: usize,
    pub at: Vec2,
    pub is_moved: bool,
}

/// All links between two nodes.
pub struct Arrow {
    pub ends: (usize, usize),
    /// Each with whether it flows from the first end to the second.
    pub links: Vec<(u32, bool)>,
    pub bends: Vec<Vec2>,
}

pub struct Plan {
    pub nodes: Vec<GraphNode>,
    pub arrows: Vec<Arrow>,
    pub node_size: Vec2,
    /// The room that it takes, which may be more than was offered.
    pub area: Vec2,
    pub is_whole: bool,
    pub flows_down: bool,
}

impl Plan {
    /// A graph that does not fit `area` may grow to the height `tallest`.
    pub fn new(picture: &PictureState, area: Vec2, tallest: f64) -> Self {
        let (history, notes, focus) = (picture.history, &picture.notes, &picture.centre());
        let graph = &history.instance.graph;
        let mut plan = None;
        if graph.regions <= SOMETIMES_WHOLE && !(notes.implied.is_some() && notes.only_sources) {
            let nodes = (0..graph.regions as u32).map(|region| (region, 0)).collect();
            let links = (0..graph.links.len() as u32).filter(|&link| !notes.is_folded(link));
            let whole = Self::arrange(
                history,
                nodes,
                &links.take(SOMETIMES_WHOLE * LINKS_LOOKED_AT).collect::<Vec<_>>(),
                area,
                tallest,
            );
            let fits = whole.area.0 <= area.0 * SQUEEZE && whole.area.1 <= tallest * SQUEEZE;
            plan = (fits || graph.regions <= ALWAYS_WHOLE).then_some(Self { is_whole: true, ..whole });
        }
        let mut sizes = (focus.len().clamp(2, NEIGHBOURS)..=(NEIGHBOURS as f64 * picture.viewport.detail) as usize)
            .rev()
            .peekable();
        let mut plan = plan.unwrap_or_else(|| {
            loop {
                let (nodes, links) = neighbourhood(history, notes, focus, sizes.next().unwrap_or(2));
                let part = Self::arrange(history, nodes, &links, area, area.1);
                if (part.area.0 <= area.0 && part.area.1 <= area.1) || sizes.peek().is_none() {
                    break part;
                }
            }
        });
        plan.apply_positions(history, notes.view);
        plan
    }

    fn arrange(history: &RegionHistory, regions: Vec<(u32, usize)>, links: &[u32], area: Vec2, tallest: f64) -> Self {
        let component = |region: u32| history.components().of_region[region as usize];
        let node_of = |region: u32| {
            let folded_into = || regions.iter().position(|node| node.1 > 0 && component(node.0) == component(region));
            regions.iter().position(|node| node.0 == region).or_else(folded_into)
        };
        let mut arrows: Vec<Arrow> = Vec::new();
        for &index in links {
            let link = history.instance.graph.links[index as usize];
            let Some((from, into)) =
                node_of(link.from).zip(node_of(link.into)).filter(|ends| ends.0 != ends.1 || link.from == link.into)
            else {
                continue;
            };
            match arrows.iter_mut().find(|arrow| arrow.ends == (from, into) || arrow.ends == (into, from)) {
                Some(arrow) => arrow.links.push((index, arrow.ends.0 == from)),
                None => arrows.push(Arrow { ends: (from, into), links: vec![(index, true)], bends: Vec::new() }),
            }
        }
        let edges: Vec<(usize, usize)> =
            arrows.iter().map(|arrow| arrow.ends).filter(|ends| ends.0 != ends.1).collect();
        let layout = layout(regions.len(), &edges, (area.0 / 110.0) as usize);
        let names = regions.iter().map(|node| text_width(&history.instance.region(node.0).to_string(), SMALL) + 8.0);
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
        let nodes = regions.iter().zip(&layout.nodes).map(|(&(region, folded), &at)| GraphNode {
            region,
            folded,
            at: place(at),
            is_moved: false,
        });
        Self { nodes: nodes.collect(), arrows, node_size, area, is_whole: false, flows_down }
    }

    fn apply_positions(&mut self, history: &RegionHistory, view: &View) {
        for Position { region, x, y } in view.positions.iter().flatten() {
            let region = history.instance.regions.find(region);
            let within =
                |share: f64, whole: f64, size: f64| (share / 1000.0 * whole).min(whole - size / 2.0).max(size / 2.0);
            let at = (within(*x, self.area.0, self.node_size.0), within(*y, self.area.1, self.node_size.1));
            if let Some(node) = self.nodes.iter_mut().find(|node| Some(node.region) == region) {
                (node.at, node.is_moved) = (at, true);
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

    pub fn regions(&self) -> Vec<u32> {
        self.nodes.iter().map(|node| node.region).collect()
    }

    pub fn node(&self, region: u32) -> Option<&GraphNode> {
        self.nodes.iter().find(|node| node.region == region)
    }
}

/// Room before the first layer and after the last, for labels and self-loops.
fn border(flows_down: bool) -> f64 {
    if flows_down { 20.0 } else { 4.0 }
}

/// The largest nodes that fit, left to right if possible. Gives their size, the direction and the room taken.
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

/// Up to `size` nodes around the focus, nearest first, and the links that were seen on the way.
fn neighbourhood(history: &RegionHistory, notes: &Notes, focus: &[u32], size: usize) -> (Vec<(u32, usize)>, Vec<u32>) {
    let mut nodes: Vec<(u32, usize)> = Vec::new();
    let mut links: Vec<u32> = Vec::new();
    let add = |nodes: &mut Vec<(u32, usize)>, region: u32, may_fold: bool| {
        let component = |region: u32| history.components().of_region[region as usize];
        let cycle = history.components().members.of(component(region)).len();
        let is_shown = nodes
            .iter()
            .any(|node| node.0 == region || (may_fold && node.1 > 0 && component(node.0) == component(region)));
        if !is_shown && nodes.len() < size {
            let open = nodes.iter().filter(|node| component(node.0) == component(region)).count();
            nodes.push((
                region,
                if may_fold && cycle > LONGEST_OPEN_CYCLE && history.instance.graph.regions > SOMETIMES_WHOLE {
                    cycle - open - 1
                } else {
                    0
                },
            ));
        }
    };
    focus.iter().for_each(|&region| add(&mut nodes, region, false));
    let mut next = 0;
    while let Some(&(region, _)) = nodes.get(next) {
        for (groups, is_incoming) in [(history.incoming(), true), (history.outgoing(), false)] {
            for &index in groups.of(region).iter().take(LINKS_LOOKED_AT).filter(|&&link| !notes.is_folded(link)) {
                let link = history.instance.graph.links[index as usize];
                // Only what flows into a chosen region has a bearing on it.
                if is_incoming || !notes.only_sources {
                    add(&mut nodes, if is_incoming { link.from } else { link.into }, true);
                }
                links.extend((!links.contains(&index)).then_some(index));
            }
        }
        next += 1;
    }
    links.extend(notes.active_link.filter(|link| !links.contains(link)));
    (nodes, links)
}
