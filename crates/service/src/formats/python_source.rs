//! Python source that defines a lab's functions. It is not run here, so all is told from its text.

use super::options::ReadOptions;
use super::plain_inputs;
use super::python_tests::inputs_in;
use super::reading::Reading;
use faultline_base::words::{count, series};
use faultline_base::{Error, Result, Value, limits};
use faultline_core::code::Code;
use faultline_core::lab::ExampleKind;
use faultline_core::python::{Signature, Starter};
use faultline_core::text::scan::start_of;
use faultline_scene::LabId;
use faultline_scene::examples::{example_for, first_example};
use faultline_scene::{OwnTest, Scene};

/// A function at the top level, with the least and the most arguments that it takes.
type DefinedFunction<'a> = (&'a str, std::ops::RangeInclusive<usize>);

const MOST_DEFINITIONS: usize = 1_000;
/// This many bytes are enough to hold the header of a function or a class.
const HEADER_BYTES: usize = 2_000;

/// Gives the text after each `keyword` that starts a line, or that has only spaces before it if `may_be_indented`.
fn headers<'a>(source: &'a str, keyword: &'static str, may_be_indented: bool) -> impl Iterator<Item = &'a str> {
    let header = move |(at, _): (usize, &str)| {
        let rest = source[at + keyword.len()..].strip_prefix(is_space)?;
        let before = source[..at].trim_end_matches(|sign| is_invisible(sign) || (may_be_indented && is_space(sign)));
        (before.is_empty() || before.ends_with(['\n', '\r'])).then(|| start_of(rest, HEADER_BYTES).trim_start())
    };
    source.match_indices(keyword).filter_map(header).take(MOST_DEFINITIONS)
}

/// Code that is copied from a web page may have no-break spaces, which the interpreter reads as spaces.
fn is_space(sign: char) -> bool {
    sign.is_whitespace() && !matches!(sign, '\n' | '\r')
}

fn is_invisible(sign: char) -> bool {
    matches!(sign, '\u{200b}' | '\u{feff}')
}

/// Splits a text after the name that it starts with. Returns None if it starts with no name.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) =
        text.split_at(text.find(|sign: char| !sign.is_alphanumeric() && sign != '_').unwrap_or(text.len()));
    name.starts_with(|sign: char| !sign.is_numeric()).then(|| (name, rest.trim_start_matches(is_space)))
}

fn definitions(source: &str) -> impl Iterator<Item = DefinedFunction<'_>> {
    headers(source, "def", false).filter_map(|header| {
        let (name, rest) = split_name(header)?;
        // Type parameters may come first, as in `def insert[T](a, key)`.
        let parameters = parameters(rest.split_once('(')?.1)?;
        let least = parameters.iter().filter(|parameter| !parameter.contains(['=', '*', '/'])).count();
        let most =
            if parameters.iter().any(|parameter| parameter.starts_with('*')) { usize::MAX } else { parameters.len() };
        Some((name, least..=most))
    })
}

/// Lists the names that the top level gives to other functions, as in `insert = heappush` or `import heappop as extract`.
fn aliases(source: &str) -> Vec<&str> {
    let source = start_of(source, limits::PYTHON_BYTES);
    let imports: Vec<&str> = source.lines().filter(|line| is_import(line)).collect();
    let mut names: Vec<&str> = imports
        .iter()
        .flat_map(|line| line.split(" as ").skip(1))
        .filter_map(split_name)
        .map(|(name, _)| name)
        .collect();
    // In a text that is not Python, a line such as `a = b` may be a constraint, or a setting.
    let is_python = !imports.is_empty() || has_definitions(source);
    for (name, rest) in source.lines().filter_map(split_name) {
        let Some((value, rest)) = rest.strip_prefix('=').and_then(|value| split_name(value.trim_start())) else {
            continue;
        };
        let code = rest.split('#').next().unwrap_or_default().trim_end();
        let is_a_name = !code.contains(['(', '[', ' ']) && !["True", "False", "None"].contains(&value);
        if value == "lambda" || (is_python && is_a_name) {
            names.push(name);
        }
    }
    names
}

