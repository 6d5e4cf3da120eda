//! The home page's card for each lab, with its three doors, and the lab's entry under “Start a lesson”.

use super::still::{frame, still};
use faultline_core::code::Code;
use faultline_core::lab::{HomeCard, OwnMaterial};
use faultline_core::picture::Viewport;
use faultline_core::picture::margin::TOP;
use faultline_core::python::Starter;
use faultline_scene::examples::{example_scenes, first_example, opening_scene};
use faultline_scene::stage::svg::escape;
use faultline_scene::{LabId, Scene, link};
use faultline_service::classroom::course::lessons_of;

const ROOM: Viewport = Viewport::sized(340.0, 120.0);
/// The room for a program's lanes, which stand beside its lines.
const MARGIN: Viewport = Viewport { is_beside_the_program: true, ..Viewport::sized(110.0, 120.0) };

pub fn topic(lab: LabId) -> String {
    let Some(lesson) = lessons_of(lab).next() else { return String::new() };
    let [address, title, topic] = [&lesson.link, lesson.title, lab.about().title].map(escape);
    format!(r#"<a href="{address}"><strong>{topic}</strong> {title}</a>"#)
}

pub fn card(lab: LabId) -> String {
    let mut doors = Vec::from_iter(lessons_of(lab).next().map(|lesson| ("Start from zero", lesson.link)));
    let (question, scene) = match lab.whole().teaching.home_card() {
        Some(HomeCard { question, picture, core_input: (label, field), own_material }) => {
            let examples = example_scenes(lab);
            let core = examples.iter().find(|example| example.input.has(field.key));
            doors.extend(core.map(|core| (label, link::write(core))));
            doors.push((own_material.0, link_for(lab, own_material.1)));
            (question, link::read_query(lab, picture).expect("a card's scene is valid"))
        }
        None => {
            doors.push(("Edit an example", link::write(&first_example(lab))));
            (lab.about().wording.headline.question, first_example(lab))
        }
    };
    let door = |(label, address): &(&str, String)| format!(r#"<a href="{}">{}</a>"#, escape(address), escape(label));
    let (doors, picture) = (doors.iter().map(door).collect::<String>(), picture(&scene));
    let [title, question] = [lab.about().title, question].map(escape);
    format!(
        r#"<section class="card"><div class="glimpse">{picture}</div><h2>{title}</h2><p>{question}</p>{doors}</section>"#
    )
}

fn link_for(lab: LabId, material: OwnMaterial) -> String {
    match material {
        OwnMaterial::SampleLog => format!("#/{}/log", lab.id()),
        OwnMaterial::Program => link::write(&opening_scene(lab)),
        OwnMaterial::Python => {
            let (scene, python) = (first_example(lab), lab.whole().python.expect("the lab takes Python"));
            let code = Code::Python(python.starter(&scene.input, Starter::Correct).into());
            link::write(&Scene { code, ..scene })
        }
    }
}

fn picture(scene: &Scene) -> String {
    let Some(program) = scene.about().inputs.source_in(&scene.input) else {
        return still(&frame(scene, ROOM).own_side().drawing, "");
    };
    let frame = frame(scene, MARGIN);
    let lanes = &frame.own_side().drawing;
    let line = |(number, text): (u32, &str)| {
        let is_marked = lanes.line_marks.iter().any(|mark| mark.line == number && mark.words.is_none());
        format!(r#"<code class="{}">{}</code>"#, if is_marked { "broken" } else { "" }, escape(text))
    };
    let (lines, width) = ((1..).zip(program.lines()).map(line).collect::<String>(), lanes.width);
    let lanes = still(lanes, "");
    format!(r#"<div class="lines-of-code">{lines}<div style="width:{width}px;top:-{TOP}px">{lanes}</div></div>"#)
}
