//! A student's way through a sheet, as the page and its worker take it.

use super::at_once::{check, mark};
use super::browser::Browser;
use super::random_user::any_edit;
use super::sheets::{COLLECTION, PROGRAM, SIX_KEYS, WORKLOAD, program_link, sheet_of};
use super::support::{draw_in_worker, finished, input, lab, open_file, settle};
use crate::page::action::{Action, ActivityChange, Change, Editing, HomeworkAction, Move, Navigation, PlayerAction};
use crate::page::caption::Caption;
use crate::page::homework::check_request;
use faultline_base::{Place, Rng};
use faultline_core::picture::Gesture;
use faultline_core::picture::drawing::Control;
use faultline_scene::Task;
use faultline_scene::link;
use faultline_service::classroom::sheet::links::{for_a_class, hand_in_link};
use faultline_service::classroom::tasks::answer::alone;

struct StudentTab(Browser);

impl StudentTab {
    fn starting(sheet: &str) -> Self {
        let mut student = Self(Browser::at(&link::write(&for_a_class(sheet))));
        student.does(HomeworkAction::Name("Student 1".into()));
        student
    }

    fn does(&mut self, action: impl Into<Action>) {
        self.0.apply(action);
        self.waits();
    }

    fn waits(&mut self) {
        if self.0.state.jobs.awaited.is_some() {
            self.0.apply(finished(&self.0.state, &[]));
        }
        settle(&mut self.0.state);
        draw_in_worker(&mut self.0.state);
        self.0.store();
    }

    fn controls(&self) -> Vec<(String, usize)> {
        let marks = self.0.state.frame().into_iter().flat_map(|frame| &frame.own_side().drawing.marks);
        let choice = |control: &Control| match control.action {
            Gesture::Choose(pick) => Some((control.label.clone(), pick)),
            _ => None,
        };
        marks.filter_map(|mark| choice(mark.control.as_ref()?)).collect()
    }

    /// Presses the marks whose names start like this, and then Done. Gives the verdict.
    fn answers(&mut self, names: &[&str]) -> String {
        for name in names {
            let found = self.controls().into_iter().find(|(label, _)| label.starts_with(name));
            self.does(PlayerAction::Choose(found.unwrap_or_else(|| panic!("{name} in {:?}", self.controls())).1));
        }
        self.does(ActivityChange::Finish(self.0.state.frame().unwrap().step));
        Caption::of(&self.0.state).sentences[0].1.plain().into()
    }

    fn checks(&mut self) -> (bool, String) {
        self.does(HomeworkAction::Check);
        let request = check_request(self.0.state.scene().unwrap()).unwrap();
        let grade = self.0.state.jobs.answers.grade(&request).unwrap().unwrap();
        (grade.is_right(), grade.remark.clone())
    }

    fn hands_in(&mut self) -> String {
        self.does(HomeworkAction::HandIn);
        hand_in_link(self.0.state.scene().unwrap()).unwrap()
    }
}

fn verdict_on(scene: &str, presses: &[&str]) -> String {
    StudentTab::starting(&sheet_of(&[("do", scene, "")])).answers(presses)
}

#[test]
fn wrong_swaps_are_told_why_and_which_rule_they_follow() {
    let root = "#/heap?slots=a:1,b:4,c:2,d:5,e:6,f:3,g:7&erase=0&v=2";
    let build = "#/heap?slots=a:9,b:8,c:7,d:1,e:2,f:3,g:4&ops=build&v=2";
    for (scene, presses, expected) in [
        (SIX_KEYS, &["3,", "4,"][..], "✓ Right."),
        (SIX_KEYS, &["4,", "3,"], "✓ Right."),
        (SIX_KEYS, &["6,", "6,", "1,", "2,", "1,", "2,", "3,", "4,"], "✓ Right."),
        (SIX_KEYS, &[], "You made no swap, but 3 is smaller than its parent 4, so the two swap. The picture shows"),
        (SIX_KEYS, &["2,", "3,", "4,"], "✓ Right."),
        ("#/heap?slots=a:1,b:2,c:4,d:9&erase=0&v=2", &["9,", "4,"], "swapping with the larger child"),
        (
            SIX_KEYS,
            &["3,", "4,", "3,", "1,"],
            "After 1 right swap, you swapped 3 with 1, but the heap was in order already.",
        ),
        (
            root,
            &["7,", "4,", "7,", "5,"],
            "7 has to swap with its smaller child, 2, which belongs above it. That matches a known mistake: always taking the left child",
        ),
        (root, &["7,", "2,"], "you stopped, but 7 has to swap with its only child, 3"),
        (build, &["8,", "1,", "7,", "3,", "9,", "1,", "9,", "2,"], "✓ Right."),
        (build, &["7,", "3,", "8,", "1,", "9,", "1,"], "stopping each sift of a build after one swap"),
    ] {
        let verdict = verdict_on(scene, presses);
        assert!(verdict.contains(expected), "{presses:?}: {verdict}");
    }
}

