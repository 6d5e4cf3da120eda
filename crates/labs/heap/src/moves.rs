//! The moves and the comparisons that the algorithm is made of. Each records its step.

use super::conditions;
use super::convention::Convention;
use super::event::Event;
use super::history::{CommandStart, Disorder};
use super::instance::Node;
use super::order::true_parent;
use super::output::Direction;
use faultline_base::number::number;
use faultline_base::words::count;
use faultline_base::{ErrorCode, Halt, OrHalt};
use faultline_core::code::{CompiledCode, ConditionCall};
use faultline_core::run::{History, Recorder};

/// A sift that makes this many more swaps than there are slots is taken to be endless.
const SPARE_SWAPS: usize = 100;

pub struct Heap<'a> {
    pub slots: History<Node>,
    /// The slot of each id.
    pub handles: History<u32>,
    /// Its one cell is the slot whose turn it is in a build, and in a sort the first of the sorted part.
    pub boundary: History<u32>,
    /// How many slots the heap has, a hole included.
    size: usize,
    /// How many swaps the sift under way has made. Conditions can read it.
    swaps: u32,
    /// One for each command that has begun.
    pub starts: Vec<CommandStart>,
    /// Of the latest erase or update.
    pub direction: Direction,
    pub recorder: Recorder<Event>,
    pub first_disorder: Option<Disorder>,
    /// What the first build that made no heap left out of order.
    pub failed_build: Option<Disorder>,
    /// The slots that have been written to since the order was last looked at.
    written: Vec<usize>,
    is_building: bool,
    convention: Convention,
    code: &'a CompiledCode,
}

impl<'a> Heap<'a> {
    /// The nodes must be numbered as their slots.
    pub fn new(nodes: &[Node], convention: Convention, code: &'a CompiledCode, recorder: Recorder<Event>) -> Self {
        let keep = recorder.keep();
        Self {
            slots: History::new(nodes.iter().copied(), keep),
            handles: History::new(0..nodes.len() as u32, keep),
            boundary: History::new([], keep),
            size: nodes.len(),
            swaps: 0,
            starts: Vec::new(),
            direction: Direction::None,
            recorder,
            first_disorder: None,
            failed_build: None,
            written: Vec::new(),
            is_building: false,
            convention,
            code,
        }
    }

    pub fn len(&self) -> usize {
        self.size
    }

    pub fn slot_of(&self, id: u32) -> Option<usize> {
        self.handles.latest(id as usize).map(|slot| slot as usize)
    }

    /// Notes what is out of order, once nothing is moving. In a heap that was valid, that is next to a written slot.
    pub fn look_at_order(&mut self) {
        let disorder = if self.is_building {
            (1..self.size).find_map(|slot| self.disorder_at(slot))
        } else {
            let near = self.written.iter().flat_map(|&slot| [slot, 2 * slot + 1, 2 * slot + 2]);
            near.filter(|&slot| slot < self.size).find_map(|slot| self.disorder_at(slot))
        };
        self.first_disorder = self.first_disorder.or(disorder);
        self.failed_build = self.failed_build.or(disorder.filter(|_| self.is_building));
        self.is_building = false;
        self.written.clear();
    }

    fn disorder_at(&self, slot: usize) -> Option<Disorder> {
        let (parent_key, child_key) = (self.slots.latest(true_parent(slot))?.key, self.slots.latest(slot)?.key);
        let (command, step) = (self.starts.len() - 1, self.recorder.latest_step() as usize);
        let is_wrong = self.convention.order.puts_above(child_key, parent_key);
        is_wrong.then_some(Disorder { command, step, parent_key, child_key })
    }

    /// Gives the new slot.
    pub fn append(&mut self, node: Node) -> OrHalt<usize> {
        let i = self.size;
        self.size += 1;
        self.begin(None, self.size);
        self.place(i, node);
        self.recorder.record(Event::Push { slot: i as u32 }).map(|()| i)
    }

    /// Leaves a hole.
    pub fn take(&mut self, i: usize) -> OrHalt<Node> {
        let (node, step) = (self.node(i), self.recorder.next_step());
        self.begin(Some(node), self.size - 1);
        self.slots.set(i, None, step);
        self.handles.set(node.id as usize, None, step);
        self.recorder.record(Event::Take { slot: i as u32 }).map(|()| node)
    }

