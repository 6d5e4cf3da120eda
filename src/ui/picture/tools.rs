use crate::page::action::{ActivityChange, Change, DisplayAction, FileAction, Move};
use crate::page::display::ZOOMS;
use crate::page::layout::{Guide, Layout};
use crate::page::state::State;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Menu, TextField};
use faultline_base::Edit;
use faultline_core::picture::{Drawing, FIND};
use faultline_core::text::cell;
use yew::prelude::*;

/// More switches than this go into a menu.
const MOST_SWITCHES: usize = 2;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub drawing: Shared<Drawing>,
    pub layout: Layout,
    pub state: Shared<State>,
    pub sender: Sender,
}

#[component]
pub fn PictureTools(Props { drawing, layout, state, sender }: &Props) -> Html {
    let (display, is_lesson) = (&state.display, layout.guide == Some(Guide::Lesson));
    let switches = if layout.offers_views && !layout.has_views_in_a_menu { &drawing.switches[..] } else { &[] };
    let buttons = switch_buttons(switches, sender);
    html! {
        <div class="picture-tools">
            if let Some(step) = layout.first_difference {
                <Button class="link broken" label="First difference" onclick={sender.click(Move::To(step))} />
            }
            if !is_lesson && state.scene().is_some_and(|scene| scene.predictions.is_on) {
                <Button class="link" label="Stop predicting" onclick={sender.click(ActivityChange::Predict(false))} />
            }
            if let Some(log) = state.file().filter(|file| file.log().is_some()) {
                <Button
                    class="link"
                    label="Whole log"
                    pressed={log.shows_chart}
                    onclick={sender.click(FileAction::ToggleChart)}
                />
            }
            if drawing.is_partial || display.zoom != 1.0 {
                { zoom(display.zoom, sender.only()) }
                { find(state, sender.only()) }
            }
            if switches.len() > MOST_SWITCHES && !is_lesson {
                <Menu class="upward" label="Other views">{ buttons }</Menu>
            } else {
                { buttons }
            }
            if is_lesson || display.is_editing { { editing_button(drawing, layout, state, sender) } }
        </div>
    }
}

/// Gives the buttons that the player's menu has for the picture, which are those that do not stand under it.
pub fn views_in_the_menu(layout: &Layout, state: &State, sender: &Sender) -> Html {
    let Some(drawing) = state.frame().map(|frame| &frame.own_side().drawing) else { return Html::default() };
    let switches = if layout.offers_views && layout.has_views_in_a_menu { &drawing.switches[..] } else { &[] };
    html! {
        <>
            { switch_buttons(switches, sender) }
            if !state.display.is_editing && state.log_chart().is_none() {
                { editing_button(drawing, layout, state, sender) }
            }
        </>
    }
}

fn switch_buttons(switches: &[(faultline_base::Button, bool)], sender: &Sender) -> Html {
    html! {
        for (switch, is_on) in switches {
            <Button
                class="link"
                label={switch.label.clone()}
                pressed={*is_on}
                onclick={sender.click(switch.edit.clone())}
            />
        }
    }
}

fn editing_button(drawing: &Drawing, layout: &Layout, state: &State, sender: &Sender) -> Html {
    let is_editing = state.display.is_editing;
    html! {
        if layout.offers_editing && (is_editing || !drawing.editing_help.is_empty()) {
            <Button
                class="link"
                label="Edit picture"
                pressed={is_editing}
                onclick={sender.click(DisplayAction::ToggleEditing)}
            />
        }
    }
}

fn zoom(zoom: f64, sender: Sender<DisplayAction>) -> Html {
    let key = |label: &'static str, name: &'static str, to: Option<&f64>| {
        html! {
            <Button
                class="icon"
                {label}
                {name}
                is_off={to.is_none()}
                onclick={sender.click(DisplayAction::Zoom(*to.unwrap_or(&zoom)))}
            />
        }
    };
    html! {
        <div class="zoom">
            { key("−", "Zoom out", ZOOMS.iter().rfind(|other| **other < zoom)) }
            { format!("{}%", (zoom * 100.0) as u32) }
            { key("+", "Zoom in", ZOOMS.iter().find(|other| **other > zoom)) }
        </div>
    }
}

fn find(state: &State, sender: Sender<Change>) -> Html {
    let value = state.scene().map(|scene| cell::write(scene.view.get(FIND.key), FIND.kind(0))).unwrap_or_default();
    let seek = |text: String| Some(Edit::View(FIND.key.into(), cell::bare(&text, FIND.kind(0))));
    html! { <TextField name="Find by name" placeholder="Find by name" {value} oninput={sender.input(seek)} /> }
}
