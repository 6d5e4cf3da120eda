use super::narration::narration;
use super::picture_answers::use_answers_in_the_picture;
use crate::page::action::Navigation;
use crate::page::narrator::Narrator;
use crate::page::state::State;
use crate::ui::prose::ProseView;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Menu, nothing};
use faultline_service::classroom::markdown::Prose;
use std::sync::Arc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub sender: Sender,
}

#[component]
pub fn LessonPageView(Props { state, sender }: &Props) -> Html {
    let open =
        state.document().and_then(|document| Some((document, state.jobs.answers.lesson(document.scene())?.ok()?)));
    let answers = open.map(|(document, lesson)| lesson.pages[lesson.index_of(document.scene())].answers());
    let is_right =
        |answers: &[&Prose], number: &usize| matches!(answers.get(*number), Some(Prose::Answer { is_right: true, .. }));
    // Once the right answer is known, the picture no longer asks to be pressed.
    let answers = answers.filter(|answers| !state.player.opened.iter().any(|number| is_right(answers, number)));
    use_answers_in_the_picture(answers.unwrap_or_default(), sender.only());
    let Some((document, lesson)) = open else { return nothing() };
    let (scene, narrator) = (document.scene(), Narrator::of(lesson, document));
    let (index, pages) = (lesson.index_of(scene), &lesson.pages);
    let asks = !pages[index].answers().is_empty();
    let start = lesson.scene_of_page(index, scene).filter(|_| narrator.has_acted);
    let start_again = start.map(|start| sender.click(Navigation::Open(start.into())));
    let go = |to| {
        lesson.scene_of_page(to, scene).map(|scene| sender.click(Navigation::Visit(scene.into()))).unwrap_or_default()
    };
    html! {
        <div class={classes!("guide", narrator.has_moved_on.then_some("moved-on"), asks.then_some("asks"))}>
            <div class="crumb">
                <span>{ &lesson.title }</span>
                <Menu label={format!("page {} of {}", index + 1, pages.len())}>
                    for (to, page) in pages.iter().enumerate() {
                        <Button label={format!("{}. {}", to + 1, page.title)} pressed={to == index} onclick={go(to)} />
                    }
                    if !scene.embed.is_on { { edit_button(state, &lesson.markdown, sender.only()) } }
                </Menu>
            </div>
            <div class="turned" aria-live="polite">
                // The key makes each page start at its top.
                <div key={index} class="guide-body prose" tabindex="0">
                    <h1 class="title">{ &pages[index].title }</h1>
                    <ProseView
                        body={pages[index].body.clone()}
                        opened={state.player.opened.clone()}
                        is_solved={narrator.is_solved}
                        {start_again}
                        sender={sender.only()}
                    />
                </div>
            </div>
            { narration(&narrator, state, sender) }
        </div>
    }
}

pub fn edit_button(state: &State, markdown: &Arc<str>, sender: Sender<Navigation>) -> Html {
    let writing = state.session.scene_with_input().for_writing(markdown.clone());
    html! { <Button class="apart" label="Edit this lesson" onclick={sender.click(Navigation::Visit(writing.into()))} /> }
}