fn is_import(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().take(3).collect();
    matches!(words[..], ["import", _, ..] | ["from", _, "import"]) && !line.trim_end().ends_with(';')
}

/// Tells whether a line opens a function or a class in the way that only Python does.
fn has_definitions(text: &str) -> bool {
    let ends_in_a_colon = |rest: &str| {
        rest.lines().next().and_then(|line| line.split('#').next()).is_some_and(|line| line.trim_end().ends_with(':'))
    };
    let is_function = |(_, rest): (&str, &str)| {
        rest.starts_with('(') && (ends_in_a_colon(rest) || rest.contains("):") || rest.contains(") ->"))
    };
    let is_class = |(_, rest): (&str, &str)| rest.starts_with([':', '(']) && ends_in_a_colon(rest);
    headers(text, "def", true).filter_map(split_name).any(is_function)
        || headers(text, "class", false).filter_map(split_name).any(is_class)
}

/// Tells whether the text is Python source, whatever its comments and docstrings look like. A traceback may quote a `def`.
pub fn recognises(text: &str) -> bool {
    let opening = text.trim_start();
    !opening.starts_with("Traceback (most recent") && !opening.starts_with("File \"") && has_definitions(text)
}

/// Splits a function's parameters, up to its closing bracket. A comma inside other brackets is part of a type or a default.
fn parameters(text: &str) -> Option<Vec<String>> {
    let mut depth = 0;
    let mut parameters = vec![String::new()];
    for sign in text.lines().flat_map(|line| line.split('#').next()).flat_map(str::chars) {
        match sign {
            ')' if depth == 0 => {
                return Some(parameters.into_iter().filter(|parameter| !parameter.is_empty()).collect());
            }
            ',' if depth == 0 => parameters.push(String::new()),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 && !sign.is_whitespace() => parameters.last_mut()?.push(sign),
            _ => {}
        }
    }
    None
}

/// Lists those of the lab's functions that the source defines.
pub fn functions_for(lab: LabId, source: &str) -> Vec<&'static str> {
    let aliases = aliases(source).into_iter().map(|name| (name, 0..=usize::MAX));
    let defined: Vec<DefinedFunction> = definitions(source).chain(aliases).collect();
    let is_defined = |wanted: &&Signature| {
        defined.iter().any(|(name, takes)| *name == wanted.name && takes.contains(&wanted.parameters.len()))
    };
    let signatures = lab.whole().python().map_or(&[][..], |form| form.signatures());
    signatures.iter().filter(is_defined).map(|signature| signature.name).collect()
}

/// Returns None if the text defines no function that a lab calls, and does not look like a lab's code either.
pub fn read(source: &str, options: &ReadOptions) -> Option<Result<Reading>> {
    let PythonScene { scene, functions, warning } = match scene_for(source, options).or_else(|| suggested_by(source))? {
        Ok(found) => found,
        Err(error) => return Some(Err(error)),
    };
    let tests =
        Some(scene.tests.len()).filter(|tests| *tests > 0).map(|tests| format!(", and {}", count(tests, "test")));
    let title = scene.about().title;
    let functions = if functions.is_empty() { String::new() } else { format!(": {}", series(&functions, "and")) };
    let summary = format!("Read Python for the lab “{title}”{functions}{}.", tests.unwrap_or_default());
    let guesses_the_input = scene.tests.is_empty();
    let mut reading = Reading::of_several(vec![(title.into(), scene)], summary).stating_code(true);
    reading.guesses_the_input = guesses_the_input;
    Some(Ok(reading.with_warnings(warning)))
}

pub fn defines_nothing() -> Error {
    let of_lab = |lab: LabId| {
        Some(format!("for “{}”, {}", lab.about().title, Signature::choice(lab.whole().python().ok()?.signatures())))
    };
    let wanted: Vec<String> = LabId::all().filter_map(of_lab).collect();
    Error::unreadable(format!(
        "this is Python source, but it has no heap, such as a class with an insert and an extract, and no function that a \
         lab calls: {}",
        wanted.join("; ")
    ))
}

