use super::scripts;
use super::sender::Sender;
use super::widgets::{Button, Menu};
use crate::page::action::{ActivityChange, Dialog, DialogAction, DisplayAction};
use faultline_scene::LabId;
use std::rc::Rc;
use yew::prelude::*;

pub const THEME: &str = "Switch between light and dark";

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The open lab. The home page has none.
    pub lab: Option<LabId>,
    pub may_predict: bool,
    /// The link back to the homework that a student has left.
    pub homework: Option<Rc<str>>,
    pub sender: Sender,
}

/// On a phone, the labs and the tools each fold into a menu.
#[component]
pub fn PageHeader(Props { lab, may_predict, homework, sender }: &Props) -> Html {
    let open = |dialog| sender.click(DialogAction::Open(dialog));
    let toggle_theme = Callback::from(|_| _ = scripts::toggle_theme());
    let links = html! {
        for other in LabId::all() {
            <a href={format!("#/{}", other.id())} aria-current={(*lab == Some(other)).then_some("page")}>
                { other.about().title }
            </a>
        }
    };
    let teaching = html! {
        if lab.is_some() {
            <Button label="Present" onclick={sender.click(DisplayAction::Present(true))} />
            <Button
                label="Predict this run"
                is_off={!may_predict}
                onclick={sender.click(ActivityChange::Predict(true))}
            />
            <Button label="Homework sheet" onclick={open(Dialog::Sheet)} />
            <Button label="Mark hand-ins" onclick={open(Dialog::Marking)} />
            <Button label="Write a lesson" onclick={open(Dialog::OwnLessons)} />
        }
    };
    html! {
        <header>
            <a class="brand wide-only" href="#/">{ "Faultline" }</a>
            <nav class="wide-only" aria-label="Labs">{ links.clone() }</nav>
            <Menu class="labs narrow-only" label={lab.map_or("Faultline", |lab| lab.about().title)}>
                { links }
                <a href="#/">{ "Home page" }</a>
            </Menu>
            if let Some(link) = homework { <a class="way-back" href={link.to_string()}>{ "Your homework" }</a> }
            <Button class="quiet wide-only" label="Lessons" onclick={open(Dialog::Lessons)} />
            if lab.is_some() {
                <Menu class="wide-only" label="Teach">{ teaching.clone() }</Menu>
                <Button class="share" label="Share" onclick={open(Dialog::Share)} />
            }
            <Button
                class="icon wide-only"
                label="?"
                name="Help"
                onclick={open(Dialog::Help)}
            />
            if lab.is_none() {
                <Button class="icon theme wide-only" label="" name={THEME} onclick={toggle_theme.clone()} />
            }
            <Menu
                class="bars narrow-only"
                label=""
                name="Menu"
            >
                <Button label="Lessons" onclick={open(Dialog::Lessons)} />
                { teaching }
                <Button label="Help" onclick={open(Dialog::Help)} />
                <Button label={THEME} onclick={toggle_theme} />
            </Menu>
        </header>
    }
}
