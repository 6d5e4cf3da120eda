use super::browser;
use crate::page::action::Action;
use crate::page::state::State;
use std::cell::Cell;
use std::rc::{Rc, Weak};
use yew::{Callback, InputEvent, MouseEvent, Reducible, UseReducerDispatcher};

thread_local! {
    static NEWEST: Cell<Weak<State>> = const { Cell::new(Weak::new()) };
}

/// The newest state, if there has been an action since the last call. An action takes effect at once, but a busy page
/// renders it in a later task, which may never come if the page is being left.
pub fn take_newest_state() -> Option<Rc<State>> {
    NEWEST.take().upgrade()
}

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        NEWEST.set(Rc::downgrade(&self));
        self
    }
}

/// Turns events into actions.
#[derive(Clone, PartialEq)]
pub struct Sender(pub UseReducerDispatcher<State>);

impl Sender {
    pub fn send(&self, action: impl Into<Action>) {
        self.0.dispatch(action.into());
    }

    pub fn click(&self, action: impl Into<Action>) -> Callback<MouseEvent> {
        let (sender, action) = (self.clone(), action.into());
        Callback::from(move |_| sender.send(action.clone()))
    }

    /// For an answer. The second half of a double click would answer the next question, unseen.
    pub fn single_click(&self, action: impl Into<Action>) -> Callback<MouseEvent> {
        let click = self.click(action);
        Callback::from(move |event: MouseEvent| {
            if event.detail() <= 1 {
                click.emit(event)
            }
        })
    }

    /// For the `input` event of any field. `action` is given the field's value.
    pub fn input<A: Into<Action>>(&self, action: impl Fn(String) -> Option<A> + 'static) -> Callback<InputEvent> {
        let sender = self.clone();
        Callback::from(move |event: InputEvent| {
            action(browser::value_of(&event)).into_iter().for_each(|action| sender.send(action))
        })
    }
}
