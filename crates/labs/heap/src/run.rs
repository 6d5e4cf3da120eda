//! Runs the commands, and turns what was recorded into snapshots.

use super::algorithm;
use super::conditions::{self, code_template};
use super::event::Event;
use super::form::OPS;
use super::history::HeapHistory;
use super::instance::{Command, Instance};
use super::moves::{Heap, parent_by_code};
use super::output::Direction;
use super::snapshot::{Highlight, RunningCode, Snapshot};
use super::tally::{Tallies, Tally};
use faultline_base::{Error, ErrorCode, Halt, OrHalt, limits};
use faultline_core::code::CompiledCode;
use faultline_core::run::{End, Keep, Phase, RunOptions, Steps};
use std::cell::OnceCell;

pub struct Run {
    pub history: HeapHistory,
    pub steps: Steps<Event>,
    pub code: CompiledCode,
    /// Of the last erase or update.
    pub direction: Direction,
    /// Why a command made no sense, such as a pop from an empty heap.
    pub refusal: Option<Error>,
    tallies: OnceCell<Tallies>,
}

impl Run {
    pub fn new(instance: Instance, options: RunOptions) -> Self {
        let recorder = options.recorder();
        let RunOptions { code, keep, .. } = options;
        let mut heap = Heap::new(&instance.slots, instance.convention, &code, recorder);
        let mut refusal = None;
        if keep == Keep::OnlyTheEnd && instance.kinds.sorts {
            // Steps that are not kept cost no memory, and the largest heap that a script can make has to be sortable.
            heap.recorder.limit = 2 * limits::STEPS;
        }
        let ended = instance.commands.iter().enumerate().try_for_each(|(index, &command)| {
            heap.recorder.phase(command.verb(), 0);
            carry_out(&mut heap, command).unwrap_or_else(|cause| {
                let error = Error::invalid(format!("cannot {}: {cause}", instance.spell(command)));
                refusal = Some(OPS.blame_row(index, error.clone()));
                Err(Halt::new(ErrorCode::Fault, format!("this code {error}")))
            })?;
            heap.look_at_order();
            Ok(())
        });
        let ended = ended.and_then(|()| heap.recorder.record(Event::Done));
        let Heap { slots, handles, boundary, starts, direction, recorder, first_disorder, failed_build, .. } = heap;
        let mut steps = recorder.finish(ended);
        if !instance.is_script {
            steps.outline.phases = phases_of_one_erase(direction, steps.outline.last);
        }
        let history = HeapHistory {
            first_disorder,
            failed_build,
            ..HeapHistory::new(instance, slots, handles, boundary, starts)
        };
        Self { history, steps, code, direction, refusal, tallies: OnceCell::new() }
    }

    /// Under the correct rules, with only the end kept.
    pub fn correct(instance: Instance) -> Self {
        let code = code_template(instance.convention).correct();
        Self::new(instance, RunOptions::new(code, Keep::OnlyTheEnd))
    }

    pub fn of_other_code(history: HeapHistory, code: CompiledCode, direction: Direction) -> Self {
        Self { history, steps: Steps::none(), code, direction, refusal: None, tallies: OnceCell::new() }
    }

    /// Counts only the steps that were kept.
    pub fn tally(&self, step: usize) -> Tally {
        self.tallies.get_or_init(|| Tallies::of(&self.steps, &self.code)).at(step, &self.steps)
    }

