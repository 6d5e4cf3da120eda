//! The program's editor. `web/page/code-editor.js` puts CodeMirror in the place of the text area, once that has loaded.

use crate::page::program::editor_marks::{columns, decorations, underlines};
use crate::page::session::Document;
use crate::ui::files::Opener;
use crate::ui::input_tab::typing;
use crate::ui::sender::Sender;
use faultline_core::picture::Drawing;
use faultline_core::picture::margin::{ROW, TOP};
use gloo::events::EventListener;
use web_sys::Element;
use yew::prelude::*;

pub struct Editor<'a> {
    pub element: &'a NodeRef,
    pub document: &'a Document,
    /// The picture in the margin, if there is one.
    pub drawing: Option<&'a Drawing>,
    pub is_editable: bool,
}

impl Editor<'_> {
    pub fn view(&self, sender: &Sender, opener: &Opener) -> Html {
        let document = self.document;
        let text = document.text().unwrap_or_default();
        let frame = document.current_frame().filter(|_| document.scene().execution().is_some());
        let is_failing = frame.and_then(|frame| frame.debugger.as_ref()).is_some_and(|shown| shown.failure.is_some());
        html! {
            <section class="program-text" aria-label="Input" style={format!("--columns:{}", columns(&text))}>
                <code-editor
                    ref={self.element}
                    class={is_failing.then_some("failing")}
                    grows=""
                    text={text.clone()}
                    marks={underlines(document).to_string()}
                    decorations={decorations(document, self.drawing).to_string()}
                    line={frame.map_or(0, |frame| frame.own_side().line).to_string()}
                    reveal={self.line_to_reveal().to_string()}
                >
                    <textarea
                        aria-label={document.open_source().map(|source| source.field.label)}
                        rows={(text.split('\n').count() + 1).to_string()}
                        value={text.clone()}
                        wrap="off"
                        spellcheck="false"
                        autocapitalize="off"
                        readonly={!self.is_editable}
                        aria-invalid={document.input_problem().map(|_| "true")}
                        oninput={typing(sender.only(), opener.clone())}
                    />
                </code-editor>
            </section>
        }
    }

    /// Gives the line that the picture is about, or 0.
    fn line_to_reveal(&self) -> u32 {
        let Some(drawing) = self.drawing else { return 0 };
        let of_the_focus = drawing.focus.map(|(_, y)| ((y - TOP) / ROW) as u32 + 2);
        drawing.line_marks.first().map(|mark| mark.line).or(of_the_focus).unwrap_or(0)
    }
}

/// Follows something that the editor reports. It writes each report into an attribute, and then sends an event of the
/// same name.
#[hook]
pub fn use_report(editor: &NodeRef, name: &'static str) -> String {
    let report = use_state_eq(String::new);
    let setter = report.setter();
    use_effect_with(editor.clone(), move |editor| {
        let listener = editor.cast::<Element>().map(|element| {
            let source = element.clone();
            let read = move || setter.set(source.get_attribute(&format!("data-{name}")).unwrap_or_default());
            read();
            EventListener::new(&element, name, move |_| read())
        });
        move || drop(listener)
    });
    (*report).clone()
}
