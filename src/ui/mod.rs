//! The Yew app: markup and browser events around the state in `page`.

mod address;
mod app;
mod browser;
mod dialogs;
mod editor;
mod files;
mod header;
mod home;
mod keys;
mod lab;
mod panels;
mod picture;
mod player;
mod pointing;
mod present;
mod quiz;
mod remote;
mod widgets;
mod worker;

use crate::engine::edit::Edit;
use crate::page::document::Change;
use crate::page::state::{Action, State};
use std::rc::Rc;
use yew::{Callback, Reducible, UseReducerDispatcher};

pub fn start() {
    let root = gloo::utils::document().get_element_by_id("app").unwrap_or_else(|| gloo::utils::body().into());
    yew::Renderer::<app::App>::with_root(root).render();
}

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}

/// Turns events into actions.
#[derive(Clone, PartialEq)]
pub struct Sender(UseReducerDispatcher<State>);

impl Sender {
    fn send(&self, action: Action) {
        self.0.dispatch(action);
    }

    fn change(&self, change: Change) {
        self.send(Action::Change(change));
    }

    fn click(&self, action: Action) -> Callback<yew::MouseEvent> {
        let sender = self.clone();
        Callback::from(move |_| sender.send(action.clone()))
    }

    fn edit(&self, edit: &Edit) -> Callback<yew::MouseEvent> {
        self.click(Action::Change(Change::Edit(edit.clone())))
    }

    /// For the `input` event of any field, which is given its value.
    fn input(&self, action: impl Fn(String) -> Option<Action> + 'static) -> Callback<yew::InputEvent> {
        self.boxed_input(Box::new(action))
    }

    // Not generic, so that each use adds only its own closure to the download.
    fn boxed_input(&self, action: Box<dyn Fn(String) -> Option<Action>>) -> Callback<yew::InputEvent> {
        let sender = self.clone();
        Callback::from(move |event: yew::InputEvent| {
            action(browser::value_of(&event)).into_iter().for_each(|action| sender.send(action))
        })
    }
}

/// The properties of every component that shows a part of the state.
#[derive(Clone, yew::Properties)]
pub struct Page {
    state: Rc<State>,
    sender: Sender,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}
