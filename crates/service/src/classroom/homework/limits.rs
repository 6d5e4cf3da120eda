//! “Tune it”: the limits that a lecturer sets on a run's costs.

use faultline_base::words::clipped;
use faultline_base::{Error, Result};
use faultline_core::draft::typed::choose;
use faultline_core::lab::questions::Costs;
use faultline_core::text::table::numbers::{Numbers, Quantity, power_of_unit};
use faultline_scene::LabId;

pub const NO_LIMIT: u64 = u64::MAX;

pub fn costs_of(lab: LabId) -> Result<&'static dyn Costs> {
    let costs = lab.whole().teaching.costs();
    costs.ok_or_else(|| Error::invalid(format!("the lab “{}” has no settings to tune", lab.about().title)))
}

/// One for each kind of cost.
pub fn read(typed: &[(String, String)], costs: &dyn Costs) -> Result<Vec<u64>> {
    let names: Vec<&str> = costs.kinds().iter().map(|cost| cost.name).collect();
    let mut limits = vec![NO_LIMIT; names.len()];
    for (name, most) in typed.iter().filter(|(_, most)| !most.trim().is_empty()) {
        let bytes =
            bytes(most.trim()).map_err(|cause| Error::invalid(format!("the limit “{}”: {cause}", clipped(name, 40))));
        limits[choose(&name.as_str().into(), &names, "limit")?] = bytes?;
    }
    if limits.iter().all(|limit| *limit == NO_LIMIT) {
        return Err(Error::invalid(format!("there is no limit to keep within; set one on: {}", names.join(", "))));
    }
    Ok(limits)
}

/// A MB is 1,000,000 bytes, as in the picture. In a sheet, so is an M, since stored sheets were marked by that.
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

/// Such as “copied: at most 12 MB”.
pub fn in_words(limits: &[u64], costs: &dyn Costs) -> Vec<String> {
    let set = costs.kinds().iter().zip(limits).filter(|(_, limit)| **limit != NO_LIMIT);
    set.map(|(cost, limit)| format!("{}: at most {}", cost.name, costs.shown(*limit))).collect()
}
