//! What a student reads is short, and in the words of a textbook.

use super::support::{VIEWPORTS, examples, first_labs};
use super::support::{run, tests_of};
use faultline_base::sentence;
use faultline_base::sentence::Emphasis;
use faultline_base::sentence::Phrase;
use faultline_core::code::Code;
use faultline_core::code::condition::spec::Type;
use faultline_core::lab::About;
use faultline_core::run::Run;
use faultline_scene::LabId;
use faultline_scene::Scene;
use faultline_scene::Task;
use faultline_scene::examples::example_scenes;
use faultline_scene::stage::test_table::TestGroup;
use std::collections::BTreeSet;

/// A sentence has two lines on a laptop.
const LONGEST_SENTENCE: usize = 170;
const LONGEST_WATCH: usize = 90;
/// A lesson's page has to fit a projector. Its answers are not counted.
const MOST_WORDS_ON_A_PAGE: usize = 65;

const RETIRED_WORDS: &str = "slot slots record records erase erases erased erasing repair repairs repaired rise rises \
    sink sinks push pushed pop pops popped script scripts demand demands demanded link links forbid forbidden univ \
    violation violations rule rules mine case cases extras booked fault faults";
const RETIRED_PHRASES: [&str; 2] = ["died old", "goes nowhere"];

/// Names in code spans, in braces and in quotes are typed rather than read, and keep their released spelling.
fn assert_plain(text: impl Phrase) {
    let text = sentence!("{text}");
    let prose: String = text.spans().into_iter().filter(|span| *span.0 != Emphasis::Code).map(|span| span.1).collect();
    let prose = prose.split(['`', '{', '}', '“', '”']).step_by(2).collect::<Vec<_>>().join(" ").to_lowercase();
    let is_retired = |word: &&str| RETIRED_WORDS.split(' ').any(|retired| retired == *word);
    assert_eq!(prose.split(|c: char| !c.is_alphabetic()).find(is_retired), None, "{}", text.plain());
    assert!(!RETIRED_PHRASES.iter().any(|phrase| prose.contains(phrase)), "{}", text.plain());
}

/// Every example under each of these codes and under each strategy, where that is valid.
fn runs(lab: LabId, codes: &[Code]) -> Vec<Box<dyn Run>> {
    let mut runs = Vec::new();
    let strategies = if lab.about().strategies.is_empty() { &[""] } else { lab.about().strategies };
    for (example, &strategy) in example_scenes(lab).iter().flat_map(|one| strategies.iter().map(move |to| (one, to))) {
        let scene = Scene { strategy: strategy.into(), ..example.clone() };
        runs.extend(codes.iter().filter_map(|code| run(&scene, code).ok()));
    }
    runs
}

fn presets(about: &About) -> Vec<Code> {
    about.code_template.presets().map(|preset| preset.code()).collect()
}

#[test]
fn every_step_is_told_briefly_and_in_plain_words() {
    let mut too_long = BTreeSet::new();
    for lab in LabId::all() {
        let about = lab.about();
        for run in runs(lab, &presets(about)) {
            run.listing().iter().for_each(assert_plain);
            run.warnings().iter().for_each(assert_plain);
            run.result().iter().for_each(|row| assert_plain(&row.label));
            run.outline().phases.iter().for_each(|phase| assert_plain(about.shown_name(phase.name)));
            for step in 0..=run.outline().last {
                let sentence = run.narrate(step).sentence;
                assert_plain(&sentence);
                if sentence.plain().chars().count() > LONGEST_SENTENCE {
                    too_long.insert(sentence.plain().to_string());
                }
                for check in run.checks(step) {
                    assert_plain(about.shown_name(&check.name));
                    assert_plain(&check.detail);
                }
                if let Some(quiz) = run.quiz(step) {
                    assert_plain(&quiz.prompt);
                    assert!(!quiz.prompt.contains(char::is_control), "a question is shown as it is, with no emphasis");
                    quiz.options.iter().for_each(|option| assert_plain(&option.0));
                }
            }
        }
    }
    assert!(too_long.is_empty(), "{too_long:#?}");
}

#[test]
fn every_label_and_explanation_is_in_plain_words() {
    let mut texts: Vec<&str> = Task::ALL.into_iter().flat_map(|task| [task.title(), task.instructions()]).collect();
    texts.extend(TestGroup::ALL.map(TestGroup::title));
    for lab in LabId::all() {
        let about = lab.about();
        // The headline question may speak of a repair.
        texts.extend([
            about.title,
            about.wording.headline.subline,
            lab.help().intro,
            lab.help().reality,
            lab.help().typing_help,
        ]);
        texts.extend(about.examples.iter().map(|example| example.name));
        texts.extend(
            lab.whole().lab.editor().generators().iter().chain(lab.whole().lab.editor().tools()).map(|tool| tool.label),
        );
        for field in about.inputs.fields.iter().chain(about.inputs.view_options) {
            texts.extend([field.label, field.help]);
            texts.extend(field.rows().map(|rows| rows.noun));
        }
        for condition in about.code_template.conditions {
            texts.push(condition.asks);
            texts.extend(condition.variables.iter().map(|variable| variable.help));
        }
        for preset in about.code_template.presets() {
            texts.extend([preset.label, preset.watch]);
            texts.extend(preset.explanation.iter().flat_map(|&(heading, text)| [heading, text]));
        }
    }
    texts.into_iter().for_each(assert_plain);
    for scene in examples() {
        let tables = run(&scene, &scene.code).map(|run| run.side_tables(0, &scene.view));
        tables.iter().flatten().flat_map(|table| [&table.title, &table.note]).for_each(assert_plain);
    }
    for lab in LabId::all() {
        for code in presets(lab.about()) {
            let tests = tests_of(&Scene { code, ..example_scenes(lab)[0].clone() });
            tests.iter().flat_map(|test| [&test.expected, &test.actual, &test.remark]).for_each(assert_plain);
        }
    }
}