#[test]
fn either_of_two_equal_children_is_right() {
    let tie = "#/heap?slots=a:1,b:3,c:3,d:5,e:6,f:4,g:9&erase=0&v=1";
    let build = "#/heap?slots=a:9,b:8,c:7,d:1,e:1,f:1,g:1&ops=build&v=1";
    let (left, right) = ("3 (1st)", "3 (2nd)");
    for (scene, presses, expected) in [
        (tie, &["9,", left, "9,", "5,"][..], "✓ Right."),
        (tie, &["9,", right, "9,", "4,"], "✓ Right. Of two equal children, either will do."),
        (tie, &["9,", right], "After 1 right swap, you stopped, but 9 has to swap with its only child, 4"),
        (tie, &[], "either of its two equal children"),
        (build, &["8,", "1 (2nd)", "7,", "1 (4th)", "9,", "1 (4th)", "9,", "1 (3rd)"], "✓ Right. Of two"),
        (build, &["8,", "1 (2nd)", "7,", "1 (4th)", "9,", "1 (4th)", "9,", "7,"], "✕"),
    ] {
        let verdict = verdict_on(scene, presses);
        assert!(verdict.contains(expected), "{presses:?}: {verdict}");
    }

    // The next part starts from the same heap for everyone, as it did for hand-ins that are stored.
    let sheet = sheet_of(&[("do", "#/heap?slots=a:1,b:3,c:3,d:9&ops=pop,push:e:4&v=1", "- Points: 2\n")]);
    let mut student = StudentTab::starting(&sheet);
    student.does(Move::Next);
    assert!(student.answers(&["9,", right]).starts_with("Part 1 of 2. ✓"));
    student.does(Move::Next);
    assert!(student.answers(&["4,", "9,"]).starts_with("Part 2 of 2. ✓"));
    assert_eq!(mark(&student.hands_in(), &sheet).unwrap().rows[0].score, Some(2.0));
}

#[test]
fn misplaced_objects_are_told_why_and_which_rule_they_follow() {
    let (young, old) = ("Move to: Survivor", "Move to: Old");
    let tight = "#/tenuring?survivors=1:1:60,2:1:50&capacity=100&ratio=200&max_threshold=15&v=2";
    for (scene, presses, expected) in [
        (COLLECTION, &["#1", young, "#2", "#3", "#4", old][..], "✓ Right."),
        (
            COLLECTION,
            &["#1", "#2", young, "#3", "#4", old],
            "50% of the space is 50 bytes. Added up by age, the survivors pass that at age 2, which is the threshold. #2 has age 2, so it is promoted. That matches a known mistake: promoting only the objects that are older",
        ),
        (COLLECTION, &["#1", "#2", "#3", "#4", young], "comparing one age alone"),
        (tight, &["#1", "#2", young], "#2 is young, but takes 50 bytes where 40 bytes are free, so it overflows."),
    ] {
        let verdict = verdict_on(scene, presses);
        assert!(verdict.contains(expected), "{presses:?}: {verdict}");
    }
}

#[test]
fn wrong_lines_and_points_are_told_why_and_which_rule_they_follow() {
    let (program, graph) = (program_link(PROGRAM), "#/regions?regions=a,b,c&edges=a:b,b:c&demands=b:1,c:2,a:3&v=2");
    for (scene, presses, expected) in [
        (&*program, &["Line 4", "Line 5"][..], "✓ Right."),
        (&program, &["Line 5"], "You left out line 4. The borrow is live on lines 3 to 5."),
        (
            &program,
            &["Line 4", "Line 5", "Line 6"],
            "No path from line 6 leads to a use of the reference. The borrow is live on lines 3 to 5. That matches a known mistake: letting a borrow last to the end of its block",
        ),
        (graph, &["Answer: Point 1", "Answer: Point 2"], "✓ Right."),
        (
            graph,
            &["Answer: Point 1"],
            "a gains point 2, because it outlives b, which ends up with that point. That matches a known mistake: going through the constraints only once",
        ),
    ] {
        let verdict = verdict_on(scene, presses);
        assert!(verdict.contains(expected), "{presses:?}: {verdict}");
    }
}

