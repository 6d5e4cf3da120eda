//! The question in which a student sifts by hand. A pick is an element's id, and picking its parent or child next makes
//! a swap.

use crate::conditions::code_template;
use crate::event::Event;
use crate::instance::{Command, Instance, Node};
use crate::order::true_parent;
use crate::run::HeapRecording;
use crate::snapshot::{Highlight, Snapshot};
use crate::view::View;
use crate::{picture, schema};
use faultline_base::sentence::strong;
use faultline_base::words::count;
use faultline_base::{Draft, Result, Sentence, limits, sentence};
use faultline_core::code::{Code, CompiledCode};
use faultline_core::lab::questions::{Round, Rounds};
use faultline_core::picture::{Drawing, Gesture, Mark, Tone, Viewport};
use faultline_core::run::{Keep, RunOptions};
use std::rc::Rc;

/// A heap of this size has five levels, which is the most that a picture shows whole.
const MOST_ELEMENTS: usize = 31;

type Swap = [usize; 2];

/// One round of the question: the sifting that follows one step of a run.
struct SiftQuestion {
    run: Rc<HeapRecording>,
    step: usize,
    /// The swaps that the code makes, each with the index of the sifted element first.
    swaps: Vec<Swap>,
}

pub fn rounds(draft: &Draft, code: CompiledCode) -> Result<Rounds> {
    let run = HeapRecording::new(Instance::new(schema::parse(draft)?)?, RunOptions::new(code, Keep::EveryStep));
    limits::at_most(run.history.largest_size(), MOST_ELEMENTS, "elements to swap by hand")?;
    Ok(sifts(Rc::new(run)).into_iter().map(|sift| Box::new(sift) as _).collect())
}

fn sifts(run: Rc<HeapRecording>) -> Vec<SiftQuestion> {
    let mut sifts = Vec::new();
    for (step, event) in run.steps.events() {
        match event {
            Event::Insert { .. }
            | Event::ChangeKey { .. }
            | Event::Fill { .. }
            | Event::Replace { .. }
            | Event::Build { .. }
            | Event::SwapOutRoot => {
                sifts.push(SiftQuestion { run: run.clone(), step, swaps: Vec::new() });
            }
            Event::Swap { from, to, .. } => {
                if let Some(sift) = sifts.last_mut() {
                    sift.swaps.push([from as usize, to as usize]);
                }
            }
            _ => {}
        }
    }
    sifts.retain(|sift| sift.after(&[]).size() > 1);
    sifts
}

impl SiftQuestion {
    fn after<'a>(&'a self, swaps: &'a [Swap]) -> Snapshot<'a> {
        let start = self.run.at(self.step);
        Snapshot { swaps, focus: None, is_moving: true, highlight: Highlight::Anywhere, code: None, ..start }
    }

    fn nodes(&self, swaps: &[Swap]) -> Vec<Node> {
        let heap = self.after(swaps);
        (0..heap.size()).filter_map(|index| heap.node(index)).collect()
    }

    /// Returns the swaps that these picks make, and the index of an element that is picked but has no partner yet.
    fn read(&self, picks: &[u32]) -> (Vec<Swap>, Option<usize>) {
        let mut nodes = self.nodes(&[]);
        let mut swaps = Vec::<Swap>::new();
        let mut waiting = None;
        for pick in picks {
            let Some(index) = nodes.iter().position(|node| node.id == *pick) else { continue };
            match waiting.take() {
                None => waiting = Some(index),
                Some(first) if first == index => {}
                Some(first) if true_parent(first.max(index)) != first.min(index) => waiting = Some(index),
                Some(first) => {
                    nodes.swap(first, index);
                    // Swapping the same two elements again undoes the swap.
                    if swaps.pop_if(|last| sorted(*last) == sorted([first, index])).is_none() {
                        swaps.push([first, index]);
                    }
                }
            }
        }
        (swaps, waiting)
    }

