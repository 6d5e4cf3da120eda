//! Runs the commands, and turns what was recorded into snapshots.

use super::algorithm;
use super::conditions::{self, code_template};
use super::event::Event;
use super::history::HeapHistory;
use super::instance::{Command, Instance};
use super::moves::{Heap, Ties, parent_by_code};
use super::output::Direction;
use super::schema::OPS;
use super::snapshot::{Highlight, RunningCode, Snapshot};
use super::tally::{Tallies, Tally};
use faultline_base::{Error, ErrorCode, Halt, OrHalt, limits};
use faultline_core::code::CompiledCode;
use faultline_core::run::{End, Keep, Phase, RunOptions, Steps};
use std::cell::OnceCell;

pub struct HeapRecording {
    pub history: HeapHistory,
    pub steps: Steps<Event>,
    pub code: CompiledCode,
    /// The direction in which the last delete or change of key chose to sift.
    pub direction: Direction,
    /// The error for a command that was impossible, such as an extract from an empty heap.
    pub refusal: Option<Error>,
    tallies: OnceCell<Tallies>,
}

impl HeapRecording {
    pub fn new(instance: Instance, options: RunOptions) -> Self {
        Self::breaking_ties(instance, options, &mut Ties::default())
    }

    /// Runs the instance with these choices on its ties, and counts the ties there.
    pub fn breaking_ties(instance: Instance, options: RunOptions, ties: &mut Ties) -> Self {
        let recorder = options.recorder();
        let RunOptions { code, keep, .. } = options;
        let mut heap = Heap::new(&instance.array, instance.convention, &code, recorder);
        heap.ties = *ties;
        let mut refusal = None;
        if keep == Keep::OnlyTheEnd && instance.kinds.sorts {
            // Steps that are not kept cost no memory, and the largest heap that a script can make has to be sortable.
            heap.recorder.limit = 2 * limits::STEPS;
        }
        let mut ended = Ok(());
        for (row, &command) in instance.commands.iter().enumerate() {
            heap.recorder.phase(command.kind().verb(), 0);
            ended = carry_out(&mut heap, command).unwrap_or_else(|cause| {
                let error = Error::invalid(format!("cannot {}: {cause}", instance.spell(command)));
                refusal = Some(OPS.blame_row(row, error.clone()));
                Err(Halt::new(ErrorCode::Fault, format!("this code {error}")))
            });
            if ended.is_err() {
                break;
            }
            heap.look_at_order();
        }
        let ended = ended.and_then(|()| heap.recorder.record(Event::Done));
        *ties = heap.ties;
        let Heap { array, indexes_by_id, boundary, starts, direction, recorder, first_disorder, failed_build, .. } =
            heap;
        let mut steps = recorder.finish(ended);
        if !instance.is_script {
            steps.outline.phases = phases_of_one_delete(direction, steps.outline.last);
        }
        let history = HeapHistory {
            first_disorder,
            failed_build,
            ..HeapHistory::new(instance, array, indexes_by_id, boundary, starts)
        };
        Self { history, steps, code, direction, refusal, tallies: OnceCell::new() }
    }

    /// Runs the instance under the correct code, and keeps only the final state.
    pub fn correct(instance: Instance) -> Self {
        let code = code_template(instance.convention).correct();
        Self::new(instance, RunOptions::new(code, Keep::OnlyTheEnd))
    }

    /// Wraps a history that the user's Python has made. It has no events.
    pub fn of_other_code(history: HeapHistory, code: CompiledCode, direction: Direction) -> Self {
        Self { history, steps: Steps::none(), code, direction, refusal: None, tallies: OnceCell::new() }
    }

    /// Counts the comparisons and swaps up to this step, among the steps that were kept.
    pub fn tally(&self, step: usize) -> Tally {
        self.tallies.get_or_init(|| Tallies::of(&self.steps, &self.code)).at(step, &self.steps)
    }

