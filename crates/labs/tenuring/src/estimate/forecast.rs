//! What a JVM would copy and promote under other settings, as far as its log tells.
//!
//! A log does not show how long promoted objects live. Nor do the lifetimes that it shows hold under other settings:
//! an object that dies after its promotion keeps all that it points at alive. So the ranges rest only on these facts,
//! for an Eden of the same size:
//!
//! - The same bytes survive their first collection, and no byte is promoted twice.
//! - What stays in the survivor space for another collection is no more than the desired size.
//! - Under *tighter* settings than the log's (no more space, desired size or maximum), every object is promoted no
//!   later and lives no shorter. Under *roomier* ones it is the other way round, apart from what overflows.

use super::bounds::Bounds;
use super::facts::LogFacts;
use crate::input::Settings;
use crate::instance::Instance;
use crate::limits::HOTSPOT_AGES;

pub struct Forecast {
    /// There is one cohort for each collection of the log.
    cohorts: Vec<LoggedCohort>,
    /// The bytes that were in the survivor space when the log began.
    older_than_the_log: f64,
    /// What else the log showed. An estimate that was stored by an earlier release lacks this.
    facts: Option<LogFacts>,
}

/// What a log shows of a cohort, which is the objects that survive Eden at one collection.
#[derive(Clone, Default)]
struct LoggedCohort {
    /// The bytes that the log shows at age 1, at age 2 and so on. They are 0 from the promotion on.
    seen: [f64; HOTSPOT_AGES],
    /// The most bytes that can have overflowed, and so never appear in an age table. It may be infinite.
    unseen: f64,
}

/// The ranges of bytes that a JVM would copy and promote.
pub struct CostRanges {
    pub copied: Bounds,
    pub promoted: Bounds,
}

impl Forecast {
    /// `instance` is the estimated workload, and `thresholds` are the log's, for its last collections.
    pub fn new(instance: &Instance, thresholds: &[u32], facts: Option<LogFacts>) -> Option<Self> {
        let workload = instance.workload.as_ref()?;
        let thresholds = &thresholds[thresholds.len().saturating_sub(workload.collections)..];
        let lead_in = workload.collections - thresholds.len();
        let unseen = if facts.is_some() { 0.0 } else { f64::INFINITY };
        let mut cohorts = vec![LoggedCohort { unseen, ..LoggedCohort::default() }; thresholds.len()];
        let mut older_than_the_log = 0.0;
        for (object, lifespan) in instance.objects.iter().zip(&workload.lifespans) {
            let Some(first) = lifespan.birth.checked_sub(lead_in + 1) else {
                older_than_the_log += object.size as f64;
                continue;
            };
            let survived = workload.death(object) - lifespan.birth;
            for (age, threshold) in (1..=HOTSPOT_AGES.min(survived)).zip(thresholds.iter().skip(first)) {
                cohorts[first].seen[age - 1] += object.size as f64;
                if age >= *threshold as usize {
                    break;
                }
            }
        }
        for &(index, most) in facts.iter().flat_map(|facts| &facts.overflows) {
            if let Some(cohort) = cohorts.get_mut(index) {
                cohort.unseen = or_infinite(most);
            }
        }
        Some(Self { cohorts, older_than_the_log, facts })
    }

