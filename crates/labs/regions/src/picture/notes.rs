use crate::history::LifetimeHistory;
use crate::reason::chosen_lifetime;
use crate::snapshot::{Focus, Snapshot};
use crate::view::{Unfolded, View};

/// What a compiler's dump adds to the bare constraints, and what the graph is to leave out.
pub struct DumpNotes<'a> {
    pub history: &'a LifetimeHistory,
    pub view: &'a View,
    /// The dump's `'static` lifetime. Its constraints are implied: rustc assumes them, and does not print them.
    pub implied: Option<u32>,
    pub active_constraint: Option<u32>,
    /// Whether to leave out the lifetimes from which no points flow into the chosen one.
    pub only_sources: bool,
    pub shows_all: bool,
}

impl<'a> DumpNotes<'a> {
    pub fn new(&Snapshot { history, focus, .. }: &Snapshot<'a>, view: &'a View) -> Self {
        let shows_all = view.show == Some(Unfolded::All);
        Self {
            history,
            view,
            implied: view.implied.as_ref().and_then(|name| history.instance.lifetimes.find(name)),
            active_constraint: if let Focus::Constraint(constraint) = focus { Some(constraint) } else { None },
            only_sources: !shows_all && chosen_lifetime(history, view).is_some(),
            shows_all,
        }
    }

    /// Returns the name of the variable or the borrow that a lifetime belongs to.
    pub fn label(&self, lifetime: u32) -> Option<String> {
        let name = self.history.instance.lifetime(lifetime);
        self.view.labels.iter().find(|(labelled, _)| labelled == name).map(|(_, label)| label.clone())
    }

    /// Returns a lifetime's name, followed by its label if it has one.
    pub fn title(&self, lifetime: u32) -> String {
        let name = self.history.instance.lifetime(lifetime);
        self.label(lifetime).map_or_else(|| name.to_string(), |label| format!("{name} {label}"))
    }

    /// Returns the place in the source that a constraint comes from.
    pub fn position(&self, constraint: u32) -> Option<String> {
        let constraint = self.history.instance.graph.constraints[constraint as usize];
        let ends = (self.history.instance.lifetime(constraint.into), self.history.instance.lifetime(constraint.from));
        let span = self.view.spans.iter().find(|(left, right, _)| (left, right) == ends);
        span.map(|(.., position)| position.clone())
            .or_else(|| (self.implied == Some(constraint.into)).then(|| "implied".into()))
    }

    /// Tells whether a constraint is an implied one that the picture leaves out. Those are the last outlives
    /// constraints, one for each other lifetime.
    pub fn is_folded(&self, constraint: u32) -> bool {
        let graph = &self.history.instance.graph;
        !self.shows_all
            && self.active_constraint != Some(constraint)
            && self.implied == Some(graph.constraints[constraint as usize].into)
            && constraint as usize + graph.lifetimes > graph.outlives_count
    }
}
