//! Three strategies that find the smallest sets of points with which every constraint holds. A lifetime only ever gains
//! points, and there are finitely many, so each strategy ends.
//!
//! `Solver` records each move, and leaves each decision to the chosen code. Any of them may halt the run.

use super::moves::Solver;
use super::points::Points;
use super::strategy::Strategy;
use faultline_base::OrHalt;
use faultline_core::code::CompiledCode;
use faultline_core::run::{Keep, Recorder};
use faultline_rust::constraint_graph::{Buckets, Components, Graph};

pub fn solve(solver: &mut Solver, strategy: Strategy, code: &CompiledCode) -> OrHalt {
    solver.seed()?;
    match strategy {
        Strategy::Passes => passes(solver, code)?,
        Strategy::Worklist => worklist(solver)?,
        Strategy::Components => components(solver)?,
    }
    report(solver, code)
}

/// Returns the true solution, whatever the code says. It halts if the solution has more points than the limit.
///
/// The checks compare with this, so they cannot show a fault in `components` itself. The tests compare that with
/// another solver.
pub fn least_solution(graph: &Graph) -> (Points, OrHalt) {
    let mut solver = Solver::new(graph, Recorder::new(Keep::OnlyTheEnd));
    let ended = solver.seed().and_then(|()| components(&mut solver));
    (solver.log.points, ended)
}

/// Applies every constraint in order, until the code stops. In the worst order that takes a pass for each lifetime.
fn passes(solver: &mut Solver, code: &CompiledCode) -> OrHalt {
    for pass in 1.. {
        solver.begin_pass(pass)?;
        let mut grew = false;
        for constraint in solver.constraints() {
            grew |= solver.follow(constraint)?;
        }
        if !solver.needs_another_pass(code, grew, pass)? {
            break;
        }
    }
    Ok(())
}

/// Applies only the constraints that lead out of lifetimes that have grown.
fn worklist(solver: &mut Solver) -> OrHalt {
    let graph = solver.graph;
    let outgoing = Buckets::outgoing(graph.lifetimes, &graph.constraints);
    solver.enqueue_lifetimes_with_points();
    while let Some(lifetime) = solver.dequeue()? {
        for &constraint in outgoing.of(lifetime) {
            if solver.follow(constraint)? {
                solver.enqueue(graph.constraints[constraint as usize].into);
            }
        }
    }
    Ok(())
}

/// Applies each constraint once. The lifetimes of a cycle must end up equal, so each cycle counts as one group, and the
/// groups are visited in dependency order.
fn components(solver: &mut Solver) -> OrHalt {
    let graph = solver.graph;
    let incoming = Buckets::incoming(graph.lifetimes, &graph.constraints);
    let components = Components::new(graph.lifetimes, &graph.constraints, &incoming);
    solver.collapse_cycles(&components)?;
    for component in components.in_order() {
        let members = components.members.of(component);
        for &constraint in members.iter().flat_map(|&member| incoming.of(member)) {
            if components.of_lifetime[graph.constraints[constraint as usize].from as usize] != component {
                solver.follow(constraint)?;
            }
        }
        solver.share(component, members)?;
    }
    Ok(())
}

fn report(solver: &mut Solver, code: &CompiledCode) -> OrHalt {
    let graph = solver.graph;
    solver.settle();
    for (lifetime, forbidden) in graph.forbidden.by_lifetime(graph.lifetimes) {
        solver.judge(code, lifetime, forbidden)?;
    }
    solver.finish()
}
