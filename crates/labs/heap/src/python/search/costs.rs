//! What the user's insert, extract and delete cost as the heap grows, and the chart of that.

use crate::python::findings::Plan;
use crate::python::job::Job;
use crate::python::requests::request;
use faultline_base::Result;
use faultline_base::number::grouped;
use faultline_core::picture::{Drawing, SMALL, Style, Tone, Vec2, Viewport, fitted, path};
use faultline_core::python::interpreter::Program;
use faultline_core::search::Cost;

/// Growth is judged between the largest size that was measured and the one this many doublings below it. Over that
/// range, a linear cost grows 16 times, and a logarithmic one 2 to 3 times.
const DOUBLINGS: usize = 4;
const LINEAR_FROM: f64 = 6.0;
const MOST_SIZES: usize = 12;
const MEASURED: [Job; 3] = [Job::Insert, Job::Extract, Job::Delete];

const CHART: Viewport = Viewport::sized(320.0, 176.0);
/// The point at which both n and the count are 0, and the room for the lines.
const ORIGIN: Vec2 = (4.0, 152.0);
const PLOT: Vec2 = (180.0, 122.0);
const LABEL_HEIGHT: f64 = 18.0;

/// A heap of a small fixed capacity has no costs, since it cannot grow enough to show them.
pub async fn measure(program: &Program, plan: Plan<'_>, base: usize) -> Result<Vec<Cost>> {
    if !MEASURED.into_iter().any(|job| plan.does(job)) {
        return Ok(Vec::new());
    }
    let measured = program.ask(&request("costs", plan, base)).await?.result;
    let cost_of = |job: Job| {
        let rows = measured.get(job.name()).items();
        let rows = &rows[..rows.len().min(MOST_SIZES)];
        let figure = |row: usize, column: usize| rows[row].at(column).number().unwrap_or_default();
        let smaller = rows.len().checked_sub(DOUBLINGS + 1)?;
        Some(Cost {
            name: plan.function(job),
            operation: job.name().into(),
            linear: figure(rows.len() - 1, 2) > LINEAR_FROM * figure(smaller, 2).max(3.0),
            comparisons: (0..rows.len()).map(|row| (figure(row, 0) as u32, figure(row, 1) as u32)).collect(),
        })
    };
    Ok(MEASURED.into_iter().filter_map(cost_of).collect())
}

/// Charts the comparisons of each function against the number of keys, beside log n.
pub fn chart(costs: &[Cost]) -> Option<Drawing> {
    let sizes = costs.first()?.comparisons.iter().map(|(size, _)| *size);
    let logarithm: Vec<(u32, u32)> = sizes.clone().map(|size| (size, size.saturating_add(1).ilog2())).collect();
    let mut series = vec![("log₂ n", &logarithm[..], Tone::INK, Style::DASHED)];
    for (cost, tone) in costs.iter().zip([Tone::NOW, Tone::HELD, Tone::PROMOTED]) {
        series.push((&cost.name, &cost.comparisons, tone, Style::THICK));
    }
    let largest = sizes.max()?.max(1);
    let most = series.iter().flat_map(|(_, points, ..)| *points).map(|(_, count)| *count).max()?.max(1);
    let point = |&(size, count): &(u32, u32)| {
        (f64::from(size) / f64::from(largest) * PLOT.0, -f64::from(count) / f64::from(most) * PLOT.1)
    };

    let mut drawing = Drawing::new(CHART, &[]);
    drawing
        .mark("axes", 0, ORIGIN, Tone::NEUTRAL)
        .path(path('M', &[(0.0, -PLOT.1), (0.0, 0.0), (PLOT.0, 0.0)]), Style::WIRE)
        .text((-2.0, -PLOT.1 - 20.0), SMALL, Style::START | Style::MUTED, "Comparisons in one call")
        .text((-2.0, 14.0), SMALL, Style::START | Style::MUTED, "0")
        .text((PLOT.0, 14.0), SMALL, Style::END | Style::MUTED, &format!("n = {largest} keys"));
    // The labels are placed from the bottom up, each at the end of its line or else just above the one before it.
    let end = |points: &[(u32, u32)]| points.last().copied().unwrap_or_default();
    series.sort_by_key(|(_, points, ..)| end(points).1);
    let mut lowest_free: f64 = -4.0;
    let mut described = Vec::new();
    for (number, (name, points, tone, style)) in series.iter().enumerate() {
        let room_above = (series.len() - 1 - number) as f64 * LABEL_HEIGHT;
        let y = point(&end(points)).1.max(room_above - PLOT.1).min(lowest_free);
        lowest_free = y - LABEL_HEIGHT;
        let figure = grouped(end(points).1.into());
        let label = format!("{}: {figure}", fitted(name, SMALL, 90.0));
        drawing
            .mark("cost", number, ORIGIN, *tone)
            .path(path('M', &points.iter().map(point).collect::<Vec<_>>()), Style::WIRE | *style)
            .text((PLOT.0 + 6.0, y), SMALL, Style::START | Style::BOLD | Style::TINT, &label);
        described.push(format!("{name}: {figure}"));
    }
    drawing.description =
        format!("A chart of the comparisons in one call. With {largest} keys they are {}.", described.join("; "));
    Some(drawing)
}
