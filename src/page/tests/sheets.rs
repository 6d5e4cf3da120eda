//! Writing a homework sheet, its Markdown, and marking it.

use super::at_once::{check, mark, pose, question_from, rounds, slip, vet};
use super::support::run;
use super::support::{ask, assert_keys_are_distinct, examples, finished, lab, opened, settle};
use crate::page::action::{Job, MarkingAction, SheetAction};
use crate::page::session::UndoOrRedo;
use crate::page::state::State;
use faultline_base::{Draft, Rng, Value, map};
use faultline_core::code::Code;
use faultline_core::host::at_once;
use faultline_core::picture::Viewport;
use faultline_scene::link;
use faultline_scene::stage::Outcome;
use faultline_scene::{Homework, Scene, Task};
use faultline_service::classroom::marking::files::{Content, FileInfo};
use faultline_service::classroom::sheet::links::{for_a_class, front_page};
use faultline_service::classroom::sheet::sheet_file;
use faultline_service::classroom::sheet::vetting::Flaw;
use faultline_service::formats::export::scene_file;
use faultline_service::worker::server::Server;
use faultline_service::worker::{Reply, Request};
use std::collections::HashSet;

pub const SIX_KEYS: &str = "#/heap?slots=a:1,b:4,c:2,d:5,e:6,f:3&erase=3&v=2";
pub const COLLECTION: &str =
    "#/tenuring?survivors=1:1:30,2:2:25,3:3:10,4:4:5&capacity=100&ratio=50&max_threshold=15&v=2";
pub const WORKLOAD: &str = "#/tenuring?objects=1:20:1:4,2:20:2:5,3:20:3:6,4:20:4:7,5:20:5:8&capacity=100&ratio=10&max_threshold=15&collections=8&timing=simplified&v=2";
pub const PROGRAM: &str = r#"fn main() {
    let mut names = vec![1, 2];
    let first = &names[0];
    names.push(3);
    println!("{}", first);
    println!("{}", names.len());
}
"#;

pub fn program_link(program: &str) -> String {
    link::write(&Scene::new(lab("regions"), Draft(map! { "program": program })))
}

/// Each question has a task, a scene, and further lines.
pub fn sheet_of(questions: &[(&str, &str, &str)]) -> String {
    let question =
        |(task, scene, more): &(&str, &str, &str)| format!("\n## Question\n\n- Task: {task}\n- Scene: {scene}\n{more}");
    "# Week 3\n".to_string() + &questions.iter().map(question).collect::<String>()
}

fn hand_in(sheet: &str, name: &str, answers: &[&str]) -> String {
    let answers =
        (1..).zip(answers).filter(|(_, link)| !link.is_empty()).map(|(at, link)| (at, link.to_string())).collect();
    let homework = Homework { student: Some(name.into()), answers, is_handed_in: true, ..Homework::new(sheet.into()) };
    link::write(&front_page(lab("heap"), homework))
}

#[test]
fn one_click_makes_a_question_of_every_example_that_can_be_set_and_solved() {
    let mut tasks = HashSet::new();
    for example in examples().filter(|example| at_once(example.validate(&faultline::linked::runner())).is_ok()) {
        for code in [Code::correct(), example.code_template().bug()] {
            let question = question_from(&Scene { code, ..example.clone() }).unwrap();
            // The search for an input that breaks the bug is slow, and always the same.
            let flaw = if question.task == Task::Break { None } else { vet(&question) };
            // An example that prints nothing is rightly warned of.
            let is_silent = matches!(&flaw, Some(Flaw::Doubt(doubt)) if doubt.contains("prints nothing") || doubt.contains("cannot be run"));
            assert!(flaw.is_none() || is_silent, "{question:?}: {flaw:?}");
            tasks.insert(question.task);
        }
    }
    assert!([Task::Do, Task::Tune, Task::Compile, Task::Break, Task::Repair].iter().all(|task| tasks.contains(task)));
}

#[test]
fn the_line_that_clashes_with_a_borrow_is_kept_unless_the_lecturer_marks_others() {
    let kept =
        |program: &str| question_from(&link::read(&program_link(program)).unwrap()).unwrap().versions.remove(0).keep;
    assert_eq!(kept(PROGRAM), [4, 5, 6]);
    assert_eq!(kept(&PROGRAM.replace("[0];", "[0]; // keep")), [3]);
}

