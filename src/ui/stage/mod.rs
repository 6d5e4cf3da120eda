//! The stage: the headline, the choice of code, the picture, its caption and the player.

mod caption;
mod code_choice;
mod view;
mod watch;

pub use caption::{CodeLines, Sentence};
pub use view::StageView;
