use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq)]
pub struct SelectOption {
    pub value: String,
    pub label: String,
    pub group: &'static str,
}

impl SelectOption {
    pub fn new(value: impl ToString, label: &str) -> Self {
        Self { value: value.to_string(), label: label.into(), group: "" }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: AttrValue,
    pub options: Vec<SelectOption>,
    pub chosen: String,
    pub oninput: Callback<InputEvent>,
    /// This is shown if `chosen` is not among the options.
    #[prop_or_default]
    pub placeholder: &'static str,
}

#[component]
pub fn Select(Props { name, options, chosen, oninput, placeholder }: &Props) -> Html {
    let list = use_node_ref();
    let (shown, value) = (list.clone(), chosen.clone());
    // A list ignores `selected` once the user has chosen, so its value is set by hand.
    use_effect(move || {
        if let Some(list) = shown.cast::<HtmlSelectElement>().filter(|list| list.value() != value) {
            list.set_value(&value);
        }
    });
    let group = |members: &[SelectOption]| {
        let list = html! { for option in members { <option value={option.value.clone()}>{ &option.label }</option> } };
        if members[0].group.is_empty() {
            list
        } else {
            html! { <optgroup label={members[0].group}>{ list }</optgroup> }
        }
    };
    html! {
        <select ref={list} aria-label={name.clone()} oninput={oninput.clone()}>
            if options.iter().all(|option| option.value != *chosen) {
                <option value={chosen.clone()} hidden=true>{ *placeholder }</option>
            }
            { options.chunk_by(|a, b| a.group == b.group).map(group).collect::<Html>() }
        </select>
    }
}
