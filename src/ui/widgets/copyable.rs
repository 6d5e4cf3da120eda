use yew::prelude::*;

/// A text of more lines than this scrolls.
const MOST_ROWS: usize = 6;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: &'static str,
    pub text: String,
}

/// A text to be taken elsewhere. `web/page/host.js` does the copying.
#[component]
pub fn Copyable(Props { name, text }: &Props) -> Html {
    html! {
        <div class="copyable">
            if text.contains('\n') {
                <textarea
                    aria-label={*name}
                    readonly=true
                    rows={text.lines().count().min(MOST_ROWS).to_string()}
                    value={text.clone()}
                />
            } else {
                <input type="text" aria-label={*name} readonly=true value={text.clone()} />
            }
            <button type="button" data-copies="" aria-label={format!("Copy {name}")}>{ "Copy" }</button>
            <span class="muted" aria-live="polite" />
        </div>
    }
}
