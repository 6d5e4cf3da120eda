use crate::history::RegionHistory;
use crate::reason::chosen_region;
use crate::snapshot::{Focus, Snapshot};
use crate::view::{Unfolded, View};

/// What a compiler's dump adds to the bare constraints, and what the graph is to leave out.
pub struct Notes<'a> {
    pub history: &'a RegionHistory,
    pub view: &'a View,
    /// The region whose constraints are implied.
    pub implied: Option<u32>,
    pub active_link: Option<u32>,
    /// Whether to leave out the regions that have no bearing on the chosen one.
    pub only_sources: bool,
    pub shows_all: bool,
}

impl<'a> Notes<'a> {
    pub fn new(&Snapshot { history, focus, .. }: &Snapshot<'a>, view: &'a View) -> Self {
        let shows_all = view.show == Some(Unfolded::All);
        Self {
            history,
            view,
            implied: view.implied.as_ref().and_then(|name| history.instance.regions.find(name)),
            active_link: if let Focus::Link(link) = focus { Some(link) } else { None },
            only_sources: !shows_all && chosen_region(history, view).is_some(),
            shows_all,
        }
    }

    /// The variable or the borrow that a region belongs to.
    pub fn label(&self, region: u32) -> Option<String> {
        let name = self.history.instance.region(region);
        self.view.labels.iter().find(|(labelled, _)| labelled == name).map(|(_, label)| label.clone())
    }

    /// A region's name, with its variable's if that is known.
    pub fn title(&self, region: u32) -> String {
        let name = self.history.instance.region(region);
        self.label(region).map_or_else(|| name.to_string(), |label| format!("{name} {label}"))
    }

    /// Where in the source a link comes from.
    pub fn position(&self, link: u32) -> Option<String> {
        let link = self.history.instance.graph.links[link as usize];
        let ends = (self.history.instance.region(link.into), self.history.instance.region(link.from));
        let span = self.view.spans.iter().find(|(left, right, _)| (left, right) == ends);
        span.map(|(.., position)| position.clone())
            .or_else(|| (self.implied == Some(link.into)).then(|| "implied".into()))
    }

    /// The implied constraints come last, one for each other region.
    pub fn is_folded(&self, link: u32) -> bool {
        let graph = &self.history.instance.graph;
        !self.shows_all
            && self.active_link != Some(link)
            && self.implied == Some(graph.links[link as usize].into)
            && link as usize + graph.regions > graph.edges
    }
}
