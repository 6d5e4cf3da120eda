use super::gestures::Canvas;
use super::measuring::observe;
use super::sides::SideNames;
use super::tools::PictureTools;
use crate::page::action::DisplayAction;
use crate::page::caption::shown_sides;
use crate::page::layout::{Guide, Layout};
use crate::page::session::Document;
use crate::page::state::State;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{note, term};
use faultline_core::picture::{Drawing, Style};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub layout: Layout,
    pub state: Shared<State>,
    pub document: Shared<Document>,
    pub sender: Sender,
}

#[component]
pub fn Picture(Props { layout, state, document, sender }: &Props) -> Html {
    let room = use_node_ref();
    let resize = |room, is_compact| DisplayAction::Resize { room, is_compact };
    use_effect_with((room.clone(), sender.only()), move |(room, sender)| observe(room, sender.clone(), resize));

    let (display, chart) = (&state.display, state.log_chart());
    let frame = document.runs.frame.clone().filter(|_| chart.is_none());
    let is_stale = chart.is_none() && document.current_frame().is_none();
    let sides = frame.iter().flat_map(|frame| shown_sides(frame, display.shows_compared));
    let drawings: Vec<_> = sides
        .map(|side| side.drawing.clone())
        .filter(|drawing| !drawing.is_in_a_margin)
        .chain(chart)
        .map(Shared)
        .collect();
    html! {
        <section class="picture" aria-label="Picture">
            <div class="room" ref={room}>
                { side_names(layout, state, document, sender) }
                <div class="canvases">
                    for drawing in drawings.iter().cloned() {
                        <Canvas
                            {drawing}
                            document={document.clone()}
                            {is_stale}
                            zoom={display.zoom}
                            is_editing={display.is_editing}
                            sender={sender.clone()}
                        />
                    }
                    if drawings.is_empty() && !document.runs.is_waiting {
                        { note("The picture appears once the error is mended.") }
                    }
                </div>
            </div>
            { foot(None, drawings.last(), layout, state, sender) }
        </section>
    }
}

/// The names above two compared pictures. Returns None if there is only one.
pub fn side_names(layout: &Layout, state: &State, document: &Shared<Document>, sender: &Sender) -> Option<Html> {
    let frame = document.runs.frame.clone().filter(|frame| frame.sides.len() > 1 && state.log_chart().is_none())?;
    Some(html! {
        <SideNames
            frame={Shared(frame)}
            document={document.clone()}
            shows_compared={state.display.shows_compared}
            is_fixed={layout.guide == Some(Guide::Lesson) || !layout.offers_code_choice}
            sender={sender.clone()}
        />
    })
}

/// The legend and the tools under a picture, after a hint if there is one.
pub fn foot(
    hint: Option<&'static str>,
    drawing: Option<&Shared<Drawing>>,
    layout: &Layout,
    state: &Shared<State>,
    sender: &Sender,
) -> Html {
    html! {
        <div class="picture-foot">
            if let Some(hint) = hint { <p class="hint">{ hint }</p> }
            if let Some(drawing) = drawing {
                if state.display.is_editing {
                    <p class="editing-help">{ &drawing.editing_help }</p>
                } else {
                    <ul class="legend">
                        for entry in drawing.legend_in_use() {
                            <li class={entry.tone.classes()}>
                                <span
                                    class={classes!("swatch", entry.line.map(|line| (line | Style::WIRE).classes()))}
                                />
                                { term(&entry.word, &entry.help) }
                            </li>
                        }
                    </ul>
                }
                <PictureTools
                    drawing={drawing.clone()}
                    layout={layout.clone()}
                    state={state.clone()}
                    sender={sender.clone()}
                />
            }
        </div>
    }
}
