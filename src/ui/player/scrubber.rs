use crate::page::action::Move;
use crate::ui::browser::truth;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use faultline_base::number::{compact, grouped};
use faultline_core::picture::px;
use faultline_scene::stage::Frame;
use faultline_scene::stage::timeline::PhaseLabel;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The slider's height, in the pixels that its labels are measured in. Presenting magnifies both.
const SLIDER_HEIGHT: f64 = 24.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub frame: Shared<Frame>,
    /// The first and the last step, if they are to be fewer than the frame's.
    #[prop_or_default]
    pub range: Option<(usize, usize)>,
    pub sender: Sender<Move>,
}

#[component]
pub fn Scrubber(Props { frame, range, sender }: &Props) -> Html {
    let Frame { step, ref timeline, .. } = **frame;
    let (first, last) = range.unwrap_or((frame.first, frame.last));
    let (slider, width) = (use_node_ref(), use_state_eq(|| 0.0));
    let (shown, measured) = (slider.clone(), width.setter());
    use_effect(move || {
        let Some(slider) = shown.cast::<HtmlInputElement>() else { return };
        measured.set(f64::from(slider.client_width()) / f64::from(slider.client_height().max(1)) * SLIDER_HEIGHT);
    });

    let share = |at: usize| px((at.clamp(first, last) - first) as f64 * 100.0 / (last - first).max(1) as f64);
    // The slider and its keys do the same, so the names are only for the eye and the pointer.
    let label = |PhaseLabel { segment, text, span }| {
        html! {
            <span
                style={format!("left:{}%", px(span.start * 100.0 / *width))}
                data-current={truth(segment.steps.contains(&step))}
                onclick={sender.click(Move::To(segment.steps.start))}
            >
                { text }
            </span>
        }
    };
    html! {
        <div class="scrubber">
            <div class="track" style={format!("--done:{}%", share(step))}>
                // A step is the stretch that leads up to its position, so a phase begins one position before its first step.
                for segment in timeline.segments.iter().skip(1) {
                    <span style={format!("left:{}%", share(segment.steps.start - 1))} />
                }
            </div>
            <input
                ref={slider}
                type="range"
                aria-label="Step"
                min={first.to_string()}
                max={last.to_string()}
                value={step.to_string()}
                aria-valuetext={format!("{step} of {last}, {}", timeline.phase)}
                oninput={sender.input(|step| step.parse().ok().map(Move::To))}
            />
            <div class="phases" aria-hidden="true">
                if timeline.segments.is_empty() {
                    { &timeline.phase }
                } else if *width > 0.0 {
                    { timeline.labels(step, *width).into_iter().map(label).collect::<Html>() }
                }
            </div>
            <span class="count">
                { format!("{} / {}", grouped(step as u64), if last < 10_000 { grouped(last as u64) } else { compact(last as u64) }) }
            </span>
        </div>
    }
}
