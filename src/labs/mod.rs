//! The three algorithms. Each folder has its input, algorithm, checks, sentences, picture and examples.

pub mod heap;
pub mod regions;
pub mod tenuring;

use crate::engine::lab::Lab;
use crate::engine::rules::Program;
use crate::engine::scene::choose;
use crate::engine::search::{self, Space};
use crate::engine::{Result, Value};

pub static LABS: [&dyn Lab; 3] = [&tenuring::Tenuring, &heap::HeapErase, &regions::Regions];

/// The search of each of [`LABS`]. It stands apart from the `Lab` trait so that the page does not carry it.
static SEARCHES: [Search; 3] =
    [Search::over::<tenuring::Collections>(), Search::over::<heap::Erases>(), Search::over::<regions::Graphs>()];

pub struct Search {
    pub counterexample: fn(&Program, &Program) -> Value,
    pub shrink: fn(&Value, &Program) -> Result<Value>,
}

impl Search {
    const fn over<S: Space>() -> Self {
        Self { counterexample: search::counterexample::<S>, shrink: search::shrink::<S> }
    }

    pub fn of(lab: &dyn Lab) -> &'static Self {
        &SEARCHES[index_of(lab)]
    }
}

pub fn index_of(lab: &dyn Lab) -> usize {
    LABS.iter().position(|known| known.about().id == lab.about().id).unwrap_or(0)
}

pub fn find(id: &str) -> Result<&'static dyn Lab> {
    Ok(LABS[choose(&id.into(), &LABS.map(|lab| lab.about().id), "lab")?])
}
