use yew::prelude::*;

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
            <input type="text" aria-label={*name} readonly=true value={text.clone()} />
            <button type="button" data-copies="" aria-label={format!("Copy {name}")}>{ "Copy" }</button>
            <span class="muted" aria-live="polite" />
        </div>
    }
}
