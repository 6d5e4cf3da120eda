use super::sender::Sender;
use super::worker::WorkerClient;
use crate::page::state::State;
use std::cell::RefCell;
use std::rc::Rc;

/// The properties of every component that shows a part of the state.
#[derive(Clone, yew::Properties)]
pub struct Page {
    pub state: Rc<State>,
    pub sender: Sender,
    pub worker: Rc<RefCell<WorkerClient>>,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}
