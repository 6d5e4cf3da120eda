use super::browser;
use crate::page::action::Action;
use crate::page::state::State;
use std::rc::Rc;
use yew::{Callback, InputEvent, MouseEvent, Reducible, UseReducerDispatcher};

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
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