    /// Returns the correct sifting that takes the student's choice wherever two children have equal keys. The code
    /// itself always takes the left child.
    fn with_ties_as_in(&self, given: &[Swap]) -> Self {
        let run = self.run.clone();
        let step = self.step;
        let Some(&[first, _]) = self.swaps.first().filter(|[from, to]| from < to) else {
            return Self { run, step, swaps: self.swaps.clone() };
        };
        let mut nodes = self.nodes(&[]);
        let order = self.run.history.instance.order();
        let is_build = matches!(self.run.steps.event(step), Some(Event::Build { .. }));
        let mut unmatched: Vec<Swap> = given.iter().copied().map(sorted).collect();
        let mut swaps = Vec::new();
        for mut index in (if is_build { 0 } else { first }..=first).rev() {
            while let Some(left) = nodes.get(2 * index + 1) {
                // A build may pass through an index several times. It does so in the same order for everyone, so the
                // student's first unmatched swap there is the one to follow.
                let theirs = unmatched.iter().position(|[parent, _]| *parent == index);
                let goes_right = nodes.get(2 * index + 2).is_some_and(|right| {
                    let is_their_choice = theirs.is_some_and(|place| unmatched[place][1] == 2 * index + 2);
                    order.puts_above(right.key, left.key) || right.key == left.key && is_their_choice
                });
                let child = 2 * index + 1 + usize::from(goes_right);
                if !order.puts_above(nodes[child].key, nodes[index].key) {
                    break;
                }
                if let Some(place) = theirs {
                    unmatched.remove(place);
                }
                nodes.swap(index, child);
                swaps.push([index, child]);
                index = child;
            }
        }
        Self { run, step, swaps }
    }

    /// Names the two elements of a swap that is made after `done` correct swaps.
    fn named(&self, done: usize, swap: Swap) -> [Sentence; 2] {
        let nodes = self.nodes(&self.swaps[..done]);
        swap.map(|index| strong(self.run.history.instance.mention(nodes[index])))
    }

    fn right_swap(&self, done: usize) -> Sentence {
        let order = self.run.history.instance.order();
        let swap @ [from, to] = self.swaps[done];
        let [sifted, other] = self.named(done, swap);
        let comparative = order.comparative();
        let nodes = self.nodes(&self.swaps[..done]);
        if to < from {
            sentence!("{sifted} is {comparative} than its parent {other}, so the two swap.")
        } else if nodes.get(2 * from + 2).is_some_and(|right| right.key == nodes[2 * from + 1].key) {
            sentence!("{sifted} has to swap with either of its two equal children, which belong above it.")
        } else if 2 * from + 2 < nodes.len() {
            sentence!("{sifted} has to swap with its {comparative} child, {other}, which belongs above it.")
        } else {
            sentence!("{sifted} has to swap with its only child, {other}, which belongs above it.")
        }
    }
}

fn sorted([one, other]: Swap) -> Swap {
    [one.min(other), one.max(other)]
}

impl Round for SiftQuestion {
    fn situation(&self) -> Sentence {
        let start = self.run.at(self.step);
        let instance = &self.run.history.instance;
        let name = |node: Option<Node>| strong(node.map(|node| instance.mention(node)).unwrap_or_default());
        let moved = name(start.focus.and_then(|index| start.node(index)));
        let heap = instance.order().heap_name();
        let old = name(start.command().and_then(|(_, begun)| begun.old));
        match start.command().map(|(command, _)| command) {
            Some(Command::Insert(_)) => sentence!("{moved} has been added at the end of this {heap}."),
            Some(Command::Replace(_) | Command::PushPop(_)) => {
                sentence!("The root of this {heap}, {old}, has been extracted, and {moved} has taken its place.")
            }
            Some(Command::ChangeKey(_)) => sentence!("A key of this {heap} has changed from {old} to {moved}."),
            Some(Command::Build) => {
                sentence!("Build a {heap} from this array, going from the last parent to the root.")
            }
            Some(Command::Sort) => sentence!(
                "The root {} has swapped with the last element, {moved}, and has left this {heap}.",
                name(start.node(start.size()))
            ),
            _ => sentence!("{old} has left this {heap}, and the last element, {moved}, has filled its place."),
        }
    }