#[test]
fn each_part_starts_from_the_right_heap_and_the_first_answer_counts() {
    let sheet = sheet_of(&[("do", "#/heap?slots=a:2,b:5&ops=push:c:1,push:d:3&v=2", "- Points: 3\n")]);
    let mut student = StudentTab::starting(&sheet);
    student.does(Move::Next);
    assert!(student.answers(&[]).starts_with("Part 1 of 2. ✕"));
    for attempt in [Action::from(Editing::Undo), ActivityChange::Pick(0, 2).into(), ActivityChange::Finish(0).into()] {
        student.does(attempt);
        assert_eq!(student.0.state.scene().unwrap().predictions.moves.spelling(), "_");
    }
    student.does(Move::Next);
    assert!(student.controls().iter().any(|(label, _)| label == "1, at index 0"));
    assert!(student.answers(&["3,", "5,"]).starts_with("Part 2 of 2. ✓"));
    assert_eq!(mark(&student.hands_in(), &sheet).unwrap().rows[0].score, Some(1.5));
}

#[test]
fn only_the_sliders_can_be_tuned_and_a_cost_over_its_limit_is_named() {
    let mut student = StudentTab::starting(&sheet_of(&[(
        "tune",
        WORKLOAD,
        "- Limit (promoted too early): 0\n- Limit (survivor space): 0.1 kB\n",
    )]));
    let before = input(&student.0.state).clone();
    for change in
        [Change::Cell(Place::field("collections"), "1".into()), Change::Cell(Place::cell("objects", 0, 1), "0".into())]
    {
        student.does(change);
        assert_eq!(*input(&student.0.state), before);
    }
    assert!(
        student
            .checks()
            .1
            .starts_with("The run is over the limit “promoted too early”, with 100 bytes in place of 0 bytes.")
    );
    student.does(Change::Cell(Place::field("capacity"), "1000".into()));
    assert!(student.checks().1.starts_with("The run is over the limit “survivor space”, with 1,000 bytes"));
    student.does(Change::Cell(Place::field("capacity"), "100".into()));
    student.does(Change::Cell(Place::field("ratio"), "90".into()));
    assert!(student.checks().0);
}

#[test]
fn a_program_has_to_compile_with_its_marked_lines_still_at_work() {
    let mut student = StudentTab::starting(&sheet_of(&[("compile", &program_link(PROGRAM), "- Keep lines: 4, 5\n")]));
    assert!(input(&student.0.state).get("program").text().unwrap().contains("names.push(3); // keep\n"));
    let (push, print) = ("    names.push(3);\n", "    println!(\"{}\", first);\n");
    for (program, expected) in [
        (PROGRAM.into(), "has error E0502. Line 4"),
        (PROGRAM.replace("&names[0]", "names[0]"), "compiles"),
        (PROGRAM.replace(push, "").replace(print, &format!("{print}names . push( 3 ); // moved\n")), "compiles"),
        (PROGRAM.replace(push, ""), "had to stay, as code that runs: names.push(3);"),
        (PROGRAM.replace(push, &format!("// {push}")), "had to stay"),
        (PROGRAM.replace(push, &format!("/*\n{push}*/\n")), "had to stay"),
        (PROGRAM.replace(push, &format!("let text = \"\n{push}\";\n")), "had to stay"),
        (PROGRAM.replace(push, "") + &format!("fn unused(names: &mut Vec<i32>) {{\n{push}}}\n"), "had to stay"),
        ("fn main() {".into(), "The answer is not valid"),
    ] {
        student.does(Change::Text(program.clone()));
        let (is_right, remark) = student.checks();
        assert!(remark.contains(expected) && is_right == (expected == "compiles"), "{program}\n{remark}");
    }
    open_file(&mut student.0.state, PROGRAM.replace("&names[0]", "7").as_bytes());
    assert!(student.checks().1.contains("it prints “7” in place of “1”"));
    open_file(&mut student.0.state, PROGRAM.replace("&names[0]", "names[0]").as_bytes());
    assert!(student.checks().0);
}

#[test]
fn a_program_is_marked_in_the_edition_of_the_sheet_whatever_the_answer_says() {
    let only_in_2021 = PROGRAM.replace("&names[0]", "names[{ String::new().as_str() }.len()]");
    for (stated, compiles) in [("&v=2", false), ("&edition=2021&v=2", true), ("&v=1", true)] {
        let sheet = sheet_of(&[("compile", &program_link(PROGRAM).replace("&v=2", stated), "- Keep lines: 4, 5\n")]);
        let mut student = StudentTab::starting(&sheet);
        let edition = input(&student.0.state).get("edition").clone();
        student.does(Change::Text(only_in_2021.clone()));
        assert_eq!(student.checks().0, compiles, "{stated}");
        open_file(&mut student.0.state, only_in_2021.as_bytes());
        assert_eq!(input(&student.0.state).get("edition"), &edition, "{stated}");
        for claimed in ["&edition=2021&v=2", "&edition=2024&v=2", "&v=1"] {
            let work = link::read(&program_link(&only_in_2021).replace("&v=2", claimed)).unwrap();
            assert_eq!(check(&sheet, None, 1, &work).unwrap().is_right(), compiles, "{stated} {claimed}");
        }
    }
}

