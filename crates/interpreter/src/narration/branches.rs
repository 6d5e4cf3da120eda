//! The sentence of a step that tests a condition, matches a pattern, or goes round a loop.

use super::deeds::{Assignment, Deed};
use super::origins::Origin;
use super::{MOST_NAMES, Narrator, variable};
use crate::machine::steps::Progress;
use faultline_base::sentence::monospace;
use faultline_base::{Sentence, sentence};
use faultline_rust::runnable::{CfgStatement, Decision, MemoryPlace, PatternTest, Projection};

impl Narrator<'_> {
    /// Words the variables that the step's pattern has bound, with their values.
    pub(super) fn bindings(&self) -> Option<Sentence> {
        let mut bound = Vec::new();
        for Assignment { deed, namer, target, value, .. } in
            self.assignments().filter(|assignment| assignment.is_a_binding)
        {
            let Some(name) = namer.place(target).map(|name| variable(&name)) else { continue };
            bound.push(match (deed.value_text(), &deed.target_text, namer.origin(value)) {
                (Some(text), ..) => sentence!("{name} is {text}"),
                (_, Some(text), _) => sentence!("{name} points at {text}"),
                (_, _, Origin::Moved(whole)) => sentence!("{name} takes its value out of {}", variable(&whole)),
                (_, _, Origin::Borrowed(..)) => sentence!("{name} points into it"),
                _ if deed.is_a_reference => sentence!("{name} points at it"),
                _ => sentence!("{name} owns what it has matched"),
            });
        }
        bound.truncate(MOST_NAMES);
        (!bound.is_empty()).then(|| Sentence::series(&bound, "and"))
    }

    /// Words a step that starts a `for` loop, or asks for its next item.
    pub(super) fn loop_round(&self) -> Option<Sentence> {
        let is_of_a_for = |deed: &&Deed| {
            let origin =
                self.namer(deed).and_then(|namer| Some(namer.origin(namer.value_of(tested_place(deed)?.as_local()?)?)));
            matches!(origin, Some(Origin::Call(name, _)) if name == "for")
        };
        let Some(test) = self.deeds.iter().find(is_of_a_for) else { return self.loop_start() };
        // A `for` first tests whether there is no next item.
        Some(match (test.progress, self.bindings()) {
            (Progress::Decided { passes: true, .. }, _) => sentence!("There are no more items, so the loop ends."),
            (_, Some(bound)) => sentence!("The loop takes its next item, and {bound}."),
            (_, None) => sentence!("The loop takes its next item."),
        })
    }

    fn loop_start(&self) -> Option<Sentence> {
        self.assignments().find_map(|Assignment { deed, namer, value, .. }| {
            let Origin::Call(name, arguments) = namer.origin(value) else { return None };
            let items = arguments.first().filter(|_| name == "for")?;
            Some(match (items, items.receiver()) {
                (Origin::Moved(name), _) => sentence!("The loop starts, and takes ownership of {}.", variable(name)),
                (_, Some((name, true))) => sentence!("The loop starts, and borrows {} mutably.", variable(name)),
                (_, Some((name, false))) => sentence!("The loop starts, and borrows {}.", variable(name)),
                (_, None) => {
                    sentence!("The loop starts, and will go through {}.", monospace(namer.quote(deed.node()?.span)))
                }
            })
        })
    }

    fn last_test(&self) -> Option<&Deed> {
        self.deeds.iter().rfind(|deed| matches!(deed.progress, Progress::Decided { .. }))
    }

    /// Words the outcome of the step's last test, if that is of a `bool`. The words have no full stop.
    pub(super) fn condition(&self) -> Option<Sentence> {
        let deed = self.last_test()?;
        let (node, Progress::Decided { passes, .. }) = (deed.node()?, deed.progress) else { return None };
        let Some(Decision::Condition(_)) = node.decision else { return None };
        let text = self.namer(deed)?.quote(node.span);
        let outcome = match (text.starts_with("assert"), passes) {
            (true, _) => "holds",
            (false, true) => "is true",
            (false, false) => "is false",
        };
        Some(sentence!("{} {outcome}", monospace(text)))
    }

    pub(super) fn decision(&self) -> Option<Sentence> {
        if let Some(condition) = self.condition() {
            return Some(sentence!("{condition}."));
        }
        let deed = self.last_test()?;
        let quoted = monospace(self.namer(deed)?.quote(deed.node()?.span));
        let tested = tested_place(deed).map(|place| place.local);
        let stored = self.assignments().rfind(|assignment| tested.is_some() && assignment.target.as_local() == tested);
        Some(match stored.and_then(|assignment| assignment.deed.value_text()).or_else(|| self.variant_found()) {
            Some(value) => sentence!("{quoted} is {value}, which decides the branch that runs."),
            None => sentence!("The value of {quoted} decides the branch that runs."),
        })
    }

    /// Names the variant that the whole of the matched value has turned out to be.
    fn variant_found(&self) -> Option<Sentence> {
        self.deeds.iter().find_map(|deed| {
            let (node, namer, place) = (deed.node()?, self.namer(deed)?, tested_place(deed)?);
            let (Some(Decision::Pattern(PatternTest::Variant(_))), Progress::Decided { tag, .. }) =
                (&node.decision, deed.progress)
            else {
                return None;
            };
            let bare = |text: String| text.trim_start_matches("&mut ").trim_start_matches(['&', '*']).to_string();
            let is_the_whole = place.projections.iter().all(|projection| *projection == Projection::Deref)
                || namer.place(place).map(bare) == Some(bare(namer.quote(node.span)));
            namer.variant(place, tag).filter(|_| is_the_whole).map(monospace)
        })
    }
}

fn tested_place(deed: &Deed) -> Option<&MemoryPlace> {
    if let CfgStatement::Inspect(_, place) = &deed.node()?.statement { Some(place) } else { None }
}