    pub fn at(&self, step: usize) -> Snapshot<'_> {
        let outline = &self.steps.outline;
        let is_last = step >= self.steps.outline.last;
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
        let parent = |index: u32| self.parent(index as usize, snapshot.size());
        snapshot.highlight = match event {
            Some(Event::Remove { .. }) => Highlight::Hole,
            Some(Event::Fill { .. } | Event::WasLast) => Highlight::Shrunk,
            Some(Event::Direction { index, up }) => Highlight::Direction { up, parent: parent(index) },
            Some(Event::CompareWithParent { index, .. }) => {
                parent(index).map_or(Highlight::Plain, Highlight::ComparedWith)
            }
            Some(Event::PickChild { .. }) => Highlight::Children,
            Some(Event::CompareWithChild { child, .. }) => Highlight::ComparedWith(child as usize),
            Some(Event::Swap { from, .. }) => Highlight::SwappedWith(from as usize),
            Some(Event::SwapOutRoot) => Highlight::RootSwappedOut,
            Some(Event::Done) => Highlight::Done,
            // A limit may stop the run in the middle of a sift, which is no fault of the code.
            _ if is_cut_short => Highlight::Anywhere,
            _ => Highlight::Plain,
        };
        snapshot
    }

    /// Returns the index that the code takes to be the parent, if it finds one.
    pub fn parent(&self, index: usize, size: usize) -> Option<usize> {
        (index > 0).then(|| parent_by_code(index, size, self.history.instance.convention, &self.code).ok()).flatten()
    }

    fn focus(&self, step: usize) -> Option<usize> {
        match self.steps.event(step) {
            None if step == 0 => self.history.instance.single_delete(),
            // The last step keeps the focus of the one before it.
            None | Some(Event::Done) if step >= self.steps.outline.last => self.focus(step - 1),
            None | Some(Event::Done) => None,
            Some(Event::WasLast | Event::HandBack { .. } | Event::Build { .. } | Event::Sorted { .. }) => None,
            Some(Event::AtRoot | Event::SwapOutRoot | Event::Replace { .. }) => Some(0),
            Some(
                Event::Insert { index }
                | Event::ChangeKey { index }
                | Event::Remove { index }
                | Event::Fill { index }
                | Event::Direction { index, .. }
                | Event::CompareWithParent { index, .. }
                | Event::PickChild { index, .. }
                | Event::CompareWithChild { index, .. }
                | Event::AtLeaf { index }
                | Event::Turn { index }
                | Event::Deeper { index, .. }
                | Event::Swap { to: index, .. },
            ) => Some(index as usize),
        }
    }
}

impl RunningCode for HeapRecording {
    fn tally(&self, step: usize) -> Tally {
        HeapRecording::tally(self, step)
    }

    fn sifts(&self) -> Vec<(usize, usize)> {
        let sifts = self.steps.events().filter(|(_, event)| matches!(event, Event::Turn { .. } | Event::SwapOutRoot));
        sifts.filter_map(|(step, _)| Some((step, self.history.boundary.at(0, step)? as usize))).collect()
    }

    /// Evaluates the one condition that a delete would, without running the delete, since a picture asks this for every
    /// index.
    fn would_go_up(&self, index: usize, step: usize) -> Option<bool> {
        let snapshot = self.at(step);
        let size = snapshot.size().checked_sub(1)?;
        let removed = snapshot.node(index)?;
        let last = snapshot.node(size)?;
        let parent = self
            .parent(index, size)
            .and_then(|parent| if parent == index { Some(last) } else { snapshot.node(parent) });
        let convention = self.history.instance.convention;
        self.code
            .holds(conditions::up(convention, index, last.key, parent.map(|parent| parent.key), removed.key, size))
            .ok()
    }
}

/// Runs one command. The outer error says why the command is impossible, and the inner one why the run halted.
pub fn carry_out(heap: &mut Heap, command: Command) -> std::result::Result<OrHalt, &'static str> {
    const ABSENT: &str = "the heap holds no element with this id";
    Ok(match command {
        Command::Insert(node) | Command::Replace(node) | Command::PushPop(node) if heap.index_of(node.id).is_some() => {
            return Err("the heap already holds an element with this id");
        }
        Command::Insert(node) => algorithm::insert(heap, node),
        Command::Extract | Command::Replace(_) if heap.len() == 0 => return Err("the heap is empty"),
        Command::Extract => algorithm::delete(heap, 0),
        Command::Delete(id) => algorithm::delete(heap, heap.index_of(id).ok_or(ABSENT)?),
        Command::ChangeKey(node) => algorithm::change_key(heap, heap.index_of(node.id).ok_or(ABSENT)?, node.key),
        Command::Replace(node) => algorithm::replace(heap, node),
        Command::PushPop(node) => algorithm::push_pop(heap, node),
        Command::Build => algorithm::build(heap),
        Command::Sort => algorithm::sort(heap),
    })
}

fn leaves_it_moving(event: Event) -> bool {
    match event {
        Event::CompareWithParent { will_swap, .. } | Event::CompareWithChild { will_swap, .. } => will_swap,
        Event::WasLast | Event::HandBack { .. } | Event::AtRoot | Event::AtLeaf { .. } => false,
        Event::Deeper { goes_on, .. } => goes_on,
        Event::Build { .. } | Event::Sorted { .. } | Event::Done => false,
        _ => true,
    }
}

fn phases_of_one_delete(direction: Direction, last: usize) -> Vec<Phase> {
    let phases = [(1, "fill the hole"), (3, "decide"), (4, "repair")].into_iter();
    let reached = phases.filter(|&(start, _)| start == 1 || (direction != Direction::None && start as usize <= last));
    reached.map(|(start, name)| Phase { start, name, number: 0 }).collect()
}
