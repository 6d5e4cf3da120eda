use super::button::Button;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub class: &'static str,
    pub doing: &'static str,
    #[prop_or("Cancel")]
    pub ending: &'static str,
    pub oncancel: Callback<MouseEvent>,
}

/// Work that the worker is doing. The worker's client writes its progress into `.so-far`.
#[component]
pub fn ProgressBar(Props { class, doing, ending, oncancel }: &Props) -> Html {
    html! {
        <div class={format!("progress {class}")}>
            <progress aria-label={*doing} />
            { *doing }
            <span class="so-far muted" />
            <Button label={*ending} onclick={oncancel.clone()} />
        </div>
    }
}
