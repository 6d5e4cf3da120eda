//! The rules of `docs/architecture.md` that can be read off the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the bottom up.
const LAYERS: [&str; 21] = [
    "base",
    "draft",
    "text",
    "rules",
    "picture",
    "run",
    "interpreter",
    "engine",
    "labs",
    "scene",
    "formats",
    "stage",
    "classroom",
    "store",
    "site",
    "api",
    "worker",
    "page",
    "bindings",
    "ui",
    "bench",
];

/// The text of each file by its module's path, such as `labs::heap::picture`.
type Sources = BTreeMap<String, String>;
/// For each module, those that it uses.
type Graph = BTreeMap<String, BTreeSet<String>>;

fn sources() -> Sources {
    fn add(folder: &Path, module: &str, sources: &mut Sources) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let inner = if name == "mod" { module.into() } else { format!("{module}::{name}") };
            if path.is_dir() {
                add(&path, &inner, sources);
            } else if path.extension().unwrap() == "rs" {
                sources.insert(inner, fs::read_to_string(path).unwrap());
            }
        }
    }
    let mut sources = Sources::new();
    for layer in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap().map(|entry| entry.unwrap().path()) {
        match layer.file_stem().unwrap().to_str().unwrap() {
            "bin" | "lib" => {}
            name if layer.is_dir() => add(&layer, name, &mut sources),
            name => _ = sources.insert(name.into(), fs::read_to_string(&layer).unwrap()),
        }
    }
    sources
}

fn is_in_a_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Every path in some code, with those of `use a::{b, c::{d}}` written out.
fn paths(source: &str) -> Vec<String> {
    // Within a file’s own tests, `super` is that file.
    let outside_tests = source.lines().take_while(|line| *line != "mod tests {");
    let code: Vec<&str> = outside_tests.filter(|line| !line.trim_start().starts_with("//")).collect();
    let (mut paths, mut prefixes, mut path) = (Vec::new(), vec![String::new()], String::new());
    for c in code.join("\n").chars().chain([';']) {
        let whole = || format!("{}{path}", prefixes.last().unwrap());
        match c {
            _ if is_in_a_name(c) || c == ':' => {
                path.push(c);
                continue;
            }
            '{' if path.ends_with("::") => prefixes.push(whole()),
            _ if !path.is_empty() => paths.push(whole()),
            _ => {}
        }
        if c == '}' && prefixes.len() > 1 {
            prefixes.pop();
        }
        path.clear();
    }
    paths.into_iter().filter(|path| path.contains("::")).collect()
}

/// The file that a path leads into. None if it leads out of the crate, or stays in its own file.
fn resolve(path: &str, from: &str, sources: &Sources) -> Option<String> {
    let mut module: Vec<&str> = from.split("::").collect();
    for segment in path.split("::") {
        match segment {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            "self" => {}
            _ if sources.contains_key(&[&module[..], &[segment]].concat().join("::")) => module.push(segment),
            _ => break,
        }
    }
    Some(module.join("::")).filter(|module| module != from && !module.is_empty())
}

fn graph(sources: &Sources) -> Graph {
    let uses = |(module, source): (&String, &String)| {
        (module.clone(), paths(source).iter().filter_map(|path| resolve(path, module, sources)).collect())
    };
    sources.iter().map(uses).collect()
}

fn circle(graph: &Graph) -> Option<Vec<&str>> {
    fn visit<'a>(
        module: &'a str,
        graph: &'a Graph,
        way: &mut Vec<&'a str>,
        done: &mut BTreeSet<&'a str>,
    ) -> Option<Vec<&'a str>> {
        if let Some(start) = way.iter().position(|passed| *passed == module) {
            return Some(way[start..].into());
        }
        if done.insert(module) {
            way.push(module);
            if let Some(circle) = graph[module].iter().find_map(|used| visit(used, graph, way, done)) {
                return Some(circle);
            }
            way.pop();
        }
        None
    }
    let mut done = BTreeSet::new();
    graph.keys().find_map(|module| visit(module, graph, &mut Vec::new(), &mut done))
}

fn upward_uses(graph: &Graph) -> Vec<String> {
    let height = |module: &str| {
        let layer = module.split("::").next().unwrap();
        LAYERS.iter().position(|known| *known == layer).unwrap_or_else(|| panic!("{layer} is no layer"))
    };
    let uses = graph.iter().flat_map(|(module, used)| used.iter().map(move |used| (module, used)));
    uses.filter(|(module, used)| height(used) > height(module))
        .map(|(module, used)| format!("{module} uses {used}"))
        .collect()
}

#[test]
fn each_layer_uses_only_those_below_it() {
    assert_eq!(upward_uses(&graph(&sources())), [""; 0]);
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    assert_eq!(circle(&graph(&sources())), None);
}

/// Methods need no `use`, so a type whose methods are spread over files could hide a circle.
#[test]
fn a_type_has_its_methods_in_its_own_file() {
    for (module, source) in sources() {
        for line in
            source.lines().filter(|line| line.starts_with("impl") && !line.contains(" for ") && line.ends_with('{'))
        {
            let after_generics = if line.starts_with("impl<") { line.split_once("> ").unwrap().1 } else { &line[5..] };
            let name = after_generics.split(|c| !is_in_a_name(c)).next().unwrap();
            assert!(
                ["struct", "enum"].iter().any(|kind| source.contains(&format!("{kind} {name}"))),
                "{module}: {line}"
            );
        }
    }
}

#[test]
fn shared_code_names_no_lab() {
    let sources = sources();
    let labs = sources.keys().filter_map(|module| module.strip_prefix("labs::")).filter(|lab| !lab.contains("::"));
    for lab in labs {
        let may_name_it = |module: &str| module.starts_with("labs") || module.contains("::tests");
        for (module, source) in sources.iter().filter(|(module, _)| !may_name_it(module)) {
            // A method such as `.binary_search` is no lab.
            let mut words = source.split(|c| !is_in_a_name(c) && c != '.').map(|word| word.trim_end_matches('.'));
            assert!(!words.any(|word| word.eq_ignore_ascii_case(lab)), "{module} names {lab}");
        }
    }
}

#[test]
fn no_lab_uses_another() {
    fn lab_of(module: &str) -> Option<&str> {
        module.strip_prefix("labs::")?.split("::").next()
    }
    for (module, used) in graph(&sources()).iter().filter(|(module, _)| lab_of(module).is_some()) {
        assert_eq!(
            used.iter().find(|used| lab_of(used).is_some_and(|lab| Some(lab) != lab_of(module))),
            None,
            "{module}"
        );
    }
}

#[test]
fn a_circle_and_an_upward_use_would_be_noticed() {
    let mut sources = sources();
    *sources.get_mut("base::words").unwrap() += "use crate::{page::{state::State}};";
    let graph = graph(&sources);
    assert_eq!(upward_uses(&graph), ["base::words uses page::state"]);
    assert!(circle(&graph).is_some_and(|circle| circle.contains(&"base::words")));
}
