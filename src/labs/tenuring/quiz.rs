use super::algorithm::Event;
use super::run::Tenured;
use crate::engine::quiz::{MOST_OPTIONS, Quiz};

pub const YOUNG: &str = "young";
pub const OLD: &str = "old";

pub fn age_token(age: u32) -> String {
    format!("age{age}")
}

pub fn quiz(run: &Tenured, step: usize) -> Option<Quiz> {
    let index = run.collection_at(step + 1);
    let now = &run.history[index];
    let who = |survivor: u32| run.input.label(&now.survivors[survivor as usize]);
    match run.trace.event(step + 1)? {
        Event::Age { age: 1, .. } => {
            let ((found, threshold), maximum) = (now.books.threshold?, run.input.settings.max_threshold);
            let oldest = now.survivors.iter().map(|survivor| survivor.age).max().unwrap_or(0);
            let ages: Vec<u32> =
                (1..=maximum).filter(|&age| age <= oldest || age == threshold || age == maximum).collect();
            let answer =
                1 << Some(ages.iter().position(|&age| age == threshold)?).filter(|_| ages.len() <= MOST_OPTIONS)?;
            let options = ages.iter().map(|&age| (format!("Age {age}"), age_token(age))).collect();
            Some(Quiz {
                prompt: "Which age will be the threshold?".into(),
                options,
                is_multiple: false,
                answer,
                reveal: found as usize - 1,
            })
        }
        Event::Promote { survivor, yes } => {
            let stays = run.input.ids[now.survivors[survivor as usize].object as usize].token();
            Some(Quiz::either(
                format!("Is {} promoted by age?", who(survivor)),
                [("Yes", OLD.into()), ("No", stays)],
                yes,
                step,
            ))
        }
        Event::Fits { survivor, yes } => {
            let spaces = [("Survivor space", YOUNG.into()), ("Old generation", OLD.into())];
            Some(Quiz::either(format!("Where does {} go?", who(survivor)), spaces, yes, step))
        }
        _ => None,
    }
}