    pub fn drop_last_slot(&mut self) -> OrHalt {
        self.size -= 1;
        self.direction = Direction::None;
        self.recorder.record(Event::WasLast)
    }

    pub fn move_last_to(&mut self, i: usize) -> OrHalt {
        self.size -= 1;
        self.place(i, self.node(self.size));
        self.slots.set(self.size, None, self.recorder.next_step());
        self.recorder.record(Event::Fill { slot: i as u32 })
    }

    /// Gives the old key.
    pub fn set_key(&mut self, i: usize, key: f64) -> OrHalt<f64> {
        let old = self.node(i);
        self.begin(Some(old), self.size);
        self.place(i, Node { key, ..old });
        self.recorder.record(Event::Update { slot: i as u32 }).map(|()| old.key)
    }

    /// Begins a build. Gives how many slots it has to go through.
    pub fn count_parents(&mut self) -> OrHalt<usize> {
        let first = self.code.number(conditions::first(self.size))?;
        let parents = (first - self.convention.base as f64 + 1.0).max(0.0);
        if parents > self.size as f64 {
            let cause = format!("the build starts at index {}, which does not exist", number(first));
            return Err(Halt::new(ErrorCode::Fault, cause).at(conditions::FIRST));
        }
        self.begin(None, self.size);
        self.is_building = true;
        self.move_boundary(parents as usize);
        self.recorder.record(Event::Build { parents: parents as u32 }).map(|()| parents as usize)
    }

    pub fn turn_to(&mut self, i: usize) -> OrHalt {
        self.move_boundary(i);
        self.recorder.record(Event::Turn { slot: i as u32 })
    }

    pub fn begin_sort(&mut self) {
        self.begin(None, self.size);
        self.move_boundary(self.size);
    }

    /// What is left in the heap when the sort ends counts as sorted too.
    pub fn has_more_to_sort(&mut self) -> OrHalt<bool> {
        self.look_at_order();
        if self.code.holds(conditions::more(self.size))? {
            return Ok(true);
        }
        self.move_boundary(0);
        self.recorder.record(Event::Sorted { left: self.size as u32 }).map(|()| false)
    }

    /// Swaps the root with the last element, and shrinks the heap to leave it behind.
    pub fn retire_root(&mut self) -> OrHalt {
        let empty =
            || Halt::new(ErrorCode::Fault, "the sort takes the root of an empty heap".into()).at(conditions::MORE);
        self.size = self.size.checked_sub(1).ok_or_else(empty)?;
        self.exchange(0, self.size);
        self.move_boundary(self.size);
        self.recorder.record(Event::Retire)
    }

    /// Gives the parent's slot.
    pub fn swap_with_parent(&mut self, i: usize) -> OrHalt<usize> {
        self.swap(i, self.parent(i)?, Direction::Up)
    }

    /// Gives the child's slot.
    pub fn swap_with_child(&mut self, i: usize, child: usize) -> OrHalt<usize> {
        self.swap(i, child, Direction::Down)
    }

    fn swap(&mut self, from: usize, to: usize, direction: Direction) -> OrHalt<usize> {
        if self.swaps as usize == self.size + SPARE_SWAPS {
            let (swaps, slots) = (count(self.swaps, "swap"), count(self.size, "element"));
            let cause = format!("after {swaps} in a heap of {slots}, one element is still moving");
            return Err(Halt::new(ErrorCode::Endless, cause).at(conditions::RISE));
        }
        self.exchange(from, to);
        self.swaps += 1;
        self.recorder
            .record(Event::Swap { from: from as u32, to: to as u32, up: direction == Direction::Up })
            .map(|()| to)
    }

    pub fn has_parent(&mut self, i: usize) -> OrHalt<bool> {
        Ok(i > 0 || self.go_on_if(false, Event::AtRoot)?)
    }

    pub fn has_child(&mut self, i: usize) -> OrHalt<bool> {
        let swaps = self.swaps;
        if self.is_building && swaps > 0 {
            let goes_on = self.code.holds(conditions::deeper(self.convention, i, self.size, swaps))?;
            if !self.go_on_if(goes_on, Event::Deeper { slot: i as u32, swaps, goes_on })? {
                return Ok(false);
            }
        }
        Ok(2 * i + 1 < self.size || self.go_on_if(false, Event::AtLeaf { slot: i as u32 })?)
    }