pub struct PythonScene {
    pub scene: Scene,
    functions: Vec<&'static str>,
    pub warning: Option<String>,
}

/// Makes a scene that runs the source. Returns None if it defines no function that a lab calls.
pub fn scene_for(source: &str, options: &ReadOptions) -> Option<Result<PythonScene>> {
    let labs = options.labs().into_iter().chain(LabId::all());
    let (lab, functions) =
        labs.map(|lab| (lab, functions_for(lab, source))).find(|(_, functions)| !functions.is_empty())?;
    let code = match code_of(source, lab) {
        Ok(code) => code,
        Err(error) => return Some(Err(error)),
    };
    let form = lab.whole().python().ok()?;
    let is_usable = |input: &_| form.takes(input, &functions) && !Value::outweighs(input, limits::HEAVIEST_TEST);
    let (usable, others): (Vec<_>, Vec<_>) = inputs_in(source, lab).into_iter().partition(is_usable);
    let warning =
        (!others.is_empty()).then(|| format!("Left out {} whose input the lab refuses.", count(others.len(), "test")));

    let open = options.current.clone().filter(|current| current.lab == lab).unwrap_or_else(|| first_example(lab));
    let mut scene = Scene { code, ..Scene::new(lab, open.input.clone()).with_input_of(&open) };
    // Its own tests are written for the usual convention, and the first that the known bug fails is the most telling.
    if let Some(input) = usable.iter().find(|input| plain_inputs::shows_the_bug(lab, input)).or(usable.first()) {
        scene = scene.with_input_of(&Scene::new(lab, input.clone()));
    }
    scene.tests = usable.iter().take(limits::TESTS).map(OwnTest::new).collect();
    Some(with_fitting_input(scene, &functions).map(|scene| PythonScene { scene, functions, warning }))
}

fn code_of(source: &str, lab: LabId) -> Result<Code> {
    let code = Code::Python(source.replace("\r\n", "\n").replace('\r', "\n").into());
    lab.about().code_template.compile(&code)?;
    Ok(code)
}

/// Makes a scene for source whose functions have other names than the lab's. Which does what is found out when it is run.
fn suggested_by(source: &str) -> Option<Result<PythonScene>> {
    let first_line = source.trim_start().lines().next()?;
    if !recognises(source) || first_line.contains("#/") {
        return None;
    }
    let opening = start_of(source, limits::PYTHON_BYTES);
    let (lab, input) = LabId::all().find_map(|lab| Some((lab, lab.whole().python?.input_suggested_by(opening)?)))?;
    let scene = code_of(source, lab).map(|code| Scene { code, ..Scene::new(lab, input) });
    Some(scene.map(|scene| PythonScene { scene, functions: Vec::new(), warning: None }))
}

/// Keeps the scene's input if running it calls one of the functions, and otherwise takes the first example that does.
fn with_fitting_input(scene: Scene, functions: &[&str]) -> Result<Scene> {
    let form = scene.lab.whole().python()?;
    let examples = scene.about().examples.iter().enumerate().filter(|(_, example)| example.kind != ExampleKind::Source);
    let examples = examples.map(|(index, _)| scene.with_input_of(&example_for(&scene, index)));
    let fitting = [scene.clone()].into_iter().chain(examples).find(|scene| form.calls(&scene.input, functions));
    fitting.ok_or_else(|| Error::invalid("there is no example that this code can be run on"))
}

/// Gives the scene one of our own Python programs as its code.
pub fn starting_scene(scene: &Scene, starter: Starter) -> Result<Scene> {
    let form = scene.lab.whole().python()?;
    let all: Vec<&str> = form.signatures().iter().map(|signature| signature.name).collect();
    // An input that is not valid is being worked on, and stays.
    let is_valid =
        scene.about().inputs.source_in(&scene.input).is_some() || plain_inputs::is_valid(scene.lab, &scene.input);
    let scene = if is_valid && !form.takes(&scene.input, &all) {
        with_fitting_input(scene.clone(), &all)?
    } else {
        scene.clone()
    };
    Ok(Scene { code: Code::Python(form.starter(&scene.input, starter).into()), step: 0, ..scene })
}
