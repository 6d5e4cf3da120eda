use super::{SHOW, chosen_region};
use crate::engine::{Name, Value};
use crate::labs::regions::algorithm::Event;
use crate::labs::regions::notes::{IMPLIED, LABELS, SPANS};
use crate::labs::regions::run::Solved;

/// What a compiler's dump adds to the bare constraints, and what the graph is to leave out.
pub struct Notes<'a> {
    pub run: &'a Solved,
    pub view: &'a Value,
    /// The region whose constraints are implied.
    pub implied: Option<u32>,
    pub active_link: Option<u32>,
    /// Whether to leave out the regions that have no bearing on the chosen one.
    pub only_sources: bool,
    pub shows_all: bool,
}

impl<'a> Notes<'a> {
    pub fn new(run: &'a Solved, step: usize, view: &'a Value) -> Self {
        let shows_all = view.get(SHOW.key).text() == Some("all");
        Self {
            run,
            view,
            implied: Name::read(view.get(IMPLIED.key)).ok().and_then(|name| run.input.regions.find(&name)),
            active_link: if let Some(Event::Link { link, .. }) = run.trace.event(step) { Some(link) } else { None },
            only_sources: !shows_all && chosen_region(run, view).is_some(),
            shows_all,
        }
    }

    fn find(&self, option: &str, regions: &[u32]) -> Option<String> {
        let is_about = |row: &&Value| {
            regions.iter().enumerate().all(|(column, &region)| {
            matches!(self.run.input.region(region), Name::Text(name) if row.at(column).text() == Some(name))
        })
        };
        self.view.get(option).items().iter().find(is_about)?.at(regions.len()).text().map(Into::into)
    }

    /// The variable or the borrow that a region belongs to.
    pub fn label(&self, region: u32) -> Option<String> {
        self.find(LABELS.key, &[region])
    }

    /// A region's name, with its variable's if that is known.
    pub fn title(&self, region: u32) -> String {
        let name = self.run.input.region(region);
        self.label(region).map_or_else(|| name.to_string(), |label| format!("{name} {label}"))
    }

    /// Where in the source a link comes from.
    pub fn position(&self, link: u32) -> Option<String> {
        let link = self.run.input.graph.links[link as usize];
        self.find(SPANS.key, &[link.into, link.from])
            .or_else(|| (self.implied == Some(link.into)).then(|| "implied".into()))
    }

    /// The implied constraints come last, one for each other region.
    pub fn is_folded(&self, link: u32) -> bool {
        let graph = &self.run.input.graph;
        !self.shows_all
            && self.active_link != Some(link)
            && self.implied == Some(graph.links[link as usize].into)
            && link as usize + graph.regions > graph.edges
    }
}
