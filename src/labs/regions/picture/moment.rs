use super::{Notes, Reason, reason};
use crate::engine::drawing::{Viewport, sought};
use crate::engine::words::compact;
use crate::engine::{Name, Value};
use crate::labs::regions::algorithm::{Event, Strategy};
use crate::labs::regions::picture::NaturalOrder;
use crate::labs::regions::run::Solved;
use crate::labs::regions::why::Chain;

/// In a larger graph a point is explained only when the user asks, or at the end, since the search takes time.
const EXPLAINED_UNASKED: usize = 200;

/// The regions at a step.
pub struct Moment<'a> {
    pub run: &'a Solved,
    pub step: usize,
    pub event: Option<Event>,
    pub viewport: Viewport,
    pub order: &'a NaturalOrder,
    pub notes: Notes<'a>,
    pub reason: Option<Reason>,
    pub is_chosen: bool,
    /// Whether `chain` was looked for.
    pub explains: bool,
    pub chain: Option<Chain>,
}

impl<'a> Moment<'a> {
    pub fn new(run: &'a Solved, step: usize, view: &'a Value, viewport: Viewport) -> Self {
        let event = run.trace.event(step);
        let (reason, is_chosen) = (Reason::at(run, step, view), Reason::chosen(run, view).is_some());
        let explains = !viewport.conceals
            && (is_chosen || run.input.graph.regions <= EXPLAINED_UNASKED || event == Some(Event::Done));
        let chain = reason.as_ref().filter(|_| explains).and_then(|reason| reason.chain(run, step));
        let (order, notes) = (run.order(), Notes::new(run, step, view));
        Self { run, step, event, viewport, order, notes, reason, is_chosen, explains, chain }
    }

    /// The region that this step is about.
    pub fn busy_region(&self) -> Option<u32> {
        match self.event? {
            Event::Link { link, .. } => Some(self.run.input.graph.links[link as usize].into),
            Event::Take { place } => Some(self.run.queued[place as usize].0),
            Event::Judge { region, .. } => Some(region),
            _ => None,
        }
    }

    /// The regions that a large graph is drawn around.
    pub fn focus(&self) -> Vec<u32> {
        let (run, view) = (self.run, self.notes.view);
        let found = sought(view).and_then(|name| {
            let spellings = ["", "'", "'?"].map(|prefix| Name::Text(format!("{prefix}{name}").into()));
            spellings.iter().find_map(|name| run.input.regions.find(name))
        });
        let chain = self.shown_chain().iter().rev().take(3).map(|&link| run.input.graph.links[link as usize].from);
        let explained = self.reason.as_ref().map(|reason| reason.region);
        match (found, reason::chosen_region(run, view), self.event) {
            (Some(found), ..) => vec![found],
            (_, Some(chosen), _) => [chosen].into_iter().chain(chain).collect(),
            (.., Some(Event::Link { link, .. })) => {
                [run.input.graph.links[link as usize]].iter().flat_map(|link| [link.into, link.from]).collect()
            }
            (.., Some(Event::Collapse { component } | Event::Share { component })) => {
                run.components.members.of(component)[..2].into()
            }
            _ => self.busy_region().map_or_else(
                || {
                    explained
                        .or(run.input.graph.links.first().map(|link| link.into))
                        .or(Some(0))
                        .into_iter()
                        .chain(chain)
                        .collect()
                },
                |busy| vec![busy],
            ),
        }
    }

    /// The chain that is marked in the graph. One that merely follows the run is not, since the active link is.
    pub fn shown_chain(&self) -> &[u32] {
        let is_violation =
            self.reason.as_ref().is_some_and(|reason| self.run.input.graph.forbidden.has(reason.region, reason.point));
        self.chain
            .as_ref()
            .filter(|_| self.is_chosen || (is_violation && self.event == Some(Event::Done)))
            .map_or(&[], |chain| &chain.links)
    }

    /// Whether no more points flow, and yet this link does not hold.
    pub fn is_open(&self, link: u32) -> bool {
        let (link, points) = (self.run.input.graph.links[link as usize], &self.run.points);
        self.run.is_settled(self.step) && points.first_missing(link.into, points, link.from).is_some()
    }

    /// When a step was, in a long and a short form.
    pub fn when(&self, step: usize) -> [String; 2] {
        let outline = &self.run.trace.outline;
        let pass = outline
            .phase_at(step)
            .map(|phase| outline.phases[phase].number as usize)
            .filter(|_| self.run.strategy == Strategy::Passes);
        let (word, number) = pass.map_or(("step", step), |pass| ("pass", pass));
        [format!("{word} {number}"), compact(number as u64)]
    }

    pub fn point_token(&self, point: u32) -> String {
        format!("p{}", self.run.input.point(point).token())
    }

    pub fn describe_region(&self, region: u32) -> String {
        let held = self.run.points.at(region, self.step);
        let points = self.run.point_names(held.iter().map(|arrival| arrival.point), held.len(), 8);
        format!("{} holds {points}", self.notes.title(region))
    }
}
