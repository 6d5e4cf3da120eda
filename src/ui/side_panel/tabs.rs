use crate::page::action::{DisplayAction, Tab};
use crate::page::layout::Layout;
use crate::ui::browser::{self, truth};
use crate::ui::sender::Sender;
use crate::ui::widgets::Button;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub layout: Layout,
    pub can_close: bool,
    pub sender: Sender<DisplayAction>,
}

pub fn id_of(tab: Tab) -> String {
    format!("tab-{}", tab.label())
}

#[component]
pub fn Tabs(Props { layout, can_close, sender }: &Props) -> Html {
    let tab = |&tab: &Tab| {
        let (is_open, is_broken) = (layout.is_panel_open && layout.tab == tab, layout.broken_tabs.contains(&tab));
        let action = if is_open && *can_close { DisplayAction::ClosePanel } else { DisplayAction::ShowTab(tab) };
        html! {
            <button
                type="button"
                role="tab"
                id={id_of(tab)}
                aria-selected={truth(is_open)}
                tabindex={if layout.tab == tab { "0" } else { "-1" }}
                aria-description={is_broken.then_some("Something here is broken.")}
                onclick={sender.click(action)}
            >
                { tab.label() }
                if is_broken { <span class="badge" aria-hidden="true" /> }
            </button>
        }
    };
    // A click leaves the focus alone, so that the arrow keys go on stepping.
    let onmousedown = |event: MouseEvent| event.prevent_default();
    html! {
        <div class="tabs">
            <div role="tablist" aria-label="Side panel" {onmousedown} onkeydown={move_between(layout, sender)}>
                { layout.tabs.iter().map(tab).collect::<Html>() }
            </div>
            if *can_close && layout.is_panel_open {
                <Button
                    class="icon"
                    label="×"
                    name="Close the panel"
                    onclick={sender.click(DisplayAction::ClosePanel)}
                />
            }
        </div>
    }
}

fn move_between(layout: &Layout, sender: &Sender<DisplayAction>) -> Callback<KeyboardEvent> {
    let (tabs, sender) = (layout.tabs.clone(), sender.clone());
    let index = tabs.iter().position(|tab| *tab == layout.tab).unwrap_or(0);
    Callback::from(move |event: KeyboardEvent| {
        let by = match &*event.key() {
            "ArrowLeft" => tabs.len() - 1,
            "ArrowRight" => 1,
            _ => return,
        };
        let tab = tabs[(index + by) % tabs.len()];
        event.prevent_default();
        sender.send(DisplayAction::ShowTab(tab));
        browser::find(&format!("#{}", id_of(tab))).map(|tab| tab.focus());
    })
}
