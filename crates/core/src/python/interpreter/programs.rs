use super::connection::Connection;
use super::program::Program;
use crate::host::Host;
use faultline_base::Result;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// The programs that one runner has loaded, so that each is loaded once however many inputs it is run on.
#[derive(Default)]
pub struct Programs {
    loaded: RefCell<HashMap<String, Result<Rc<Program>>>>,
    wants_fresh: bool,
}

impl Programs {
    pub fn in_fresh_interpreters() -> Self {
        Self { wants_fresh: true, ..Self::default() }
    }

    /// Fails if the functions cannot even be defined. `wanted` are those that the lab may call, with their parameters.
    pub async fn load(&self, host: &Rc<dyn Host>, source: &str, wanted: &[(&str, &[&str])]) -> Result<Rc<Program>> {
        // Python and `str::lines` must agree on where a line ends.
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let key = format!("{wanted:?} {source}");
        if let Some(known) = self.loaded.borrow().get(&key) {
            return known.clone();
        }
        let connection = Connection::new(host.clone(), &source, self.wants_fresh);
        let program = Program::load(connection, &source, wanted).await.map(Rc::new);
        self.loaded.borrow_mut().insert(key, program.clone());
        program
    }
}
