//! Three ways to the least sets of points with which every link holds. Points only ever flow along links, so each
//! way ends.
//!
//! `Solver` records each move, and puts each decision to the rules. Any of them may halt the run.

use super::input::Strategy;
use super::moves::Solver;
use super::points::Points;
use faultline_base::OrHalt;
use faultline_core::code::CompiledCode;
use faultline_core::run::Keep;
use faultline_core::run::Recorder;
use faultline_rust::constraint_graph::Graph;
use faultline_rust::constraint_graph::{Buckets, Components};

pub fn solve(solver: &mut Solver, strategy: Strategy, code: &CompiledCode) -> OrHalt {
    solver.seed()?;
    match strategy {
        Strategy::Passes => passes(solver, code)?,
        Strategy::Worklist => worklist(solver)?,
        Strategy::Components => components(solver)?,
    }
    report(solver, code)
}

/// The true solution, whatever the rules. It halts if it holds more points than the limit.
///
/// The checks judge by this, so they cannot show a fault in `components` itself. Tests compare it with a naive solver.
pub fn least_solution(graph: &Graph) -> (Points, OrHalt) {
    let mut solver = Solver::new(graph, Recorder::new(Keep::OnlyTheEnd));
    let ended = solver.seed().and_then(|()| components(&mut solver));
    (solver.log.points, ended)
}

/// Up to regions × links unions, if the links are in the worst order.
fn passes(solver: &mut Solver, code: &CompiledCode) -> OrHalt {
    for pass in 1.. {
        solver.begin_pass(pass)?;
        let mut grew = false;
        for link in solver.links() {
            grew |= solver.follow(link)?;
        }
        if !solver.needs_another_pass(code, grew, pass)? {
            break;
        }
    }
    Ok(())
}

/// Looks only at the links out of regions that have grown.
fn worklist(solver: &mut Solver) -> OrHalt {
    let graph = solver.graph;
    let outgoing = Buckets::outgoing(graph.regions, &graph.links);
    solver.enqueue_regions_with_points();
    while let Some(region) = solver.dequeue()? {
        for &link in outgoing.of(region) {
            if solver.follow(link)? {
                solver.enqueue(graph.links[link as usize].into);
            }
        }
    }
    Ok(())
}

/// One union for each link. The regions of a cycle must end up equal, and between cycles there is an order.
fn components(solver: &mut Solver) -> OrHalt {
    let graph = solver.graph;
    let incoming = Buckets::incoming(graph.regions, &graph.links);
    let components = Components::new(graph.regions, &graph.links, &incoming);
    solver.collapse_cycles(&components)?;
    for component in components.in_order() {
        let members = components.members.of(component);
        for &link in members.iter().flat_map(|&member| incoming.of(member)) {
            if components.of_region[graph.links[link as usize].from as usize] != component {
                solver.follow(link)?;
            }
        }
        solver.share(component, members)?;
    }
    Ok(())
}

fn report(solver: &mut Solver, code: &CompiledCode) -> OrHalt {
    let graph = solver.graph;
    solver.settle();
    for (region, forbidden) in graph.forbidden.by_region(graph.regions) {
        solver.judge(code, region, forbidden)?;
    }
    solver.finish()
}
