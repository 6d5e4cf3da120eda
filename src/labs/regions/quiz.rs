use super::algorithm::Event;
use super::run::Solved;
use crate::engine::quiz::{MOST_OPTIONS, Quiz};

/// With more points than this, only those of the link's source are on offer.
const ALL_OFFERED: usize = 8;

pub fn quiz(run: &Solved, step: usize) -> Option<Quiz> {
    let input = &run.input;
    match run.trace.event(step + 1)? {
        Event::Link { link: index, .. } => {
            let (link, held) =
                (input.graph.links[index as usize], |region, point| run.points.since(region, point, step).is_some());
            let offered: Vec<u32> = match input.points.len() {
                few @ ..=ALL_OFFERED => (0..few as u32).collect(),
                _ => {
                    run.points.at(link.from, step).iter().take(MOST_OPTIONS + 1).map(|arrival| arrival.point).collect()
                }
            };
            let offered: Vec<u32> = Some(offered)
                .filter(|offered| offered.len() <= MOST_OPTIONS)?
                .into_iter()
                .filter(|&point| !held(link.into, point))
                .collect();
            let (region, bits) = (input.region(link.into), offered.iter().enumerate());
            let option = |&point: &u32| {
                (format!("Point {}", input.point(point)), format!("{} p{}", region.token(), input.point(point).token()))
            };
            (!offered.is_empty()).then(|| Quiz {
                prompt: format!("Next is {}. Choose all the points that {region} gains.", input.spell(index as usize)),
                options: offered.iter().map(option).collect(),
                is_multiple: true,
                answer: bits.map(|(bit, &point)| u32::from(held(link.from, point)) << bit).sum(),
                reveal: step + 1,
            })
        }
        Event::Again { pass, yes, .. } => {
            Some(Quiz::yes_or_no(format!("Pass {pass} is over. Is there another?"), yes, step))
        }
        Event::Judge { region, yes } if input.graph.forbidden.of(region).len() > 0 => {
            Some(Quiz::yes_or_no(format!("Is {} reported as a violation?", input.region(region)), yes, step))
        }
        _ => None,
    }
}
