//! The code, with each condition as a field that can be rewritten.

use crate::base::Edit;
use crate::page::action::Change;
use crate::page::workspace::Document;
use crate::rules::condition::Condition;
use crate::rules::condition::syntax_error::SyntaxError;
use crate::rules::{ConditionSpec, Preset, Rules};
use crate::scene::Task;
use crate::ui::props::Page;
use crate::ui::widgets::{SelectOption, TextField, alert, button, panel, select, tag, toggle, wrap};
use yew::prelude::*;

/// Correct, Bug and Failed fix have buttons; the other presets are in a list.
const PRESETS_WITH_BUTTONS: usize = 3;

pub fn code(page: &Page, document: &Document) -> Html {
    let (sender, scene) = (&page.sender, document.scene());
    let about = scene.about();
    let mut controls = Vec::new();
    if !about.strategies.is_empty() {
        let choices: Vec<SelectOption> = about.strategies.iter().map(|name| SelectOption::new(name, name)).collect();
        controls.push(select(
            "Strategy",
            &choices,
            &scene.strategy,
            "",
            sender.input(|name| Some(Edit::Strategy(name))),
        ));
    }
    let other = if scene.rules == Rules::correct() { about.rulebook.bug() } else { Rules::correct() };
    let (label, compare) = if scene.compare.is_some() { ("Stop comparing", None) } else { ("Compare", Some(other)) };
    controls.push(button("link", label, sender.click(Change::Compare(compare))));

    let frame = document.runs.frame.as_deref();
    let lines = frame.iter().flat_map(|frame| {
        frame.summary.listing.iter().enumerate().map(move |(index, text)| {
            line(page, document, text, (index + 1 == frame.line).then_some(frame.values.as_deref()))
        })
    });
    // With no run there is no listing, but a condition must still be there to be mended.
    let alone = about.rulebook.conditions.iter().filter(|_| frame.is_none());
    let lines = lines.chain(alone.map(|spec| line(page, document, &format!("{0}: {{{0}}}", spec.name), None)));
    let errors = about.rulebook.conditions.iter().filter_map(|spec| {
        Some(syntax_error(spec, source(document, spec), &Condition::parse(spec, source(document, spec)).err()?))
    });
    // In an exercise, the other rules would give the answer away.
    let (controls, presets) =
        if scene.open_task().is_some() { Default::default() } else { (controls, presets(page, document)) };
    let body = vec![presets, wrap("ol", "listing", lines.collect()), errors.collect()];
    panel("Code", "card code", controls, body)
}

fn source<'a>(document: &'a Document, spec: &'static ConditionSpec) -> &'a str {
    document.scene().about().rulebook.source(&document.scene().rules, spec)
}

fn name_of(rules: &Rules) -> &str {
    if let Rules::Preset(name) = rules { name } else { "mine" }
}

/// Makes a change from a preset's name, or from any other word for the user's own rules.
fn choose_rules(page: &Page, document: &Document, change: fn(Rules) -> Change) -> Callback<InputEvent> {
    let (about, mine) = (document.scene().about(), document.own_rules());
    page.sender
        .input(move |name| Some(change(about.rulebook.checked(&Rules::Preset(name)).unwrap_or_else(|_| mine.clone()))))
}

fn presets(page: &Page, document: &Document) -> Html {
    let scene = document.scene();
    let main =
        scene.about().rulebook.presets().take(PRESETS_WITH_BUTTONS).map(Preset::rules).chain([document.own_rules()]);
    let key = |rules: Rules| {
        toggle(
            "",
            scene.about().rulebook.label(&rules),
            name_of(&rules) == name_of(&scene.rules),
            page.sender.click(Change::Rules(rules)),
        )
    };
    let others: Vec<SelectOption> = scene
        .about()
        .rulebook
        .presets()
        .skip(PRESETS_WITH_BUTTONS)
        .map(|preset| SelectOption::new(preset.name, preset.label))
        .collect();
    let is_other = others.iter().any(|other| other.value == name_of(&scene.rules));
    let list = select(
        "Other wrong rules",
        &others,
        if is_other { name_of(&scene.rules) } else { "" },
        "More",
        choose_rules(page, document, Change::Rules),
    );
    wrap(
        "div",
        "segmented",
        main.map(key).chain([wrap("span", if is_other { "more on" } else { "more" }, vec![list])]).collect(),
    )
}

pub fn comparison(page: &Page, document: &Document) -> Html {
    let Some(compared) = &document.scene().compare else { return Html::default() };
    let presets =
        document.scene().about().rulebook.presets().map(|preset| SelectOption::new(preset.name, preset.label));
    let choices: Vec<SelectOption> = presets.chain([SelectOption::new("mine", "Mine")]).collect();
    let chosen =
        if matches!(compared, Rules::Custom(_)) && *compared != document.own_rules() { "" } else { name_of(compared) };
    select(
        "Compare with",
        &choices,
        chosen,
        "Mine, as they were",
        choose_rules(page, document, |rules| Change::Compare(Some(rules))),
    )
}

/// `current` is given for the current line, with its values if it has any.
fn line(page: &Page, document: &Document, text: &str, current: Option<Option<&str>>) -> Html {
    let code = text.trim_start();
    let parts = code.split(['{', '}']).enumerate().map(|(index, part)| {
        let spec = document.scene().about().rulebook.conditions.iter().find(|spec| index % 2 == 1 && spec.name == part);
        spec.map_or_else(|| part.into(), |spec| condition(page, document, spec))
    });
    html! {
        <li style={format!("--indent:{}ch", text.len() - code.len())} aria-current={current.map(|_| "step")}>
            { parts.collect::<Html>() }
            { current.flatten().map(|values| tag("div", "values", values)) }
        </li>
    }
}

fn condition(page: &Page, document: &Document, spec: &'static ConditionSpec) -> Html {
    let value = source(document, spec);
    let parsed = Condition::parse(spec, value);
    let class = match (&document.scene().rules, &parsed) {
        _ if document.scene().open_task().is_some() => "",
        (_, Ok(parsed)) if parsed.is_correct => "",
        (Rules::Preset(_), _) => "wrong",
        _ => "changed",
    };
    let style = Some(format!("--length:{}ch", value.chars().count().max(3)));
    let field = TextField {
        name: format!("Condition {}", spec.name),
        value: value.into(),
        class,
        style,
        is_invalid: parsed.is_err(),
        is_locked: document.scene().open_task().is_some_and(|task| task != Task::Repair),
        ..TextField::default()
    };
    let variables = spec
        .variables
        .iter()
        .map(|variable| wrap("div", "", vec![tag("code", "", variable.name), format!(": {}", variable.help).into()]));
    let help = wrap("div", "variables", [tag("strong", "", spec.asks)].into_iter().chain(variables).collect());
    wrap(
        "span",
        "condition",
        vec![field.view(page.sender.input(|source| Some(Change::Condition(spec.name, source)))), help],
    )
}

/// The expression with the place of the error marked, and its cause.
fn syntax_error(spec: &ConditionSpec, source: &str, error: &SyntaxError) -> Html {
    let part = |range: std::ops::Range<usize>| source.chars().skip(range.start).take(range.len()).collect::<String>();
    let (start, end) = (error.span.start, error.span.end);
    let marked = Some(part(start..end)).filter(|marked| !marked.is_empty()).unwrap_or_else(|| "\u{a0}?\u{a0}".into());
    let shown =
        vec![part(start.saturating_sub(40)..start).into(), tag("mark", "", &marked), part(end..end + 40).into()];
    alert("problem", vec![wrap("code", "", shown), tag("p", "", &error.clone().into_error(spec).to_string())])
}