    fn parent(&self, i: usize) -> OrHalt<usize> {
        parent_by_code(i, self.size, self.convention, self.code)
    }

    pub fn should_go_up(&mut self, i: usize, old_key: f64) -> OrHalt<bool> {
        let up = self.ask_about(i, |parent_key| {
            conditions::up(self.convention, i, self.node(i).key, parent_key, old_key, self.size)
        })?;
        self.direction = if up { Direction::Up } else { Direction::Down };
        self.recorder.record(Event::Direction { slot: i as u32, up }).map(|()| up)
    }

    pub fn belongs_above_parent(&mut self, i: usize) -> OrHalt<bool> {
        let swaps = self.swaps;
        let will_swap =
            self.ask_about(i, |parent_key| conditions::rise(self.convention, i, self.node(i).key, parent_key, swaps))?;
        self.go_on_if(will_swap, Event::CompareWithParent { slot: i as u32, swaps, will_swap })
    }

    /// With only one child there is nothing to ask, and no step.
    pub fn choose_child(&mut self, i: usize) -> OrHalt<usize> {
        let left = 2 * i + 1;
        if left + 1 == self.size {
            return Ok(left);
        }
        let right = self.code.holds(conditions::right(self.node(left).key, self.node(left + 1).key))?;
        self.recorder.record(Event::PickChild { slot: i as u32, right }).map(|()| left + usize::from(right))
    }

    pub fn belongs_below_child(&mut self, i: usize, child: usize) -> OrHalt<bool> {
        let swaps = self.swaps;
        let will_swap =
            self.code.holds(conditions::sink(self.convention, i, self.node(i).key, self.node(child).key, swaps))?;
        let event = Event::CompareWithChild { slot: i as u32, child: child as u32, swaps, will_swap };
        self.go_on_if(will_swap, event)
    }

    /// Records a step that decides whether the sift goes on. Once it ends, its swaps are counted anew.
    fn go_on_if(&mut self, goes_on: bool, event: Event) -> OrHalt<bool> {
        if !goes_on {
            self.swaps = 0;
        }
        self.recorder.record(event).map(|()| goes_on)
    }

    fn node(&self, i: usize) -> Node {
        self.slots.latest(i).expect("a slot below the size holds a node, except between `take` and what fills it")
    }

    fn place(&mut self, i: usize, node: Node) {
        let step = self.recorder.next_step();
        self.written.push(i);
        self.slots.set(i, Some(node), step);
        self.handles.set(node.id as usize, Some(i as u32), step);
    }

    fn exchange(&mut self, one: usize, other: usize) {
        let nodes = (self.node(one), self.node(other));
        self.place(one, nodes.1);
        self.place(other, nodes.0);
    }

    fn move_boundary(&mut self, slot: usize) {
        self.boundary.set(0, Some(slot as u32), self.recorder.next_step());
    }

    fn begin(&mut self, old: Option<Node>, size: usize) {
        self.starts.push(CommandStart { step: self.recorder.next_step() as usize, old, size });
    }

    /// Asks a question that may need the key of slot `i`'s parent. A missing parent is a fault only if its key is read.
    fn ask_about(&self, i: usize, call: impl Fn(Option<f64>) -> ConditionCall) -> OrHalt<bool> {
        let parent = (i > 0).then(|| self.parent(i));
        let call = call(if let Some(Ok(parent)) = parent { Some(self.node(parent).key) } else { None });
        let at_root = || {
            let cause = "the code reads parent_key at the root, which has no parent";
            Halt::new(ErrorCode::Fault, cause.into()).at(call.condition)
        };
        let missing = || parent.clone().and_then(Result::err).unwrap_or_else(at_root);
        Ok(self.code.number_or_else(call, &missing)? != 0.0)
    }
}

/// The parent by the rules, which may be wrong.
pub fn parent_by_code(slot: usize, size: usize, convention: Convention, code: &CompiledCode) -> OrHalt<usize> {
    let (i, parent) = (convention.index(slot), code.number(conditions::parent(convention, slot))?);
    let parent_slot = parent - convention.base as f64;
    if (0.0..size as f64).contains(&parent_slot) {
        return Ok(parent_slot as usize);
    }
    let cause = format!("the code takes the parent of index {i} to be index {}, which does not exist", number(parent));
    Err(Halt::new(ErrorCode::Fault, cause).at(conditions::PARENT))
}
