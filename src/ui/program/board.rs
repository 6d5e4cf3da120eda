//! The editor with the picture in its margin. Both scroll together, so each lane stays beside its lines.

use super::editor::{Editor, use_report};
use super::permissions::PermissionCard;
use super::tools;
use crate::page::action::DisplayAction;
use crate::page::caption::shown_sides;
use crate::page::program::margin::{LineShift, LineTops, fitted};
use crate::page::session::Document;
use crate::ui::area::AreaProps;
use crate::ui::picture::{Canvas, foot, observe, side_names};
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{note, nothing};
use faultline_core::picture::{Drawing, px};
use faultline_scene::Perspective;
use std::rc::Rc;
use yew::prelude::*;

/// The number of a drawing's units in one `rem`. The margin grows with the page's type, as the editor does.
const REM: f64 = 16.0;
const HINT: &str = "The picture changes as you type. Esc leaves the editor.";

#[component]
pub fn ProgramBoard(AreaProps { layout, state, document, sender, opener }: &AreaProps) -> Html {
    let element = use_node_ref();
    let Some(board) = layout.board else { return nothing() };
    let sides = document.runs.frame.iter().flat_map(|frame| shown_sides(frame, state.display.shows_compared));
    let drawings: Vec<Shared<Drawing>> = sides
        .map(|side| Shared(side.drawing.clone()))
        .filter(|drawing| board.has_margin && drawing.is_in_a_margin)
        .collect();
    let editor = Editor {
        element: &element,
        document,
        drawing: drawings.last().map(|drawing| &**drawing),
        is_editable: board.is_editable,
    };
    let names = side_names(layout, state, document, sender).filter(|_| board.has_margin);
    // Two pictures side by side have their names over them. If they take turns, the switch needs the whole width.
    let takes_turns = document.runs.frame.as_ref().is_some_and(|frame| frame.fits_one_side);
    let (switch, names) = if takes_turns { (names, None) } else { (None, names) };
    let hint = (layout.perspective == Some(Perspective::Borrows) && board.is_editable).then_some(HINT);
    html! {
        <div class="program">
            <section class="board-frame" aria-label={board.has_margin.then_some("Picture")}>
                if let Some(switch) = switch { { switch } }
                <div class="board">
                    <div class={if names.is_some() { "lines compared" } else { "lines" }}>
                        { editor.view(sender, opener) }
                        if board.has_margin {
                            <Margin
                                editor={element.clone()}
                                drawings={drawings.clone()}
                                {names}
                                width={state.display.margin_width}
                                document={document.clone()}
                                sender={sender.clone()}
                            />
                        }
                    </div>
                </div>
                <PermissionCard editor={element.clone()} document={document.clone()} />
                if board.has_margin { { foot(hint, drawings.last(), layout, state, sender) } }
            </section>
            if !board.has_margin { { output(document) } }
            if board.has_tools { { tools::under_the_editor(document, sender) } }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct MarginProps {
    editor: NodeRef,
    drawings: Vec<Shared<Drawing>>,
    /// The names above two compared pictures.
    names: Option<Html>,
    width: f64,
    document: Shared<Document>,
    sender: Sender,
}

#[component]
fn Margin(MarginProps { editor, drawings, names, width, document, sender }: &MarginProps) -> Html {
    let lines = use_report(editor, "rows");
    // The ruler is as wide as the margin and 1 rem high, so its shape gives the width in a drawing's units.
    let ruler = use_node_ref();
    let resize = |(width, height): (f64, f64), is_compact| DisplayAction::ResizeMargin {
        width: (width / height.max(1.0) * REM).floor(),
        is_compact,
    };
    use_effect_with((ruler.clone(), sender.only()), move |(ruler, sender)| observe(ruler, sender.clone(), resize));

    // While the text does not parse, the last picture stays, and moves with its lines.
    let (drawn_text, text) = (use_mut_ref(String::new), document.text().unwrap_or_default());
    if document.current_frame().is_some() {
        drawn_text.replace(text.to_string());
    }
    let shift = LineShift::between(&drawn_text.borrow(), &text);
    let shown = use_memo((drawings.clone(), lines, *width, shift), |(drawings, lines, width, shift)| {
        let fit = |drawing: &Shared<Drawing>| {
            fitted(drawing, width / drawings.len() as f64, LineTops::read(lines, *shift).as_ref())
        };
        drawings.iter().map(fit).map(Rc::new).map(Shared).collect::<Vec<_>>()
    });
    let rems = |units: f64| format!("calc({}rem / {REM})", px(units));
    let needed: f64 = drawings.iter().map(|drawing| drawing.least_width).sum();
    html! {
        <div class="margin" style={format!("--needed:{}", rems(needed))}>
            <div class="ruler" ref={ruler} />
            if let Some(names) = names { { names.clone() } }
            <div class="canvases">
                for drawing in shown.iter().cloned() {
                    <div style={format!("width:{};height:{}", rems(drawing.width), rems(drawing.height))}>
                        <Canvas
                            {drawing}
                            document={document.clone()}
                            is_stale={document.current_frame().is_none()}
                            zoom=1.0
                            is_editing=false
                            sender={sender.clone()}
                        />
                    </div>
                }
            </div>
        </div>
    }
}

/// What the program that is being run has printed so far.
fn output(document: &Document) -> Html {
    let printed =
        document.runs.frame.as_ref().and_then(|frame| frame.debugger.as_ref()).map_or("", |shown| &shown.output);
    html! {
        <section class="part run-output" aria-label="Output">
            <h2>{ "Output" }</h2>
            <div class="printed" tabindex="0">
                if printed.is_empty() { { note("Nothing has been printed yet.") } } else { <pre>{ printed }</pre> }
            </div>
        </section>
    }
}
