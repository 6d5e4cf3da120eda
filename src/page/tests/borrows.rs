//! A program's Borrows view: when it is shown, what it says, and how its lanes are laid out.

use super::sheets::program_link;
use super::support::{assert_keys_are_distinct, frames, opened};
use crate::page::action::{Change, DisplayAction, Tab};
use crate::page::layout::Layout;
use crate::page::program::margin::{LineShift, LineTops, fitted};
use crate::page::program::verdict::Verdict;
use crate::page::program::views::{last_notes, switch, wrong_code_notice};
use crate::page::state::State;
use faultline_core::code::Code;
use faultline_core::picture::margin::middle_of;
use faultline_core::picture::{Drawing, Mark, Shape, Style, Viewport};
use faultline_core::run::borrow_report::BorrowReport;
use faultline_scene::{Perspective, Scene, link};
use std::rc::Rc;

fn borrows_of(program: &str) -> Scene {
    link::read(&program_link(program)).unwrap().seen_as(Perspective::Borrows)
}

fn layout(state: &State) -> Layout {
    Layout::of(state, state.document().unwrap())
}

fn report(state: &State) -> &BorrowReport {
    last_notes(state.document().unwrap()).unwrap().borrows.as_ref().unwrap()
}

fn drawing(state: &State) -> Rc<Drawing> {
    state.frame().unwrap().own_side().drawing.clone()
}

fn show(state: &mut State, view: Perspective) {
    state.apply(switch(state.document().unwrap(), view));
}

fn in_a_margin(scene: &Scene, width: f64) -> Option<Rc<Drawing>> {
    let viewport = Viewport { is_beside_the_program: true, ..Viewport::sized(width, 400.0) };
    Some(frames(scene, viewport).pop()?.own_side().drawing.clone())
}

fn lanes(drawing: &Drawing) -> impl Iterator<Item = &Mark> {
    drawing.marks.iter().filter(|mark| mark.key.starts_with("lane"))
}

fn names(drawing: &Drawing) -> Vec<&str> {
    let texts = lanes(drawing).flat_map(|mark| &mark.shapes);
    texts.filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(text.as_str()) } else { None }).collect()
}

#[test]
fn the_lab_opens_on_borrows_and_only_the_solving_view_has_the_choice_of_code_and_the_tabs() {
    let mut state = opened("#/regions");
    let first = layout(&state);
    assert!(first.has_verdict_panel && !first.offers_code_choice && first.tabs.is_empty());
    assert!(first.board.is_some_and(|board| board.is_editable && board.has_tools));
    assert_eq!((state.frame().unwrap().last, names(&drawing(&state))), (0, vec!["names", "& first"]));

    show(&mut state, Perspective::Solving);
    let solving = layout(&state);
    assert!(!solving.has_verdict_panel && solving.offers_code_choice && solving.board.is_some());
    assert_eq!((solving.tabs, state.frame().unwrap().step), (Tab::ALL.to_vec(), 0));
    assert!(drawing(&state).marks.iter().all(|mark| !mark.key.starts_with("line")), "the program is shown once");
}

#[test]
fn a_released_link_opens_how_it_is_solved_at_its_step_or_at_the_last() {
    let at = |step| opened(&format!("#/regions?program=let+a+%3D+1%3B%0Alet+r+%3D+%26a%3B&step={step}&v=1"));
    assert_eq!((layout(&at(2)).perspective, at(2).frame().unwrap().step), (Some(Perspective::Solving), 2));
    assert!(at(999).frame().unwrap().is_at_end());
}

#[test]
fn the_view_outlasts_another_example_and_a_visit_to_the_graph() {
    for view in Perspective::ALL {
        let mut state = opened("#/regions");
        show(&mut state, view);
        state.apply(Change::Example(21));
        assert_eq!(layout(&state).perspective, Some(view));
        state.apply(Change::Example(0));
        state.apply(Change::ToProgram);
        assert_eq!(layout(&state).perspective, Some(view));
    }
}

