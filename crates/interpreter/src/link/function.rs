//! Links one graph: each node becomes one instruction, or a few in a row.

use super::Linker;
use super::notable::{Notability, is_seen, is_written};
use crate::code::{
    Formula, Hop, Instance, Instruction, NOWHERE, OwnFunction, Place, Source, SourcePoint, Target, Task, Test, Value,
    Variable,
};
use crate::ids::LayoutId;
use crate::stop::{Outcome, Stop, overwritten};
use faultline_rust::runnable::{
    BinaryOperator, CfgNode, CfgStatement, Constant, Container, Decision, FunctionId, FunctionKind, Graph, LocalDecl,
    LocalId, LocalOrigin, MemoryPlace, PatternTest, PointId, Projection, RESULT, Rvalue, Scalar, Ty,
};
use index_vec::{IndexVec, index_vec};

/// Where a local is kept.
#[derive(Clone, Copy)]
pub struct Storage {
    pub slot: u32,
    pub layout: LayoutId,
    /// Whether the local has a block of its own. The slot then holds a pointer to that.
    pub is_apart: bool,
}

pub struct FunctionLinker<'l> {
    pub linker: &'l mut Linker,
    pub graph: &'l Graph,
    /// The type arguments of the instance.
    pub types: &'l [Ty],
    pub is_library: bool,
    pub is_pointed_into: bool,
    /// Whether each local gets a block of its own.
    is_apart: IndexVec<LocalId, bool>,
    storage: IndexVec<LocalId, Option<Storage>>,
    frame_size: u32,
    /// What the node that is being linked does.
    tasks: Vec<Task>,
}

/// Links a function, or the closure at this position within it.
pub fn link(linker: &mut Linker, function: FunctionId, closure: Option<usize>, types: &[Ty]) -> Outcome<Instance> {
    let declared = linker.declarations().functions[function].clone();
    let code = linker.code_of(function);
    let Some(graph) = closure.map_or(code.graph.as_ref(), |index| Some(&code.closures[index].1)) else {
        return overwritten();
    };
    // A constant is worked out while compiling, so a run shows as little of it as of the library.
    let is_library =
        linker.program.is_library(function) || (closure.is_none() && declared.kind != FunctionKind::Function);
    let mut state = FunctionLinker::new(linker, graph, types, is_library);
    let result_size = state.set_up_the_frame()?;
    let instructions = state.link_nodes()?;

    let mut own =
        OwnFunction { function, code: code.clone(), line: graph.nodes[0].span.line(), closure, variables: Vec::new() };
    for (local, storage) in state.storage.iter_enumerated() {
        if let Some(Storage { slot, is_apart: true, .. }) = *storage {
            own.variables.push(Variable { local, slot });
        }
    }
    // The trait `Index` asks for this, on behalf of all its impls.
    let is_an_index =
        matches!(declared.container, Container::TraitImpl(_)) && ["index", "index_mut"].contains(&&*declared.name);
    Ok(Instance {
        instructions,
        result_size,
        frame_size: state.frame_size,
        is_pointed_into: state.is_pointed_into,
        tracks_caller: closure.is_none() && (code.has("track_caller") || is_an_index),
        goes_on_after_a_panic: is_library && code.has("goes_on"),
        own: (!is_library).then_some(own),
    })
}

/// Finds the locals that get a block of their own: those that are promoted, and those that the user can name or point at.
fn locals_kept_apart(graph: &Graph, is_library: bool) -> IndexVec<LocalId, bool> {
    let mut is_borrowed = index_vec![false; graph.locals.len()];
    let mut has_a_start = index_vec![false; graph.locals.len()];
    has_a_start.raw[1..=graph.parameters].fill(true);
    for node in &graph.nodes {
        match &node.statement {
            CfgStatement::Assign(_, Rvalue::Borrow(_, place)) => {
                is_borrowed[place.local] |= place.projections.first() != Some(&Projection::Deref)
            }
            CfgStatement::StorageLive(local) => has_a_start[*local] = true,
            _ => {}
        }
    }
    let is_apart = |(local, declared): (LocalId, &LocalDecl)| {
        let is_shown = !is_library && (is_borrowed[local] || declared.name.is_some());
        has_a_start[local] && (is_shown || declared.origin == LocalOrigin::Promoted)
    };
    graph.locals.iter_enumerated().map(is_apart).collect()
}

impl<'l> FunctionLinker<'l> {
    fn new(linker: &'l mut Linker, graph: &'l Graph, types: &'l [Ty], is_library: bool) -> Self {
        let (is_apart, storage) = (locals_kept_apart(graph, is_library), index_vec![None; graph.locals.len()]);
        Self {
            linker,
            graph,
            types,
            is_library,
            is_pointed_into: false,
            is_apart,
            storage,
            frame_size: 0,
            tasks: Vec::new(),
        }
    }

