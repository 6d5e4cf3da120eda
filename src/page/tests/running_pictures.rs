//! The pictures of running programs, on every recorded program and in every size of window.

use super::pictures::clashes;
use super::running::running;
use super::support::{frame_of, stage_of};
use faultline_core::picture::arrows::{Column, Landing, Router};
use faultline_core::picture::{Drawing, Shape, Style, Tone, Vec2, Viewport};
use faultline_scene::Scene;
use faultline_scene::stage::FrameOptions;
use std::collections::BTreeSet;

const BESIDE_THE_EDITOR: Viewport = Viewport { is_beside_the_program: true, ..Viewport::sized(758.0, 444.0) };
const MOST_MARKS: usize = 400;

/// Lists points along a path that has only the commands of an arrow's shaft.
fn points_along(path: &str) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = Vec::new();
    for segment in path.split(['M', 'L', 'Q', 'C']).skip(1) {
        let numbers: Vec<f64> = segment.split([' ', ',']).filter_map(|number| number.parse().ok()).collect();
        let controls: Vec<Vec2> =
            points.last().copied().into_iter().chain(numbers.chunks(2).map(|pair| (pair[0], pair[1]))).collect();
        for share in (0..=40).map(|index| f64::from(index) / 40.0) {
            let mut between = controls.clone();
            while between.len() > 1 {
                let mixed = |pair: &[Vec2]| {
                    (pair[0].0 + (pair[1].0 - pair[0].0) * share, pair[0].1 + (pair[1].1 - pair[0].1) * share)
                };
                between = between.windows(2).map(mixed).collect();
            }
            points.push(between[0]);
        }
    }
    points
}

/// Describes each arrow that passes through a box other than the one in which it starts.
fn crossings(drawing: &Drawing) -> Vec<String> {
    let mut boxes = Vec::new();
    for mark in &drawing.marks {
        if let Some(&Shape::Rect { width, height, style, .. }) = mark.shapes.first()
            && style.contains(Style::BOX)
        {
            boxes.push((&mark.key, mark.x + 1.0..mark.x + width - 1.0, mark.y + 1.0..mark.y + height - 1.0));
        }
    }
    let mut crossings = Vec::new();
    for arrow in drawing.marks.iter().filter(|mark| mark.key.starts_with("arrow")) {
        let Shape::Path { data, .. } = &arrow.shapes[0] else { continue };
        let points = points_along(data);
        for (key, across, down) in &boxes {
            let is_inside = |(x, y): &Vec2| across.contains(x) && down.contains(y);
            if !is_inside(&points[0]) && points.iter().any(is_inside) {
                crossings.push(format!("{} passes through {key}", arrow.key));
            }
        }
    }
    crossings
}

#[test]
fn no_arrow_passes_through_a_box_and_no_label_meets_another() {
    let (mut faults, mut arrows) = (BTreeSet::new(), 0);
    for row in
        ["runs", "more-runs"].into_iter().flat_map(|name| faultline_testing::rows(&format!("programs/{name}.jsonl")))
    {
        let scene = running(row["source"].as_str().unwrap());
        let stage = stage_of(&scene).unwrap();
        let steps = (0..=stage.last()).rev().step_by(1 + stage.last() / 12);
        for (step, viewport) in steps
            .flat_map(|step| [BESIDE_THE_EDITOR, Viewport::USUAL, Viewport::PHONE].map(|viewport| (step, viewport)))
        {
            let frame = frame_of(&stage, &Scene { step, ..scene.clone() }, FrameOptions::of(viewport));
            let drawing = &frame.own_side().drawing;
            assert!(drawing.marks.len() <= MOST_MARKS, "{}", row["name"]);
            arrows += drawing.marks.iter().filter(|mark| mark.key.starts_with("arrow")).count();
            let found = clashes(drawing).into_iter().chain(crossings(drawing));
            faults
                .extend(found.map(|fault| format!("{}, step {step}, width {}: {fault}", row["name"], viewport.width)));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(arrows > 5_000, "{arrows}");
}

#[test]
fn an_arrow_whose_router_knows_nothing_of_a_box_is_found_to_cross_it() {
    let mut drawing = Drawing::new(Viewport::USUAL, &[]);
    drawing.mark("box", 0, (100.0, 0.0), Tone::NEUTRAL).rect((0.0, 0.0), (50.0, 50.0), Style::BOX);
    let columns = [0.0, 100.0, 200.0].map(|left| Column { left, right: left + 50.0, boxes: Vec::new() });
    let landing = Landing::Side { across: (200.0, 250.0), y: 30.0 };
    let arrow = Router::new(columns.into(), 300.0).route((0, (40.0, 20.0)), (2, landing));
    drawing.mark("arrow", 0, (0.0, 0.0), Tone::INK).arrow(arrow, Style::PLAIN, false);
    assert_eq!(crossings(&drawing), ["arrow0 passes through box0"]);
}