#[test]
fn a_repair_that_trades_one_known_mistake_for_another_is_told_so() {
    let mut student = StudentTab::starting(&sheet_of(&[("repair", SIX_KEYS, "")]));
    student.does(Change::Condition("up", "0 < 1".into()));
    assert!(student.checks().1.contains("known mistake: always sifting up"));
    student.does(Change::Condition("up", "i > 0 and key < parent_key".into()));
    assert!(student.checks().0);
}

fn mixed_sheet() -> String {
    sheet_of(&[
        ("do", SIX_KEYS, "- Varies: yes\n"),
        ("tune", WORKLOAD, "- Limit (promoted too early): 0\n"),
        ("compile", &program_link(PROGRAM), ""),
        ("predict", COLLECTION, "- Varies: yes\n"),
        ("break", "#/heap?slots=a:1,b:2,c:3&erase=0&v=2", ""),
        ("do", COLLECTION, ""),
        ("do", &program_link(PROGRAM), ""),
    ])
}

#[test]
fn a_lab_that_the_homework_has_left_has_its_own_work_back() {
    let mut browser = Browser::at("#/heap?slots=mine:1&erase=0&v=2");
    browser.apply(Navigation::Visit(for_a_class(&mixed_sheet()).into()));
    let mut student = StudentTab(browser);
    student.does(HomeworkAction::Name("Student 1".into()));
    assert!(!student.0.state.document().unwrap().can_undo());
    student.does(HomeworkAction::Turn(Some(2)));
    let left = student.0.state.session.document_of(lab("heap")).unwrap().scene();
    assert_eq!(link::write(left), "#/heap?slots=mine:1&erase=0&v=2");
}

#[test]
fn whatever_a_random_student_does_no_answer_is_lost_and_the_hand_in_is_marked() {
    let (sheet, mut rng) = (mixed_sheet(), Rng::new(5));
    let mut student = StudentTab::starting(&sheet);
    let (mut left, mut returns) = (vec![None; 8], 0);
    for _ in 0..700 {
        let scene = student.0.state.scene().unwrap().clone();
        let (open, work) = (scene.homework().unwrap().question, scene.open_task().map(|task| alone(task, &scene)));
        if let Some(open) = open {
            left[open] = work;
        }
        let (controls, step) = (student.controls(), student.0.state.frame().map_or(0, |frame| frame.step));
        match rng.below(12) {
            0 | 1 => student.does(HomeworkAction::Turn(Some(rng.below(8)).filter(|question| *question > 0))),
            2 => {
                student.0.reload();
                student.waits();
            }
            3 => student.does(Editing::Undo),
            4 if scene.open_task() == Some(Task::Do) => student.does(ActivityChange::Finish(step)),
            5 => student.does(Move::Next),
            6..=8 if !controls.is_empty() => student.does(PlayerAction::Choose(controls[rng.below(controls.len())].1)),
            9 | 10 if scene.open_task() == Some(Task::Compile) => {
                student.does(Change::Text(PROGRAM.replace("&names[0]", rng.pick(&["names[0]", "&7", "{"]))));
            }
            9 if open.is_some() => student.does(Change::Cell(Place::field("ratio"), rng.below(100).to_string())),
            _ if open.is_some() => student.does(any_edit(&student.0.state, &mut rng)),
            _ => {}
        }
        let scene = student.0.state.scene().unwrap();
        if let (Some(question), Some(task)) =
            (scene.homework().unwrap().question.filter(|now| Some(*now) != open), scene.open_task())
            && let Some(earlier) = &left[question]
        {
            returns += 1;
            assert_eq!(link::write(&alone(task, scene)), link::write(earlier));
        }
    }
    assert!(returns > 40, "{returns}");
    let link = student.hands_in();
    student.does(HomeworkAction::Turn(Some(2)));
    student.does(Change::Cell(Place::field("ratio"), "1".into()));
    student.does(HomeworkAction::Turn(Some(3)));
    assert_eq!(hand_in_link(student.0.state.scene().unwrap()), Some(link.clone()));
    let row = &mark(&link, &sheet).unwrap().rows[0];
    assert!(row.remark.is_empty() && row.marks.iter().all(|mark| mark.remark != "Not answered."), "{row:?}");
}
