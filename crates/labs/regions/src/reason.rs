//! Which point of which region is being explained.

use super::history::RegionHistory;
use super::log::Flow;
use super::view::View;
use super::why::{Chain, chain};

pub struct Reason {
    pub region: u32,
    pub point: u32,
}

/// The region that the user has chosen.
pub fn chosen_region(history: &RegionHistory, view: &View) -> Option<u32> {
    history.instance.regions.find(&view.choice()?.region)
}

impl Reason {
    pub fn chosen(history: &RegionHistory, view: &View) -> Option<Self> {
        let region = chosen_region(history, view)?;
        let named = view.choice()?.point.as_ref().map(|name| history.instance.point_named(name));
        // With only a region chosen, the point that came to it last has the most to explain.
        let last = || history.log.points.at(region, usize::MAX).last().map(|arrival| arrival.point);
        Some(Self { region, point: named.unwrap_or_else(last)? })
    }

    /// The user's choice; or else a violation, once it is judged; or else the latest point that moved.
    pub fn at(history: &RegionHistory, step: usize, view: &View) -> Option<Self> {
        let graph = &history.instance.graph;
        let violation = || {
            let judged =
                graph.forbidden.0.iter().take(10_000).take_while(|cell| (cell.0 as usize) < history.judged(step));
            let region = judged.filter(|cell| history.least().holds(cell.0, cell.1)).last()?.0;
            Some(Self { region, point: history.least().hits(graph, region).next()? })
        };
        let latest_gain = || {
            let Flow { step, link } = history.latest_flow(step)?;
            let (region, step) = (graph.links[link as usize].into, step as usize);
            let gained = || history.log.points.gained(region, step).iter().map(|arrival| arrival.point);
            Some(Self {
                region,
                point: gained().find(|&point| graph.forbidden.has(region, point)).or_else(|| gained().next())?,
            })
        };

        Self::chosen(history, view).or_else(violation).or_else(latest_gain)
    }

    pub fn is_held(&self, history: &RegionHistory, step: usize) -> bool {
        history.log.points.since(self.region, self.point, step).is_some()
    }

    /// If the point is there, the chain runs through regions that hold it by now. Otherwise it is the way that it should come.
    pub fn chain(&self, history: &RegionHistory, step: usize) -> Option<Chain> {
        let (is_held, is_settled) = (self.is_held(history, step), history.is_settled(step));
        let arrivals = (is_held && !is_settled).then(|| history.arrivals_of(self.point));
        let allowed = |region: u32| match &arrivals {
            Some(arrivals) => arrivals[region as usize].is_some_and(|since| since <= step),
            None => if is_held { &history.log.points } else { history.least() }.holds(region, self.point),
        };
        chain(&history.instance.graph, history.incoming(), self.region, self.point, &allowed)
    }
}
