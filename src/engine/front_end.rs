//! A front end reads source code, and gives the bytes of what its lab needs to run it.
//!
//! It is large, so in a browser it is a wasm module of its own. That is fetched when it is first needed, and is then
//! plugged in here. Everywhere else it is simply called.

use crate::base::{Error, Result};
use std::cell::{Cell, RefCell};

pub type FrontEnd = fn(&str) -> Vec<u8>;
type Module = Box<dyn Fn(&str) -> Result<Vec<u8>>>;

const IS_APART: bool = cfg!(all(feature = "bindings", target_arch = "wasm32"));

thread_local! {
    static MODULE: RefCell<Option<Module>> = RefCell::default();
    static WAS_MISSED: Cell<bool> = Cell::default();
}

/// `own` is the front end itself, which is left out of a module that has it apart.
#[inline]
pub fn run(own: impl Fn(&str) -> Vec<u8>, source: &str) -> Result<Vec<u8>> {
    if !IS_APART {
        return Ok(own(source));
    }
    WAS_MISSED.set(!is_ready());
    MODULE.with_borrow(|module| {
        module.as_ref().map_or_else(|| Err(Error::unreadable("the code cannot be read yet")), |module| module(source))
    })
}

pub fn is_ready() -> bool {
    !IS_APART || MODULE.with_borrow(Option::is_some)
}

/// Whether something has failed for want of the module.
pub fn is_wanted() -> bool {
    WAS_MISSED.get() && !is_ready()
}

pub fn plug_in(module: Module) {
    MODULE.set(Some(module));
}
