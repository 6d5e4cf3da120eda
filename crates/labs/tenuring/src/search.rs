//! The inputs that the counterexample search tries on the collector. Each is a single collection.

use super::input::{Input, Settings, Survivor};
use super::instance::{Instance, Object};
use super::limits::{HIGHEST_RATIO, MOST_BYTES, OLDEST_AGE};
use super::run::TenuringRecording;
use faultline_base::{Error, Name, Result, Rng};
use faultline_core::search::SearchSpace;
use faultline_core::search::space::{Scope, Size, cuts, smaller_numbers, take_digit, without};

pub struct SingleCollections;

/// A sample of the search. Its objects have the ids 1, 2 and so on, in order.
#[derive(Clone)]
pub struct SmallCollection {
    /// The age and the size of each object.
    objects: Vec<[u64; 2]>,
    /// The capacity, the ratio and the maximum threshold.
    settings: [u64; 3],
}

impl SmallCollection {
    fn settings(&self) -> Settings {
        let [capacity, ratio, max_threshold] = self.settings;
        Settings { capacity, ratio, max_threshold: max_threshold as u32 }
    }
}

/// Visits every list of `length` objects under every setting that the given choices make. Returns false if the visitor
/// has asked to stop.
fn all_of(
    length: u32,
    [ages, sizes, capacities, ratios, maxima]: [&[u64]; 5],
    visit: &mut dyn FnMut(&SmallCollection) -> bool,
) -> bool {
    let lists = (ages.len() * sizes.len()).pow(length);
    (0..lists * capacities.len() * ratios.len() * maxima.len()).all(|mut digits| {
        let mut next = |choices: &[u64]| choices[take_digit(&mut digits, choices.len())];
        let objects = (0..length).map(|_| [next(ages), next(sizes)]).collect();
        visit(&SmallCollection { objects, settings: [next(capacities), next(ratios), next(maxima)] })
    })
}

impl SearchSpace for SingleCollections {
    type Algorithm = crate::plain::TenuringAlgorithm;
    type Sample = SmallCollection;
    type Input = Input;
    /// The threshold, and how often each object is kept and promoted.
    type Answer = (u32, Vec<[u8; 2]>);
    const SCOPES: &'static [Scope<SmallCollection>] = &[Scope {
        only_for: &[],
        small: small_samples,
        small_in_words: "up to 3 survivors with small ages and sizes",
        random,
        random_in_words: "up to 12 survivors",
        families: &[],
    }];

    fn sample(instance: Instance) -> Result<SmallCollection> {
        if instance.workload.is_some() {
            return Err(Error::invalid("only a single collection can be made smaller, not a run over time"));
        }
        let mut objects = vec![[0; 2]; instance.objects.len()];
        for object in &instance.objects {
            objects[object.rank as usize] = [object.age.into(), object.size];
        }
        let Settings { capacity, ratio, max_threshold } = instance.settings;
        Ok(SmallCollection { objects, settings: [capacity, ratio, max_threshold.into()] })
    }

    fn instance(sample: &SmallCollection) -> Instance {
        let objects =
            (0..).zip(&sample.objects).map(|(row, &[age, size])| Object { row, rank: row, age: age as u32, size });
        let ids = (1..=sample.objects.len() as i64).map(Name::Number).collect();
        Instance { ids, objects: objects.collect(), settings: sample.settings(), workload: None }
    }

    fn input(sample: &SmallCollection) -> Input {
        let survivors =
            (1..).zip(&sample.objects).map(|(id, &[age, size])| Survivor::new(Name::Number(id), age as u32, size));
        Input::collection(survivors, sample.settings())
    }

    fn answer(run: &TenuringRecording) -> Self::Answer {
        let collection = &run.history.collections[0];
        let mut counts = vec![[0; 2]; collection.survivors.len()];
        for (side, space) in [&collection.placements.kept, &collection.placements.promoted].into_iter().enumerate() {
            for placement in &space.0 {
                counts[placement.survivor as usize][side] += 1;
            }
        }
        (collection.final_threshold(), counts)
    }

    fn smaller(sample: &SmallCollection, visit: &mut dyn FnMut(SmallCollection) -> bool) {
        let length = sample.objects.len();
        let changed = |change: &dyn Fn(&mut SmallCollection)| {
            let mut candidate = sample.clone();
            change(&mut candidate);
            candidate
        };
        let fewer = cuts(length).filter(|cut| cut.len() < length);
        let fewer = fewer.map(|cut| SmallCollection { objects: without(&sample.objects, &cut), ..*sample });
        let merged = (1..length).map(|index| {
            changed(&|sample| {
                let [_, size] = sample.objects.remove(index);
                sample.objects[index - 1][1] += size;
            })
        });
        let scaled = [2, 3].map(|by| {
            changed(&|sample| {
                sample.settings[0] = sample.settings[0].div_ceil(by);
                for object in &mut sample.objects {
                    object[1] = object[1].div_ceil(by);
                }
            })
        });
        let younger = changed(&|sample| {
            sample.settings[2] = sample.settings[2].saturating_sub(1);
            for object in &mut sample.objects {
                object[0] = object[0].saturating_sub(1);
            }
        });
        // This candidate has the same desired size, from a smaller capacity.
        let plain = changed(&|sample| {
            sample.settings = [sample.settings().true_desired().min(MOST_BYTES), 100, sample.settings[2]]
        });
        let others = |value| smaller_numbers(value).chain([1]);
        let settings = (0..3).flat_map(|at| {
            others(sample.settings[at]).map(move |value| changed(&|sample| sample.settings[at] = value))
        });
        let cells = (0..length * 2).flat_map(|at| {
            others(sample.objects[at / 2][at % 2])
                .map(move |value| changed(&|sample| sample.objects[at / 2][at % 2] = value))
        });
        _ = fewer.chain(merged).chain(scaled).chain([younger, plain]).chain(settings).chain(cells).all(visit);
    }

    fn size(sample: &SmallCollection) -> Size {
        let numbers = sample.objects.iter().flatten().copied();
        let [capacity, ratio, max_threshold] = sample.settings;
        let zeros = numbers
            .clone()
            .chain([sample.settings().true_desired(), max_threshold])
            .filter(|value| *value == 0)
            .count();
        let numbers = (numbers.sum::<u64>() + capacity + max_threshold) as f64 + ratio as f64 / 100.0;
        Size { items: sample.objects.len(), oddities: zeros, numbers }
    }
}