    pub fn costs(&self, settings: Settings) -> CostRanges {
        let capacity = if settings.max_threshold == 0 { 0.0 } else { settings.capacity as f64 };
        let arriving = self.most_arriving(settings);
        let copied = Bounds::around(
            self.cohorts.iter().map(|cohort| cohort.seen[0].min(capacity)).sum(),
            arriving.iter().map(|bytes| bytes.min(capacity)).sum(),
        );
        let mut least = self.least_promoted(settings, capacity, 1);
        let mut most = self.older_than_the_log + self.cohorts.iter().map(LoggedCohort::most).sum::<f64>();
        let Some(facts) = &self.facts else { return CostRanges { copied, promoted: Bounds::around(least, most) } };

        let (least_logged, most_logged) = (facts.promoted.0 as f64, or_infinite(facts.promoted.1));
        if settings == facts.settings {
            let copied = Bounds::around(facts.copied as f64, facts.copied as f64);
            return CostRanges { copied, promoted: Bounds::around(least_logged, most_logged) };
        }
        let [smallest, largest] = facts.capacities.map(|capacity| Settings { capacity, ..facts.settings });
        if is_no_roomier(settings, smallest) {
            // What overflowed in the log might have found room under a lower threshold.
            let overflowed: f64 = self.cohorts.iter().map(|cohort| cohort.unseen).sum();
            least = self.least_promoted(settings, capacity, HOTSPOT_AGES).max(least_logged - overflowed);
        }
        if is_no_roomier(largest, settings) {
            most = most.min(most_logged + arriving.iter().map(|bytes| (bytes - capacity).max(0.0)).sum::<f64>());
        }
        CostRanges { copied, promoted: Bounds::around(least, most) }
    }

    /// Returns, for each collection, the most bytes that can need room in the survivor space.
    fn most_arriving(&self, settings: Settings) -> Vec<f64> {
        let staying_cohorts = (settings.max_threshold as usize).clamp(1, HOTSPOT_AGES) - 1;
        let arriving = |(index, cohort): (usize, &LoggedCohort)| {
            let earlier = &self.cohorts[index.saturating_sub(staying_cohorts)..index];
            let reaches_before_the_log = index < staying_cohorts && self.older_than_the_log > 0.0;
            let staying =
                if reaches_before_the_log { f64::INFINITY } else { earlier.iter().map(LoggedCohort::most).sum() };
            cohort.most() + staying.min(desired(settings))
        };
        self.cohorts.iter().enumerate().map(arriving).collect()
    }

    /// Returns a lower bound on the promoted bytes, by running HotSpot's algorithm on the shortest possible lives: each
    /// cohort is as the log shows it for `trusted_ages` collections, and is then dead. Longer lives can only lower a
    /// threshold, and leave more to promote.
    fn least_promoted(&self, settings: Settings, capacity: f64, trusted_ages: usize) -> f64 {
        let mut promoted = 0.0;
        let mut staying_cohorts = 0;
        let mut young_cohorts = 0;
        for index in 0..self.cohorts.len() {
            // This gives the live bytes, after this collection, of the cohort that is `older` collections older than
            // the newest.
            let alive = |older: usize| if older < trusted_ages { self.cohorts[index - older].seen[older] } else { 0.0 };
            promoted += (staying_cohorts + 1..=young_cohorts).map(alive).sum::<f64>();
            let arriving: f64 = (0..=staying_cohorts).map(alive).sum();
            if arriving > capacity {
                // It is not known which objects overflow, so those that stay are assumed to die.
                promoted += arriving - capacity;
                (staying_cohorts, young_cohorts) = (0, 0);
                continue;
            }
            young_cohorts = staying_cohorts + 1;
            let mut total = 0.0;
            let under_the_desired_size = (0..young_cohorts).take_while(|&older| {
                total += alive(older);
                total <= desired(settings)
            });
            staying_cohorts =
                under_the_desired_size.count().min((settings.max_threshold as usize).clamp(1, HOTSPOT_AGES) - 1);
        }
        promoted
    }
}

impl LoggedCohort {
    fn most(&self) -> f64 {
        self.seen[0] + self.unseen
    }
}

fn or_infinite(most: Option<u64>) -> f64 {
    most.map_or(f64::INFINITY, |most| most as f64)
}

fn desired(settings: Settings) -> f64 {
    settings.capacity as f64 * settings.ratio as f64 / 100.0
}

fn is_no_roomier(one: Settings, other: Settings) -> bool {
    one.capacity <= other.capacity && desired(one) <= desired(other) && one.max_threshold <= other.max_threshold
}
