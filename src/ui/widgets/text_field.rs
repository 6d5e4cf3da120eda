use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: AttrValue,
    pub value: String,
    pub oninput: Callback<InputEvent>,
    #[prop_or_default]
    pub class: &'static str,
    #[prop_or_default]
    pub placeholder: Option<&'static str>,
    #[prop_or_default]
    pub is_invalid: bool,
    #[prop_or_default]
    pub is_locked: bool,
    #[prop_or_default]
    pub onpaste: Option<Callback<Event>>,
}

#[component]
pub fn TextField(Props { name, value, oninput, class, placeholder, is_invalid, is_locked, onpaste }: &Props) -> Html {
    html! {
        <input
            type="text"
            class={*class}
            aria-label={name.clone()}
            value={value.clone()}
            placeholder={*placeholder}
            aria-invalid={is_invalid.then_some("true")}
            readonly={*is_locked}
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            onpaste={onpaste.clone()}
            oninput={oninput.clone()}
        />
    }
}
