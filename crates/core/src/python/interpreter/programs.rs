use super::connection::Connection;
use super::messages::PythonCall;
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
    /// A lab with an `examiner` leaves it to that to find the functions.
    pub async fn load(
        &self,
        host: &Rc<dyn Host>,
        source: &str,
        wanted: &[(&str, &[&str])],
        examiner: Option<&str>,
    ) -> Result<Rc<Program>> {
        // Python and `str::lines` must agree on where a line ends.
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let key = format!("{wanted:?} {source}");
        if let Some(known) = self.loaded.borrow().get(&key) {
            return known.clone();
        }
        let call = |may_try| {
            examiner.map_or(PythonCall::Load { wanted }, |examiner| PythonCall::Examine { examiner, may_try })
        };
        let mut connection = Connection::new(host.clone(), &source, self.wants_fresh);
        let mut answer = connection.ask(call(true)).await?;
        if answer.ends_the_interpreter() && examiner.is_some() {
            // A function has stopped the interpreter while it was being tried. The run that follows will show where.
            connection = connection.renewed();
            answer = connection.ask(call(false)).await?;
        }
        let program = Program::new(connection, &source, answer).map(Rc::new);
        self.loaded.borrow_mut().insert(key, program.clone());
        program
    }
}
