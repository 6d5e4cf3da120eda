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

/// A sift that makes this many more swaps than the heap has elements is taken to be endless.
const SPARE_SWAPS: usize = 100;

/// Either of two equal children may be taken. This says where a run takes the other one than its code does.
#[derive(Clone, Copy, Default)]
pub struct Ties {
    /// This has a bit for each tie, from the first on. Its last bit also holds for all later ties.
    pub reversed: i64,
    /// The number of ties so far.
    pub met: u32,
}

impl Ties {
    fn reverses_the_next(&mut self) -> bool {
        self.met += 1;
        self.reversed >> (self.met - 1).min(i64::BITS - 1) & 1 == 1
    }
}

/// A heap while the algorithm runs on it. The fields that `HeapHistory` also has are explained there.
pub struct Heap<'a> {
    pub array: History<Node>,
    pub indexes_by_id: History<u32>,
    pub boundary: History<u32>,
    /// The number of elements in the heap. A hole counts as one.
    size: usize,
    /// The number of swaps that the present sift has made. Conditions can read it.
    swaps: u32,
    pub starts: Vec<CommandStart>,
    /// The direction in which the latest delete or change of key chose to sift.
    pub direction: Direction,
    pub recorder: Recorder<Event>,
    pub first_disorder: Option<Disorder>,
    pub failed_build: Option<Disorder>,
    /// The indexes that have been written to since `look_at_order` was last called.
    written: Vec<usize>,
    is_building: bool,
    pub ties: Ties,
    convention: Convention,
    code: &'a CompiledCode,
}

impl<'a> Heap<'a> {
    /// Makes a heap of these elements. The id of each must be its index.
    pub fn new(nodes: &[Node], convention: Convention, code: &'a CompiledCode, recorder: Recorder<Event>) -> Self {
        let keep = recorder.keep();
        Self {
            array: History::new(nodes.iter().copied(), keep),
            indexes_by_id: History::new(0..nodes.len() as u32, keep),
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
            ties: Ties::default(),
            convention,
            code,
        }
    }

    pub fn len(&self) -> usize {
        self.size
    }

    pub fn index_of(&self, id: u32) -> Option<usize> {
        self.indexes_by_id.latest(id as usize).map(|index| index as usize)
    }

    /// Notes whether anything is out of order, at a time when no element is moving. A heap that was valid can only be
    /// out of order next to an index that was written to, so the rest is searched only after a build.
    pub fn look_at_order(&mut self) {
        let disorder = if self.is_building {
            (1..self.size).find_map(|index| self.disorder_at(index))
        } else {
            let near = self.written.iter().flat_map(|&index| [index, 2 * index + 1, 2 * index + 2]);
            near.filter(|&index| index < self.size).find_map(|index| self.disorder_at(index))
        };
        self.first_disorder = self.first_disorder.or(disorder);
        self.failed_build = self.failed_build.or(disorder.filter(|_| self.is_building));
        self.is_building = false;
        self.written.clear();
    }

    fn disorder_at(&self, index: usize) -> Option<Disorder> {
        let (parent_key, child_key) = (self.array.latest(true_parent(index))?.key, self.array.latest(index)?.key);
        let command = self.starts.len() - 1;
        let step = self.recorder.latest_step() as usize;
        let is_wrong = self.convention.order.puts_above(child_key, parent_key);
        is_wrong.then_some(Disorder { command, step, parent_key, child_key })
    }

    /// Adds an element at the end of the array, and returns its index.
    pub fn append(&mut self, node: Node) -> OrHalt<usize> {
        let i = self.size;
        self.size += 1;
        self.begin(None, self.size);
        self.place(i, node);
        self.recorder.record(Event::Insert { index: i as u32 })?;
        Ok(i)
    }

    /// Removes the element at index `i`, which leaves a hole there.
    pub fn remove(&mut self, i: usize) -> OrHalt<Node> {
        let node = self.node(i);
        let step = self.recorder.next_step();
        self.begin(Some(node), self.size - 1);
        self.array.set(i, None, step);
        self.indexes_by_id.set(node.id as usize, None, step);
        self.recorder.record(Event::Remove { index: i as u32 })?;
        Ok(node)
    }

    pub fn drop_hole_at_end(&mut self) -> OrHalt {
        self.size -= 1;
        self.direction = Direction::None;
        self.recorder.record(Event::WasLast)
    }

    pub fn move_last_to(&mut self, i: usize) -> OrHalt {
        self.size -= 1;
        self.place(i, self.node(self.size));
        self.array.set(self.size, None, self.recorder.next_step());
        self.recorder.record(Event::Fill { index: i as u32 })
    }

