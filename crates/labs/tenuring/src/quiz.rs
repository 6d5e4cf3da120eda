use super::collection::AtStep;
use super::moves::Event;
use super::run::TenuringRecording;
use super::words::amount;
use crate::picture::marks::{OLD_GENERATION, SURVIVOR_SPACE, age_token};
use faultline_core::run::Quiz;
use faultline_core::run::quiz::MOST_OPTIONS;

pub fn quiz(run: &TenuringRecording, step: usize) -> Option<Quiz> {
    let index = run.history.collection_at(step + 1);
    let collection = &run.history.collections[index];
    let who = |survivor: u32| run.history.instance.label(&collection.survivors[survivor as usize]);
    match run.steps.event(step + 1)? {
        Event::Age { age: 1, .. } => {
            let AtStep { step: found, value: threshold } = collection.threshold?;
            let maximum = run.history.instance.settings.max_threshold;
            let oldest =
                collection.survivors.iter().map(|survivor| collection.copy_of(survivor).age).max().unwrap_or(0);
            let ages: Vec<u32> =
                (1..=maximum).filter(|&age| age <= oldest || age == threshold || age == maximum).collect();
            let position = ages.iter().position(|&age| age == threshold)?;
            if ages.len() > MOST_OPTIONS {
                return None;
            }
            let answer = 1 << position;
            let options = ages.iter().map(|&age| (format!("Age {age}"), age_token(age))).collect();
            // If an age crosses the desired size, its own step gives the answer. If none does, only the step after the
            // last age does.
            let has_crossed = run.steps.event(found as usize) == Some(Event::Threshold { crossed: true });
            let prompt = format!("Which age will be the threshold for promotion? It can be at most {maximum}.");
            Some(Quiz {
                prompt,
                options,
                is_multiple: false,
                answer,
                reveal: found as usize - usize::from(has_crossed),
            })
        }
        Event::Promote { survivor, yes } => {
            let stays = run.history.instance.ids[collection.survivors[survivor as usize].row as usize].token();
            Some(Quiz::either(
                format!(
                    "{} has age {}. Is it old enough to be promoted?",
                    who(survivor),
                    collection.survivors[survivor as usize].age
                ),
                [("Yes", OLD_GENERATION.into()), ("No", stays)],
                yes,
                step,
            ))
        }
        Event::Fits { survivor, yes } => {
            let spaces = [("Survivor space", SURVIVOR_SPACE.into()), ("Old generation", OLD_GENERATION.into())];
            let size = amount(collection.survivors[survivor as usize].size);
            Some(Quiz::either(format!("{} takes {size}. Where does it go?", who(survivor)), spaces, yes, step))
        }
        _ => None,
    }
}
