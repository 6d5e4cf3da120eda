use super::moves::Event;
use super::run::Run;
use faultline_core::run::Quiz;
use faultline_core::run::quiz::MOST_OPTIONS;

/// With more points than this, only those of the link's source are on offer.
const ALL_OFFERED: usize = 8;

pub fn quiz(run: &Run, step: usize) -> Option<Quiz> {
    let instance = &run.history.instance;
    match run.steps.event(step + 1)? {
        Event::Link { link: index, .. } => {
            let (link, held) = (instance.graph.links[index as usize], |region, point| {
                run.history.log.points.since(region, point, step).is_some()
            });
            let offered: Vec<u32> = match instance.points.len() {
                few @ ..=ALL_OFFERED => (0..few as u32).collect(),
                _ => run
                    .history
                    .log
                    .points
                    .at(link.from, step)
                    .iter()
                    .take(MOST_OPTIONS + 1)
                    .map(|arrival| arrival.point)
                    .collect(),
            };
            let offered: Vec<u32> = Some(offered)
                .filter(|offered| offered.len() <= MOST_OPTIONS)?
                .into_iter()
                .filter(|&point| !held(link.into, point))
                .collect();
            let (region, bits) = (instance.region(link.into), offered.iter().enumerate());
            let option = |&point: &u32| {
                (
                    format!("Point {}", instance.point(point)),
                    format!("{} p{}", region.token(), instance.point(point).token()),
                )
            };
            (!offered.is_empty()).then(|| Quiz {
                prompt: format!(
                    "The next constraint is {}. Choose all the points that {region} gains.",
                    instance.spell(index as usize)
                ),
                options: offered.iter().map(option).collect(),
                is_multiple: true,
                answer: bits.map(|(bit, &point)| u32::from(held(link.from, point)) << bit).sum(),
                reveal: step + 1,
            })
        }
        Event::Again { pass, yes, .. } => {
            Some(Quiz::yes_or_no(format!("Pass {pass} is over. Will there be another pass?"), yes, step))
        }
        Event::Judge { region, yes } if instance.graph.forbidden.of(region).len() > 0 => {
            Some(Quiz::yes_or_no(format!("Is a conflict reported for {}?", instance.region(region)), yes, step))
        }
        _ => None,
    }
}
