use crate::page::action::Change;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::tests_tab::not_run;
use crate::ui::widgets::{Button, note, table_head};
use faultline_base::limits;
use faultline_base::limits::HEAVIEST_TEST;
use faultline_scene::stage::test_table::{TestGroup, TestResult, Verdict, score};
use faultline_scene::{OwnTest, Scene};
use yew::prelude::*;

const CAUTION: &str = "A test passes if it gives the correct result and no check breaks. Passing them all does not make \
                       code right, so the search in the Tests tab looks further.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender<Change>,
}

#[component]
pub fn Tests(Props { document, sender }: &Props) -> Html {
    let Some(frame) = document.current_frame() else { return note(not_run(document)) };
    let (scene, tests) = (document.scene(), &frame.summary.tests);
    let refusal = why_not_to_add(scene);
    html! {
        <>
            { note(&format!("These ran with “{}”. {CAUTION}", scene.code_template().label(&scene.code))) }
            for group in TestGroup::ALL {
                if let (passed, total @ 1..) = score(tests, group) {
                    <h3>{ format!("{}: {passed} of {total} pass", group.title()) }</h3>
                    <table class="cases">
                        { table_head(&["Name", "Expected", "Actual", "Verdict"]) }
                        <tbody>
                            { tests.iter().filter(|test| test.group == group).map(|test| row(scene, test, sender)).collect::<Html>() }
                        </tbody>
                    </table>
                }
            }
            <div class="tools">
                <Button
                    label="Add the current input"
                    is_off={refusal.is_some()}
                    onclick={sender.click(Change::AddTest)}
                />
                { refusal.map(note) }
            </div>
        </>
    }
}

fn why_not_to_add(scene: &Scene) -> Option<&'static str> {
    if scene.input.outweighs(HEAVIEST_TEST) {
        Some("The current input is too large to rerun at every keystroke. Shrink it first.")
    } else if scene.tests.contains(&OwnTest::new(&scene.input)) {
        Some("The current input is one of your tests.")
    } else {
        (scene.tests.len() >= limits::TESTS).then_some("There is no room for more tests.")
    }
}

fn row(scene: &Scene, test: &TestResult, sender: &Sender<Change>) -> Html {
    let is_own = test.group == TestGroup::Own;
    let open = if is_own {
        open_test(scene.tests.get(test.index).cloned(), sender.clone())
    } else {
        sender.click(Change::Example(test.index))
    };
    let (class, verdict) = match test.verdict {
        Verdict::Passes => ("holds", "✓ passes"),
        Verdict::Differs => ("", "≠ differs"),
        Verdict::Fails => ("broken", "✕ fails"),
    };
    html! {
        <tr>
            <td>
                <Button class="link" label={test.name.clone()} onclick={open} />
                if is_own {
                    <Button
                        class="icon"
                        label="×"
                        name={format!("Remove {}", test.name)}
                        onclick={sender.click(Change::RemoveTest(test.index))}
                    />
                }
            </td>
            <td class="output">{ &test.expected }</td>
            <td class="output">{ &test.actual }</td>
            <td><strong {class}>{ verdict }</strong>{ note(&test.remark) }</td>
        </tr>
    }
}

/// A test's input may be large, so it is taken apart only when it is asked for.
fn open_test(test: Option<OwnTest>, sender: Sender<Change>) -> Callback<MouseEvent> {
    Callback::from(move |_| {
        if let Some(test) = &test {
            sender.send(Change::Input(test.input()));
        }
    })
}
