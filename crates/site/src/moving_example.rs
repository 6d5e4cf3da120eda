//! The home page's example, which is a delete from a heap under the correct code and then under the bug. The lab draws
//! and narrates each step, and `web/page/home.js` plays them.

use super::still::{frame, keyed};
use faultline_core::picture::Viewport;
use faultline_scene::stage::svg::escape;
use faultline_scene::{Scene, link};

const SCENE: &str = "#/heap?slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4&hide=array+counts&v=2";
/// The picture fits a phone as it is, and is magnified in a wider window.
const ROOM: Viewport = Viewport::sized(372.0, 228.0);
/// The step that is shown first, and that stays if the visitor wants no motion. It has the choice of the direction.
const FIRST_SHOWN: usize = 3;
/// Under the bug, the steps before this one are those that have just been shown.
const BUG_FROM: usize = 2;

pub fn moving_example() -> String {
    let correct = link::read(SCENE).expect("the example's link is valid");
    let bug = Scene { code: correct.code_template().bug(), ..correct.clone() };
    let steps =
        [steps(&correct, 0, "holds", "The correct code"), steps(&bug, BUG_FROM, "broken", "A real bug")].concat();
    let templates: String = steps.iter().map(|step| format!("<template>{step}</template>")).collect();
    format!(r#"<div class="example-step" data-step="{FIRST_SHOWN}">{}</div>{templates}"#, steps[FIRST_SHOWN])
}

fn steps(scene: &Scene, first: usize, tone: &str, label: &str) -> Vec<String> {
    let step = |step| {
        let frame = frame(&Scene { step, ..scene.clone() }, ROOM);
        let (picture, sentence) = (keyed(&frame.own_side().drawing), escape(frame.own_side().sentence.plain()));
        format!(r#"{picture}<p><strong class="{tone}">{label}</strong> {sentence}</p>"#)
    };
    (first..=frame(scene, ROOM).last).map(step).collect()
}
