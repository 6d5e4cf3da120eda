//! Finds the lecturer's questions in a student's copy of the sheet, which may be from before they were edited or moved.

use crate::classroom::seeds::folded;
use crate::classroom::sheet::Question;
use faultline_scene::Task;

/// The ways to tell that two questions are the same one, from the surest to the least sure.
const LIKENESSES: [fn(&Question, &Question) -> bool; 6] = [
    is_unchanged,
    |one, other| has_the_same_scenes(one, other) && has_the_same_words(one, other),
    has_the_same_scenes,
    |one, other| is_of_the_same_kind(one, other) && has_the_same_words(one, other),
    |one, other| is_of_the_same_kind(one, other) && shares_a_title_or_a_text(one, other),
    is_of_the_same_kind,
];
/// This many of the `LIKENESSES` require the same scenes. Such questions take the same answers, so several of them can
/// safely be paired in order.
const WITH_THE_SAME_SCENES: usize = 3;

/// Finds the index of each of the lecturer's questions (`ours`) in the student's copy (`theirs`). It is None if the copy
/// lacks the question, or if it cannot be told which one it is. No place is given twice.
pub fn places(ours: &[&Question], theirs: &[Question]) -> Vec<Option<usize>> {
    let mut places: Vec<Option<usize>> = vec![None; ours.len()];
    for (rank, is_like) in LIKENESSES.into_iter().enumerate() {
        let unplaced: Vec<usize> = (0..ours.len()).filter(|index| places[*index].is_none()).collect();
        let free: Vec<usize> = (0..theirs.len()).filter(|place| !places.contains(&Some(*place))).collect();
        let has_nothing_moved = ours.len() == theirs.len()
            && places.iter().enumerate().all(|(index, place)| place.is_none_or(|place| place == index));
        for &index in &unplaced {
            // Ours and theirs that are alike form a group, in which each side keeps its order.
            let candidates: Vec<usize> = free.iter().copied().filter(|at| is_like(ours[index], &theirs[*at])).collect();
            let is_rival = |rival: &usize| candidates.iter().any(|at| is_like(ours[*rival], &theirs[*at]));
            let rivals: Vec<usize> = unplaced.iter().copied().filter(is_rival).collect();
            let place = match (&candidates[..], &rivals[..]) {
                ([only], [_]) => Some(*only),
                _ if rank < WITH_THE_SAME_SCENES => {
                    rivals.iter().position(|rival| *rival == index).and_then(|turn| candidates.get(turn).copied())
                }
                _ => Some(index).filter(|index| has_nothing_moved && candidates.contains(index)),
            };
            places[index] = place.filter(|place| !places.contains(&Some(*place)));
        }
    }
    places
}

/// An editor may have wrapped the text anew, which is no change.
pub fn is_unchanged(one: &Question, other: &Question) -> bool {
    one.without_words() == other.without_words() && has_the_same_words(one, other)
}

fn has_the_same_words(one: &Question, other: &Question) -> bool {
    let words = |question: &Question| folded(&format!("{}{}", question.title, question.text));
    words(one) == words(other)
}

fn shares_a_title_or_a_text(one: &Question, other: &Question) -> bool {
    let is_shared = |ours: &str, theirs: &str| !ours.trim().is_empty() && folded(ours) == folded(theirs);
    is_shared(&one.title, &other.title) || is_shared(&one.text, &other.text)
}

fn has_the_same_scenes(one: &Question, other: &Question) -> bool {
    // Multiple choice is told by its words, since many such questions may have one scene, or none.
    let has_the_same_options = one.task != Task::Choice || folded(&one.text) == folded(&other.text);
    one.task == other.task && links(one).eq(links(other)) && has_the_same_options
}

/// Tells whether both set the same task in the same lab. An answer to another kind of question would mean nothing.
fn is_of_the_same_kind(one: &Question, other: &Question) -> bool {
    let lab = |question| links(question).next().and_then(|link| link.split('?').next());
    one.task == other.task && lab(one) == lab(other)
}

fn links(question: &Question) -> impl Iterator<Item = &str> {
    question.versions.iter().map(|version| version.link.as_str())
}
