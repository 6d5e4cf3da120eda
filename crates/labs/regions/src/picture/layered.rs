//! A small layered layout: break cycles, put nodes in layers, and order each layer to avoid crossings.
//! The layout crates would add 100 kB to the page's download, for graphs of at most two dozen nodes.

use faultline_base::sorting::sort_numbers;
use faultline_core::picture::Vec2;

/// The share of a lane that an edge takes where it passes through a layer.
const BEND: f64 = 0.4;
const SWEEPS: usize = 4;

/// The positions of nodes and bends. Each is a layer and a lane, and the lanes are centred on 0.
pub struct LayeredLayout {
    pub nodes: Vec<Vec2>,
    /// For each edge, the positions at which it passes the layers between its ends, starting from its first end.
    pub bends: Vec<Vec<Vec2>>,
    pub layers: usize,
    pub lanes: f64,
}

/// Lays out a graph whose edges each join two different nodes. A node with no edge may be put in any of the first
/// `spread` layers.
pub fn layout(nodes: usize, edges: &[(usize, usize)], spread: usize) -> LayeredLayout {
    let mut layer = assign_layers(nodes, edges, spread);

    // Each edge becomes a chain of hops between neighbouring layers, through one extra vertex for each bend.
    let mut hops = Vec::new();
    let mut chains = Vec::new();
    for &(from, to) in edges {
        let (start, end) = (layer[from], layer[to]);
        let between = (1..start.abs_diff(end)).map(|hop| if start < end { start + hop } else { start - hop });
        let chain = layer.len()..layer.len() + between.len();
        layer.extend(between);
        let route: Vec<usize> = [from].into_iter().chain(chain.clone()).chain([to]).collect();
        hops.extend(route.windows(2).map(|hop| (hop[0], hop[1])));
        chains.push(chain);
    }

    let layers = layer.iter().max().map_or(0, |last| last + 1);
    let mut rows: Vec<Vec<u32>> = vec![Vec::new(); layers];
    for (vertex, &layer) in layer.iter().enumerate() {
        rows[layer].push(vertex as u32);
    }
    let breadth = |vertex: u32| if (vertex as usize) < nodes { 1.0 } else { BEND };
    let mut lane = vec![0.0; layer.len()];
    let mut lanes: f64 = 0.0;
    for sweep in 0..=SWEEPS {
        for index in (0..layers).map(|index| if sweep % 2 == 0 { index } else { layers - 1 - index }) {
            let pull = |vertex: usize| {
                let neighbours =
                    hops.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter(|hop| hop.0 == vertex).map(|hop| hop.1);
                let done = neighbours.filter(|&other| (layer[other] < index) == (sweep % 2 == 0));
                let (sum, count) = done.fold((0.0, 0.0), |(sum, count), other| (sum + lane[other], count + 1.0));
                if count > 0.0 { sum / count } else { lane[vertex] }
            };
            let pulls: Vec<f64> =
                (0..layer.len()).map(|vertex| if layer[vertex] == index { pull(vertex) } else { 0.0 }).collect();
            sort_numbers(&mut rows[index], &|a, b| pulls[a as usize].total_cmp(&pulls[b as usize]));
            let total: f64 = rows[index].iter().map(|&vertex| breadth(vertex)).sum();
            let mut edge = -total / 2.0;
            for &vertex in &rows[index] {
                lane[vertex as usize] = edge + breadth(vertex) / 2.0;
                edge += breadth(vertex);
            }
            lanes = lanes.max(total);
        }
    }
    let position = |vertex: usize| (layer[vertex] as f64, lane[vertex]);
    LayeredLayout {
        nodes: (0..nodes).map(position).collect(),
        bends: chains.into_iter().map(|chain| chain.map(position).collect()).collect(),
        layers,
        lanes,
    }
}

fn assign_layers(nodes: usize, edges: &[(usize, usize)], spread: usize) -> Vec<usize> {
    // This puts the nodes in reverse postorder, starting from the sources. Only edges that close a cycle point
    // backwards in that order.
    fn visit(node: usize, edges: &[(usize, usize)], seen: &mut [bool], order: &mut Vec<usize>) {
        if !std::mem::replace(&mut seen[node], true) {
            for edge in edges.iter().filter(|edge| edge.0 == node) {
                visit(edge.1, edges, seen, order);
            }
            order.insert(0, node);
        }
    }
    let mut seen = vec![false; nodes];
    let mut order = Vec::new();
    let sources = (0..nodes).filter(|&node| edges.iter().all(|edge| edge.1 != node));
    for node in sources.chain((0..nodes).rev()) {
        visit(node, edges, &mut seen, &mut order);
    }
    let rank = |node: usize| order.iter().position(|&other| other == node);
    let forward: Vec<(usize, usize)> =
        edges.iter().map(|&(a, b)| if rank(a) < rank(b) { (a, b) } else { (b, a) }).collect();

    let mut layer = vec![0; nodes];
    for &node in &order {
        layer[node] = forward.iter().filter(|edge| edge.1 == node).map(|edge| layer[edge.0] + 1).max().unwrap_or(0);
    }
    for &node in order.iter().rev() {
        layer[node] =
            forward.iter().filter(|edge| edge.0 == node).map(|edge| layer[edge.1] - 1).min().unwrap_or(layer[node]);
    }

    let (linked, loners): (Vec<usize>, Vec<usize>) =
        (0..nodes).partition(|&node| edges.iter().any(|edge| edge.0 == node || edge.1 == node));
    let mut crowd =
        vec![0; linked.iter().map(|&node| layer[node] + 1).fold(spread.min(loners.len()).max(1), usize::max)];
    for &node in linked.iter() {
        crowd[layer[node]] += 1;
    }
    for node in loners {
        layer[node] = (0..crowd.len()).min_by_key(|&layer| crowd[layer]).unwrap_or(0);
        crowd[layer[node]] += 1;
    }
    layer
}
