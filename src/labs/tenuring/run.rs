use super::algorithm::Event;
use super::audit::{Breach, CHECKS, Finding, audit};
use super::books::{AgeTable, Space};
use super::input::{Input, Survivor};
use super::narration;
use super::picture::{self, Sweep};
use super::workload::{Collection, simulate};
use crate::engine::check::Check;
use crate::engine::drawing::{Drawing, Viewport};
use crate::engine::lab::{Aside, AsideRow, Narration, ResultRow, Run};
use crate::engine::name::sorted_range;
use crate::engine::quiz::Quiz;
use crate::engine::rules::Program;
use crate::engine::trace::{Outline, Phase, Recorder, Trace};
use crate::engine::words::{grouped, listed, listed_of, number};
use crate::engine::{Name, Scene, Value, map};
use std::cell::OnceCell;

pub struct Tenured {
    pub input: Input,
    pub program: Program,
    pub trace: Trace<Event>,
    /// Never empty.
    pub history: Vec<Collection>,
    /// For each collection.
    pub tables: Vec<AgeTable>,
    /// For each check, by step.
    pub findings: [Vec<Finding>; 4],
    /// Over the ratio and over the capacity, made when they are first shown.
    pub sweeps: [OnceCell<Sweep>; 2],
}

impl Tenured {
    pub fn new(input: Input, program: Program, mut recorder: Recorder<Event>) -> Self {
        let mut history = Vec::new();
        let outcome = simulate(&input, input.settings, &program, &mut history, &mut recorder);
        let shown = if recorder.keeps() { &history[..] } else { &[] };
        let tables = shown.iter().map(|collection| AgeTable::of(&collection.survivors, input.settings)).collect();
        let all: Vec<Finding> =
            shown.iter().flat_map(|one| audit(&one.survivors, input.settings, &one.books)).collect();
        let mut findings: [Vec<Finding>; 4] = Default::default();
        for index in sorted_range(all.len(), &|a, b| all[a].step.cmp(&all[b].step)) {
            findings[all[index as usize].breach.check()].push(all[index as usize]);
        }
        let mut trace = recorder.finish(outcome);
        if input.workload.is_none() {
            trace.outline.phases = phases(&trace);
        }
        Self { input, program, trace, history, tables, findings, sweeps: Default::default() }
    }

    /// The index of the collection that a step belongs to.
    pub fn collection_at(&self, step: usize) -> usize {
        self.history.partition_point(|collection| collection.first_step <= step).saturating_sub(1)
    }

    /// The findings of one check that can be told from step `from` up to step `to`.
    pub fn findings_between(&self, check: usize, from: usize, to: usize) -> &[Finding] {
        let before = |step: usize| self.findings[check].partition_point(|finding| (finding.step as usize) < step);
        &self.findings[check][before(from.min(to + 1))..before(to + 1)]
    }

    fn sorted_ids(&self, collections: &[Collection], space: fn(&Collection) -> &Space) -> Vec<&Name> {
        let booked: Vec<&Survivor> = collections
            .iter()
            .flat_map(|one| space(one).0.iter().map(|booking| &one.survivors[booking.survivor as usize]))
            .collect();
        let order = sorted_range(booked.len(), &|a, b| booked[a].rank.cmp(&booked[b].rank));
        order.into_iter().map(|index| &self.input.ids[booked[index as usize].object as usize]).collect()
    }

    fn promoted(&self) -> Vec<&Name> {
        self.sorted_ids(&self.history, |collection| &collection.books.promoted)
    }

    fn kept(&self) -> Vec<&Name> {
        self.sorted_ids(&self.history[self.history.len() - 1..], |collection| &collection.books.kept)
    }

    pub fn output(&self) -> Value {
        let last = &self.history[self.history.len() - 1];
        let mut output = map! {
            "threshold": last.threshold(),
            "promoted": self.promoted().into_iter().collect::<Value>(),
            "kept": self.kept().into_iter().collect::<Value>(),
            "used": last.books.kept.bytes(),
        };
        let figures = |one: &Collection| {
            map! {
                "threshold": one.threshold(), "born": one.born, "copied": one.books.kept.bytes(),
                "promoted_by_age": one.by_age(), "promoted_by_overflow": one.by_overflow(),
                "died_young": one.died_young, "died_after_promotion": one.died_old,
            }
        };
        output.set(
            "collections",
            self.input.workload.as_ref().map(|_| self.history.iter().map(figures).collect::<Value>()).into(),
        );
        output
    }

