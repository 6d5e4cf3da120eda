use crate::page::action::{ActivityChange, Move, PlayerAction};
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, nothing};
use faultline_scene::stage::{Frame, ShownRound};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub frame: Shared<Frame>,
    pub sender: Sender,
}

/// These buttons take the place of the player while the user does the algorithm's work by hand.
#[component]
pub fn RoundButtons(Props { frame, sender }: &Props) -> Html {
    use_effect(|| browser::catch_lost_focus(&[".round .primary", ".question-buttons button"]));
    let (Some(ShownRound { is_open, is_complete, has_picks, options, .. }), step) = (&frame.round, frame.step) else {
        return nothing();
    };
    html! {
        <div class="player round">
            if *is_open && !options.is_empty() {
                <div class="quiz">
                    for (pick, (label, is_on)) in options.iter().enumerate() {
                        <Button
                            label={label.clone()}
                            pressed={*is_on}
                            onclick={sender.click(PlayerAction::Choose(pick))}
                        />
                    }
                </div>
            }
            <div
                class="step-buttons"
            >
                if *is_open {
                    <Button label="Undo" is_off={!has_picks} onclick={sender.click(ActivityChange::TakeBack(step))} />
                    <Button
                        class="next primary"
                        label="Done"
                        is_off={!is_complete}
                        onclick={sender.single_click(ActivityChange::Finish(step))}
                    />
                } else {
                    if step > 0 { <Button label="Previous part" onclick={sender.single_click(Move::Previous)} /> }
                    if !frame.is_at_end() {
                        <Button class="next primary" label="Next part" onclick={sender.single_click(Move::Next)} />
                    }
                }
            </div>
        </div>
    }
}
