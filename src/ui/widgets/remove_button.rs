use super::button::Button;
use crate::ui::browser;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    /// Says what will be lost, and asks whether to go on.
    pub question: AttrValue,
    pub onconfirm: Callback<MouseEvent>,
    #[prop_or_default]
    pub class: &'static str,
}

/// A button that removes something for good, and so asks first.
#[component]
pub fn RemoveButton(Props { label, question, onconfirm, class }: &Props) -> Html {
    let is_asking = use_state_eq(|| false);
    use_effect_with(*is_asking, |is_asking| {
        if *is_asking {
            browser::reveal(".asking");
            browser::catch_lost_focus(&[".asking button:last-child"]);
        }
    });
    let setter = is_asking.setter();
    if !*is_asking {
        return html! { <Button {class} label={*label} onclick={move |_| setter.set(true)} /> };
    }
    let onconfirm = onconfirm.clone();
    // The second half of a double click must not answer the question.
    let confirm = move |event: MouseEvent| {
        if event.detail() <= 1 {
            setter.set(false);
            onconfirm.emit(event);
        }
    };
    html! {
        <div class="problem asking">
            <p role="alert">{ question }</p>
            <div class="tools">
                <Button label="Yes, remove it" onclick={confirm} />
                <Button label="Cancel" onclick={move |_| is_asking.set(false)} />
            </div>
        </div>
    }
}
