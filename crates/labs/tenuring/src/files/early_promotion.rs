//! Finds where the JVM of a log promoted objects before they had reached the maximum age.

use crate::schema::MAX_THRESHOLD;
use crate::view::Recorded;
use faultline_base::RealFigures;
use faultline_base::words::listed;
use faultline_core::draft::typed::from_options;
use faultline_core::lab::FilePart;

pub fn printed_threshold(recorded: &RealFigures) -> Option<f64> {
    from_options::<Recorded>(recorded).threshold.map(|threshold| threshold as f64)
}

/// Tells whether the JVM's threshold is below its maximum. It is lowered only if there are objects of that age, so
/// those that live on are promoted early.
pub fn promotes_early(part: &FilePart) -> bool {
    printed_threshold(&part.recorded) < part.input.get(MAX_THRESHOLD.key).number()
}

pub fn early_promotions(log: &[FilePart]) -> String {
    let stretches = log.chunk_by(|one, next| promotes_early(one) == promotes_early(next));
    let name = |stretch: &[FilePart]| match stretch {
        [first, .., last] => format!("{} to {}", first.label, last.label),
        _ => stretch[0].label.clone(),
    };
    let early: Vec<String> = stretches.filter(|stretch| promotes_early(&stretch[0])).map(name).collect();
    if early.is_empty() {
        return "The threshold stayed at its maximum, so no object was promoted early for its age.".into();
    }
    format!("Objects were promoted early by the lowered threshold of {}.", listed(early.into_iter(), 2))
}
