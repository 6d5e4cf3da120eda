use crate::page::action::Change;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Select, SelectOption};
use faultline_scene::Scene;
use yew::prelude::*;

/// The menu of textbooks and libraries, for a lab that has conventions.
pub fn conventions(scene: &Scene, sender: Sender<Change>) -> Html {
    let Some(conventions) = scene.about().inputs.conventions else { return Html::default() };
    let choices = conventions.choices();
    let options: Vec<_> = choices.iter().enumerate().map(|(index, (name, _))| SelectOption::new(index, name)).collect();
    // An input may state the default or leave it out, and has the same rulebook either way.
    let code_template = |draft| scene.about().code_template_for(draft).ok().map(std::ptr::from_ref);
    let chosen = choices.iter().position(|(_, choice)| code_template(choice) == code_template(&scene.input));
    html! {
        <div class="part">
            <h2>{ "Convention" }</h2>
            <Select
                name="Convention"
                {options}
                chosen={chosen.map(|index| index.to_string()).unwrap_or_default()}
                placeholder="Choose one"
                oninput={sender.input(|index| index.parse().ok().map(Change::Convention))}
            />
        </div>
    }
}
