//! The way to the interpreter that runs one program. Sending anything to it has a cost of its own, so calls that are
//! made side by side are sent together.

use super::messages::{FailureKind, PythonCall, PythonReply};
use crate::host::Host;
use faultline_base::Result;
use faultline_base::value::{quoted, to_json};
use futures_channel::oneshot;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

/// `web/api/python/interpreter.js` takes at most 1,000 answers at a time.
const MOST_CALLS_IN_A_BATCH: usize = 512;

pub struct Connection {
    host: Rc<dyn Host>,
    source: String,
    /// Whether the next batch has to go to an interpreter in which nothing has run yet.
    wants_fresh: Cell<bool>,
    /// Whether the code has ended the interpreter. Starting it again for each test would take minutes.
    has_ended: Cell<bool>,
    /// The calls that have no answer yet, as JSON, in the order in which they were made.
    waiting: RefCell<VecDeque<(String, oneshot::Sender<Result<PythonReply>>)>>,
}

impl Connection {
    pub fn new(host: Rc<dyn Host>, source: &str, wants_fresh: bool) -> Self {
        Self {
            host,
            source: quoted(source),
            wants_fresh: Cell::new(wants_fresh),
            has_ended: Cell::new(false),
            waiting: RefCell::default(),
        }
    }

    /// Gives a connection to a fresh interpreter for the same source.
    pub fn renewed(&self) -> Self {
        Self { source: self.source.clone(), ..Self::new(self.host.clone(), "", true) }
    }

    /// Fails only if the host cannot run Python. A failure of the user's code is part of the answer.
    pub async fn ask(&self, call: PythonCall<'_>) -> Result<PythonReply> {
        let (sender, receiver) = oneshot::channel();
        self.waiting.borrow_mut().push_back((to_json(&call), sender));
        let_others_run().await;
        // The first call that gets here sends all that are waiting, and the others find none left.
        self.send(self.waiting.take()).await;
        receiver.await.unwrap_or_else(|_| Ok(PythonReply::failed(FailureKind::Skipped)))
    }

    /// Calls that are left over when the interpreter ends are dropped, which tells their callers that they were skipped.
    async fn send(&self, mut calls: VecDeque<(String, oneshot::Sender<Result<PythonReply>>)>) {
        calls.retain(|(_, caller)| !caller.is_canceled());
        while !calls.is_empty() && !self.has_ended.get() {
            let listed: Vec<&str> = calls.iter().take(MOST_CALLS_IN_A_BATCH).map(|(json, _)| json.as_str()).collect();
            let (sent, fresh) = (listed.len(), self.wants_fresh.take());
            let batch = format!(r#"{{"source":{},"fresh":{fresh},"calls":[{}]}}"#, self.source, listed.join(","));
            let answers = match self.host.run_python(&batch).await {
                Ok(answers) => answers,
                Err(error) => {
                    for (_, caller) in calls {
                        _ = caller.send(Err(error.clone()));
                    }
                    return;
                }
            };
            self.has_ended.set(answers.is_empty());
            for text in answers.iter().take(sent) {
                let answer = PythonReply::read(text);
                self.has_ended.update(|has_ended| has_ended || answer.ends_the_interpreter());
                if let Some((_, caller)) = calls.pop_front() {
                    _ = caller.send(Ok(answer));
                }
            }
        }
    }
}

/// Waits until every other future that is ready to go on has had its turn.
async fn let_others_run() {
    let mut has_waited = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await
}
