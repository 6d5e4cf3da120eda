//! Chooses the frames, variables and blocks that a snapshot shows.

use super::usage::may_be_used;
use super::values::ValueReader;
use super::{Address, BlockView, FrameView, MemorySnapshot, ValueShape, ValueView, VariableName, VariableView};
use super::{PointerRole, PointerView, ValueState};
use crate::causes::{cause_of, function_name, local_of};
use crate::cell::Pointer;
use crate::ending::Access;
use crate::ids::BlockId;
use crate::link::Linker;
use crate::machine::memory::{Block, BlockKind};
use crate::machine::{End, Frame, Machine};
use crate::stop::Stop;
use faultline_rust::runnable::{ITERATOR, LocalOrigin};

/// The first frame is shown, and so many of the innermost.
const INNERMOST_FRAMES: usize = 4;
const MOST_VARIABLES: usize = 14;
const MOST_BLOCKS: usize = 14;
/// The most variables that are shown only because something points at them.
const MOST_EXTRA_VARIABLES: usize = 6;
/// Leaks are only looked for in a memory of at most this many cells, since that takes a search of all of it.
const MOST_CELLS_TO_SEARCH: usize = 200_000;

pub fn snapshot(linker: &mut Linker, machine: &Machine) -> MemorySnapshot {
    // The first reading finds out what is pointed at, so that the second does not fold that away.
    let targets = gather(linker, machine, Vec::new()).1;
    gather(linker, machine, targets).0
}

/// Lists the frames that are shown, and counts the others.
fn shown_frames(machine: &Machine) -> (Vec<&Frame>, usize) {
    let outward = std::iter::successors(machine.frames.last().and_then(|top| top.own_frame), |&index| {
        machine.frames[..index as usize].last()?.own_frame
    });
    let mut frames: Vec<&Frame> = outward.take(INNERMOST_FRAMES).map(|index| &machine.frames[index as usize]).collect();
    let left_out = frames.last().map_or(0, |outermost| outermost.own_depth as usize - 1);
    if left_out > 0 {
        frames.extend(machine.frames.iter().find(|frame| frame.own_depth == 1));
    }
    frames.reverse();
    (frames, left_out.saturating_sub(1))
}

/// Returns the snapshot, and the places that the pointers in it lead to.
fn gather(linker: &mut Linker, machine: &Machine, targets: Vec<Address>) -> (MemorySnapshot, Vec<Address>) {
    let blocks = &machine.memory.blocks;
    let (frames, hidden_frames) = shown_frames(machine);
    let keys: Vec<u32> = frames.iter().map(|frame| blocks[frame.block].serial).collect();
    let is_in_view =
        |id: BlockId| !blocks[id].is_alive || blocks[id].made.is_some_and(|made| keys.contains(&made.frame));
    let mut reader = ValueReader::new(linker, &machine.memory, &is_in_view);
    reader.targets = targets;
    reader.just_freed = machine.observations.as_ref().map_or(&[], |observed| &observed.ended);
    if let Some(End::Stopped(Stop::Fault(_, _, pointer))) = &machine.end {
        reader.faulted = pointer.map(|pointer| pointer.block);
    }
    let mut gatherer = Gatherer {
        reader,
        machine,
        snapshot: MemorySnapshot { hidden_frames, ..MemorySnapshot::default() },
        shown: Vec::new(),
        extra_variables: 0,
    };
    for frame in frames {
        gatherer.add_frame(frame);
    }
    // There is always room for the block whose access has gone wrong.
    let faulted = gatherer.reader.faulted;
    let mut next = gatherer.follow_pointers(0, MOST_BLOCKS - usize::from(faulted.is_some()));
    // A block is freed after those that it owns, so the last one leads to the others.
    for id in faulted.into_iter().chain(gatherer.reader.just_freed.iter().rev().copied()) {
        gatherer.add(id, false, MOST_BLOCKS);
        next = gatherer.follow_pointers(next, MOST_BLOCKS);
    }
    for id in leaked_blocks(machine).into_iter().take(MOST_BLOCKS) {
        gatherer.add(id, true, MOST_BLOCKS);
        next = gatherer.follow_pointers(next, 0);
    }
    if let Some(End::Stopped(Stop::Fault(_, Access::Read | Access::Write, Some(pointer)))) = machine.end {
        gatherer.add_faulting_pointer(pointer);
    }
    let Gatherer { mut snapshot, reader, .. } = gatherer;
    for frame in &mut snapshot.frames {
        frame.variables.sort_by_key(|variable| variable.value.address.block);
    }
    (snapshot, reader.reached.into_iter().map(|(_, address)| address).collect())
}

