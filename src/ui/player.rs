use super::props::Page;
use super::widgets::{ButtonProps, SelectOption, button, select, tag, toggle, wrap};
use crate::base::number::{compact, grouped};
use crate::page::action::{Move, PlayerAction};
use crate::picture::px;
use crate::stage::Frame;
use crate::stage::timeline::Segment;
use yew::prelude::*;

const SPEED_LABELS: [&str; 5] = ["½×", "1×", "2×", "4×", "20×"];
/// Shorter runs have no need to skip.
const SKIPPING_FROM: usize = 30;

pub fn view(page: &Page, frame: Option<&Frame>) -> Html {
    let Page { state, sender, .. } = page;
    let (step, last) = frame.map_or((0, 0), |frame| (frame.step, frame.last));
    let go = |to: Move| sender.click(to);
    let speeds: Vec<SelectOption> =
        SPEED_LABELS.iter().enumerate().map(|(index, label)| SelectOption::new(index, label)).collect();
    let buttons = vec![
        ButtonProps {
            class: if step == 0 { "spent" } else { "" },
            label: "Previous",
            name: Some("Previous step"),
            ..ButtonProps::default()
        }
        .view(go(Move::Previous)),
        button("play", if state.player.is_playing { "Pause" } else { "Play" }, sender.click(PlayerAction::TogglePlay)),
        ButtonProps {
            class: if step == last || frame.is_some_and(|frame| frame.quiz.is_some()) { "spent" } else { "primary" },
            label: "Next",
            name: Some("Next step"),
            ..ButtonProps::default()
        }
        .view(go(Move::Next)),
        select(
            "Speed",
            &speeds,
            &state.player.speed.to_string(),
            "",
            sender.input(|speed| speed.parse().ok().map(PlayerAction::Speed)),
        ),
    ];
    if let Some(frame) = frame.filter(|frame| frame.conceals) {
        // The scrubber would show how long the run is, and what it does.
        return wrap("div", "player", vec![wrap("div", "buttons", buttons), super::quiz::view(page, frame)]);
    }
    let mut figures = vec![tag(
        "span",
        "count",
        &format!(
            "{} / {}",
            grouped(step as u64),
            if last < 10_000 { grouped(last as u64) } else { compact(last as u64) }
        ),
    )];
    if last >= SKIPPING_FROM || state.player.skips_idle {
        figures.push(toggle("link", "Skip idle", state.player.skips_idle, sender.click(PlayerAction::ToggleSkipping)));
    }
    wrap(
        "div",
        "player",
        vec![
            wrap("div", "buttons", buttons),
            frame.map(|frame| scrubber(page, frame)).unwrap_or_default(),
            wrap("div", "figures", figures),
        ],
    )
}

fn scrubber(page: &Page, frame: &Frame) -> Html {
    let (timeline, last) = (&frame.timeline, frame.last);
    let share = |step: usize| {
        format!(
            "{}%",
            px((step.clamp(frame.first, last) - frame.first) as f64 * 100.0 / (last - frame.first).max(1) as f64)
        )
    };
    // A step is the stretch that leads up to its position, so a phase begins one position before its first step.
    let ticks = timeline.segments.iter().skip(1).map(|segment| ("tick", segment.steps.start - 1));
    let marks = ticks.chain(super::picture::first_difference(page, frame).map(|step| ("parting", step)));
    let marks = marks.map(|(class, step)| html! { <span {class} style={format!("left:{}", share(step))} /> });
    html! {
        <div class="scrubber" style={format!("--done:{}", share(frame.step))}>
            <input type="range" aria-label="Step" min={frame.first.to_string()} max={last.to_string()} value={frame.step.to_string()}
                data-value={frame.step.to_string()} aria-valuetext={format!("{} of {last}, {}", frame.step, timeline.phase)}
                oninput={page.sender.input(|step| step.parse().ok().map(Move::To))} />
            { phases(page, frame) }
            { wrap("div", "marks", marks.collect()) }
        </div>
    }
}

fn phases(Page { sender, .. }: &Page, Frame { timeline, step, .. }: &Frame) -> Html {
    let go = |to: Move| sender.click(to);
    if !timeline.names_all {
        let key = |label, name, to| {
            ButtonProps { class: "link", label, name: Some(name), ..ButtonProps::default() }.view(go(to))
        };
        let name = tag("span", "", &timeline.phase);
        let parts =
            vec![key("‹", "Previous phase", Move::PreviousPhase), name, key("›", "Next phase", Move::NextPhase)];
        return wrap("div", "phases many", parts);
    }
    let phase = |Segment { steps, name, label }: &Segment| {
        html! {
            <button type="button" style={format!("flex-grow:{}", steps.len())} aria-label={format!("Go to {name}")}
                aria-current={steps.contains(step).then_some("step")} onclick={go(Move::To(steps.start))}>
                { label }
            </button>
        }
    };
    wrap("div", "phases", timeline.segments.iter().map(phase).collect())
}
