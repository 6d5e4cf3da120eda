use super::support::{VIEWPORTS, assert_keys_are_distinct, examples, frames};
use faultline_core::picture::{Drawing, Shape, Style, text_width};
use faultline_scene::Scene;
use std::collections::HashSet;

/// The words that are visible, each with its left, right, top and bottom.
pub fn labels(drawing: &Drawing) -> Vec<(&str, [f64; 4])> {
    let shapes = drawing
        .marks
        .iter()
        .filter(|mark| !mark.tone.is_hidden)
        .flat_map(|mark| mark.shapes.iter().map(move |shape| (mark, shape)));
    let label = shapes.filter_map(|(mark, shape)| {
        let Shape::Text { x, y, size, text, style } = shape else { return None };
        assert!(*size >= 14.0, "{text} is too small");
        let width = text_width(text, *size) * if style.contains(Style::MONO) { 0.95 } else { 0.85 };
        let left = mark.x + x
            - width
                * if style.contains(Style::START) {
                    0.0
                } else if style.contains(Style::END) {
                    1.0
                } else {
                    0.5
                };
        Some((text.as_str(), [left, left + width, mark.y + y - size * 0.4, mark.y + y + size * 0.4]))
    });
    label.collect()
}

/// Describes each label that overlaps another, or leaves the picture.
pub fn clashes(drawing: &Drawing) -> Vec<String> {
    assert_keys_are_distinct(drawing);
    let labels = labels(drawing);
    let mut clashes = Vec::new();
    for (index, (text, [left, right, top, bottom])) in labels.iter().enumerate() {
        let overlapped = labels[..index]
            .iter()
            .find(|(_, other)| *left < other[1] && other[0] < *right && *top < other[3] && other[2] < *bottom);
        let is_outside = *left < 0.0 || *top < 0.0 || *right > drawing.width || *bottom > drawing.height;
        if let Some(other) = overlapped.map(|other| other.0).or(is_outside.then_some("the edge")) {
            clashes.push(format!("“{text}” meets “{other}”"));
        }
    }
    clashes
}

#[test]
fn no_label_of_an_example_overlaps_another_or_leaves_the_picture() {
    let mut faults = HashSet::new();
    for (scene, viewport) in examples().flat_map(|scene| VIEWPORTS.map(|viewport| (scene.clone(), viewport))) {
        let by_code =
            scene.code_template().presets().take(3).map(|preset| Scene { code: preset.code(), ..scene.clone() });
        let by_strategy =
            scene.about().strategies.iter().map(|strategy| Scene { strategy: strategy.to_string(), ..scene.clone() });
        for frame in by_code.chain(by_strategy).flat_map(|scene| frames(&scene, viewport)) {
            let clashes = clashes(&frame.sides[0].drawing);
            faults
                .extend(clashes.iter().map(|clash| format!("{clash} at width {} in {}", viewport.width, scene.input)));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