#[test]
fn in_every_round_of_every_example_the_solution_is_right_and_any_picks_can_be_drawn_and_corrected() {
    let (mut rng, mut corrected) = (Rng::new(3), 0);
    for example in examples() {
        for (index, round) in rounds(&example).unwrap_or_default().iter().enumerate() {
            assert!(slip(&example, index, &**round, &round.solution()).is_none());
            let picks: Vec<u32> = (0..rng.below(12)).map(|_| rng.pick(&[0, 1, 2, 3, 4, 5, 6, 7, u32::MAX])).collect();
            for viewport in [Viewport::USUAL, Viewport::PHONE] {
                assert_keys_are_distinct(&round.draw(&picks, viewport));
            }
            if let Some(slip) = slip(&example, index, &**round, &picks) {
                assert!(slip.correction.plain().ends_with('.'), "{:?}", slip.correction);
                corrected += 1;
            }
        }
    }
    assert!(corrected > 80, "{corrected}");
}

#[test]
fn a_name_gives_other_numbers_that_make_the_same_point() {
    let graph = "#/regions?regions=a,b,c,d&edges=a:b,b:c,c:d&demands=b:1,c:2,d:3&forbidden=a:3&v=2";
    let words = "#/heap?slots=a:pear,b:fig,c:kiwi,d:apple,e:lime&ops=build&order=max&base=1&v=2";
    let limits = "- Varies: yes\n- Limit (promoted too early): 0\n- Limit (survivor space): 100\n";
    for (task, scene) in
        [("do", SIX_KEYS), ("do", COLLECTION), ("do", graph), ("do", words), ("repair", SIX_KEYS), ("tune", WORKLOAD)]
    {
        let sheet = sheet_of(&[(task, scene, limits)]);
        let start = |name: Option<&str>| pose(&sheet, name).unwrap().questions.remove(0).start;
        let bug_fails = |scene: &Scene| Outcome::of(&*run(scene, &scene.code_template().bug()).unwrap()).fails();
        let class: Vec<Scene> = (0..12).map(|number| start(Some(&format!("Student {number}")))).collect();
        assert!(class.iter().map(link::write).collect::<HashSet<_>>().len() >= 8, "{scene}");
        assert!(class.iter().all(|own| bug_fails(own) == bug_fails(&start(None))), "{scene}");
        assert_eq!(start(Some(" STUDENT  3")), class[3]);
    }
    let versions = sheet_of(&[("do", SIX_KEYS, &format!("- Scene: {COLLECTION}\n"))]);
    let lab_of = |number| pose(&versions, Some(&format!("Student {number}"))).unwrap().questions[0].start.lab;
    assert_eq!((0..12).map(lab_of).collect::<HashSet<_>>().len(), 2);
}

