use super::notes::DumpNotes;
use crate::history::LifetimeHistory;
use crate::natural_order::NaturalOrder;
use crate::reason::{ExplainedPoint, chosen_lifetime};
use crate::snapshot::{Focus, Snapshot};
use crate::view::View;
use crate::why::Chain;
use faultline_base::Name;
use faultline_base::number::compact;
use faultline_core::picture::Viewport;
use faultline_rust::constraint_graph::Outlives;

/// In a graph with more lifetimes than this, a point is explained only when the user asks, or at the end, since the
/// search takes time.
const EXPLAINED_UNASKED: usize = 200;
/// If a lifetime has more points than this, they are counted and not written as ranges.
const MOST_RANGED: usize = 400;

/// A snapshot together with what the view makes of it. Every part of the picture reads this.
pub struct PictureState<'a> {
    pub history: &'a LifetimeHistory,
    pub step: usize,
    pub focus: Focus,
    pub viewport: Viewport,
    pub order: &'a NaturalOrder,
    pub notes: DumpNotes<'a>,
    pub reason: Option<ExplainedPoint>,
    /// Whether the user chose that reason. Otherwise it follows the run.
    pub is_chosen: bool,
    /// Whether a chain was looked for. If so and `chain` is None, the point cannot reach the lifetime.
    pub explains: bool,
    pub chain: Option<Chain>,
}

impl<'a> PictureState<'a> {
    pub fn new(snapshot: &Snapshot<'a>, view: &'a View, viewport: Viewport) -> Self {
        let Snapshot { history, step, focus, .. } = *snapshot;
        let reason = ExplainedPoint::at(history, step, view);
        let is_chosen = ExplainedPoint::chosen(history, view).is_some();
        let explains = !viewport.conceals
            && (is_chosen || history.instance.graph.lifetimes <= EXPLAINED_UNASKED || focus == Focus::Done);
        let chain = reason.as_ref().filter(|_| explains).and_then(|reason| reason.chain(history, step));
        let order = history.order();
        let notes = DumpNotes::new(snapshot, view);
        Self { history, step, focus, viewport, order, notes, reason, is_chosen, explains, chain }
    }

    /// Returns the lifetime that this step is about.
    pub fn active_lifetime(&self) -> Option<u32> {
        match self.focus {
            Focus::Constraint(constraint) => Some(self.history.instance.graph.constraints[constraint as usize].into),
            Focus::Lifetime(lifetime) => Some(lifetime),
            _ => None,
        }
    }

    /// Returns the lifetimes that a large graph is drawn around.
    pub fn centre(&self) -> Vec<u32> {
        let history = self.history;
        let view = self.notes.view;
        let found = view.find.as_ref().and_then(|name| {
            let spellings = ["", "'", "'?"].map(|prefix| Name::Text(format!("{prefix}{name}").into()));
            spellings.iter().find_map(|name| history.instance.lifetimes.find(name))
        });
        let chain = self
            .shown_chain()
            .iter()
            .rev()
            .take(3)
            .map(|&constraint| history.instance.graph.constraints[constraint as usize].from);
        let explained = self.reason.as_ref().map(|reason| reason.lifetime);
        match (found, chosen_lifetime(history, view), self.focus) {
            (Some(found), ..) => vec![found],
            (_, Some(chosen), _) => [chosen].into_iter().chain(chain).collect(),
            (.., Focus::Constraint(constraint)) => {
                let Outlives { into, from } = history.instance.graph.constraints[constraint as usize];
                vec![into, from]
            }
            (.., Focus::Collapsing(component) | Focus::Sharing(component)) => {
                history.components().members.of(component)[..2].into()
            }
            _ => {
                if let Some(busy) = self.active_lifetime() {
                    return vec![busy];
                }
                let first = explained
                    .or(history.instance.graph.constraints.first().map(|constraint| constraint.into))
                    .unwrap_or(0);
                [first].into_iter().chain(chain).collect()
            }
        }
    }

    /// Returns the chain that is marked in the graph. One that merely follows the run is not marked, since the active
    /// constraint already is.
    pub fn shown_chain(&self) -> &[u32] {
        let is_conflict = self
            .reason
            .as_ref()
            .is_some_and(|reason| self.history.instance.graph.forbidden.has(reason.lifetime, reason.point));
        self.chain
            .as_ref()
            .filter(|_| self.is_chosen || (is_conflict && self.focus == Focus::Done))
            .map_or(&[], |chain| &chain.constraints)
    }

    /// Tells whether no more points will flow, and yet this constraint does not hold.
    pub fn is_open(&self, constraint: u32) -> bool {
        let constraint = self.history.instance.graph.constraints[constraint as usize];
        let points = &self.history.log.points;
        self.history.is_settled(self.step) && points.first_missing(constraint.into, points, constraint.from).is_some()
    }

    /// Says in which pass or step something happened, in a long and a short form.
    pub fn when(&self, step: usize) -> [String; 2] {
        let pass = self.history.pass_at(step);
        let (word, number) = pass.map_or(("step", step), |pass| ("pass", pass));
        [format!("{word} {number}"), compact(number as u64)]
    }

    /// Writes some points as ranges in at most `room` characters, or else gives their number.
    pub fn short_list(&self, points: impl Iterator<Item = u32>, total: usize, room: usize) -> String {
        let ranges = (total <= MOST_RANGED)
            .then(|| self.order.ranges(&self.history.instance.points, points.collect(), room))
            .flatten();
        ranges.unwrap_or_else(|| format!("{} {}", compact(total as u64), if total == 1 { "point" } else { "points" }))
    }

    pub fn point_token(&self, point: u32) -> String {
        format!("p{}", self.history.instance.point(point).token())
    }

    pub fn describe_lifetime(&self, lifetime: u32) -> String {
        let held = self.history.log.points.at(lifetime, self.step);
        let points = self.history.instance.list_points(held.iter().map(|arrival| arrival.point), held.len(), 8);
        format!("{} contains {points}", self.notes.title(lifetime))
    }
}
