//! The algorithm's moves. Each records a step, and the state that it leaves.

use super::conditions::more;
use super::input::Input;
use super::snapshot::{SearchState, Snapshot};
use faultline_base::{ErrorCode, Halt, OrHalt};
use faultline_core::code::CompiledCode;
use faultline_core::run::{History, Recorder, RunOptions, Steps};
use std::cmp::Ordering;

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Test { has_more: bool },
    Compare { key: u32, to_target: Ordering },
    Narrow,
    Answer,
}

pub struct SearchRecording {
    pub input: Input,
    pub code: CompiledCode,
    pub steps: Steps<Event>,
    /// The state at each step, in a single cell.
    history: History<SearchState>,
}

impl SearchRecording {
    pub fn new(input: Input, options: RunOptions, algorithm: fn(&mut Searcher) -> OrHalt) -> Self {
        let start = SearchState::start(&input);
        let recorder = options.recorder();
        let history = History::new([start], options.keep);
        let code = options.code;
        let mut searcher = Searcher { low: start.low, high: start.high, input: &input, code: &code, recorder, history };
        searcher.recorder.phase("search", 0);
        let ended = algorithm(&mut searcher);
        let Searcher { recorder, history, .. } = searcher;
        Self { steps: recorder.finish(ended), history, input, code }
    }

    pub fn at(&self, step: usize) -> Snapshot<'_> {
        Snapshot { input: &self.input, state: self.history.at(0, step).unwrap_or(SearchState::start(&self.input)) }
    }

    pub fn found(&self) -> Option<usize> {
        self.at(self.steps.outline.last).state.answer.flatten()
    }
}

pub struct Searcher<'a> {
    pub low: i64,
    pub high: i64,
    input: &'a Input,
    code: &'a CompiledCode,
    recorder: Recorder<Event>,
    history: History<SearchState>,
}

impl Searcher<'_> {
    pub fn has_more(&mut self) -> OrHalt<bool> {
        let has_more = self.code.holds(more(self.low, self.high))?;
        self.record(Event::Test { has_more }, None, None)?;
        Ok(has_more)
    }

    pub fn compare_with_target(&mut self, index: i64) -> OrHalt<Ordering> {
        let key = usize::try_from(index).ok().and_then(|index| self.input.keys.get(index));
        let &key = key.ok_or_else(|| Halt::new(ErrorCode::Fault, format!("there is no key at index {index}")))?;
        let to_target = key.cmp(&self.input.target);
        self.record(Event::Compare { key, to_target }, Some(index as usize), None)?;
        Ok(to_target)
    }

    pub fn narrow(&mut self, low: i64, high: i64) -> OrHalt {
        if (low, high) == (self.low, self.high) {
            return Err(Halt::new(ErrorCode::Endless, "the range stays as it is"));
        }
        (self.low, self.high) = (low, high);
        self.record(Event::Narrow, None, None)
    }

    pub fn answer(&mut self, index: Option<usize>) -> OrHalt {
        self.record(Event::Answer, index, Some(index))
    }

    fn record(&mut self, event: Event, looking_at: Option<usize>, answer: Option<Option<usize>>) -> OrHalt {
        let state = SearchState { low: self.low, high: self.high, looking_at, answer };
        self.history.set(0, Some(state), self.recorder.next_step());
        self.recorder.record(event)
    }
}