    pub fn add(&mut self, task: Task) {
        self.tasks.push(task);
    }

    pub fn assign(&mut self, target: Target, sources: Vec<Source>, formula: Formula) {
        self.add(Task::Assign(target, Value { sources, formula }));
    }

    pub fn layout_of(&mut self, generic: &Ty) -> Outcome<LayoutId> {
        let ty = self.linker.concrete(generic, self.types)?;
        self.linker.layout_of(&ty)
    }

    pub fn size(&self, layout: LayoutId) -> u32 {
        self.linker.layouts[layout].size
    }

    /// Adds cells to the frame, and returns the first.
    pub fn reserve(&mut self, cells: u32) -> u32 {
        let first = self.frame_size;
        self.frame_size = first.saturating_add(cells);
        first
    }

    /// Adds cells to the frame for a value that the graph has no local for.
    pub fn scratch(&mut self, layout: LayoutId) -> Target {
        let size = self.size(layout);
        Target { place: Place::at(self.reserve(size)), layout, size, is_owned: true }
    }

    pub fn storage_of(&mut self, local: LocalId) -> Outcome<Storage> {
        if let Some(known) = self.storage[local] {
            return Ok(known);
        }
        let layout = self.layout_of(&self.graph.locals[local].ty)?;
        let is_apart = self.is_apart[local];
        let slot = self.reserve(if is_apart { 1 } else { self.size(layout) });
        Ok(*self.storage[local].insert(Storage { slot, layout, is_apart }))
    }

    /// Places the result and the parameters, and moves the parameters that need it into blocks. Returns the result's size.
    fn set_up_the_frame(&mut self) -> Outcome<u32> {
        let result = self.storage_of(RESULT)?;
        let mut passed = Vec::new();
        for local in self.graph.locals.indices().skip(1).take(self.graph.parameters) {
            let layout = self.layout_of(&self.graph.locals[local].ty)?;
            let cells = self.scratch(layout);
            if self.is_apart[local] {
                passed.push((local, cells));
            } else {
                self.storage[local] = Some(Storage { slot: cells.place.slot, layout, is_apart: false });
            }
        }
        for (local, cells) in passed {
            let Storage { slot, layout, .. } = self.storage_of(local)?;
            self.add(Task::Start { slot, layout, is_constant: false });
            let source = Source::Move(cells.place.clone(), cells.size);
            self.assign(Target { place: Place::at(slot).then(Hop::Follow), ..cells }, vec![source], Formula::Same);
        }
        if !self.is_library {
            self.add(Task::Enter);
        }
        Ok(self.size(result.layout))
    }

    fn link_nodes(&mut self) -> Outcome<Vec<Instruction>> {
        let graph = self.graph;
        let notability = (!self.is_library).then(|| Notability::of(graph));
        let mut instructions = Vec::new();
        let mut starts: IndexVec<PointId, u32> = IndexVec::new();
        // A run starts at the first instruction, so the entry needs one unless it leads to the node after it.
        if self.tasks.is_empty()
            && graph.nodes[0].next.is_none_or(|next| next.index() != 1 || !always_has_a_task(&graph.nodes[next]))
        {
            self.add(Task::Nothing);
        }
        for (point, node) in graph.nodes.iter_enumerated() {
            starts.push(instructions.len() as u32);
            // What cannot be run is only declined if the run gets there.
            match self.link_node(node).map_err(|stop| *stop) {
                Ok(()) => {}
                Err(Stop::Declined(Some(what))) => self.add(Task::Decline(what)),
                Err(other) => return Err(other.into()),
            }
            let count = self.tasks.len();
            let leaves = matches!(node.statement, CfgStatement::Return | CfgStatement::Unwind);
            for (index, task) in self.tasks.drain(..).enumerate() {
                let source = notability.as_ref().map(|notability| SourcePoint {
                    point,
                    step_line: if point.index() == 0 { 0 } else { node.step_line },
                    starts_a_step: node.starts_a_round || leaves,
                    ends_a_variable: notability.ends_a_variable(node),
                    is_notable: index + 1 == count && notability.is_notable(node),
                    is_result_seen: matches!(&node.statement, CfgStatement::Assign(target, _) if is_seen(graph, target)),
                });
                let next = instructions.len() as u32 + 1;
                instructions.push(Instruction { task, next, otherwise: NOWHERE, unwind: NOWHERE, source });
            }
        }
        starts.push(instructions.len() as u32);

        // A node that has no instruction stands for the one that follows it.
        let start_of = |edge: Option<PointId>| {
            let mut onward = std::iter::successors(edge, |&point| graph.nodes[point].next).take(graph.nodes.len());
            onward.find(|&point| starts[point] < starts[point + 1]).map_or(NOWHERE, |point| starts[point])
        };
        for (point, node) in graph.nodes.iter_enumerated() {
            let own = &mut instructions[starts[point] as usize..starts[point + 1] as usize];
            own.iter_mut().for_each(|instruction| instruction.unwind = start_of(node.unwind));
            if let Some(last) = own.last_mut() {
                (last.next, last.otherwise) = (start_of(node.next), start_of(node.alternative));
                if let Some(Decision::Condition(_)) = node.decision {
                    std::mem::swap(&mut last.next, &mut last.otherwise);
                }
            }
        }
        Ok(instructions)
    }