fn small_samples(visit: &mut dyn FnMut(&SmallCollection) -> bool) {
    const UP_TO_4: &[u64] = &[0, 1, 2, 3, 4];
    _ = all_of(1, [UP_TO_4, UP_TO_4, &[0, 1, 2, 3, 4, 5], &[0, 25, 34, 50, 99, 100, 101, 150, 200], UP_TO_4], visit)
        && all_of(2, [&[0, 1, 2, 3], &[1, 2, 3], &[1, 2, 3, 4, 5], &[50, 100, 200], &[1, 2, 3, 4]], visit)
        && all_of(3, [&[1, 2, 3], &[1, 2, 3], &[2, 3, 4, 5], &[100, 200], &[2, 4]], visit);
}

fn random(rng: &mut Rng, constants: &[f64]) -> SmallCollection {
    let length = if rng.one_in(2) { rng.between(1, 2) } else { rng.between(1, 12) };
    let scale = rng.pick(&[4, 12, 40, 300, 100_000]);
    let mut number = |usual: u32, limit: u64| match constants {
        [_, ..] if rng.one_in(3) => {
            // A sum or a percentage may equal a number in the user's conditions, so its multiples and its half are
            // tried too.
            let factor = rng.pick(&[1.0, 1.0, 1.0, 1.0, 2.0, 0.5, 4.0]);
            Some((rng.pick(constants) * factor) as u64).filter(|value| *value <= limit).unwrap_or(limit)
        }
        _ => rng.between(0, usual).into(),
    };
    let oldest = if scale > 12 { 17 } else { 5 };
    let objects =
        (0..length).map(|_| [number(oldest, OLDEST_AGE), number(scale, MOST_BYTES / u64::from(length))]).collect();
    let mut settings = [number(scale * length, MOST_BYTES), number(220, HIGHEST_RATIO), number(oldest, OLDEST_AGE)];
    for (setting, roomy) in settings.iter_mut().zip([MOST_BYTES, 100, OLDEST_AGE]) {
        if rng.one_in(8) {
            *setting = roomy;
        }
    }
    SmallCollection { objects, settings }
}
