use super::moves::Event;
use super::run::RegionsRecording;
use faultline_core::run::Quiz;
use faultline_core::run::quiz::MOST_OPTIONS;

/// If there are more points than this, a quiz offers only those of the lifetime that they would come from.
const ALL_OFFERED: usize = 8;

pub fn quiz(run: &RegionsRecording, step: usize) -> Option<Quiz> {
    let instance = &run.history.instance;
    match run.steps.event(step + 1)? {
        Event::Constraint { constraint: index, .. } => {
            let constraint = instance.graph.constraints[index as usize];
            let held = |lifetime, point| run.history.log.points.since(lifetime, point, step).is_some();
            let mut offered: Vec<u32> = match instance.points.len() {
                few @ ..=ALL_OFFERED => (0..few as u32).collect(),
                _ => run
                    .history
                    .log
                    .points
                    .at(constraint.from, step)
                    .iter()
                    .take(MOST_OPTIONS + 1)
                    .map(|arrival| arrival.point)
                    .collect(),
            };
            if offered.len() > MOST_OPTIONS {
                return None;
            }
            offered.retain(|&point| !held(constraint.into, point));
            let lifetime = instance.lifetime(constraint.into);
            let bits = offered.iter().enumerate();
            let option = |&point: &u32| {
                (
                    format!("Point {}", instance.point(point)),
                    format!("{} p{}", lifetime.token(), instance.point(point).token()),
                )
            };
            (!offered.is_empty()).then(|| Quiz {
                prompt: format!(
                    "The next constraint is {}. Choose all the points that {lifetime} gains.",
                    instance.spell(index as usize)
                ),
                options: offered.iter().map(option).collect(),
                is_multiple: true,
                answer: bits.map(|(bit, &point)| u32::from(held(constraint.from, point)) << bit).sum(),
                reveal: step + 1,
            })
        }
        Event::Again { pass, yes, .. } => {
            Some(Quiz::yes_or_no(format!("Pass {pass} is over. Will there be another pass?"), yes, step))
        }
        Event::Judge { lifetime, yes } if instance.graph.forbidden.of(lifetime).len() > 0 => {
            Some(Quiz::yes_or_no(format!("Is a conflict reported for {}?", instance.lifetime(lifetime)), yes, step))
        }
        _ => None,
    }
}
