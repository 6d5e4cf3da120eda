//! The one list of the labs.

use faultline_base::{Result, Value};
use faultline_core::draft::typed::choose;
use faultline_core::host::ReadyHost;
use faultline_core::lab::{About, Lab, LabHelp, WholeLab};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Lists the labs' crates, in the order in which the page shows them.
macro_rules! labs {
    ($($(#[$attribute:meta])* $lab:ident,)*) => {
        static ABOUTS: &[&About] = &[$($(#[$attribute])* &$lab::ABOUT),*];
        static HELPS: &[&LabHelp] = &[$($(#[$attribute])* &$lab::HELP),*];
        static LESSONS: &[&[(&str, &str)]] = &[$($(#[$attribute])* $lab::LESSONS),*];
        static WHOLE_LABS: &[&WholeLab] = &[$($(#[$attribute])* &$lab::WHOLE),*];
    };
}

labs! {
    faultline_tenuring,
    faultline_heap,
    faultline_regions,
    #[cfg(feature = "example-lab")] faultline_binary_search,
}

/// Gives a host that has every lab, and no modules yet.
pub fn host_with_all_labs() -> ReadyHost {
    ReadyHost { labs: WHOLE_LABS.iter().map(|&lab| lab as &dyn Lab).collect(), modules: Vec::new() }
}

/// One of the labs, by its place in the list.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LabId(usize);

impl LabId {
    /// The lab that is opened when any will do.
    pub const FIRST: Self = Self(0);

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..ABOUTS.len()).map(Self)
    }

    /// Finds a lab by its name in links and files.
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

    pub fn about(self) -> &'static About {
        ABOUTS[self.0]
    }

    pub fn help(self) -> &'static LabHelp {
        HELPS[self.0]
    }

    /// Lists each lesson's name and its Markdown. The site's build reads them, so no wasm module should call this.
    pub fn lessons(self) -> &'static [(&'static str, &'static str)] {
        LESSONS[self.0]
    }

    /// The worker and the API have every lab whole. The page must not call this, or its download would have them too.
    pub fn whole(self) -> &'static WholeLab {
        WHOLE_LABS[self.0]
    }
}

impl fmt::Debug for LabId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}
