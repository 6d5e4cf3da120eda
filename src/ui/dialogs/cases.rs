use crate::page::action::Change;
use crate::page::workspace::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::tests_tab::not_run;
use crate::ui::widgets::{Button, note, table_head};
use faultline_base::limits;
use faultline_base::limits::HEAVIEST_CASE;
use faultline_scene::stage::cases::{Case, CaseGroup, Verdict, score};
use faultline_scene::{OwnCase, Scene};
use yew::prelude::*;

const CAUTION: &str = "A test passes if it gives the correct result and no check breaks. Passing them all does not make \
                       code right, so the search in the Tests tab looks further.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender<Change>,
}

#[component]
pub fn Cases(Props { document, sender }: &Props) -> Html {
    let Some(frame) = document.current_frame() else { return note(not_run(document)) };
    let (scene, cases) = (document.scene(), &frame.summary.cases);
    let refusal = why_not_to_add(scene);
    html! {
        <>
            { note(&format!("These ran with “{}”. {CAUTION}", scene.rulebook().label(&scene.rules))) }
            for group in CaseGroup::ALL {
                if let (passed, total @ 1..) = score(cases, group) {
                    <h3>{ format!("{}: {passed} of {total} pass", group.title()) }</h3>
                    <table class="cases">
                        { table_head(&["Name", "Expected", "Actual", "Verdict"]) }
                        <tbody>
                            { cases.iter().filter(|case| case.group == group).map(|case| row(scene, case, sender)).collect::<Html>() }
                        </tbody>
                    </table>
                }
            }
            <div class="tools">
                <Button
                    label="Add the current input"
                    is_off={refusal.is_some()}
                    onclick={sender.click(Change::AddCase)}
                />
                { refusal.map(note) }
            </div>
        </>
    }
}

fn why_not_to_add(scene: &Scene) -> Option<&'static str> {
    if scene.input.outweighs(HEAVIEST_CASE) {
        Some("The current input is too large to rerun at every keystroke. Shrink it first.")
    } else if scene.cases.contains(&OwnCase::new(&scene.input)) {
        Some("The current input is one of your tests.")
    } else {
        (scene.cases.len() >= limits::CASES).then_some("There is no room for more tests.")
    }
}

fn row(scene: &Scene, case: &Case, sender: &Sender<Change>) -> Html {
    let is_own = case.group == CaseGroup::Own;
    let open = if is_own {
        open_case(scene.cases.get(case.index).cloned(), sender.clone())
    } else {
        sender.click(Change::Example(case.index))
    };
    let (class, verdict) = match case.verdict {
        Verdict::Passes => ("holds", "✓ passes"),
        Verdict::Differs => ("", "≠ differs"),
        Verdict::Fails => ("broken", "✕ fails"),
    };
    html! {
        <tr>
            <td>
                <Button class="link" label={case.name.clone()} onclick={open} />
                if is_own {
                    <Button
                        class="icon"
                        label="×"
                        name={format!("Remove {}", case.name)}
                        onclick={sender.click(Change::RemoveCase(case.index))}
                    />
                }
            </td>
            <td class="output">{ &case.expected }</td>
            <td class="output">{ &case.actual }</td>
            <td><strong {class}>{ verdict }</strong>{ note(&case.remark) }</td>
        </tr>
    }
}

/// A case may be large, so it is taken apart only when it is asked for.
fn open_case(case: Option<OwnCase>, sender: Sender<Change>) -> Callback<MouseEvent> {
    Callback::from(move |_| case.iter().for_each(|case| sender.send(Change::Input(case.input()))))
}
