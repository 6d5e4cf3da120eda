//! Python source that defines a lab's functions. It is not run here, so all is told from its text.

use super::examples::{example_for, first_example};
use super::options::ReadOptions;
use super::python_cases::inputs_in;
use super::reading::Reading;
use crate::base::words::{count, series};
use crate::base::{Error, Result, Value, limits};
use crate::engine::ExampleKind;
use crate::engine::python_form::{Signature, Starter};
use crate::labs::LabId;
use crate::rules::Rules;
use crate::run::Check;
use crate::scene::{OwnCase, Scene};
use crate::text::scan::start_of;

/// A function at the top level, with the least and the most arguments that it takes.
type Definition<'a> = (&'a str, std::ops::RangeInclusive<usize>);

fn definitions(source: &str) -> impl Iterator<Item = Definition<'_>> {
    let starts =
        source.match_indices("def ").map(|(at, _)| at).filter(|&at| at == 0 || source[..at].ends_with(['\n', '\r']));
    starts.take(1_000).filter_map(|at| {
        let (name, rest) = start_of(&source[at + 4..], 2_000).split_once('(')?;
        let parameters = parameters(rest)?;
        let least = parameters.iter().filter(|parameter| !parameter.contains(['=', '*', '/'])).count();
        let most =
            if parameters.iter().any(|parameter| parameter.starts_with('*')) { usize::MAX } else { parameters.len() };
        Some((name.trim(), least..=most))
    })
}

/// Up to the closing bracket. A comma inside other brackets is part of a type or a default.
fn parameters(text: &str) -> Option<Vec<String>> {
    let (mut depth, mut parameters) = (0, vec![String::new()]);
    for sign in text.lines().flat_map(|line| line.split('#').next()).flat_map(str::chars) {
        match sign {
            ')' if depth == 0 => {
                return Some(parameters.into_iter().filter(|parameter| !parameter.is_empty()).collect());
            }
            ',' if depth == 0 => parameters.push(String::new()),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => parameters.last_mut()?.extend((depth == 0 && !sign.is_whitespace()).then_some(sign)),
        }
    }
    None
}

/// Those of the lab's functions that the source defines.
pub fn functions_for(lab: LabId, source: &str) -> Vec<&'static str> {
    let defined: Vec<Definition> = definitions(source).collect();
    let is_defined = |wanted: &&Signature| {
        defined.iter().any(|(name, takes)| *name == wanted.name && takes.contains(&wanted.parameters.len()))
    };
    let signatures = lab.services().python().map_or(&[][..], |form| form.signatures());
    signatures.iter().filter(is_defined).map(|signature| signature.name).collect()
}

/// None if the text defines no function that a lab calls.
pub fn read(source: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    let Found { scene, functions, warning } = match scene_for(source, options)? {
        Ok(found) => found,
        Err(error) => return Some(Err(error)),
    };
    let tests =
        Some(scene.cases.len()).filter(|tests| *tests > 0).map(|tests| format!(", and {}", count(tests, "test")));
    let (title, functions) = (scene.about().title, series(&functions, "and"));
    let summary = format!("Read Python for the lab “{title}”: {functions}{}.", tests.unwrap_or_default());
    Some(Ok(Reading::of_several(vec![(title.into(), scene)], summary).stating_rules(true).with_warnings(warning)))
}

pub fn defines_nothing() -> Error {
    let of_lab = |lab: LabId| {
        Some(format!("for “{}”, {}", lab.about().title, Signature::choice(lab.services().python().ok()?.signatures())))
    };
    let wanted: Vec<String> = LabId::all().filter_map(of_lab).collect();
    Error::unreadable(format!(
        "this is Python source, but has no function that a lab calls. Define one outside any class: {}",
        wanted.join("; ")
    ))
}

pub struct Found {
    pub scene: Scene,
    functions: Vec<&'static str>,
    pub warning: Option<String>,
}

/// None as for `read`.
pub fn scene_for(source: &str, options: &ReadOptions) -> Option<Result<Found>> {
    let labs = options.labs().into_iter().chain(LabId::all());
    let (lab, functions) =
        labs.map(|lab| (lab, functions_for(lab, source))).find(|(_, functions)| !functions.is_empty())?;
    let rules = Rules::Python(source.replace("\r\n", "\n").replace('\r', "\n").into());
    if let Err(error) = lab.about().rulebook.compile(&rules) {
        return Some(Err(error));
    }
    let form = lab.services().python().ok()?;
    let is_usable = |input: &_| form.takes(input, &functions) && !Value::outweighs(input, limits::HEAVIEST_CASE);
    let (usable, others): (Vec<_>, Vec<_>) = inputs_in(source, lab).into_iter().partition(is_usable);
    let warning =
        (!others.is_empty()).then(|| format!("Left out {} whose input the lab refuses.", count(others.len(), "test")));

    let open = options.current.clone().filter(|current| current.lab == lab).unwrap_or_else(|| first_example(lab));
    let mut scene = Scene { rules, ..Scene::new(lab, open.input.clone()).with_input_of(&open) };
    // Its own tests are written for the usual convention, and the first that the known bug fails is the most telling.
    let fails = |input: &&Value| {
        let run = Scene::new(lab, Value::clone(input)).run(&lab.about().rulebook.bug());
        run.is_ok_and(|run| run.checks(run.outline().last).iter().any(Check::is_broken))
    };
    if let Some(input) = usable.iter().find(fails).or(usable.first()) {
        scene = scene.with_input_of(&Scene::new(lab, input.clone()));
    }
    scene.cases = usable.iter().take(limits::CASES).map(OwnCase::new).collect();
    Some(with_fitting_input(scene, &functions).map(|scene| Found { scene, functions, warning }))
}

/// The scene as it is if the functions have a part in its input, and otherwise with the first example in which they do.
fn with_fitting_input(scene: Scene, functions: &[&str]) -> Result<Scene> {
    let form = scene.lab.services().python()?;
    let examples = scene.about().examples.iter().enumerate().filter(|(_, example)| example.kind != ExampleKind::Source);
    let examples = examples.map(|(index, _)| scene.with_input_of(&example_for(&scene, index)));
    let fitting = [scene.clone()].into_iter().chain(examples).find(|scene| form.calls(&scene.input, functions));
    fitting.ok_or_else(|| Error::invalid("there is no example that this code can be run on"))
}

/// With one of our own programs as its code.
pub fn starting_scene(scene: &Scene, starter: Starter) -> Result<Scene> {
    let form = scene.lab.services().python()?;
    let all: Vec<&str> = form.signatures().iter().map(|signature| signature.name).collect();
    // An input that is not valid is being worked on, and stays.
    let is_valid = scene.about().editor.source_in(&scene.input).is_some() || scene.lab.check(&scene.input).is_ok();
    let scene = if is_valid && !form.takes(&scene.input, &all) {
        with_fitting_input(scene.clone(), &all)?
    } else {
        scene.clone()
    };
    Ok(Scene { rules: Rules::Python(form.starter(&scene.input, starter).into()), step: 0, ..scene })
}
