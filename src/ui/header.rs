use super::widgets::{Key, button, wrap};
use super::{Page, browser};
use crate::engine::activity::EMBED;
use crate::labs::LABS;
use crate::page::state::{Action, Dialog};
use yew::prelude::*;

pub fn view(Page { state, sender }: &Page) -> Html {
    if state.is_presenting || state.document().is_some_and(|document| document.scene().is(&EMBED)) {
        return Html::default();
    }
    let tab = |(index, lab): (usize, &&dyn crate::engine::lab::Lab)| {
        let about = lab.about();
        html! { <a href={format!("#/{}", about.id)} aria-current={(state.lab == Some(index)).then_some("page")}>{ about.title }</a> }
    };
    let icon = |label, name| Key { class: "icon", label, name: Some(name), ..Key::default() };
    let mut actions = vec![
        icon("◐", "Switch between light and dark").view(Callback::from(|_| browser::toggle_theme())),
        icon("?", "Help").view(sender.click(Action::Dialog(Some(Dialog::Help)))),
    ];
    let open = |class, label, dialog| button(class, label, sender.click(Action::Dialog(Some(dialog))));
    actions.push(open("", "Lessons", Dialog::Lessons));
    if state.lab.is_some() {
        let present = button("wide-only", "Present", sender.click(Action::Present(true)));
        actions.extend([open("", "Practise", Dialog::Practice), present, open("primary", "Share", Dialog::Share)]);
    }
    html! {
        <header>
            <a class="brand" href="#/">{ "Faultline" }</a>
            <nav aria-label="Labs">{ LABS.iter().enumerate().map(tab).collect::<Html>() }</nav>
            { wrap("div", "actions", actions) }
        </header>
    }
}
