//! Turns generic graphs into instructions. A function is linked when it is first called, so a run pays only for what it uses.

pub mod byte_size;
mod callees;
mod formats;
mod function;
mod generated;
pub mod layout;
pub mod notable;
mod places;
mod values;

use crate::code::{Callable, Instance};
use crate::ids::{GlobalId, InstanceId, LayoutId};
use crate::limits::Limit;
use crate::stop::{Outcome, Stop, stop};
use faultline_rust::runnable::{DeclarationTable, FunctionCode, FunctionId, Instances, RunnableProgram, Ty};
use index_vec::IndexVec;
use layout::Layout;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Memory that lasts for the whole run.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Global {
    Text(Rc<[u8]>),
    /// A constant or a static, with its type arguments and its layout.
    Item(FunctionId, Vec<Ty>, LayoutId),
}

/// Its tables only ever grow, so an id means the same in every copy of the machine.
pub struct Linker {
    pub program: RunnableProgram,
    pub types: Instances,
    pub layouts: IndexVec<LayoutId, Rc<Layout>>,
    pub instances: IndexVec<InstanceId, Rc<Instance>>,
    pub globals: IndexVec<GlobalId, Global>,
    layout_ids: FxHashMap<Ty, LayoutId>,
    global_ids: FxHashMap<Global, GlobalId>,
    callees: FxHashMap<(FunctionId, Vec<Ty>), Callable>,
    /// The methods that are called on a `dyn`, and what each runs for each type behind one.
    dynamic_methods: Vec<(FunctionId, Vec<Ty>)>,
    dynamic_callees: FxHashMap<(usize, LayoutId), Callable>,
}

impl Linker {
    pub fn new(program: RunnableProgram) -> Self {
        Self {
            types: Instances::new(program.declarations.clone()),
            program,
            layouts: IndexVec::new(),
            instances: IndexVec::new(),
            globals: IndexVec::new(),
            layout_ids: FxHashMap::default(),
            global_ids: FxHashMap::default(),
            callees: FxHashMap::default(),
            dynamic_methods: Vec::new(),
            dynamic_callees: FxHashMap::default(),
        }
    }

    pub fn declarations(&self) -> &DeclarationTable {
        &self.program.declarations
    }

    fn code_of(&self, function: FunctionId) -> Rc<FunctionCode> {
        self.program.code[function].clone()
    }

    pub fn concrete(&mut self, ty: &Ty, types: &[Ty]) -> Outcome<Ty> {
        self.types.concrete(ty, types).map_or_else(type_is_too_large, Ok)
    }

    fn all_concrete(&mut self, given: &[Ty], types: &[Ty]) -> Outcome<Vec<Ty>> {
        given.iter().map(|ty| self.concrete(ty, types)).collect()
    }

    pub fn global(&mut self, global: Global) -> GlobalId {
        *self.global_ids.entry(global).or_insert_with_key(|global| self.globals.push(global.clone()))
    }

    fn add_instance(&mut self, instance: Instance) -> Outcome<InstanceId> {
        if self.instances.len() == Limit::Instances.most() {
            return stop(Stop::TooLong(Limit::Instances));
        }
        Ok(self.instances.push(Rc::new(instance)))
    }
}

fn type_is_too_large<T>() -> Outcome<T> {
    crate::stop::decline("a type with so many parts")
}