#[test]
fn under_the_bug_the_lane_ends_too_early_and_the_verdict_and_the_permissions_follow() {
    let mut state = opened("#/regions");
    let may_write = |state: &State| report(state).variable_at(5, 6).unwrap().answers[1].0;
    let is_cut = |state: &State| drawing(state).marks.iter().any(|mark| mark.key.starts_with("cut"));
    assert_eq!((Verdict::of(report(&state)), may_write(&state), is_cut(&state)), (Verdict::Refused, false, false));
    assert_eq!(wrong_code_notice(state.scene().unwrap()), None);

    state.apply(Change::Code(Code::preset("bug")));
    assert_eq!(
        (Verdict::of(report(&state)), may_write(&state), is_cut(&state)),
        (Verdict::WronglyAccepted, true, true)
    );
    assert_eq!(wrong_code_notice(state.scene().unwrap()).unwrap(), "The checker is set to “Bug”.");
}

#[test]
fn the_last_lanes_stay_while_the_text_does_not_parse() {
    let mut state = opened("#/regions");
    let before = drawing(&state);
    state.apply(Change::Text("fn main() {\n    let\n}".into()));
    assert!(state.document().unwrap().current_frame().is_none());
    assert_eq!(drawing(&state), before);
}

#[test]
fn a_phone_shows_only_the_lanes_of_the_error_and_puts_its_words_under_the_lines() {
    let program = "let other = String::new();\nlet mut v = vec![1];\nlet r = &mut v;\nv.push(2);\nr.push(3);";
    let mut state = opened(&link::write(&borrows_of(program)));
    assert_eq!(names(&drawing(&state)), ["other", "v", "&mut r"]);
    state.apply(DisplayAction::ResizeMargin { width: 100.0, is_compact: true });
    let narrow = drawing(&state);
    assert_eq!(names(&narrow), ["v", "&mut r"]);
    let under: Vec<u32> = narrow.line_marks.iter().filter(|mark| mark.words.is_some()).map(|mark| mark.line).collect();
    assert_eq!(under, [3, 4, 5]);
}

#[test]
fn a_named_lifetime_has_one_colour_in_the_signature_and_on_the_borrows_that_it_ties() {
    let program = "fn pick<'a, 'b>(x: &'a str, _y: &'b str) -> &'a str { x }\n\
                   fn main() {\nlet (s, t) = (String::new(), String::new());\nlet r = pick(&s, &t);\nr.len();\n}";
    let state = opened(&link::write(&borrows_of(program)));
    let tints = |line: u32| report(&state).tinted.iter().filter(move |(mark, _)| mark.line == line);
    let colour_of_a = tints(1).next().unwrap().1;
    let in_signature: Vec<bool> = tints(1).map(|(_, hue)| *hue == colour_of_a).collect();
    assert_eq!(in_signature, [true, false, true, false, true]);
    assert_eq!(
        tints(4).map(|(mark, hue)| (mark.column, *hue)).collect::<Vec<_>>(),
        [(13, colour_of_a), (4, colour_of_a)]
    );
    let drawing = drawing(&state);
    let coloured = names(&drawing).into_iter().zip(lanes(&drawing)).filter(|(_, mark)| mark.tone.hue == colour_of_a);
    assert_eq!(coloured.map(|(name, _)| name).collect::<Vec<_>>(), ["&'a x", "&'a r"]);
}