    fn link_node(&mut self, node: &CfgNode) -> Outcome {
        match (&node.statement, &node.decision) {
            (_, Some(Decision::Condition(truth))) => {
                let (mut sources, _) = self.operand(truth)?;
                let test = sources.pop().map(|truth| Task::Branch(Test::Is(truth, 1)));
                self.tasks.extend(test);
            }
            (CfgStatement::Inspect(_, place), Some(Decision::Pattern(test))) => {
                let test = self.pattern_test(place, test)?;
                self.add(Task::Branch(test));
            }
            (CfgStatement::Assign(target, value), _) => {
                let target = self.place(target)?;
                self.value(target, value)?;
            }
            (&CfgStatement::StorageLive(local), _) if self.is_apart[local] => {
                let Storage { slot, layout, .. } = self.storage_of(local)?;
                self.add(Task::Start {
                    slot,
                    layout,
                    is_constant: self.graph.locals[local].origin == LocalOrigin::Promoted,
                });
            }
            (&CfgStatement::StorageDead(local), _) if self.is_apart[local] => {
                let slot = self.storage_of(local)?.slot;
                self.add(Task::End { slot });
            }
            (CfgStatement::Drop(given, is_overwritten), _) => {
                let Target { place, layout, .. } = self.place(given)?;
                match given.as_local().filter(|&local| self.is_apart[local] && !is_overwritten) {
                    _ if !self.linker.layouts[layout].needs_drop => {}
                    Some(_) => self.add(Task::DropVariable {
                        slot: place.slot,
                        layout,
                        is_named: is_written(self.graph, given),
                    }),
                    None => self.add(Task::Drop(place, layout)),
                }
            }
            (CfgStatement::Return, _) => self.add(Task::Return),
            (CfgStatement::Unwind, _) => self.add(Task::Unwind),
            _ if node.starts_a_round => self.add(Task::Nothing),
            _ => {}
        }
        Ok(())
    }

    fn pattern_test(&mut self, place: &MemoryPlace, test: &PatternTest) -> Outcome<Test> {
        let Target { place, layout, size, .. } = self.place(place)?;
        let tested = self.linker.layouts[layout].clone();
        Ok(match test {
            PatternTest::Variant(variant) => Test::Is(Source::Copy(place, 1), variant.index() as u64),
            &PatternTest::Range(low, high) => Test::Within(Source::Copy(place, size), tested.number_type(), low, high),
            &PatternTest::ExactLength(length) => Test::Length(place, length, length),
            &PatternTest::LeastLength(length) => Test::Length(place, length, usize::MAX),
            PatternTest::Equals(constant) => {
                let answer = self.linker.layout_of(&Scalar::BOOL.into())?;
                let answer = self.scratch(answer);
                self.compare_with(answer.clone(), (place, layout), constant)?;
                Test::Is(Source::Copy(answer.place, 1), 1)
            }
        })
    }

    /// Compares a place with a pattern's constant, such as a string, by the library's `==`.
    fn compare_with(&mut self, answer: Target, (place, layout): (Place, LayoutId), constant: &Constant) -> Outcome {
        let expected = self.scratch(layout);
        let sources = self.constant(constant, layout)?;
        self.assign(expected.clone(), sources, Formula::Same);
        let ty = self.linker.layouts[layout].ty.clone();
        let sides = vec![Source::Address(place), Source::Address(expected.place)];
        self.call_library(answer, BinaryOperator::Equal.function(), vec![ty.clone(), ty], sides);
        Ok(())
    }
}

fn always_has_a_task(node: &CfgNode) -> bool {
    node.decision.is_some() || matches!(node.statement, CfgStatement::Assign(..))
}
