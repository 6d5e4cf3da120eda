//! Marks hand-ins side by side. The host has a helper for each core, and each takes the next hand-in when it is free.

use super::class::count_one;
use super::hand_ins::HandIn;
use super::marker::{Marked, Marker, Standard};
use crate::worker::messages::{from_bytes, to_bytes};
use faultline_base::{Error, Result};
use faultline_core::host::{Runner, Unit};
use faultline_scene::Task;
use futures_util::future::try_join_all;
use std::cell::RefCell;

/// Starting a helper takes about as long as marking so many hand-ins: with Python, with Rust programs, and with neither.
const WORTH_IT_WITH_PYTHON: usize = 2;
const WORTH_IT_WITH_RUST: usize = 30;
const WORTH_IT: usize = 200;
/// Each helper may hold two interpreters of Python, so more than this would take too much memory.
const MOST_HELPERS: usize = 16;

pub(super) fn are_worth_starting(hand_ins: usize, marker: &Marker, runner: &Runner) -> bool {
    let has = |task| marker.sheet.iter().flat_map(|sheet| sheet.marked()).any(|(_, set)| set.question.task == task);
    let least = if has(Task::Write) {
        WORTH_IT_WITH_PYTHON
    } else if has(Task::Compile) {
        WORTH_IT_WITH_RUST
    } else {
        WORTH_IT
    };
    runner.host.helpers() > 1 && hand_ins >= least
}

/// The rows keep the order of the hand-ins.
pub(super) async fn mark_side_by_side(
    hand_ins: Vec<HandIn>,
    standard: &Standard,
    runner: &Runner,
) -> Result<Vec<Marked>> {
    let helpers = runner.host.helpers().min(hand_ins.len()).min(MOST_HELPERS);
    let marked: RefCell<Vec<Option<Marked>>> = RefCell::new(hand_ins.iter().map(|_| None).collect());
    let waiting = RefCell::new(hand_ins.into_iter().enumerate());
    let next = || waiting.borrow_mut().next();
    let work = async |helper: usize| -> Result<()> {
        while let Some((place, hand_in)) = next() {
            let reply = runner.host.ask_helper(helper, &to_bytes(&(standard, hand_in))).await?;
            marked.borrow_mut()[place] = Some(from_bytes::<Result<Marked>>(&reply)??);
            count_one(&runner.progress(Unit::MarkedHandIn))?;
        }
        Ok(())
    };
    try_join_all((0..helpers).map(work)).await?;
    Ok(marked.into_inner().into_iter().flatten().collect())
}

/// A helper's own side. It sets the sheet once, and keeps it for the hand-ins that follow.
#[derive(Default)]
pub struct Helper(Option<Marker>);

impl Helper {
    /// Takes the bytes that `Host::ask_helper` was given, and gives those of its reply.
    pub async fn serve(&mut self, request: &[u8], runner: &Runner) -> Vec<u8> {
        to_bytes(&self.mark(request, runner).await)
    }

    async fn mark(&mut self, request: &[u8], runner: &Runner) -> Result<Marked> {
        let (standard, hand_in): (Standard, HandIn) = from_bytes(request).map_err(Error::of_the_host)?;
        let marker = match self.0.take().filter(|marker| marker.standard == standard) {
            Some(marker) => marker,
            None => Marker::new(standard, runner).await?,
        };
        self.0.insert(marker).mark(hand_in).await
    }
}