#[test]
fn in_the_recorded_programs_no_name_covers_another_lane_and_every_error_is_marked() {
    let mut named = 0;
    for file in ["course", "written"] {
        let rows = std::fs::read_to_string(format!("{}/tests/data/programs/{file}.jsonl", env!("CARGO_MANIFEST_DIR")));
        for row in rows.unwrap().lines().map(|row| serde_json::from_str::<serde_json::Value>(row).unwrap()) {
            let (program, width) = (row["source"].as_str().unwrap(), [100.0, 270.0, 520.0][named % 3]);
            let Some(drawing) = in_a_margin(&borrows_of(program), width) else { continue };
            assert_keys_are_distinct(&drawing);
            let boxes = |mark: &Mark, wanted: Style| -> Vec<[f64; 4]> {
                let corners = |shape: &Shape| match *shape {
                    Shape::Rect { x, y, width, height, style } if style.intersects(wanted) => {
                        Some([mark.x + x, mark.y + y, mark.x + x + width, mark.y + y + height])
                    }
                    _ => None,
                };
                mark.shapes.iter().filter_map(corners).collect()
            };
            for lane in lanes(&drawing) {
                let name = boxes(lane, Style::BOX)[0];
                assert!(name[0] >= 0.0 && name[2] <= drawing.width, "{program}");
                for other in
                    lanes(&drawing).filter(|other| other.key != lane.key).flat_map(|other| boxes(other, Style::all()))
                {
                    let is_apart =
                        name[2] <= other[0] || other[2] <= name[0] || name[3] <= other[1] || other[3] <= name[1];
                    assert!(is_apart, "{} at {width} in\n{program}", lane.tip);
                }
                named += 1;
            }
            let is_rejected =
                frames(&borrows_of(program), Viewport::USUAL)[0].summary.source.as_ref().unwrap().is_rejected;
            assert_eq!(drawing.line_marks.iter().any(|mark| mark.words.is_none()), is_rejected, "{program}");
        }
    }
    assert!(named > 500, "{named}");
}

#[test]
fn a_lane_is_stretched_past_a_wrapped_line_and_what_is_far_out_of_view_is_left_out() {
    let program = format!("let v = vec![1];\nlet r = &v;\nr.len();\n{}let w = vec![2];", "\n".repeat(20));
    let drawing = in_a_margin(&borrows_of(&program), 500.0).unwrap();
    // Line 1 is wrapped, and so is 22 higher than the others.
    let shown = fitted(&drawing, 500.0, LineTops::read("1 200 700 980 1260", LineShift::default()).as_ref());
    assert_eq!((names(&drawing), names(&shown)), (vec!["v", "w", "& r"], vec!["v", "& r"]));
    let tops: Vec<f64> = lanes(&shown).map(|mark| mark.y).collect();
    assert_eq!(tops, [middle_of(1), middle_of(2) + 22.0]);
    let length = |drawing: &Drawing| match lanes(drawing).next().unwrap().shapes[0] {
        Shape::Rect { height, .. } => height,
        _ => unreachable!("a lane starts with its bar"),
    };
    assert_eq!(length(&shown), length(&drawing) + 22.0);
    let link = shown.marks.iter().flat_map(|mark| &mark.shapes).find(|shape| matches!(shape, Shape::Path { .. }));
    assert!(matches!(link, Some(Shape::Path { data, .. }) if data.ends_with(" 84.0 ")), "{link:?}");
}

#[test]
fn lanes_move_with_their_lines_while_the_text_does_not_parse() {
    let program = "let v = vec![1];\nlet r = &v;\nr.len();";
    let drawing = in_a_margin(&borrows_of(program), 500.0).unwrap();
    let shift = LineShift::between(program, &program.replacen('\n', "\nlet z =\n", 1));
    let shown = fitted(&drawing, 500.0, LineTops::read("1 200 480 760 1040 1320", shift).as_ref());
    assert_eq!(Vec::from_iter(lanes(&shown).map(|mark| mark.y)), [middle_of(1), middle_of(3)]);
}

#[test]
fn a_bracket_that_is_left_open_is_blamed_and_not_the_end_of_its_function() {
    let state = opened(&program_link("fn main() {\n    foo(\n    let a = 1;\n}"));
    let problem = state.document().unwrap().input_problem().unwrap().to_string();
    assert!(problem.contains("2") && problem.contains("this ( is never closed"), "{problem}");
}

#[test]
fn on_a_phone_a_long_name_leaves_room_for_the_code_and_stands_whole_under_its_line() {
    let program = "let mut registered_student_names = vec![1];\nlet names_longer_than_minimum = &registered_student_names;\n\
                   registered_student_names.push(2);\nnames_longer_than_minimum.len();";
    let drawing = in_a_margin(&borrows_of(program), 110.0).unwrap();
    assert!(drawing.least_width < 170.0, "{}", drawing.least_width);
    let words = |line| drawing.line_marks.iter().filter(|mark| mark.line == line).find_map(|mark| mark.words.clone());
    assert_eq!(words(1).unwrap(), "registered_student_names owns the vector");
    assert!(words(2).unwrap().starts_with("names_longer_than_minimum borrows"));
}