    /// Takes the root out, and puts a new element in its place.
    pub fn replace_root(&mut self, node: Node, was_compared: bool) -> OrHalt {
        let root = self.node(0);
        self.begin(Some(root), self.size);
        self.indexes_by_id.set(root.id as usize, None, self.recorder.next_step());
        self.place(0, node);
        self.recorder.record(Event::Replace { was_compared })
    }

    pub fn has_root_above(&self, node: Node) -> bool {
        self.size > 0 && self.convention.order.puts_above(self.node(0).key, node.key)
    }

    /// Ends a push-pop whose new element is the one that is extracted.
    pub fn hand_back(&mut self, node: Node) -> OrHalt {
        self.begin(Some(node), self.size);
        self.recorder.record(Event::HandBack { was_compared: self.size > 0 })
    }

    /// Changes the key at index `i`, and returns the old key.
    pub fn set_key(&mut self, i: usize, key: f64) -> OrHalt<f64> {
        let old = self.node(i);
        self.begin(Some(old), self.size);
        self.place(i, Node { key, ..old });
        self.recorder.record(Event::ChangeKey { index: i as u32 })?;
        Ok(old.key)
    }

    /// Begins a build, and returns the number of elements that the code will sift down.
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
        self.recorder.record(Event::Build { parents: parents as u32 })?;
        Ok(parents as usize)
    }

    pub fn turn_to(&mut self, i: usize) -> OrHalt {
        self.move_boundary(i);
        self.recorder.record(Event::Turn { index: i as u32 })
    }

    pub fn begin_sort(&mut self) {
        self.begin(None, self.size);
        self.move_boundary(self.size);
    }

    /// Asks the code whether the sort goes on. When it ends, whatever is left in the heap becomes part of the sorted
    /// part.
    pub fn has_more_to_sort(&mut self) -> OrHalt<bool> {
        self.look_at_order();
        if self.code.holds(conditions::more(self.size))? {
            return Ok(true);
        }
        self.move_boundary(0);
        self.recorder.record(Event::Sorted { left: self.size as u32 })?;
        Ok(false)
    }

    /// Swaps the root with the last element, and shrinks the heap to leave it behind.
    pub fn swap_out_root(&mut self) -> OrHalt {
        let empty = || Halt::new(ErrorCode::Fault, "the sort takes the root of an empty heap").at(conditions::MORE);
        self.size = self.size.checked_sub(1).ok_or_else(empty)?;
        self.exchange(0, self.size);
        self.move_boundary(self.size);
        self.recorder.record(Event::SwapOutRoot)
    }

    /// Swaps the element with its parent, and returns its new index.
    pub fn swap_with_parent(&mut self, i: usize) -> OrHalt<usize> {
        self.swap(i, self.parent(i)?, Direction::Up)
    }

    /// Swaps the element with this child, and returns its new index.
    pub fn swap_with_child(&mut self, i: usize, child: usize) -> OrHalt<usize> {
        self.swap(i, child, Direction::Down)
    }

    fn swap(&mut self, from: usize, to: usize, direction: Direction) -> OrHalt<usize> {
        if self.swaps as usize == self.size + SPARE_SWAPS {
            let swaps = count(self.swaps, "swap");
            let elements = count(self.size, "element");
            let cause = format!("after {swaps} in a heap of {elements}, one element is still moving");
            return Err(Halt::new(ErrorCode::Endless, cause).at(conditions::RISE));
        }
        self.exchange(from, to);
        self.swaps += 1;
        self.recorder.record(Event::Swap { from: from as u32, to: to as u32, up: direction == Direction::Up })?;
        Ok(to)
    }

    pub fn has_parent(&mut self, i: usize) -> OrHalt<bool> {
        Ok(i > 0 || self.go_on_if(false, Event::AtRoot)?)
    }

    pub fn has_child(&mut self, i: usize) -> OrHalt<bool> {
        let swaps = self.swaps;
        if self.is_building && swaps > 0 {
            let goes_on = self.code.holds(conditions::deeper(self.convention, i, self.size, swaps))?;
            if !self.go_on_if(goes_on, Event::Deeper { index: i as u32, swaps, goes_on })? {
                return Ok(false);
            }
        }
        Ok(2 * i + 1 < self.size || self.go_on_if(false, Event::AtLeaf { index: i as u32 })?)
    }

    fn parent(&self, i: usize) -> OrHalt<usize> {
        parent_by_code(i, self.size, self.convention, self.code)
    }

    pub fn should_go_up(&mut self, i: usize, old_key: f64) -> OrHalt<bool> {
        let up = self.ask_about(i, |parent_key| {
            conditions::up(self.convention, i, self.node(i).key, parent_key, old_key, self.size)
        })?;
        self.direction = if up { Direction::Up } else { Direction::Down };
        self.recorder.record(Event::Direction { index: i as u32, up })?;
        Ok(up)
    }

    pub fn belongs_above_parent(&mut self, i: usize) -> OrHalt<bool> {
        let swaps = self.swaps;
        let will_swap =
            self.ask_about(i, |parent_key| conditions::rise(self.convention, i, self.node(i).key, parent_key, swaps))?;
        self.go_on_if(will_swap, Event::CompareWithParent { index: i as u32, swaps, will_swap })
    }

    /// Returns the index of the child to compare with. If there is only one child, the code is not asked and no step is
    /// recorded.
    pub fn choose_child(&mut self, i: usize) -> OrHalt<usize> {
        let left = 2 * i + 1;
        if left + 1 == self.size {
            return Ok(left);
        }
        let (left_key, right_key) = (self.node(left).key, self.node(left + 1).key);
        let is_reversed = left_key == right_key && self.ties.reverses_the_next();
        let right = self.code.holds(conditions::right(left_key, right_key))? != is_reversed;
        self.recorder.record(Event::PickChild { index: i as u32, right })?;
        Ok(left + usize::from(right))
    }

    pub fn belongs_below_child(&mut self, i: usize, child: usize) -> OrHalt<bool> {
        let swaps = self.swaps;
        let will_swap =
            self.code.holds(conditions::sink(self.convention, i, self.node(i).key, self.node(child).key, swaps))?;
        let event = Event::CompareWithChild { index: i as u32, child: child as u32, swaps, will_swap };
        self.go_on_if(will_swap, event)
    }

    /// Records a step that decides whether the sift goes on. If it ends, the count of swaps goes back to 0.
    fn go_on_if(&mut self, goes_on: bool, event: Event) -> OrHalt<bool> {
        if !goes_on {
            self.swaps = 0;
        }
        self.recorder.record(event)?;
        Ok(goes_on)
    }

    fn node(&self, i: usize) -> Node {
        self.array.latest(i).expect("every index below the size has an element, except while there is a hole")
    }

    fn place(&mut self, i: usize, node: Node) {
        let step = self.recorder.next_step();
        self.written.push(i);
        self.array.set(i, Some(node), step);
        self.indexes_by_id.set(node.id as usize, Some(i as u32), step);
    }

    fn exchange(&mut self, one: usize, other: usize) {
        let nodes = (self.node(one), self.node(other));
        self.place(one, nodes.1);
        self.place(other, nodes.0);
    }

    fn move_boundary(&mut self, index: usize) {
        self.boundary.set(0, Some(index as u32), self.recorder.next_step());
    }

    fn begin(&mut self, old: Option<Node>, size: usize) {
        self.starts.push(CommandStart { step: self.recorder.next_step() as usize, old, size });
    }

    /// Evaluates a condition that may read the key of the parent of index `i`. A missing parent crashes the run only if
    /// the condition does read that key.
    fn ask_about(&self, i: usize, call: impl Fn(Option<f64>) -> ConditionCall) -> OrHalt<bool> {
        let parent = (i > 0).then(|| self.parent(i));
        let call = call(if let Some(Ok(parent)) = parent { Some(self.node(parent).key) } else { None });
        let at_root = || {
            let cause = "the code reads parent_key at the root, which has no parent";
            Halt::new(ErrorCode::Fault, cause).at(call.condition)
        };
        let missing = || parent.clone().and_then(Result::err).unwrap_or_else(at_root);
        Ok(self.code.number_or_else(call, &missing)? != 0.0)
    }
}

/// Returns the index that the code takes to be the parent, which may be the wrong one.
pub fn parent_by_code(index: usize, size: usize, convention: Convention, code: &CompiledCode) -> OrHalt<usize> {
    let i = convention.shown_index(index);
    let parent = code.number(conditions::parent(convention, index))?;
    let parent_index = parent - convention.base as f64;
    if (0.0..size as f64).contains(&parent_index) {
        return Ok(parent_index as usize);
    }
    let cause = format!("the code takes the parent of index {i} to be index {}, which does not exist", number(parent));
    Err(Halt::new(ErrorCode::Fault, cause).at(conditions::PARENT))
}
