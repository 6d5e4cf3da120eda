use super::props::Page;
use super::scripts;
use super::widgets::{ButtonProps, button, wrap};
use crate::labs::LabId;
use crate::page::action::{Dialog, DialogAction, DisplayAction};
use yew::prelude::*;

pub fn view(Page { state, sender, .. }: &Page) -> Html {
    if state.display.is_presenting || state.document().is_some_and(|document| document.scene().embed.is_on) {
        return Html::default();
    }
    let tab = |lab: LabId| {
        let about = lab.about();
        html! { <a href={format!("#/{}", about.id)} aria-current={(state.workspace.lab() == Some(lab)).then_some("page")}>{ about.title }</a> }
    };
    let icon = |label, name| ButtonProps { class: "icon", label, name: Some(name), ..ButtonProps::default() };
    let mut actions = vec![
        icon("◐", "Switch between light and dark").view(Callback::from(|_| _ = scripts::toggle_theme())),
        icon("?", "Help").view(sender.click(DialogAction::Open(Dialog::Help))),
    ];
    let open = |class, label, dialog| button(class, label, sender.click(DialogAction::Open(dialog)));
    actions.push(open("", "Lessons", Dialog::Lessons));
    if state.workspace.lab().is_some() {
        let present = button("wide-only", "Present", sender.click(DisplayAction::Present(true)));
        actions.extend([open("", "Practise", Dialog::Practice), present, open("primary", "Share", Dialog::Share)]);
    }
    html! {
        <header>
            <a class="brand" href="#/">{ "Faultline" }</a>
            <nav aria-label="Labs">{ LabId::all().map(tab).collect::<Html>() }</nav>
            { wrap("div", "actions", actions) }
        </header>
    }
}