/// Lists the blocks that are alive though nothing can reach them any more, oldest first.
pub fn leaked_blocks(machine: &Machine) -> Vec<BlockId> {
    let memory = &machine.memory;
    let has_returned = matches!(machine.end, Some(End::Returned));
    // A call of the library that is under way may hold a block in ways that cannot be told from a leak.
    let is_within_the_library = machine.frames.last().is_some_and(|top| top.own_depth as usize != machine.frames.len());
    if memory.weight() > MOST_CELLS_TO_SEARCH || (is_within_the_library && !has_returned) {
        return Vec::new();
    }
    // Once `main` has returned, only a static can keep a block.
    let mut roots = machine.roots();
    roots.retain(|&id| !has_returned || memory.blocks[id].kind != BlockKind::Frame);
    let is_owned = memory.reachable_from(roots, |block, cell| block.is_alive && cell.is_held());
    let mut leaked: Vec<BlockId> = memory
        .blocks
        .indices()
        .filter(|&id| memory.blocks[id].is_alive && memory.blocks[id].kind == BlockKind::Heap && !is_owned[id])
        .collect();
    leaked.sort_by_key(|&id| memory.blocks[id].serial);
    leaked
}

struct Gatherer<'g> {
    reader: ValueReader<'g>,
    machine: &'g Machine,
    snapshot: MemorySnapshot,
    shown: Vec<BlockId>,
    extra_variables: usize,
}

