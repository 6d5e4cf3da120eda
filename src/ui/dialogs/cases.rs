use crate::base::limits;
use crate::page::action::Change;
use crate::scene::{OwnCase, Scene};
use crate::stage::cases::{Case, CaseGroup, HEAVIEST_CASE, Verdict, score};
use crate::ui::panels;
use crate::ui::props::Page;
use crate::ui::widgets::{ButtonProps, button, table, tag, wrap};
use yew::{Callback, Html, MouseEvent};

const CAUTION: &str = "A case passes if it gives the correct result and no check breaks. Passing them all does not make rules right: \
    the search, under Result, looks further.";

pub fn view(page: &Page) -> Html {
    let Some(document) = page.state.document() else { return Html::default() };
    let Some(frame) = document.current_frame() else { return tag("p", "muted", panels::not_run(document)) };
    let (scene, cases) = (document.scene(), &frame.summary.cases);
    let mut parts = vec![tag(
        "p",
        "muted",
        &format!("Under the rules “{}”. {CAUTION}", scene.about().rulebook.label(&scene.rules)),
    )];
    for group in CaseGroup::ALL {
        if let (passed, total @ 1..) = score(cases, group) {
            let rows = cases.iter().filter(|case| case.group == group).map(|case| row(page, scene, case));
            parts.push(tag("h3", "", &format!("{}: {passed} of {total} pass", group.title())));
            parts.push(table("cases", &["Name", "Expected", "Actual", "Verdict"], rows.collect()));
        }
    }
    let refusal = match () {
        () if scene.input.outweighs(HEAVIEST_CASE) => {
            "The current input is too large to rerun at every keystroke. Shrink it first."
        }
        () if scene.cases.contains(&OwnCase::new(&scene.input)) => "The current input is one of your cases.",
        () if scene.cases.len() >= limits::CASES => "There is no room for more cases.",
        () => "",
    };
    let add = ButtonProps { label: "Add the current input", is_off: !refusal.is_empty(), ..ButtonProps::default() };
    parts.push(wrap("div", "tools", vec![add.view(page.sender.click(Change::AddCase)), tag("span", "muted", refusal)]));
    parts.into_iter().collect()
}

fn row(page: &Page, scene: &Scene, case: &Case) -> Html {
    let (change, index) = (|change: Change| page.sender.click(change), case.index);
    let name = match case.group {
        CaseGroup::Reference | CaseGroup::Further => {
            vec![button("link", &case.name, change(Change::Example(index)))]
        }
        CaseGroup::Own => vec![
            button("link", &case.name, open_case(page, scene.cases.get(index).cloned())),
            ButtonProps {
                class: "icon",
                label: "×",
                name: Some(&format!("Remove {}", case.name)),
                ..ButtonProps::default()
            }
            .view(change(Change::RemoveCase(index))),
        ],
    };
    let (class, verdict) = match case.verdict {
        Verdict::Passes => ("holds", "✓ passes"),
        Verdict::Differs => ("", "≠ differs"),
        Verdict::Fails => ("broken", "✕ fails"),
    };
    let verdict = wrap("td", "", vec![tag("strong", class, verdict), tag("div", "muted", &case.remark)]);
    wrap(
        "tr",
        "",
        vec![wrap("td", "", name), tag("td", "output", &case.expected), tag("td", "output", &case.actual), verdict],
    )
}

/// A case may be large, so it is taken apart only when it is asked for.
fn open_case(page: &Page, case: Option<OwnCase>) -> Callback<MouseEvent> {
    let sender = page.sender.clone();
    Callback::from(move |_| case.iter().for_each(|case| sender.send(Change::Input(case.input()))))
}
