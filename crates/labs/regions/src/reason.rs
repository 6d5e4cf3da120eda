//! Chooses which point of which lifetime the picture explains.

use super::history::LifetimeHistory;
use super::log::Flow;
use super::view::View;
use super::why::{Chain, chain};

pub struct ExplainedPoint {
    pub lifetime: u32,
    pub point: u32,
}

/// Returns the lifetime that the user has chosen.
pub fn chosen_lifetime(history: &LifetimeHistory, view: &View) -> Option<u32> {
    history.instance.lifetimes.find(&view.choice()?.lifetime)
}

impl ExplainedPoint {
    pub fn chosen(history: &LifetimeHistory, view: &View) -> Option<Self> {
        let lifetime = chosen_lifetime(history, view)?;
        let named = view.choice()?.point.as_ref().map(|name| history.instance.point_named(name));
        // If only a lifetime is chosen, the point that came to it last is explained, since that has usually come the
        // furthest.
        let last = || history.log.points.at(lifetime, usize::MAX).last().map(|arrival| arrival.point);
        Some(Self { lifetime, point: named.unwrap_or_else(last)? })
    }

    /// Returns the point to explain at a step. It is the user's choice, or else a conflict that has been checked by
    /// now, or else the point that moved last.
    pub fn at(history: &LifetimeHistory, step: usize, view: &View) -> Option<Self> {
        let graph = &history.instance.graph;
        let conflict = || {
            let judged =
                graph.forbidden.0.iter().take(10_000).take_while(|cell| (cell.0 as usize) < history.judged(step));
            let lifetime = judged.filter(|cell| history.least().holds(cell.0, cell.1)).last()?.0;
            Some(Self { lifetime, point: history.least().hits(graph, lifetime).next()? })
        };
        let latest_gain = || {
            let Flow { step, constraint } = history.latest_flow(step)?;
            let lifetime = graph.constraints[constraint as usize].into;
            let step = step as usize;
            let gained = || history.log.points.gained(lifetime, step).iter().map(|arrival| arrival.point);
            Some(Self {
                lifetime,
                point: gained().find(|&point| graph.forbidden.has(lifetime, point)).or_else(|| gained().next())?,
            })
        };

        Self::chosen(history, view).or_else(conflict).or_else(latest_gain)
    }

    pub fn is_held(&self, history: &LifetimeHistory, step: usize) -> bool {
        history.log.points.since(self.lifetime, self.point, step).is_some()
    }

    /// Returns the chain of constraints that explains the point. If the lifetime contains the point, the chain runs
    /// through lifetimes that contain it by now. Otherwise it is the way that the point should come.
    pub fn chain(&self, history: &LifetimeHistory, step: usize) -> Option<Chain> {
        let is_held = self.is_held(history, step);
        let is_settled = history.is_settled(step);
        let arrivals = (is_held && !is_settled).then(|| history.arrivals_of(self.point));
        let allowed = |lifetime: u32| match &arrivals {
            Some(arrivals) => arrivals[lifetime as usize].is_some_and(|since| since <= step),
            None => if is_held { &history.log.points } else { history.least() }.holds(lifetime, self.point),
        };
        chain(&history.instance.graph, history.incoming(), self.lifetime, self.point, &allowed)
    }
}
