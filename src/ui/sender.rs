use super::browser;
use super::storage::with_adapter;
use crate::page::action::{Action, Editing};
use crate::page::state::State;
use std::cell::Cell;
use std::marker::PhantomData;
use std::rc::{Rc, Weak};
use yew::{Callback, InputEvent, MouseEvent, Reducible, UseReducerDispatcher};

thread_local! {
    static NEWEST: Cell<Weak<State>> = const { Cell::new(Weak::new()) };
}

/// Gives the newest state, if there has been an action since the last call. An action takes effect at once, but a busy page
/// renders it in a later task, which may never come if the page is being left.
pub fn take_newest_state() -> Option<Rc<State>> {
    NEWEST.take().upgrade()
}

/// What reaches the state from the browser.
pub enum Message {
    Action(Action),
    /// The storage may have changed. This has the name of the entry, if the browser has told it.
    Storage(Option<String>),
}

impl Reducible for State {
    type Action = Message;

    fn reduce(mut self: Rc<Self>, message: Message) -> Rc<Self> {
        let state = Rc::make_mut(&mut self);
        with_adapter(|adapter| match message {
            Message::Action(action) => {
                state.apply(action);
                adapter.carry_out(state);
            }
            Message::Storage(name) => adapter.read_store(name.as_deref(), state),
        });
        NEWEST.set(Rc::downgrade(&self));
        self
    }
}

/// Turns events into actions. As a prop, its kind of action says what a component may change.
pub struct Sender<Kind = Action>(UseReducerDispatcher<State>, PhantomData<Kind>);

impl<Kind> Clone for Sender<Kind> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<Kind> PartialEq for Sender<Kind> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Sender {
    pub fn new(dispatcher: UseReducerDispatcher<State>) -> Self {
        Self(dispatcher, PhantomData)
    }

    pub fn read_storage(&self, name: Option<String>) {
        self.0.dispatch(Message::Storage(name));
    }

    /// Handles the `input` event of a field whose text the open document keeps under this name.
    pub fn field(&self, name: &'static str) -> Callback<InputEvent> {
        self.input(move |text| Some(Editing::Field(name.into(), text)))
    }

    fn on_click(self, action: Action) -> Callback<MouseEvent> {
        Callback::from(move |_| self.send(action.clone()))
    }

    fn on_input(self, action: Box<dyn Fn(String) -> Option<Action>>) -> Callback<InputEvent> {
        Callback::from(move |event: InputEvent| {
            if let Some(action) = action(browser::value_of(&event)) {
                self.send(action);
            }
        })
    }
}

impl<Kind: Into<Action>> Sender<Kind> {
    /// Gives a sender for a narrower kind of action.
    pub fn only<Narrow: Into<Kind>>(&self) -> Sender<Narrow> {
        Sender(self.0.clone(), PhantomData)
    }

    pub fn send(&self, action: impl Into<Kind>) {
        self.0.dispatch(Message::Action(action.into().into()));
    }

    pub fn click(&self, action: impl Into<Kind>) -> Callback<MouseEvent> {
        Sender::new(self.0.clone()).on_click(action.into().into())
    }

    /// Sends the action whenever an event of any kind occurs.
    pub fn on<E: 'static>(&self, action: impl Into<Kind>) -> Callback<E> {
        let (sender, action) = (Sender::new(self.0.clone()), action.into().into());
        Callback::from(move |_| sender.send(action.clone()))
    }

    /// Like `click`, for a button that gives an answer. The second half of a double click would answer the next question, unseen.
    pub fn single_click(&self, action: impl Into<Kind>) -> Callback<MouseEvent> {
        let click = self.click(action);
        Callback::from(move |event: MouseEvent| {
            if event.detail() <= 1 {
                click.emit(event)
            }
        })
    }

    /// Handles the `input` event of any field. `action` is given the field's value.
    pub fn input<A: Into<Kind>>(&self, action: impl Fn(String) -> Option<A> + 'static) -> Callback<InputEvent> {
        Sender::new(self.0.clone()).on_input(Box::new(move |value| Some(action(value)?.into().into())))
    }
}
