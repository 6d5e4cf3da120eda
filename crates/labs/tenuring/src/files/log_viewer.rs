//! Compares the thresholds that a JVM printed with those that the chosen code gives.

use super::early_promotion;
use super::early_promotion::printed_threshold;
use super::gc_log::ASSUMED_RATIO;
use super::log_chart;
use crate::estimate::{self, LoggedCollection};
use crate::input::Input;
use crate::instance::Instance;
use crate::run::TenuringRecording;
use crate::schema;
use crate::schema::{CAPACITY, RATIO, SURVIVORS};
use crate::view::Recorded;
use faultline_base::{Draft, RealFigures, Value, ViewOptions};
use faultline_core::code::CompiledCode;
use faultline_core::draft::typed::from_options;
use faultline_core::lab::{FilePart, LogSetting, LogViewer, LogWording};
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::{Keep, RunOptions};

pub struct GcLogViewer;

impl LogViewer for GcLogViewer {
    fn wording(&self) -> &'static LogWording {
        &LogWording {
            system: "the JVM",
            noun: "collection",
            figure: "threshold",
            estimate_label: "Try other flags on this log",
        }
    }

    fn setting(&self) -> &'static LogSetting {
        static TRUE_RATIO: LogSetting = LogSetting {
            label: "True ratio (%)",
            help: "A log gives only the desired size. Give the JVM’s TargetSurvivorRatio, from 1 to 100, to get the capacity.",
            assumed: ASSUMED_RATIO,
            range: 1..=100,
        };
        &TRUE_RATIO
    }

    fn recorded_figure(&self, recorded: &RealFigures) -> Option<f64> {
        printed_threshold(recorded)
    }

    fn is_worth_seeing(&self, input: &Draft) -> bool {
        !input.get(SURVIVORS.key).items().is_empty()
    }

    fn draw(&self, log: &[FilePart], modelled: &[Option<f64>], viewport: Viewport) -> Drawing {
        log_chart::draw(log, modelled, viewport)
    }

    /// OpenJDK 17 wrote this for the lessons' `Cache.java`.
    fn sample(&self) -> &'static str {
        include_str!("../lessons/cache.log")
    }

    fn headline(&self, log: &[FilePart]) -> &'static str {
        if log.iter().any(early_promotion::promotes_early) {
            "Your program’s objects are promoted early"
        } else {
            "Your program keeps the highest threshold"
        }
    }

    fn finding(&self, log: &[FilePart]) -> String {
        early_promotion::early_promotions(log)
    }

    /// `old_generation` has a row of two sizes, or null, for each part of the log.
    fn estimate(&self, log: &[FilePart], old_generation: &Value) -> Option<FilePart> {
        let logged = |(index, part): (usize, &FilePart)| {
            let Ok(Input::Collection(table)) = schema::parse(&part.input) else { return None };
            let sizes = old_generation.at(index);
            let old_generation = sizes.at(0).number().zip(sizes.at(1).number()).map(<[f64; 2]>::from);
            Some(LoggedCollection { table, threshold: printed_threshold(&part.recorded)? as u32, old_generation })
        };
        let estimate = estimate::estimate(&log.iter().enumerate().filter_map(logged).collect::<Vec<_>>())?;
        let recorded = Recorded { threshold: None, thresholds: Some(estimate.thresholds), log: Some(estimate.facts) };
        Some(FilePart {
            label: String::new(),
            input: Draft::of(&estimate.input),
            view: ViewOptions::empty(),
            recorded: RealFigures::of(&recorded),
        })
    }

    fn caveat(&self, recorded: &RealFigures) -> Option<&'static str> {
        from_options::<Recorded>(recorded).thresholds.map(|_| {
        "This is an estimate from a log. Its objects are made up, so their run is only one possibility. The costs are \
         ranges for the real program, with an Eden of the same size."
    })
    }

    fn modelled_figure(&self, draft: &Draft, code: &CompiledCode) -> Option<f64> {
        let run = TenuringRecording::new(
            Instance::new(schema::parse(draft).ok()?).ok()?,
            RunOptions::new(code.clone(), Keep::OnlyTheEnd),
        );
        run.steps.outline.finished().ok()?;
        run.history.collections.last().map(|last| last.final_threshold().into())
    }

    /// Sets the true ratio, and the capacity that gives the logged desired size at that ratio.
    fn apply_setting(&self, draft: &mut Draft, ratio: u64) {
        let desired = draft.get(CAPACITY.key).number().unwrap_or(0.0) as u64 * ASSUMED_RATIO / 100;
        draft.set(CAPACITY.key, (desired * 100).div_ceil(ratio).into());
        draft.set(RATIO.key, ratio.into());
    }
}
