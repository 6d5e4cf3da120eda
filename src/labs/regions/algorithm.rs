//! Three ways to the least fixed point of the constraints.

use super::conditions as ask;
use super::input::{Graph, Link};
use super::points::Points;
use super::structure::{Components, Groups};
use crate::engine::ErrorCode;
use crate::engine::rules::Program;
use crate::engine::trace::{Halt, Outcome, Recorder};
use crate::engine::words::count;

/// A run that makes this many more passes than there are regions is taken to be endless.
const SPARE_PASSES: usize = 100;

pub const STRATEGIES: [&str; 3] = ["passes", "worklist", "components"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    Passes,
    Worklist,
    Components,
}

impl Strategy {
    pub const ALL: [Self; 3] = [Self::Passes, Self::Worklist, Self::Components];

    pub fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|strategy| strategy.name() == name).unwrap_or(Self::Passes)
    }

    pub fn name(self) -> &'static str {
        STRATEGIES[self as usize]
    }
}

/// Eight bytes each, since a run on a compiler's dump has millions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Seed,
    Link {
        link: u32,
        grew: bool,
    },
    Again {
        pass: u32,
        grew: bool,
        yes: bool,
    },
    /// The region at this place in the log of the queue is taken.
    Take {
        place: u32,
    },
    QueueEmpty,
    Collapse {
        component: u32,
    },
    Order,
    Share {
        component: u32,
    },
    Judge {
        region: u32,
        yes: bool,
    },
    Done,
}

pub struct Solver<'a> {
    graph: &'a Graph,
    rules: &'a Program,
    pub points: Points,
    pub trace: Recorder<Event>,
    pub violations: Vec<u32>,
    /// Every region that joined the queue, with the step.
    pub queued: Vec<(u32, u32)>,
    /// How many times one region's points were added to another's.
    pub unions: usize,
}

impl<'a> Solver<'a> {
    pub fn new(graph: &'a Graph, rules: &'a Program, trace: Recorder<Event>) -> Self {
        let points = Points::new(graph, trace.keeps());
        Self { graph, rules, points, trace, violations: Vec::new(), queued: Vec::new(), unions: 0 }
    }

    pub fn solve(&mut self, strategy: Strategy) -> Outcome {
        self.grow(strategy)?;
        self.report()
    }

    pub fn grow(&mut self, strategy: Strategy) -> Outcome {
        self.points.seed(&self.graph.demands, 1);
        self.points.seed(&self.graph.universal, 1);
        self.trace.record(Event::Seed)?;
        match strategy {
            Strategy::Passes => self.passes(),
            Strategy::Worklist => self.worklist(),
            Strategy::Components => self.components(),
        }
    }

    fn passes(&mut self) -> Outcome {
        let links = &self.graph.links;
        // The size of each link's source when the link last ran. While that stands, it has nothing new to give.
        let mut given = vec![0; links.len()];
        for pass in 1..=self.graph.regions + SPARE_PASSES {
            self.trace.phase("pass", pass);
            let mut grew = false;
            for (link, given) in (0..).zip(&mut given) {
                let size = self.points.count(links[link as usize].from);
                grew |= self.follow(link, std::mem::replace(given, size) != size)?;
            }
            let yes = self.rules.holds(ask::again(grew, pass, links.len()))?;
            self.trace.record(Event::Again { pass: pass as u32, grew, yes })?;
            if !yes {
                return Ok(());
            }
        }
        let passes = count(self.graph.regions + SPARE_PASSES, "pass");
        Err(Halt::new(
            ErrorCode::Endless,
            format!("after {passes}, far more than any point needs, the rule asks for another"),
        )
        .at(ask::AGAIN))
    }

    fn worklist(&mut self) -> Outcome {
        let Graph { regions, links, .. } = self.graph;
        let outgoing = Groups::outgoing(*regions, links);
        let mut waiting: Vec<bool> = (0..*regions as u32).map(|region| self.points.count(region) > 0).collect();
        self.queued =
            (0..*regions as u32).filter(|&region| waiting[region as usize]).map(|region| (region, 1)).collect();

        self.trace.phase("queue", 0);
        let mut place = 0;
        while let Some(&(region, _)) = self.queued.get(place) {
            waiting[region as usize] = false;
            self.trace.record(Event::Take { place: place as u32 })?;
            for &link in outgoing.of(region) {
                let (into, step) = (links[link as usize].into, self.trace.next_step());
                if self.follow(link, true)? && !std::mem::replace(&mut waiting[into as usize], true) {
                    self.queued.push((into, step));
                }
            }
            place += 1;
        }
        self.trace.record(Event::QueueEmpty)
    }

    fn components(&mut self) -> Outcome {
        let Graph { regions, links, .. } = self.graph;
        let incoming = Groups::incoming(*regions, links);
        let components = Components::new(*regions, links, &incoming);
        let all = 0..components.members.count() as u32;

        self.trace.phase("collapse", 0);
        for component in all.clone().filter(|&component| components.is_cycle(component)) {
            self.trace.record(Event::Collapse { component })?;
        }
        self.trace.record(Event::Order)?;

        self.trace.phase("sweep", 0);
        for component in all {
            let members = components.members.of(component);
            for &link in members.iter().flat_map(|&member| incoming.of(member)) {
                if components.of_region[links[link as usize].from as usize] != component {
                    self.follow(link, true)?;
                }
            }
            if let [first, others @ ..] = members
                && !others.is_empty()
            {
                let step = self.trace.next_step();
                others.iter().try_for_each(|&other| self.points.pour(other, *first, step).map(drop))?;
                others.iter().try_for_each(|&other| self.points.pour(*first, other, step).map(drop))?;
                self.unions += others.len();
                self.trace.record(Event::Share { component })?;
            }
        }
        Ok(())
    }

    /// Takes one link, and tells whether its region grew.
    #[inline]
    fn follow(&mut self, link: u32, may_give: bool) -> Outcome<bool> {
        let Link { into, from } = self.graph.links[link as usize];
        let grew = may_give && self.points.pour(from, into, self.trace.next_step())?;
        self.unions += 1;
        self.trace.record(Event::Link { link, grew })?;
        Ok(grew)
    }

    fn report(&mut self) -> Outcome {
        self.trace.phase("report", 0);
        for (region, forbidden) in self.graph.forbidden.by_region(self.graph.regions) {
            let hits = forbidden.iter().filter(|&&(_, point)| self.points.holds(region, point)).count();
            let question = ask::violates(hits, forbidden.len(), self.points.count(region));
            let yes = self.rules.holds(question)?;
            self.violations.extend(yes.then_some(region));
            self.trace.record(Event::Judge { region, yes })?;
        }
        self.trace.record(Event::Done)
    }
}

/// The forbidden points that a region holds.
pub fn hits(graph: &Graph, points: &Points, region: u32) -> impl Iterator<Item = u32> {
    graph.forbidden.of(region).filter(move |&point| points.holds(region, point))
}