impl Gatherer<'_> {
    fn add_frame(&mut self, frame: &Frame) {
        let (machine, Some(own)) = (self.machine, &frame.instance.own) else { return };
        let has_just_ended = |block: &Block| {
            block.ended.is_some_and(|ended| {
                ended.step == machine.step.number && block.made.is_some_and(|made| made.step < ended.step)
            })
        };
        let was_seen_to_end = |block: &Block| {
            has_just_ended(block)
                && block
                    .ended
                    .and_then(|ended| cause_of(self.reader.linker, ended))
                    .is_some_and(|cause| cause.line == frame.line)
        };
        let mut ids: Vec<BlockId> =
            own.variables.iter().filter_map(|variable| machine.block_of(frame, variable)).collect();
        ids.retain(|&id| {
            let block = &machine.memory.blocks[id];
            (block.is_alive || was_seen_to_end(block)) && name_of(self.reader.linker, block) != VariableName::Temporary
        });
        ids.sort_by_key(|&id| machine.memory.blocks[id].serial);
        let hidden_variables = ids.len().saturating_sub(MOST_VARIABLES);
        let (key, name) = (machine.memory.blocks[frame.block].serial, function_name(self.reader.linker, own));
        self.snapshot.frames.push(FrameView {
            key,
            name,
            has_returned: false,
            variables: Vec::new(),
            hidden_variables,
        });
        for &id in &ids[hidden_variables..] {
            self.add_variable(id);
        }
        let views = self.snapshot.frames.last_mut().map_or(&mut [][..], |view| &mut view.variables);
        for variable in &own.variables {
            let Some(block) = machine.block_of(frame, variable).map(|id| &machine.memory.blocks[id]) else { continue };
            let Some(view) = views.iter_mut().find(|view| view.value.address.block == block.serial) else { continue };
            let is_new = block.made.is_some_and(|made| made.step == machine.step.number);
            let is_pointed_at = self.reader.targets.iter().any(|target| target.block == block.serial);
            let has_an_arrow = view.value.all().iter().any(|part| part.arrow().is_some());
            view.is_out_of_use = has_an_arrow && !is_new && !is_pointed_at && !may_be_used(frame, variable.local);
        }
    }

    /// If no variable holds the pointer through which the run has gone wrong, shows it as a temporary.
    fn add_faulting_pointer(&mut self, pointer: Pointer) {
        let block = self.machine.memory.blocks[pointer.block];
        let is_shown = self.reader.reached.iter().any(|(id, _)| *id == pointer.block);
        let innermost = self.snapshot.frames.iter_mut().rfind(|frame| !frame.has_returned);
        let Some(frame) = innermost.filter(|_| !is_shown && !block.is_alive) else { return };
        let target = Some(Address { block: block.serial, offset: pointer.offset, size: 1 });
        let view = PointerView {
            kind: PointerRole::Shared,
            title: "&".into(),
            notes: Vec::new(),
            target,
            is_slice: false,
            is_dangling: true,
        };
        let address = Address { block: frame.key, offset: 0, size: 1 };
        let value = ValueView { address, state: ValueState::Held, is_new: false, shape: ValueShape::Pointer(view) };
        frame.variables.push(VariableView {
            name: VariableName::Temporary,
            type_name: "a reference".into(),
            ended_on: None,
            is_out_of_use: false,
            value,
        });
    }

    /// Adds what the pointers from this one on lead to, and so on. Returns the number of pointers that are dealt with.
    fn follow_pointers(&mut self, mut next: usize, most_blocks: usize) -> usize {
        while let Some(&(id, _)) = self.reader.reached.get(next) {
            self.add(id, false, most_blocks);
            next += 1;
        }
        next
    }

    fn add(&mut self, id: BlockId, is_leaked: bool, most_blocks: usize) {
        let block = self.machine.memory.blocks[id];
        match block.kind {
            _ if self.shown.contains(&id) => {}
            BlockKind::Heap if self.snapshot.blocks.len() >= most_blocks => {
                self.snapshot.has_hidden_blocks |= most_blocks > 0
            }
            BlockKind::Heap => {
                let Some(value) = self.read(id) else { return };
                let cause = |moment: Option<_>| moment.and_then(|moment| cause_of(self.reader.linker, moment));
                self.snapshot.blocks.push(BlockView {
                    made: cause(block.made),
                    freed: cause(block.ended),
                    is_leaked,
                    value,
                });
            }
            BlockKind::Variable if self.extra_variables < MOST_EXTRA_VARIABLES => {
                self.extra_variables += 1;
                self.add_variable(id);
            }
            _ => {}
        }
    }

    fn read(&mut self, id: BlockId) -> Option<ValueView> {
        let (layout, extra) = self.machine.memory.blocks[id].contents?;
        self.shown.push(id);
        Some(self.reader.whole(Pointer::to(id).with_extra(extra), layout))
    }

    fn add_variable(&mut self, id: BlockId) {
        let block = self.machine.memory.blocks[id];
        let (Some(made), Some((layout, _))) = (block.made, block.contents) else { return };
        let (value, layout) = match local_of(self.reader.linker, &block).map(|local| local.origin) {
            // The closure gets a reference to its own reference, of which the user only knows the second.
            Some(LocalOrigin::Captured { references: 2 }) => {
                let (inner, Ok(layout)) =
                    (self.reader.cell(Pointer::to(id)).as_pointer(), self.reader.linker.pointee(layout))
                else {
                    return;
                };
                self.shown.push(id);
                let address = self.reader.address(Pointer::to(id), 1);
                (inner.map(|inner| ValueView { address, ..self.reader.whole(inner, layout) }), layout)
            }
            _ => (self.read(id), layout),
        };
        let Some(value) = value else { return };
        let linker = &*self.reader.linker;
        let name = name_of(linker, &block);
        // An iterator that points at nothing, such as a range, adds nothing to the loop's own variable.
        if name == VariableName::Iterator
            && !value.all().iter().any(|part| matches!(part.shape, ValueShape::Pointer(_)))
            && !self.is_pointed_at(value.address)
        {
            return;
        }
        let ended_on = block.ended.and_then(|ended| cause_of(linker, ended)).map(|cause| cause.line);
        let variable = VariableView {
            name,
            type_name: linker.types.show(&linker.layouts[layout].ty),
            ended_on,
            is_out_of_use: false,
            value,
        };
        let frames = &mut self.snapshot.frames;
        match (frames.iter_mut().find(|frame| frame.key == made.frame), &linker.instances[made.instance].own) {
            (Some(frame), _) => frame.variables.push(variable),
            (None, Some(own)) => {
                let name = function_name(linker, own);
                let is_on_the_stack = self
                    .machine
                    .frames
                    .binary_search_by_key(&made.frame, |frame| self.machine.memory.blocks[frame.block].serial)
                    .is_ok();
                frames.push(FrameView {
                    key: made.frame,
                    name,
                    has_returned: !is_on_the_stack,
                    variables: vec![variable],
                    hidden_variables: 0,
                });
            }
            (None, None) => {}
        }
    }

    fn is_pointed_at(&self, address: Address) -> bool {
        self.reader.targets.iter().any(|target| target.block == address.block)
    }
}

fn name_of(linker: &Linker, block: &Block) -> VariableName {
    match local_of(linker, block)
        .filter(|local| local.origin != LocalOrigin::GuardView)
        .and_then(|local| local.name.as_deref())
    {
        Some(ITERATOR) => VariableName::Iterator,
        Some(name) if !name.contains(' ') => VariableName::Written(name.into()),
        _ => VariableName::Temporary,
    }
}
