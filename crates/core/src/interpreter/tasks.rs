//! Work that has to wait for the interpreter, in a module that cannot wait.
//!
//! Such work is a future, which is handed to [`settle`]. That fails at first, and notes the task. Whoever made the
//! request sees that from [`is_waiting`], drops its result, passes questions and answers through [`next_question`], and
//! makes the request again. Now `settle` has the task's result. `web/api/python/rounds.js` is that loop.

use super::messages::{Answer, Call, FailureKind};
use faultline_base::value::{quoted, to_json};
use faultline_base::{Error, Result};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet, VecDeque};
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

/// `web/api/python/interpreter.js` takes at most 1,000 answers at a time.
const MOST_CALLS_A_QUESTION: usize = 512;

type Outcome = Result<Rc<dyn Any>>;

/// Tasks of one scope share their results and their interpreters. Most have none: see [`apart`].
type Scope = Option<Rc<str>>;

struct Task {
    scope: Scope,
    key: String,
    work: Pin<Box<dyn Future<Output = Outcome>>>,
}

struct OpenCall {
    source: Arc<str>,
    json: String,
    answer: Cell<Option<Answer>>,
}

#[derive(Default)]
struct Tasks {
    is_allowed: bool,
    /// The scope of the task that is being noted, or that is running.
    scope: Scope,
    waiting: VecDeque<Task>,
    /// None for a task that is still waiting.
    outcomes: HashMap<(Scope, String), Option<Outcome>>,
    /// The calls of the question that is being put together, or answered.
    asked: Vec<Rc<OpenCall>>,
    /// The code that has ended the interpreter. Starting it again for each test would take minutes.
    fatal: Vec<(Scope, Arc<str>)>,
    /// The code that has been given an interpreter for a scope.
    started: HashSet<(Scope, Arc<str>)>,
    suspended: Option<Box<dyn Any>>,
}

thread_local! {
    static TASKS: RefCell<Tasks> = RefCell::default();
}

/// Only a caller that will answer the questions may allow tasks.
pub fn allow(is_allowed: bool) {
    TASKS.with_borrow_mut(|tasks| tasks.is_allowed = is_allowed);
}

pub fn check_allowed() -> Result<()> {
    if TASKS.with_borrow(|tasks| tasks.is_allowed) { Ok(()) } else { Err(crate::rules::python_needs_its_module()) }
}

/// The tasks that `note` settles get an interpreter in which nothing else has run, not even the same code on other
/// inputs. `scope` has to hold all that decides which tasks those are.
pub fn apart<T>(scope: &str, note: impl FnOnce() -> T) -> T {
    let outer = TASKS.with_borrow_mut(|tasks| tasks.scope.replace(scope.into()));
    let result = note();
    TASKS.with_borrow_mut(|tasks| tasks.scope = outer);
    result
}

/// The result of the work, once it has one. `key` has to hold all that the result depends on.
pub fn settle<T: 'static>(key: String, work: impl Future<Output = Result<T>> + 'static) -> Result<Rc<T>> {
    check_allowed()?;
    let known = TASKS.with_borrow_mut(|Tasks { scope, waiting, outcomes, .. }| {
        let start = |(scope, key): &(Scope, String)| {
            let work = Box::pin(async { work.await.map(|result| Rc::new(result) as Rc<dyn Any>) });
            waiting.push_back(Task { scope: scope.clone(), key: key.clone(), work });
            None
        };
        outcomes.entry((scope.clone(), key)).or_insert_with_key(start).clone()
    });
    known.ok_or_else(not_yet)??.downcast().map_err(|_| not_yet())
}

/// For work that many tasks begin with.
pub async fn once<T: 'static>(key: String, work: impl Future<Output = Result<T>>) -> Result<Rc<T>> {
    let key = (TASKS.with_borrow(|tasks| tasks.scope.clone()), key);
    if let Some(Some(Ok(known))) = TASKS.with_borrow(|tasks| tasks.outcomes.get(&key).cloned())
        && let Ok(known) = known.downcast()
    {
        return Ok(known);
    }
    let result = Rc::new(work.await?);
    TASKS.with_borrow_mut(|tasks| tasks.outcomes.insert(key, Some(Ok(result.clone()))));
    Ok(result)
}

