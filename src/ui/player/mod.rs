//! The buttons and the scrubber that move through a run or, while predicting, the answers.

mod bar;
mod options;
mod quiz;
mod round;
mod scrubber;

pub use bar::PlayerBar;
pub use quiz::QuizAnswers;
pub use round::RoundButtons;
pub use scrubber::Scrubber;
