//! The one list of the labs.

use faultline_base::{Result, Value};
use faultline_core::draft::typed::choose;
use faultline_core::engine::lab::FrontEnd;
use faultline_core::engine::services::Services;
use faultline_core::engine::{AnyLab, Importers, Lab};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Lists the labs in the order in which the page shows them.
macro_rules! labs {
    ($($(#[$attribute:meta])* $module:ident::$lab:ident,)*) => {
        static LABS: &[&dyn AnyLab] = &[$($(#[$attribute])* &$module::$lab),*];
        pub static FRONT_ENDS: &[Option<FrontEnd>] = &[$($(#[$attribute])* <$module::$lab as Lab>::FRONT_END),*];
        static SERVICES: &[&dyn Services] = &[$($(#[$attribute])* &$module::$lab),*];
    };
}

labs! {
    faultline_tenuring::TenuringLab,
    faultline_heap::HeapLab,
    faultline_regions::RegionsLab,
    #[cfg(feature = "example-lab")] faultline_binary_search::BinarySearchLab,
}

/// One of the labs, by its place in the list.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LabId(usize);

impl LabId {
    /// The lab that is opened when any will do.
    pub const FIRST: Self = Self(0);

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..LABS.len()).map(Self)
    }

    /// By its name in links and files.
    pub fn named(id: &str) -> Result<Self> {
        Self::from_json(&id.into())
    }

    pub fn from_json(id: &Value) -> Result<Self> {
        let ids: Vec<&str> = Self::all().map(Self::id).collect();
        choose(id, &ids, "lab").map(Self)
    }

    pub fn id(self) -> &'static str {
        self.about().id
    }

    pub fn services(self) -> &'static dyn Services {
        SERVICES[self.0]
    }

    pub fn importers(self) -> &'static Importers {
        self.services().importers()
    }
}

impl std::ops::Deref for LabId {
    type Target = dyn AnyLab;

    fn deref(&self) -> &Self::Target {
        LABS[self.0]
    }
}

impl fmt::Debug for LabId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}
