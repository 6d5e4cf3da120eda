//! The home page's example, which is a delete from a heap under the correct code and then under the bug. The lab draws
//! and narrates each step, and `web/page/home.js` plays them.

use super::still::{frame, keyed};
use crate::Result;
use faultline_core::picture::Viewport;
use faultline_scene::stage::svg::escape;
use faultline_scene::{Scene, link};
use std::fs;
use std::path::Path;

const FILE: &str = "example-steps.txt";
const SCENE: &str = "#/heap?slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4&hide=array+counts&v=2";
/// The picture fits a phone as it is, and is magnified in a wider window.
const ROOM: Viewport = Viewport::sized(372.0, 228.0);
/// The step that is shown first, and that stays if the visitor wants no motion. It has the choice of the direction.
const FIRST_SHOWN: usize = 3;
/// Under the bug, the steps before this one are those that have just been shown.
const BUG_FROM: usize = 2;

/// Gives the step that stands in the page.
pub fn first_shown() -> String {
    format!(
        r#"<div class="example-step" data-step="{FIRST_SHOWN}" data-file="{FILE}">{}</div>"#,
        all_steps()[FIRST_SHOWN]
    )
}

/// Writes all the steps into a file of their own, which a visitor who goes straight to a lab does not fetch.
pub fn write(site: &Path) -> Result {
    let templates: String = all_steps().iter().map(|step| format!("<template>{step}</template>")).collect();
    Ok(fs::write(site.join(FILE), templates)?)
}

fn all_steps() -> Vec<String> {
    let correct = link::read(SCENE).expect("the example's link is valid");
    let bug = Scene { code: correct.code_template().bug(), ..correct.clone() };
    [steps(&correct, 0, "holds", "The correct code"), steps(&bug, BUG_FROM, "broken", "A real bug")].concat()
}

fn steps(scene: &Scene, first: usize, tone: &str, label: &str) -> Vec<String> {
    let step = |step| {
        let frame = frame(&Scene { step, ..scene.clone() }, ROOM);
        let (picture, sentence) = (keyed(&frame.own_side().drawing), escape(frame.own_side().sentence.plain()));
        format!(r#"{picture}<p><strong class="{tone}">{label}</strong> {sentence}</p>"#)
    };
    (first..=frame(scene, ROOM).last).map(step).collect()
}
