//! The words under the picture.

use super::state::State;
use faultline_base::sentence::Emphasis;
use faultline_base::{Sentence, sentence};
use faultline_scene::Task;
use faultline_scene::stage::{Frame, Side};

/// A caption with more characters than this needs smaller type to fit its lines.
const LONG_FROM: usize = 165;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    /// Usually there is one sentence. Where two compared runs differ, each has its own, after the name of its code.
    pub sentences: Vec<(Option<String>, Sentence)>,
    /// The question that is waiting for an answer.
    pub prompt: Option<String>,
}

impl Caption {
    pub fn of(state: &State) -> Self {
        let single = |sentence: Sentence| vec![(None, sentence)];
        if let Some(chart) = state.log_chart() {
            return Self { sentences: single(chart.description.as_str().into()), prompt: None };
        }
        let Some(frame) = state.frame() else { return Self::default() };
        let sentences = match (shown_sides(frame, state.display.shows_compared), &frame.feedback) {
            (sides @ [first, second], _) if first.sentence != second.sentence => {
                sides.iter().map(|side| (Some(side.label.clone()), side.sentence.clone())).collect()
            }
            ([.., side], Some(feedback)) => single(sentence!("{feedback} {}", side.sentence)),
            ([.., side], None) => single(side.sentence.clone()),
            ([], _) => Vec::new(),
        };
        let finished =
            state.scene().filter(|scene| scene.open_task() == Some(Task::Predict) && !frame.has_questions_left);
        let ending = finished.map(|_| "That was the last decision.");
        let of_a_round = frame.round.as_ref().filter(|round| round.is_open).map(|round| &*round.prompt);
        Self {
            sentences,
            prompt: frame.quiz.as_ref().map(|quiz| &*quiz.prompt).or(of_a_round).or(ending).map(String::from),
        }
    }

    pub fn is_long(&self) -> bool {
        let length = |(_, sentence): &(_, Sentence)| sentence.plain().chars().count();
        self.prompt.is_some() || self.sentences.len() > 1 || self.sentences.iter().any(|one| length(one) > LONG_FROM)
    }
}

/// Gives both compared runs or, if only one fits, the one that is chosen.
pub fn shown_sides(frame: &Frame, shows_compared: bool) -> &[Side] {
    match frame.fits_one_side {
        true if shows_compared => &frame.sides[..1],
        true => &frame.sides[1..],
        false => &frame.sides,
    }
}

/// Lists the tokens of the items that a sentence names, separated by spaces.
pub fn items_in(sentence: &Sentence) -> String {
    let mut tokens = Vec::new();
    for (emphasis, _) in sentence.spans() {
        if let Emphasis::Item(token) = emphasis {
            tokens.push(token.as_str());
        }
    }
    tokens.join(" ")
}