    pub fn at(&self, step: usize) -> Snapshot<'_> {
        let (outline, is_last) = (&self.steps.outline, step >= self.steps.outline.last);
        // The last event may not have been kept, but a run that does not halt always ends with the same one.
        let has_finished = is_last && step > 0 && outline.halt.is_none();
        let is_cut_short = is_last && outline.end() == End::TooLarge;
        let event = self.steps.event(step).or(has_finished.then_some(Event::Done));
        let mut snapshot = Snapshot {
            history: &self.history,
            step,
            is_last,
            focus: self.focus(step),
            is_moving: is_cut_short || event.is_some_and(leaves_it_moving),
            highlight: Highlight::Plain,
            code: Some(self),
            list: None,
            swaps: &[],
        };
        let parent = |slot: u32| self.parent(slot as usize, snapshot.size());
        snapshot.highlight = match event {
            Some(Event::Take { .. }) => Highlight::Hole,
            Some(Event::Fill { .. } | Event::WasLast) => Highlight::Shrunk,
            Some(Event::Direction { slot, up }) => Highlight::Direction { up, parent: parent(slot) },
            Some(Event::CompareWithParent { slot, .. }) => {
                parent(slot).map_or(Highlight::Plain, Highlight::ComparedWith)
            }
            Some(Event::PickChild { .. }) => Highlight::Children,
            Some(Event::CompareWithChild { child, .. }) => Highlight::ComparedWith(child as usize),
            Some(Event::Swap { from, .. }) => Highlight::SwappedWith(from as usize),
            Some(Event::Retire) => Highlight::Retired,
            Some(Event::Done) => Highlight::Done,
            // A limit may stop the run in the middle of a sift, which is no fault of the code.
            _ if is_cut_short => Highlight::Anywhere,
            _ => Highlight::Plain,
        };
        snapshot
    }

    /// The parent by the rules, if they find one.
    pub fn parent(&self, slot: usize, size: usize) -> Option<usize> {
        (slot > 0).then(|| parent_by_code(slot, size, self.history.instance.convention, &self.code).ok()).flatten()
    }

    fn focus(&self, step: usize) -> Option<usize> {
        match self.steps.event(step) {
            None if step == 0 => self.history.instance.single_erase(),
            // The last step keeps the focus of the one before it.
            None | Some(Event::Done) if step >= self.steps.outline.last => self.focus(step - 1),
            None | Some(Event::Done) => None,
            Some(Event::WasLast | Event::Build { .. } | Event::Sorted { .. }) => None,
            Some(Event::AtRoot | Event::Retire) => Some(0),
            Some(
                Event::Push { slot }
                | Event::Update { slot }
                | Event::Take { slot }
                | Event::Fill { slot }
                | Event::Direction { slot, .. }
                | Event::CompareWithParent { slot, .. }
                | Event::PickChild { slot, .. }
                | Event::CompareWithChild { slot, .. }
                | Event::AtLeaf { slot }
                | Event::Turn { slot }
                | Event::Deeper { slot, .. }
                | Event::Swap { to: slot, .. },
            ) => Some(slot as usize),
        }
    }
}

impl RunningCode for Run {
    fn tally(&self, step: usize) -> Tally {
        Run::tally(self, step)
    }

    /// Puts the question that an erase would put, without running one: a picture asks this for every slot.
    fn would_go_up(&self, slot: usize, step: usize) -> Option<bool> {
        let snapshot = self.at(step);
        let size = snapshot.size().checked_sub(1)?;
        let (removed, last) = (snapshot.node(slot)?, snapshot.node(size)?);
        let parent =
            self.parent(slot, size).and_then(|parent| if parent == slot { Some(last) } else { snapshot.node(parent) });
        let convention = self.history.instance.convention;
        self.code
            .holds(conditions::up(convention, slot, last.key, parent.map(|parent| parent.key), removed.key, size))
            .ok()
    }
}

/// The outer error says why the command makes no sense.
pub fn carry_out(heap: &mut Heap, command: Command) -> std::result::Result<OrHalt, &'static str> {
    const ABSENT: &str = "the heap holds no element with this id";
    Ok(match command {
        Command::Push(node) if heap.slot_of(node.id).is_some() => {
            return Err("the heap already holds an element with this id");
        }
        Command::Push(node) => algorithm::push(heap, node),
        Command::Pop if heap.len() == 0 => return Err("the heap is empty"),
        Command::Pop => algorithm::erase(heap, 0),
        Command::Erase(id) => algorithm::erase(heap, heap.slot_of(id).ok_or(ABSENT)?),
        Command::Update(node) => algorithm::update(heap, heap.slot_of(node.id).ok_or(ABSENT)?, node.key),
        Command::Build => algorithm::build(heap),
        Command::Sort => algorithm::sort(heap),
    })
}

fn leaves_it_moving(event: Event) -> bool {
    match event {
        Event::CompareWithParent { will_swap, .. } | Event::CompareWithChild { will_swap, .. } => will_swap,
        Event::WasLast | Event::AtRoot | Event::AtLeaf { .. } => false,
        Event::Deeper { goes_on, .. } => goes_on,
        Event::Build { .. } | Event::Sorted { .. } | Event::Done => false,
        _ => true,
    }
}

fn phases_of_one_erase(direction: Direction, last: usize) -> Vec<Phase> {
    let phases = [(1, "fill the hole"), (3, "decide"), (4, "repair")].into_iter();
    let reached = phases.filter(|&(start, _)| start == 1 || (direction != Direction::None && start as usize <= last));
    reached.map(|(start, name)| Phase { start, name, number: 0 }).collect()
}