#[test]
fn a_sheet_that_cannot_be_set_names_the_place_and_the_cause() {
    let program = program_link(PROGRAM);
    for (task, scene, more, expected) in [
        ("do it yourslef", SIX_KEYS, "", "line 5: “do it yourslef” is not known; did you mean “Do it yourself”?"),
        ("do", "a heap", "", "line 6: a scene is a link"),
        ("do", "#/heap?slots=a:1", "", "question 1 (“Question”): the link was cut short"),
        ("do", SIX_KEYS, "- Task: predict\n", "line 7: this question has “Task” twice"),
        ("do", SIX_KEYS, "- Point: 5\n", "line 7: “Point” is no setting of a question; did you mean “Points”?"),
        ("do", SIX_KEYS, "- Points: many\n", "its points must be a number"),
        ("do", "#/heap?slots=a:1&erase=0&v=2", "", "nothing to do by hand"),
        ("break", SIX_KEYS, "", "breaks the wrong code already"),
        ("repair", "#/heap?slots=a:1,b:2,c:3&erase=0&v=2", "", "the wrong code works on this input"),
        ("tune", SIX_KEYS, "", "has no settings to tune"),
        ("tune", WORKLOAD, "", "there is no limit"),
        ("tune", WORKLOAD, "- Limit (copyed): 5\n", "did you mean “copied”?"),
        ("tune", WORKLOAD, "- Limit (copied): 5 apples\n", "“apples” is not a unit"),
        ("tune", WORKLOAD, "- Limit (copied): 1 MB\n", "keep within these limits already"),
        ("tune", COLLECTION, "- Limit (copied): 1\n", "one collection has no costs"),
        ("compile", SIX_KEYS, "", "this needs a program"),
        ("compile", &program, "- Keep lines: 0\n", "no code on line 0"),
        ("compile", &program, "- Varies: yes\n", "a program has no values to vary"),
        ("compile", &program_link("fn main() {}"), "", "no error to mend"),
    ] {
        let error = pose(&sheet_of(&[(task, scene, more)]), None).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let impossible = sheet_of(&[("tune", WORKLOAD, "- Limit (promoted too early): 0\n- Limit (copied): 0\n")]);
    assert!(matches!(vet(&sheet_file::read(&impossible).unwrap().questions[0]), Some(Flaw::Doubt(_))));
}

#[test]
fn whatever_a_lecturer_types_comes_back_from_the_markdown() {
    let mut sheet =
        sheet_file::read(&sheet_of(&[("do", SIX_KEYS, ""), ("tune", WORKLOAD, "- Limit (copied): 1,5 kB\n")])).unwrap();
    for text in [
        "",
        "## Not a question\n\n- Points: 9\nTask: think",
        "[Scene](#/heap)",
        "```\n## code\n- Task: do\n```",
        "# Part\n\n    indented",
    ] {
        (sheet.intro, sheet.questions[0].text) = (text.into(), text.into());
        assert_eq!(sheet_file::read(&sheet_file::write(&sheet)).as_ref(), Ok(&sheet));
    }
    sheet.questions[0].text = "```\nnever closed".into();
    assert_eq!(sheet_file::read(&sheet_file::write(&sheet)).unwrap().questions.len(), 2);
}

#[test]
fn a_sheet_as_people_type_it_is_the_same_sheet_and_a_lesson_stays_a_lesson() {
    let clean = sheet_file::read(&sheet_of(&[("do", SIX_KEYS, "- Points: 2\n")])).unwrap();
    let typed = format!(
        "\u{feff}#\u{a0}Week 3\r\n\r\n## Question  \r\n**Points:** 2\r\n* task: Do\u{a0}It Yourself.\r\n\r\n[Scene](https://example.org/{SIX_KEYS})\r\n"
    );
    assert!(sheet_file::recognises(&typed));
    assert_eq!(sheet_file::read(&typed), Ok(clean));
    assert!(!sheet_file::recognises(&format!("# Lesson\n\n## Page\n\n[Scene]({SIX_KEYS})\n\nTask: predict\n")));
}

#[test]
fn a_removed_question_can_be_had_back() {
    let mut state = opened(SIX_KEYS);
    for onto in [None, None, Some(1)] {
        state.apply(Job::Draft(state.scene_for_a_question().unwrap(), onto));
        state.apply(finished(&state, &[]));
    }
    settle(&mut state);
    let whole = state.session.sheet.sheet.clone();
    assert_eq!(whole.questions.iter().map(|question| question.versions.len()).collect::<Vec<_>>(), [1, 2]);
    for loss in [SheetAction::Remove(0, 0), SheetAction::Remove(1, 1)] {
        state.apply(loss);
        assert_ne!(state.session.sheet.sheet, whole);
        state.apply(SheetAction::Travel(UndoOrRedo::Undo));
        assert_eq!(state.session.sheet.sheet, whole);
    }
}

#[test]
fn marks_go_by_the_lecturers_sheet_and_a_changed_one_is_flagged() {
    let questions = [("do", SIX_KEYS, "- Points: 2\n"), ("tune", WORKLOAD, "- Limit (promoted too early): 0\n")];
    let sheet = sheet_of(&questions);
    let (swap, no_swap) = ("#/heap?moves=5-1_&v=2", "#/heap?moves=_&v=2");
    let tuned = "#/tenuring?capacity=100&ratio=90&max_threshold=15&v=2";
    let with_no_objects = "#/tenuring?objects=&collections=1&capacity=100&ratio=10&max_threshold=15&v=2";
    let links = [
        hand_in(&sheet, "Student 1", &[swap, tuned]),
        hand_in(&sheet, "=Student 2", &[no_swap, with_no_objects]),
        hand_in(&sheet.replace("Points: 2", "Points: 50"), "Student 3", &[swap]),
        hand_in(&sheet.replace("erase=3", "erase=4").replace("e:6,f:3", "e:6,f:9"), "Student 4", &[no_swap]),
        hand_in(&sheet_of(&[questions[1], questions[0]]), "Student 5", &[tuned, swap]),
        hand_in(&sheet_of(&[("do", COLLECTION, "")]).replace("Week 3", "Week 4"), "Student 6", &[]),
        hand_in(&sheet, "student  1", &[]),
        link::write(&for_a_class(&sheet)),
        hand_in(&sheet, "=Student 2", &[no_swap, with_no_objects]),
        "Dear lecturer,".into(),
        "#/heap?z=damaged&v=2".into(),
    ];
    let marks = mark(&links.join("\n"), &link::write(&for_a_class(&sheet))).unwrap();
    let expected = [
        (Some(3.0), ""),
        (Some(0.0), ""),
        (Some(2.0), "Changed: its sheet differs from yours in question 1."),
        (Some(0.0), "Changed: its sheet differs from yours in question 1."),
        (Some(3.0), ""),
        (None, "Not marked: this is for another sheet, “Week 4”."),
        (Some(0.0), "Line 1 has the same name."),
        (None, "Not marked: this is the link that sets the sheet"),
        (Some(0.0), "Line 2 has the same name."),
        (None, "Not marked: the link is damaged"),
    ];
    assert_eq!(marks.rows.len(), expected.len());
    for (row, (score, remark)) in marks.rows.iter().zip(expected) {
        assert!(
            row.score == score && row.remark.starts_with(remark) && row.remark.is_empty() == remark.is_empty(),
            "{row:?}"
        );
        assert_eq!(row.changed, remark.starts_with("Changed"));
    }
    let commonest =
        marks.mistakes.iter().map(|one| (one.question, one.students, one.mistake.split(',').next().unwrap()));
    assert_eq!(
        commonest.take(2).collect::<Vec<_>>(),
        [(2, 3, "giving no answer"), (1, 2, "a slip that follows no known rule")]
    );
    let csv: Vec<&str> = marks.csv.lines().take(3).collect();
    assert_eq!(
        csv,
        [
            "\u{feff}name,1. Question (of 2),2. Question (of 1),score,out_of,remark,line",
            "Student 1,2,1,3,3,,1",
            "'=Student 2,0,0,0,3,,2"
        ]
    );
}

#[test]
fn an_answer_cannot_bring_its_own_code_or_leave_out_a_function() {
    let check = |task, scene, answer: &str| {
        check(&sheet_of(&[(task, scene, "")]), None, 1, &link::read(answer).unwrap()).unwrap()
    };
    let harmless = "#/heap?slots=a:1,b:2,c:3&erase=0&v=2";
    assert!(!check("break", harmless, &harmless.replace("&v", "&rules=failed-fix&v")).is_right());
    assert!(check("break", harmless, SIX_KEYS).is_right());
    assert!(check("write", SIX_KEYS, "#/heap?rules=correct&v=2").remark.contains("has to define “delete”"));
}

#[test]
fn a_name_gets_the_scenes_that_it_got_when_homework_was_released() {
    let entries = include_str!("../../../tests/released/v1-homework.jsonl").lines().map(Value::from_json);
    let mut compared = 0;
    for entry in entries.filter(|entry| entry.has("starts")) {
        let posed = pose(entry.get("text").text().unwrap(), entry.get("student").text()).unwrap();
        let starts: Vec<String> =
            posed.questions.iter().map(|question| link::write(&question.start.rewound())).collect();
        let migrated = |pinned: &Value| link::write(&link::read(pinned.text().unwrap()).unwrap());
        assert_eq!(starts, entry.get("starts").items().iter().map(migrated).collect::<Vec<_>>());
        compared += 1;
    }
    assert!(compared >= 3);
}

#[test]
fn a_hand_in_is_found_in_its_own_file_and_in_a_saved_scene() {
    let link = hand_in(&sheet_of(&[("do", SIX_KEYS, "")]), "Student 1", &["#/heap?moves=5-1_&v=2"]);
    for file in [format!("\u{feff}{link}\r\n"), scene_file(&link::read(&link).unwrap())] {
        let request = Request::Collect(vec![FileInfo { name: "work".into(), size: file.len() }]);
        let Ok(Reply::Collected(collected)) = ask(&mut Server::default(), &request, file.as_bytes()) else { panic!() };
        assert_eq!(collected.files[0].content, Content::Links(vec![(1, link.clone())]));
    }
}

#[test]
fn a_sheet_among_the_hand_ins_does_not_replace_the_lecturers() {
    let mut state = opened(SIX_KEYS);
    let theirs = sheet_of(&[("do", SIX_KEYS, "- Points: 50\n")]);
    for own in [None, Some(link::write(&for_a_class(&sheet_of(&[("do", SIX_KEYS, "")]))))] {
        if let Some(link) = own.clone() {
            state.apply(MarkingAction::Sheet(link));
        }
        state.apply(Job::Collect(vec![FileInfo { name: "homework.md".into(), size: theirs.len() }]));
        state.apply(finished(&state, theirs.as_bytes()));
        assert_eq!(state.marking.sheet_link(&state.session.sheet).as_deref(), own.as_deref());
        assert_eq!(state.marking.found_sheets[0].0, "homework.md");
    }
}

#[test]
fn an_answer_follows_its_question_when_that_is_edited_and_moved() {
    let other_heap = "#/heap?slots=a:1,b:2,c:3,d:4&erase=0&v=2";
    let question = |title: &str, text: &str, scene: &str, points: u32| {
        format!("## {title}\n\n{text}\n\n- Task: do\n- Points: {points}\n- Scene: {scene}\n\n")
    };
    let sheet = |questions: &[&str]| format!("# Week 3\n\n{}", questions.concat());
    let (first, second) = (question("Up", "Delete 5.", SIX_KEYS, 1), question("Down", "Delete 1.", other_heap, 2));
    let link = hand_in(&sheet(&[&first, &second]), "Student 1", &["#/heap?moves=5-1_&v=2", "#/heap?moves=3-1_&v=2"]);
    let marks = |questions: &[&str]| mark(&link, &sheet(questions)).unwrap().rows.remove(0).marks;
    let scores = |questions: &[&str]| marks(questions).iter().map(|mark| mark.score).collect::<Vec<_>>();
    assert_eq!(scores(&[&first, &second]), [1.0, 2.0]);

    let edited_heap = SIX_KEYS.replace("e:6", "e:7");
    for edited in [
        question("Up", "Delete five.", SIX_KEYS, 1),
        question("Rising", "Delete five.", SIX_KEYS, 1),
        question("Up", "Delete five.", &edited_heap, 1),
        question("Rising", "Delete five.", &edited_heap, 1),
    ] {
        assert_eq!(scores(&[&second, &edited]), [2.0, 1.0], "{edited}");
    }
    let both_edited = [question("Down", "", &other_heap.replace("c:3", "c:9"), 3), question("Up", "", &edited_heap, 5)];
    assert_eq!(scores(&[&both_edited[0], &both_edited[1]]), [3.0, 5.0]);
    // A new question gets no answer of another, even if that would happen to be right.
    let added = marks(&[&question("New", "", &edited_heap, 7), &first, &second]);
    assert!(added[0].score == 0.0 && added[0].remark.contains("not found in the student’s copy"), "{added:?}");
}

#[test]
fn a_lecturers_python_is_in_no_link_or_file_of_the_sheet_unless_they_give_it_out() {
    let model = "def delete(a, i):\n    del a[i]\n    a.sort()  # model answer\n";
    let scene = Scene { code: Code::Python(model.into()), ..link::read(SIX_KEYS).unwrap() };
    let mut state = opened("#/heap");
    let has_it = |state: &State| {
        let given_out =
            sheet_file::read(state.session.sheet.for_a_class().homework().unwrap().sheet.markdown().unwrap()).unwrap();
        link::read(&given_out.questions[0].versions[0].link).unwrap().has_python()
    };
    state.apply(SheetAction::Add(question_from(&scene).unwrap().into(), None));
    assert_eq!((state.session.sheet.sheet.questions[0].task, has_it(&state)), (Task::Write, false));
    let start = pose(&state.session.sheet.markdown(), None).unwrap().questions.remove(0).start;
    assert!(start.code.python().is_some_and(|code| code.contains("def delete") && !code.contains("model")));
    for (action, is_given_out) in [
        (SheetAction::Choose(0, Task::Break), false),
        (SheetAction::GivePython(0, true), true),
        (SheetAction::Choose(0, Task::Write), true),
        (SheetAction::GivePython(0, false), false),
        (SheetAction::GivePython(0, true), true),
        (SheetAction::Choose(0, Task::Do), false),
    ] {
        state.apply(action);
        assert_eq!(has_it(&state), is_given_out);
    }
}
