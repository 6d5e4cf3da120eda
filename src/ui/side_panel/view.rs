use super::tabs::{Tabs, id_of};
use crate::page::action::{Editing, Tab};
use crate::page::session::Document;
use crate::ui::area::AreaProps;
use crate::ui::input_tab::{InputLinks, InputTab};
use crate::ui::on_demand::{DeferredView, OnDemand, program_part};
use crate::ui::program::ProgramPart;
use crate::ui::sender::Sender;
use crate::ui::widgets::Button;
use faultline_scene::Task;
use yew::prelude::*;

#[component]
pub fn SidePanel(AreaProps { layout, state, document, sender, opener }: &AreaProps) -> Html {
    let display = &state.display;
    let task = document.scene().open_task();
    let on_demand = {
        let (state, sender, opener) = (state.clone(), sender.clone(), opener.clone());
        Callback::from(move |view| {
            html! { <OnDemand {view} state={state.clone()} sender={sender.clone()} opener={opener.clone()} /> }
        })
    };
    html! {
        <div class="side-panel">
            <Tabs
                layout={layout.clone()}
                can_close={display.is_compact || display.is_presenting}
                sender={sender.only()}
            />
            if layout.is_panel_open {
                <div class="tab-panel" role="tabpanel" aria-labelledby={id_of(layout.tab)}>
                    if layout.tab == Tab::Input && layout.perspective.is_some() {
                        { program_part(ProgramPart::Tools, state, sender, opener) }
                    } else if layout.tab == Tab::Input {
                        <InputTab
                            document={document.clone()}
                            sender={sender.clone()}
                            opener={opener.clone()}
                            {on_demand}
                        />
                    }
                    <OnDemand
                        view={DeferredView::OtherTabs}
                        is_wanted={layout.tab != Tab::Input}
                        state={state.clone()}
                        sender={sender.clone()}
                    />
                    <div class="panel-foot">
                        if layout.tab == Tab::Input && layout.perspective.is_none() && task.is_none_or(Task::frees_the_input) { <InputLinks document={document.clone()} sender={sender.clone()} /> }
                        { history(document, &sender.only()) }
                    </div>
                </div>
            }
        </div>
    }
}

/// Undo and Redo, once there is anything for them to do.
pub fn history(document: &Document, sender: &Sender<Editing>) -> Html {
    let (can_undo, can_redo) = (document.can_undo(), document.can_redo());
    let is_editable = document.scene().open_task() != Some(Task::Predict);
    html! {
        <div class="history">
            if is_editable && (can_undo || can_redo) {
                <Button class="quiet" label="Undo" is_off={!can_undo} onclick={sender.click(Editing::Undo)} />
            }
            if is_editable && can_redo {
                <Button class="quiet" label="Redo" onclick={sender.click(Editing::Redo)} />
            }
        </div>
    }
}
