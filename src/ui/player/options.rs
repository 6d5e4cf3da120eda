use crate::page::action::{Move, PlayerAction};
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, Menu};
use yew::prelude::*;

/// The label of each speed in `page::player::SPEEDS`.
const SPEED_LABELS: [&str; 5] = ["½×", "1×", "2×", "4×", "20×"];

#[derive(PartialEq, Properties)]
pub struct Props {
    /// What the lab calls going to the next phase. In a small window, only this menu has room for it.
    pub skip_label: Option<String>,
    pub speed: usize,
    pub skips_idle: bool,
    /// The buttons for the picture's other views, which stand first.
    pub views: Html,
    pub sender: Sender<PlayerAction>,
}

#[component]
pub fn PlayerOptions(Props { skip_label, speed, skips_idle, views, sender }: &Props) -> Html {
    html! {
        <Menu class="options upward" label="Options">
            { views.clone() }
            <div class="segmented" role="group" aria-label="Speed">
                for (index, label) in SPEED_LABELS.into_iter().enumerate() {
                    <Button {label} pressed={index == *speed} onclick={sender.click(PlayerAction::Speed(index))} />
                }
            </div>
            <Button
                label="Skip steps that change nothing"
                pressed={*skips_idle}
                onclick={sender.click(PlayerAction::ToggleSkipping)}
            />
            <Button label="Previous phase" onclick={sender.click(Move::PreviousPhase)} />
            <Button label={skip_label.clone().unwrap_or("Next phase".into())} onclick={sender.click(Move::NextPhase)} />
        </Menu>
    }
}
