use super::algorithm::Event;
use super::run::Tenured;
use crate::engine::quiz::{MOST_OPTIONS, Quiz};
use crate::engine::words::count;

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
            // Where no age crosses, the last age's step only says that it is not the threshold.
            let has_crossed = run.trace.event(found as usize) == Some(Event::Threshold { crossed: true });
            let prompt = format!("The maximum is {maximum}. Which age will be the threshold?");
            Some(Quiz {
                prompt,
                options,
                is_multiple: false,
                answer,
                reveal: found as usize - usize::from(has_crossed),
            })
        }
        Event::Promote { survivor, yes } => {
            let stays = run.input.ids[now.survivors[survivor as usize].object as usize].token();
            Some(Quiz::either(
                format!("Is {}, of age {}, promoted by age?", who(survivor), now.survivors[survivor as usize].age),
                [("Yes", OLD.into()), ("No", stays)],
                yes,
                step,
            ))
        }
        Event::Fits { survivor, yes } => {
            let spaces = [("Survivor space", YOUNG.into()), ("Old generation", OLD.into())];
            let size = count(now.survivors[survivor as usize].size, "byte");
            Some(Quiz::either(format!("Where does {}, of {size}, go?", who(survivor)), spaces, yes, step))
        }
        _ => None,
    }
}