    fn describe(&self, finding: &Finding) -> String {
        let who = finding.survivor.map(|survivor| self.input.label(&survivor)).unwrap_or_default();
        let collection = self.collection_at(finding.step as usize);
        let what = match finding.breach {
            Breach::Lost => format!("{who} is in none"),
            Breach::Twice => format!("{who} is booked twice"),
            Breach::Overfills => format!("{who} does not fit"),
            Breach::Threshold { expected } => {
                format!("it is {} but should be {expected}", self.history[collection].threshold())
            }
            Breach::PromotedEarly => format!("{who} left early"),
            Breach::KeptTooLong => format!("{who} stayed too long"),
        };
        if self.input.workload.is_some() { format!("{what} (GC {})", collection + 1) } else { what }
    }
}

fn phases(trace: &Trace<Event>) -> Vec<Phase> {
    let mut phases: Vec<Phase> = Vec::new();
    for (step, event) in trace.events() {
        let name = match event {
            Event::Desired(_) => "threshold",
            Event::Promote { .. } => "promote",
            Event::Stay { .. } => "place",
            _ => continue,
        };
        if phases.last().is_none_or(|phase| phase.name != name) {
            phases.push(Phase { start: step as u32, name, number: 0 });
        }
    }
    phases
}

impl Run for Tenured {
    fn outline(&self) -> &Outline {
        &self.trace.outline
    }

    fn program(&self) -> &Program {
        &self.program
    }

    fn code(&self) -> &'static [&'static str] {
        if self.input.workload.is_some() { &narration::WORKLOAD_CODE } else { &narration::CODE }
    }

    fn narrate(&self, step: usize) -> Narration {
        narration::narrate(self, step)
    }

    fn checks(&self, step: usize) -> Vec<Check> {
        let collection = &self.history[self.collection_at(step)];
        let is_placed = self.trace.event(step) == Some(Event::Done) || collection.survivors.is_empty();
        let has_threshold = collection.books.threshold.is_some_and(|(found, _)| found as usize <= step);
        let pending = [(!is_placed).then_some("not yet"), None, (!has_threshold).then_some("not found yet"), None];
        let judge = |check: usize| {
            let found = self.findings_between(check, 0, step);
            let breach = listed_of(found.iter().take(2).map(|finding| self.describe(finding)).collect(), found.len());
            Check::judge(CHECKS[check], (!found.is_empty()).then_some(breach), pending[check].map(Into::into))
        };
        (0..CHECKS.len()).map(judge).collect()
    }

    fn result(&self) -> Vec<ResultRow> {
        let ids =
            |label, ids: Vec<&Name>| ResultRow::new(label, listed(ids.iter().map(ToString::to_string), 12)).of(&ids);
        let sum =
            |label, bytes: fn(&Collection) -> u64| ResultRow::new(label, grouped(self.history.iter().map(bytes).sum()));
        let thresholds: Vec<u32> = self.history.iter().map(Collection::threshold).collect();
        let threshold = ResultRow::new("threshold", listed(thresholds.iter().map(u32::to_string), 8)).of(&thresholds);
        let mut rows = vec![threshold, ids("promoted", self.promoted()), ids("kept", self.kept())];
        match self.input.workload {
            None => rows.push(sum("used", |one| one.books.kept.bytes())),
            Some(_) => rows.extend([
                sum("copied", |one| one.books.kept.bytes()),
                sum("by age", Collection::by_age),
                sum("by overflow", Collection::by_overflow),
                sum("died old", |one| one.died_old),
            ]),
        }
        rows
    }

    fn draw(&self, step: usize, view: &Value, viewport: Viewport) -> Drawing {
        picture::draw(self, step, view, viewport)
    }

    fn asides(&self, _step: usize, scene: &Scene) -> Vec<Aside> {
        let Some(recorded) = scene.recorded.get("threshold").number() else { return Vec::new() };
        let own = self.history[0].books.threshold.map(|(_, threshold)| threshold);
        let agrees = own.map(f64::from) == Some(recorded);
        let own = format!("{} {}", own.map_or("none".into(), |own| own.to_string()), if agrees { "✓" } else { "≠" });
        let row = AsideRow::new(vec!["threshold".into(), number(recorded), own], if agrees { "" } else { "differs" });
        vec![Aside {
            title: "Beside the log".into(),
            note: "A log confirms the threshold of the table as it was read, but not which objects are promoted.",
            is_source: false,
            head: vec!["", "JVM", "model"],
            rows: vec![row],
        }]
    }

    fn quiz(&self, step: usize) -> Option<Quiz> {
        super::quiz::quiz(self, step)
    }

    fn is_idle(&self, step: usize) -> bool {
        match self.trace.event(step) {
            Some(Event::Age { age, crossed }) => !crossed && self.tables[self.collection_at(step)].bytes(age) == 0,
            Some(Event::Promote { yes, .. }) => !yes,
            Some(Event::Stay { .. }) => self.findings_between(0, step, step).is_empty(),
            _ => false,
        }
    }

    fn parts_from(&self, other: &dyn Run) -> Option<usize> {
        self.trace.parts_from(&other.downcast::<Self>()?.trace)
    }
}
