//! “Tune it”: the student changes a workload's settings until its costs keep within the lecturer's limits.

use super::grade::Grade;
use super::{Grader, Submission, TaskDefinition};
use crate::classroom::setting::{SetVersion, Terms};
use crate::classroom::sheet::{Question, Version};
use async_trait::async_trait;
use faultline_base::words::clipped;
use faultline_base::{Error, RealFigures, Result};
use faultline_core::code::Code;
use faultline_core::draft::typed::choose;
use faultline_core::host::Runner;
use faultline_core::lab::questions::{Cost, Costs, is_within};
use faultline_core::text::table::numbers::{Numbers, Quantity, power_of_unit};
use faultline_scene::LabId;
use faultline_scene::Scene;

const NO_LIMIT: u64 = u64::MAX;

pub struct TuneIt;

#[async_trait(?Send)]
impl TaskDefinition for TuneIt {
    /// The limits are on the costs of these very objects, so the picture must not show the ranges of a log.
    fn start(&self, scene: Scene, _version: &Version) -> Result<Scene> {
        Ok(Scene { code: Code::correct(), recorded: RealFigures::default(), ..scene })
    }

    fn limits(&self, question: &Question, start: &Scene) -> Result<Vec<u64>> {
        let names: Vec<&str> = costs_of(start.lab)?.kinds().iter().map(|cost| cost.name).collect();
        let mut limits = vec![NO_LIMIT; names.len()];
        for (name, most) in &question.limits {
            if most.trim().is_empty() {
                continue;
            }
            let place = format!("the limit “{}”", clipped(name, 40));
            let limit = bytes(most.trim()).map_err(|cause| Error::invalid(cause).within(&place))?;
            limits[choose(&name.as_str().into(), &names, "limit")?] = limit;
        }
        if limits.iter().all(|limit| *limit == NO_LIMIT) {
            return Err(Error::invalid(format!("there is no limit to keep within; set one on: {}", names.join(", "))));
        }
        Ok(limits)
    }

    async fn parts(&self, start: &Scene, terms: &Terms, _runner: &Runner) -> Result<usize> {
        if is_within(&costs_of(start.lab)?.of(&start.input)?, &terms.limits) {
            return Err(Error::invalid("the scene’s own settings keep within these limits already; lower a limit"));
        }
        Ok(1)
    }

    /// Describes each limit that is set, as in “copied: at most 12 MB”.
    fn goals(&self, start: &Scene, terms: &Terms) -> Vec<String> {
        let Ok(costs) = costs_of(start.lab) else { return Vec::new() };
        let set = costs.kinds().iter().zip(&terms.limits).filter(|(_, limit)| **limit != NO_LIMIT);
        set.map(|(cost, limit)| format!("{}: at most {}", cost.name, costs.shown(*limit))).collect()
    }

    async fn doubt(&self, version: &SetVersion, _runner: &Runner) -> Result<Option<&'static str>> {
        Ok(version.tuned().is_none().then_some("No settings were found that keep within these limits."))
    }

    async fn grade(&self, submission: &Submission<'_>, _grader: &mut Grader) -> Result<Grade> {
        let costs = costs_of(submission.answer.lab)?;
        let figures = costs.of(&submission.answer.input)?;
        let mut remarks = Vec::new();
        let mut mistakes = Vec::new();
        for (index, Cost { name, cause }) in costs.kinds().iter().enumerate() {
            let limit = submission.version.terms.limits[index];
            if figures[index] > limit {
                let [figure, limit] = [figures[index], limit].map(|bytes| costs.shown(bytes));
                remarks.push(format!("The run is over the limit “{name}”, with {figure} in place of {limit}. {cause}"));
                mistakes.push(format!("going over the limit “{name}”"));
            }
        }
        if mistakes.is_empty() {
            return Ok(Grade::right("These settings keep within every limit."));
        }
        Ok(Grade { score: 0, out_of: 1, remark: remarks.join(" "), mistakes })
    }
}

pub fn costs_of(lab: LabId) -> Result<&'static dyn Costs> {
    let costs = lab.whole().teaching.costs();
    costs.ok_or_else(|| Error::invalid(format!("the lab “{}” has no settings to tune", lab.about().title)))
}

/// Suggests limits for a new question. An estimate gets none, since its best settings depend on lifetimes that its log
/// does not show.
pub fn suggested_limits(scene: &Scene) -> Option<Vec<(String, String)>> {
    let costs = costs_of(scene.lab).ok().filter(|_| !scene.is_estimate())?;
    let limits = costs.kinds().iter().zip(costs.fair_limits(&scene.input).ok()?);
    Some(limits.map(|(cost, most)| (cost.name.into(), costs.shown(most))).collect())
}

/// Reads a size. A MB is 1,000,000 bytes, as in the picture. So is an M, since stored sheets were marked by that.
fn bytes(text: &str) -> std::result::Result<u64, String> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let scale = match &text[digits.len()..] {
        "" => 1.0,
        name if digits.is_empty() => return Err(format!("“{}” is not a number", clipped(name, 40))),
        name => {
            let power = power_of_unit(name)
                .ok_or_else(|| format!("“{}” is not a unit; use bytes, kB, MB or GB", clipped(name, 40)))?;
            if name.to_lowercase().ends_with("ib") { 1024_f64.powi(power) } else { 1000_f64.powi(power) }
        }
    };
    let quantity = if scale == 1.0 { Quantity::Count } else { Quantity::Decimal };
    let value = Numbers::new(true, std::iter::empty()).read(digits.trim(), quantity)?;
    if value < 0.0 { Err("it cannot be below 0".into()) } else { Ok((value * scale).round() as u64) }
}
