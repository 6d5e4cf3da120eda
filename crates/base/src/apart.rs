//! Large parts that many visits never need.
//!
//! In a browser each is a wasm module of its own, which takes bytes and gives bytes. It is fetched when it is first
//! needed, and is then plugged in here. Everywhere else the part is simply called.

use super::{Error, Result};
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};

const IS_APART: bool = cfg!(target_arch = "wasm32");

type Module = Box<dyn Fn(&[u8]) -> Option<Vec<u8>>>;

thread_local! {
    static MODULES: RefCell<[Option<Module>; 2]> = RefCell::default();
    static MISSED: Cell<Option<Part>> = Cell::default();
}

#[derive(Clone, Copy)]
pub enum Part {
    /// Reads source code.
    Checker,
    /// Finds the texts in a file.
    Unpacker,
}

impl Part {
    pub const ALL: [Self; 2] = [Self::Checker, Self::Unpacker];

    /// That of its file in `src/bin/`.
    pub fn name(self) -> &'static str {
        ["checker", "unpacker"][self as usize]
    }

    /// `own` is the part itself, which is left out of a module that has it apart.
    #[inline]
    pub fn run<T: DeserializeOwned>(self, input: &[u8], own: impl FnOnce() -> Result<T>) -> Result<T> {
        if !IS_APART {
            return own();
        }
        postcard::from_bytes(&self.call(input)?)
            .map_err(|_| Error::unreadable(format!("the page and its {} do not match; reload the page", self.name())))?
    }

    fn call(self, input: &[u8]) -> Result<Vec<u8>> {
        MODULES.with_borrow(|modules| {
            let Some(module) = &modules[self as usize] else {
                MISSED.set(Some(self));
                return Err(Error::unreadable("this cannot be read yet"));
            };
            module(input)
                .ok_or_else(|| Error::too_large(format!("the {} ran out of memory; reload the page", self.name())))
        })
    }

    pub fn is_ready(self) -> bool {
        !IS_APART || MODULES.with_borrow(|modules| modules[self as usize].is_some())
    }

    /// The part for want of which something has failed.
    pub fn wanted() -> Option<Self> {
        MISSED.get().filter(|part| !part.is_ready())
    }

    pub fn plug_in(self, module: Module) {
        MODULES.with_borrow_mut(|modules| modules[self as usize] = Some(module));
    }
}
