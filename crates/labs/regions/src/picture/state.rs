use super::notes::Notes;
use crate::history::RegionHistory;
use crate::natural_order::NaturalOrder;
use crate::reason::{Reason, chosen_region};
use crate::snapshot::{Focus, Snapshot};
use crate::view::View;
use crate::why::Chain;
use faultline_base::Name;
use faultline_base::number::compact;
use faultline_core::picture::Viewport;

/// In a larger graph a point is explained only when the user asks, or at the end, since the search takes time.
const EXPLAINED_UNASKED: usize = 200;
/// Beyond this many, a region's points are counted rather than put into ranges.
const MOST_RANGED: usize = 400;

/// A snapshot, with what the view makes of it. Every part of the picture reads this.
pub struct PictureState<'a> {
    pub history: &'a RegionHistory,
    pub step: usize,
    pub focus: Focus,
    pub viewport: Viewport,
    pub order: &'a NaturalOrder,
    pub notes: Notes<'a>,
    pub reason: Option<Reason>,
    /// Whether the user chose that reason. Otherwise it follows the run.
    pub is_chosen: bool,
    /// Whether `chain` was looked for.
    pub explains: bool,
    pub chain: Option<Chain>,
}

impl<'a> PictureState<'a> {
    pub fn new(snapshot: &Snapshot<'a>, view: &'a View, viewport: Viewport) -> Self {
        let Snapshot { history, step, focus, .. } = *snapshot;
        let (reason, is_chosen) = (Reason::at(history, step, view), Reason::chosen(history, view).is_some());
        let explains = !viewport.conceals
            && (is_chosen || history.instance.graph.regions <= EXPLAINED_UNASKED || focus == Focus::Done);
        let chain = reason.as_ref().filter(|_| explains).and_then(|reason| reason.chain(history, step));
        let (order, notes) = (history.order(), Notes::new(snapshot, view));
        Self { history, step, focus, viewport, order, notes, reason, is_chosen, explains, chain }
    }

    /// The region that this step is about.
    pub fn busy_region(&self) -> Option<u32> {
        match self.focus {
            Focus::Link(link) => Some(self.history.instance.graph.links[link as usize].into),
            Focus::Region(region) => Some(region),
            _ => None,
        }
    }

    /// The regions that a large graph is drawn around.
    pub fn centre(&self) -> Vec<u32> {
        let (history, view) = (self.history, self.notes.view);
        let found = view.find.as_ref().and_then(|name| {
            let spellings = ["", "'", "'?"].map(|prefix| Name::Text(format!("{prefix}{name}").into()));
            spellings.iter().find_map(|name| history.instance.regions.find(name))
        });
        let chain =
            self.shown_chain().iter().rev().take(3).map(|&link| history.instance.graph.links[link as usize].from);
        let explained = self.reason.as_ref().map(|reason| reason.region);
        match (found, chosen_region(history, view), self.focus) {
            (Some(found), ..) => vec![found],
            (_, Some(chosen), _) => [chosen].into_iter().chain(chain).collect(),
            (.., Focus::Link(link)) => {
                [history.instance.graph.links[link as usize]].iter().flat_map(|link| [link.into, link.from]).collect()
            }
            (.., Focus::Collapsing(component) | Focus::Sharing(component)) => {
                history.components().members.of(component)[..2].into()
            }
            _ => self.busy_region().map_or_else(
                || {
                    explained
                        .or(history.instance.graph.links.first().map(|link| link.into))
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
        let is_violation = self
            .reason
            .as_ref()
            .is_some_and(|reason| self.history.instance.graph.forbidden.has(reason.region, reason.point));
        self.chain
            .as_ref()
            .filter(|_| self.is_chosen || (is_violation && self.focus == Focus::Done))
            .map_or(&[], |chain| &chain.links)
    }

    /// Whether no more points flow, and yet this link does not hold.
    pub fn is_open(&self, link: u32) -> bool {
        let (link, points) = (self.history.instance.graph.links[link as usize], &self.history.log.points);
        self.history.is_settled(self.step) && points.first_missing(link.into, points, link.from).is_some()
    }

    /// When a step was, in a long and a short form.
    pub fn when(&self, step: usize) -> [String; 2] {
        let pass = self.history.pass_at(step);
        let (word, number) = pass.map_or(("step", step), |pass| ("pass", pass));
        [format!("{word} {number}"), compact(number as u64)]
    }

    /// Some points in at most `room` characters.
    pub fn short_list(&self, points: impl Iterator<Item = u32>, total: usize, room: usize) -> String {
        let ranges = (total <= MOST_RANGED)
            .then(|| self.order.ranges(&self.history.instance.points, points.collect(), room))
            .flatten();
        ranges.unwrap_or_else(|| format!("{} {}", compact(total as u64), if total == 1 { "point" } else { "points" }))
    }

    pub fn point_token(&self, point: u32) -> String {
        format!("p{}", self.history.instance.point(point).token())
    }

    pub fn describe_region(&self, region: u32) -> String {
        let held = self.history.log.points.at(region, self.step);
        let points = self.history.instance.list_points(held.iter().map(|arrival| arrival.point), held.len(), 8);
        format!("{} contains {points}", self.notes.title(region))
    }
}