/// For a request that waits many times: keeps what it has done so far, until it is made again and calls [`resume`].
pub fn suspend<T: 'static>(so_far: T) -> Error {
    TASKS.with_borrow_mut(|tasks| tasks.suspended = Some(Box::new(so_far)));
    not_yet()
}

pub fn is_suspended() -> bool {
    TASKS.with_borrow(|tasks| tasks.suspended.is_some())
}

pub fn resume<T: 'static>() -> Option<T> {
    TASKS.with_borrow_mut(|tasks| tasks.suspended.take())?.downcast().ok().map(|so_far| *so_far)
}

pub fn is_waiting() -> bool {
    TASKS.with_borrow(|tasks| !tasks.waiting.is_empty())
}

pub fn check_none_waits() -> Result<()> {
    if is_waiting() { Err(not_yet()) } else { Ok(()) }
}

fn not_yet() -> Error {
    Error::invalid("the code has not run yet")
}

pub fn forget() {
    TASKS.take();
}

/// Takes the answers to the first few calls of the last question. Gives the next, or none once every task has ended.
pub fn next_question(answers: &[String]) -> Option<String> {
    for (call, text) in TASKS.with_borrow_mut(|tasks| std::mem::take(&mut tasks.asked)).into_iter().zip(answers) {
        let answer = Answer::read(text);
        if answer.ends_the_interpreter() {
            TASKS.with_borrow_mut(|tasks| tasks.fatal.push((tasks.scope.clone(), call.source.clone())));
        }
        call.answer.set(Some(answer));
    }
    while let Some(mut task) = TASKS.with_borrow_mut(|tasks| tasks.waiting.pop_front()) {
        TASKS.with_borrow_mut(|tasks| tasks.scope = task.scope.clone());
        let Poll::Ready(outcome) = task.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            return TASKS.with_borrow_mut(|tasks| {
                tasks.waiting.push_front(task);
                question(tasks)
            });
        };
        TASKS.with_borrow_mut(|tasks| {
            tasks.asked.clear();
            tasks.scope = None;
            tasks.outcomes.insert((task.scope, task.key), Some(outcome));
        });
    }
    None
}

/// A question is about one source text. The calls that it leaves out ask again when they are next polled.
fn question(Tasks { asked, scope, started, .. }: &mut Tasks) -> Option<String> {
    // Work that was dropped after it had asked no longer holds its call.
    asked.retain(|call| Rc::strong_count(call) > 1);
    let source = asked.first()?.source.clone();
    asked.retain(|call| call.source == source);
    asked.truncate(MOST_CALLS_A_QUESTION);
    let calls: Vec<&str> = asked.iter().map(|call| call.json.as_str()).collect();
    let is_fresh = scope.is_some() && started.insert((scope.clone(), source.clone()));
    Some(format!(r#"{{"source":{},"fresh":{is_fresh},"calls":[{}]}}"#, quoted(&source), calls.join(",")))
}

pub(super) async fn ask(source: &Arc<str>, call: Call<'_>) -> Answer {
    let call = Rc::new(OpenCall { source: source.clone(), json: to_json(&call), answer: Cell::new(None) });
    let poll = |tasks: &mut Tasks| match call.answer.take() {
        Some(answer) => Poll::Ready(answer),
        None if tasks.fatal.contains(&(tasks.scope.clone(), source.clone())) => {
            Poll::Ready(Answer::failed(FailureKind::Skipped))
        }
        None => {
            tasks.asked.push(call.clone());
            Poll::Pending
        }
    };
    poll_fn(|_| TASKS.with_borrow_mut(poll)).await
}

/// Does the works side by side, so that their calls share a question. `take` is given the results in order, and ends
/// the rest by giving false. Tells whether all were taken.
pub async fn side_by_side<F: Future>(works: impl Iterator<Item = F>, mut take: impl FnMut(F::Output) -> bool) -> bool {
    let mut open: VecDeque<_> = works.map(|work| (Box::pin(work), None)).collect();
    poll_fn(|context| {
        for (work, result) in open.iter_mut().filter(|(_, result)| result.is_none()) {
            if let Poll::Ready(finished) = work.as_mut().poll(context) {
                *result = Some(finished);
            }
        }
        while let Some(result) = open.front_mut().and_then(|(_, result)| result.take()) {
            open.pop_front();
            if !take(result) {
                return Poll::Ready(false);
            }
        }
        if open.is_empty() { Poll::Ready(true) } else { Poll::Pending }
    })
    .await
}