    fn instruction(&self) -> &'static str {
        "Sift until the heap is in order. To swap, press an element and then its parent or a child."
    }

    fn start(&self) -> Vec<u32> {
        self.nodes(&[]).iter().map(|node| node.id).collect()
    }

    fn solution(&self) -> Vec<u32> {
        let ids = |(done, swap): (usize, &Swap)| swap.map(|index| self.nodes(&self.swaps[..done])[index].id);
        self.swaps.iter().enumerate().flat_map(ids).collect()
    }

    /// Returns what is compared with the solution: the final array, and the swaps in sorted order. So the swaps of two
    /// subtrees may come in either order.
    fn outcome(&self, picks: &[u32]) -> Vec<u32> {
        let (swaps, _) = self.read(picks);
        let mut made: Vec<Swap> = swaps.iter().copied().map(sorted).collect();
        made.sort_unstable();
        self.nodes(&swaps)
            .iter()
            .map(|node| node.id)
            .chain(made.concat().into_iter().map(|index| index as u32))
            .collect()
    }

    fn also_right(&self, picks: &[u32]) -> Option<&'static str> {
        let theirs = self.with_ties_as_in(&self.read(picks).0);
        let outcome = self.outcome(picks);
        (outcome == self.outcome(&theirs.solution()) && outcome != self.outcome(&self.solution())).then_some(
            "Of two equal children, either will do. The code takes the left one, so the picture shows that heap, and \
             any next part starts from it.",
        )
    }

    fn misconception(&self) -> Option<(&'static str, Vec<u32>)> {
        let instance = &self.run.history.instance;
        let (condition, words) = instance.order().pick(
            ("right_key > left_key", "swapping with the larger child, in place of the smaller"),
            ("right_key < left_key", "swapping with the smaller child, in place of the larger"),
        );
        let code = code_template(instance.convention).compile(&Code::custom([("right", condition)])).ok()?;
        let theirs = sifts(Rc::new(HeapRecording::new(instance.clone(), RunOptions::new(code, Keep::EveryStep))));
        Some((words, theirs.iter().find(|sift| sift.start() == self.start())?.solution()))
    }

    fn correction(&self, picks: &[u32]) -> Sentence {
        let (given, _) = self.read(picks);
        let right = self.with_ties_as_in(&given);
        let done =
            given.iter().zip(&right.swaps).take_while(|(given, right)| sorted(**given) == sorted(**right)).count();
        let after = if done == 0 { String::new() } else { format!("After {}, ", count(done, "right swap")) };
        let you = if done == 0 { "You" } else { "you" };
        let Some(&wrong) = given.get(done) else {
            let did = if done == 0 { "made no swap" } else { "stopped" };
            return sentence!("{after}{you} {did}, but {}", right.right_swap(done));
        };
        let [one, other] = right.named(done, wrong);
        let reason =
            if done < right.swaps.len() { right.right_swap(done) } else { "the heap was in order already.".into() };
        sentence!("{after}{you} swapped {one} with {other}, but {reason}")
    }

    fn draw(&self, picks: &[u32], viewport: Viewport) -> Drawing {
        let (swaps, focus) = self.read(picks);
        let heap = Snapshot { focus, ..self.after(&swaps) };
        // A student must be able to press every element, so on a phone a wide tree scrolls and is not folded.
        let drawn = |width: f64| picture::draw(&heap, &View::default(), Viewport { width, ..viewport });
        let mut whole = (0..8).map(|more| drawn(viewport.width + 120.0 * f64::from(more)));
        let mut drawing = whole.find(|drawing| !drawing.is_partial).unwrap_or_else(|| drawn(viewport.width));
        drawing.conceal();
        drawing.legend.clear();
        // The picture would mark only the leaves as finished subtrees, whatever the student has done, so it marks none.
        let is_finished = |mark: &&mut Mark| mark.tone == Tone::HOLDS && heap.unbuilt().is_some();
        for mark in drawing.marks.iter_mut().filter(is_finished) {
            mark.tone = Tone::NEUTRAL;
        }
        for node in self.nodes(&swaps) {
            let token = heap.instance().name(node.id).token();
            for mark in drawing.marks.iter_mut().filter(|mark| mark.item == token) {
                mark.control(mark.tip.clone(), Gesture::Choose(node.id as usize));
            }
        }
        drawing
    }
}