#[test]
fn every_page_of_a_lesson_is_short_and_in_plain_words() {
    let lessons = LabId::all().flat_map(LabId::lessons);
    for page in lessons.flat_map(|(_, markdown)| markdown.split("\n## ")) {
        let is_read = |line: &&str| !line.contains("](#/") && !line.starts_with("<!--");
        let lines = page.lines().filter(is_read);
        lines.clone().for_each(assert_plain);
        let prose = lines.skip(1).filter(|line| !line.trim_start().starts_with("- "));
        assert!(prose.flat_map(str::split_whitespace).count() <= MOST_WORDS_ON_A_PAGE, "{page}");
    }
}

#[test]
fn every_wrong_preset_says_what_to_watch_for() {
    for preset in LabId::all().flat_map(|lab| lab.about().code_template.wrong_presets) {
        assert!((1..=LONGEST_WATCH).contains(&preset.watch.chars().count()), "{}", preset.name);
    }
}

#[test]
fn every_shown_name_is_that_of_a_check_a_phase_or_a_strategy() {
    for lab in LabId::all() {
        let mut names: BTreeSet<String> = lab.about().strategies.iter().map(ToString::to_string).collect();
        for run in runs(lab, &[Code::correct()]) {
            names.extend(run.checks(0).into_iter().map(|check| check.name.into()));
            names.extend(run.outline().phases.iter().map(|phase| phase.name.into()));
        }
        assert_eq!(lab.about().wording.shown_names.iter().find(|(name, _)| !names.contains(*name)), None);
    }
}

#[test]
fn the_unfailing_checks_are_those_that_no_preset_and_no_constant_condition_breaks() {
    for lab in LabId::all() {
        let mut codes = presets(lab.about());
        for condition in lab.about().code_template.conditions {
            let constants = if condition.gives == Type::Truth { ["true", "false"] } else { ["0", "1"] };
            codes.extend(constants.map(|constant| Code::custom([(condition.name, constant)])));
        }
        let (mut all, mut broken) = (BTreeSet::new(), BTreeSet::new());
        for run in runs(lab, &codes) {
            for check in (0..=run.outline().last).flat_map(|step| run.checks(step)) {
                broken.extend(check.is_broken().then(|| check.name.clone()));
                all.insert(check.name);
            }
        }
        let never_broken: BTreeSet<&str> = all.difference(&broken).map(|name| &**name).collect();
        assert_eq!(never_broken, lab.about().wording.unfailing_checks.iter().copied().collect(), "{lab:?}");
    }
}

#[test]
fn what_a_sentence_names_is_in_a_picture_of_its_run() {
    for lab in first_labs() {
        let (scene, mut named, mut drawn) = (&example_scenes(lab)[0], BTreeSet::new(), BTreeSet::new());
        let run = run(scene, &scene.code).unwrap();
        for step in 0..=run.outline().last {
            for (emphasis, _) in run.narrate(step).sentence.spans() {
                if let Emphasis::Item(token) = emphasis {
                    named.insert(token.to_string());
                }
            }
            let marks = run.draw(step, &scene.view, VIEWPORTS[0]).marks;
            drawn.extend(marks.iter().flat_map(|mark| mark.item.split(' ').map(String::from)));
        }
        assert!(!named.is_empty() && named.is_subset(&drawn), "{named:?} {drawn:?}");
    }
}

#[test]
fn a_heaps_sentence_adds_to_a_key_only_where_that_would_not_do() {
    for (query, sentence) in [
        ("slots=a:1,b:5,c:2&erase=0", "The last element, 2, fills the hole at index 0."),
        ("slots=a:1,b:2,c:2&erase=0", "The last element, 2 (2nd), fills the hole at index 0."),
        ("slots=1:1,2:2,3:2&erase=0", "The last element, 2 (2nd), fills the hole at index 0."),
        ("slots=ping:1,beep:2&erase=0", "The last element, 2 (beep), fills the hole at index 0."),
    ] {
        let scene = faultline_scene::link::read(&format!("#/heap?{query}&v=2")).unwrap();
        let told = run(&scene, &scene.code).unwrap().narrate(2).sentence.into_plain();
        assert!(told.starts_with(sentence), "{told}");
    }
}
