use super::options::PlayerOptions;
use super::quiz::QuizAnswers;
use super::scrubber::Scrubber;
use crate::page::action::{Move, PlayerAction};
use crate::page::player::Player;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::Button;
use faultline_scene::stage::Frame;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub frame: Option<Shared<Frame>>,
    pub player: Player,
    /// The buttons for the picture's other views.
    pub views: Html,
    pub sender: Sender<PlayerAction>,
}

#[component]
pub fn PlayerBar(Props { frame, player, views, sender }: &Props) -> Html {
    let can_go_on = frame.as_ref().is_some_and(|frame| !frame.is_at_end() && frame.quiz.is_none());
    let is_at_start = frame.as_ref().is_none_or(|frame| frame.step == frame.first);
    let conceals = frame.as_ref().is_some_and(|frame| frame.conceals);
    let skip_label = frame.as_ref().and_then(|frame| frame.timeline.skip_label.clone());
    html! {
        <div class="player">
            <div class="step-buttons">
                <Button
                    class={if is_at_start { "spent" } else { "" }}
                    label="Previous"
                    name="Previous step"
                    onclick={sender.click(Move::Previous)}
                />
                <Button
                    class={if can_go_on { "next primary" } else { "next spent" }}
                    label="Next"
                    name="Next step"
                    onclick={sender.click(Move::Next)}
                />
                if !conceals {
                    <Button
                        class="play"
                        label={if player.is_playing { "Pause" } else { "Play" }}
                        onclick={sender.click(PlayerAction::TogglePlay)}
                    />
                }
            </div>
            // While predicting, a scrubber would show how long the run is, and what it does.
            if conceals {
                <QuizAnswers
                    quiz={frame.as_ref().and_then(|frame| frame.quiz.clone())}
                    picked={player.picked}
                    sender={sender.clone()}
                />
            } else if let Some(frame) = frame {
                <Scrubber frame={frame.clone()} sender={sender.only()} />
            }
            if !conceals {
                if let Some(label) = skip_label.clone() {
                    <Button
                        class={if can_go_on { "link skip" } else { "link skip spent" }}
                        {label}
                        onclick={sender.click(Move::NextPhase)}
                    />
                }
                <PlayerOptions
                    {skip_label}
                    views={views.clone()}
                    speed={player.speed}
                    skips_idle={player.skips_idle}
                    sender={sender.clone()}
                />
            }
        </div>
    }
}
