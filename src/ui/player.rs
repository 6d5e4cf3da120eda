use super::Page;
use super::widgets::{Choice, Key, button, select, tag, toggle, wrap};
use crate::engine::words::grouped;
use crate::page::stage::Frame;
use crate::page::state::{Action, Move};
use yew::prelude::*;

const SPEED_LABELS: [&str; 5] = ["½×", "1×", "2×", "4×", "20×"];
/// Shorter runs have no need to skip.
const SKIPPING_FROM: usize = 30;

pub fn view(page: &Page, frame: Option<&Frame>) -> Html {
    let Page { state, sender } = page;
    let (step, last) = frame.map_or((0, 0), |frame| (frame.step, frame.summary.last));
    let go = |to| sender.click(Action::Move(to));
    let speeds: Vec<Choice> = SPEED_LABELS.iter().enumerate().map(|(index, label)| Choice::new(index, label)).collect();
    let buttons = vec![
        Key {
            class: if step == 0 { "spent" } else { "" },
            label: "Previous",
            name: Some("Previous step"),
            ..Key::default()
        }
        .view(go(Move::Previous)),
        button("play", if state.is_playing { "Pause" } else { "Play" }, sender.click(Action::TogglePlay)),
        Key {
            class: if step == last { "spent" } else { "primary" },
            label: "Next",
            name: Some("Next step"),
            ..Key::default()
        }
        .view(go(Move::Next)),
        select(
            "Speed",
            &speeds,
            &state.speed.to_string(),
            "",
            sender.input(|speed| speed.parse().ok().map(Action::Speed)),
        ),
    ];
    let mut figures = vec![tag("span", "count", &format!("{} / {}", grouped(step as u64), grouped(last as u64)))];
    if last >= SKIPPING_FROM || state.outlook.skips_idle {
        figures.push(toggle("link", "Skip idle", state.outlook.skips_idle, sender.click(Action::ToggleSkipping)));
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

fn scrubber(Page { sender, .. }: &Page, frame: &Frame) -> Html {
    let (timeline, last) = (&frame.timeline, frame.summary.last.max(1));
    let share = |step: usize| format!("{}%", crate::engine::drawing::px(step as f64 * 100.0 / last as f64));
    let go = |to| sender.click(Action::Move(to));
    let ends = timeline.segments.iter().skip(1).map(|segment| segment.0).chain([last + 1]);
    let phases: Vec<Html> = match &timeline.segments[..] {
        [] => vec![
            Key { class: "link", label: "‹", name: Some("Previous phase"), ..Key::default() }.view(go(Move::PreviousPhase)),
            tag("span", "", &timeline.phase),
            Key { class: "link", label: "›", name: Some("Next phase"), ..Key::default() }.view(go(Move::NextPhase)),
        ],
        // A step is the stretch that leads up to its position, so a phase begins one position before its first step.
        segments => (segments.iter().zip(ends))
            .map(|((start, label), end)| {
                let (word, number) = label.rsplit_once(' ').filter(|(_, number)| number.starts_with(char::is_numeric)).unwrap_or(("", label));
                html! {
                    <button type="button" style={format!("left:{};width:{}", share(start - 1), share(end - start))} aria-label={format!("Go to {label}")}
                        aria-current={(*start..end).contains(&frame.step).then_some("step")} data-tip={label.clone()} onclick={go(Move::To(*start))}>
                        { tag("span", "word", word) }{ " " }{ number }
                    </button>
                }
            })
            .collect(),
    };
    html! {
        <div class="scrubber" style={format!("--done:{}", share(frame.step))}>
            <input type="range" aria-label="Step" min="0" max={frame.summary.last.to_string()} value={frame.step.to_string()}
                data-value={frame.step.to_string()} aria-valuetext={format!("{} of {last}, {}", frame.step, timeline.phase)}
                oninput={sender.input(|step| step.parse().ok().map(|step| Action::Move(Move::To(step))))} />
            { wrap("div", if timeline.segments.is_empty() { "phases many" } else { "phases" }, phases) }
            if let Some(parting) = frame.summary.parting {
                <div class="marks"><span class="parting" style={format!("left:{}", share(parting.min(last)))} /></div>
            }
        </div>
    }
}
