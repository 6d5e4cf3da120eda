//! The point that is being explained, and its chain in words.

use super::{Moment, Notes, WHY};
use crate::engine::drawing::{Drawing, Point, fitted, wrapped};
use crate::engine::words::{clipped, code, count};
use crate::engine::{Name, Value};
use crate::labs::regions::algorithm::{Event, hits};
use crate::labs::regions::notes::LISTING;
use crate::labs::regions::run::Solved;
use crate::labs::regions::why::{Chain, chain};

/// How far back to look for the latest point that moved.
const STEPS_LOOKED_BACK: usize = 100;
const LINE: f64 = 18.0;

pub struct Reason {
    pub region: u32,
    pub point: u32,
}

/// The region that the user has chosen.
pub fn chosen_region(run: &Solved, view: &Value) -> Option<u32> {
    run.input.regions.find(&Name::read(view.get(WHY.key).at(0).at(0)).ok()?)
}

impl Reason {
    pub fn chosen(run: &Solved, view: &Value) -> Option<Self> {
        let region = chosen_region(run, view)?;
        let named =
            Name::read(view.get(WHY.key).at(0).at(1)).ok().map(|name| run.input.points.binary_search(&name).ok());
        // With only a region chosen, the point that came to it last has the most to explain.
        let last = || run.points.at(region, usize::MAX).last().map(|arrival| arrival.point as usize);
        Some(Self { region, point: named.unwrap_or_else(last)? as u32 })
    }

    /// The user's choice; or else a violation, once it is judged; or else the latest point that moved.
    pub fn at(run: &Solved, step: usize, view: &Value) -> Option<Self> {
        let graph = &run.input.graph;
        let violation = || {
            let judged = graph.forbidden.0.iter().take(10_000).take_while(|cell| (cell.0 as usize) < run.judged(step));
            let region = judged.filter(|cell| run.least.holds(cell.0, cell.1)).last()?.0;
            Some(Self { region, point: hits(graph, &run.least, region).next()? })
        };
        let gain = |step| {
            let Event::Link { link, grew: true } = run.trace.event(step)? else { return None };
            let region = graph.links[link as usize].into;
            let gained = || run.points.gained(region, step).iter().map(|arrival| arrival.point);
            Some(Self {
                region,
                point: gained().find(|&point| graph.forbidden.has(region, point)).or_else(|| gained().next())?,
            })
        };
        let latest = run.settled.map_or(step, |settled| settled.min(step));
        Self::chosen(run, view).or_else(violation).or_else(|| (0..=latest).rev().take(STEPS_LOOKED_BACK).find_map(gain))
    }

    pub fn is_held(&self, run: &Solved, step: usize) -> bool {
        run.points.since(self.region, self.point, step).is_some()
    }

    /// If the point is there, the chain runs through regions that hold it by now. Otherwise it is the way that it should come.
    pub fn chain(&self, run: &Solved, step: usize) -> Option<Chain> {
        let (is_held, is_settled) = (self.is_held(run, step), run.is_settled(step));
        let arrivals = (is_held && !is_settled).then(|| run.arrivals_of(self.point));
        let allowed = |region: u32| match &arrivals {
            Some(arrivals) => arrivals[region as usize].is_some_and(|since| since <= step),
            None => if is_held { &run.points } else { &run.least }.holds(region, self.point),
        };
        chain(&run.input.graph, &run.incoming, self.region, self.point, &allowed)
    }
}

/// For a dump, at the last step: a violation in the words of the program, if it is that of a borrow.
pub fn borrow_error(run: &Solved, step: usize, view: &Value) -> Option<String> {
    let notes = Notes::new(run, step, view);
    let (graph, is_done) = (&run.input.graph, run.trace.event(step) == Some(Event::Done));
    let reason = (is_done && notes.implied.is_some()).then(|| Reason::at(run, step, view))??;
    let is_violation = run.is_reported(reason.region, step) && graph.forbidden.has(reason.region, reason.point);
    // Labels come from files and links, and must not hold the marks of emphasis.
    let label = |region| notes.label(region).map(|label| clipped(&label.replace(char::is_control, ""), 30));
    let borrow =
        label(reason.region).filter(|label| label.starts_with('&') && is_violation && reason.is_held(run, step))?;

    let origin = reason.chain(run, step)?.origin;
    let need = match label(origin) {
        _ if !graph.demands.has(origin, reason.point) => "has to outlast the function".into(),
        Some(user) => format!("is still in use through {}", code(user)),
        None => "is still in use".into(),
    };
    let point = run.input.point(reason.point);
    let statement = view.get(LISTING.key).items().iter().find(|row| *row.at(1) == point.into());
    let line = statement.and_then(|row| row.at(2).number()).map(|line| format!("line {}", line as u64));
    let place = line.unwrap_or_else(|| point.to_string());
    Some(format!("The borrow {} {need}, but what it borrows ends at {place}.", code(borrow)))
}

/// A heading, and a line for each link. Of a long chain, only the two ends.
pub fn words(moment: &Moment, most: usize) -> (String, Vec<(String, String)>) {
    let (run, input) = (moment.run, &moment.run.input);
    let (Some(reason), true) = (&moment.reason, moment.explains) else {
        return (
            "Why?".into(),
            vec![(String::new(), "Choose a cell or a region to see how a point gets there.".into())],
        );
    };
    let (region, point) = (input.region(reason.region), input.point(reason.point));
    let Some(Chain { origin, links }) = &moment.chain else {
        let cause = format!("No chain of constraints leads to {region} from a region that starts with {point}.");
        return (format!("{region} never holds {point}"), vec![(String::new(), cause)]);
    };
    let heading = match (reason.is_held(run, moment.step), run.is_settled(moment.step)) {
        (true, _) => format!("Why does {region} hold {point}?"),
        (false, true) => format!("{region} should hold {point}"),
        (false, false) => format!("How {point} can reach {region}"),
    };
    let start = if input.graph.demands.has(*origin, reason.point) { "demands" } else { "has the universal point" };
    let mut lines = vec![("1".into(), format!("{} {start} {point}", moment.notes.title(*origin)))];
    let shown = if links.len() < most { links.len() } else { most.saturating_sub(2).max(1) };
    for (place, &index) in
        links.iter().enumerate().filter(|(place, _)| *place < shown / 2 || *place >= links.len() - shown.div_ceil(2))
    {
        if shown < links.len() && place == links.len() - shown.div_ceil(2) {
            lines.push(("…".into(), count(links.len() - shown, "more link")));
        }
        let link = input.graph.links[index as usize];
        let verb = if (index as usize) < input.graph.edges { "contains" } else { "equals" };
        let when = run.points.since(link.into, reason.point, moment.step).map(|since| moment.when(since)[0].clone());
        let remark = moment
            .notes
            .position(index)
            .or(when)
            .unwrap_or_else(|| if run.is_settled(moment.step) { "never got it" } else { "not yet" }.into());
        lines.push((
            if place < 98 { (place + 2).to_string() } else { "·".into() },
            format!("{} {verb} {} ({remark})", input.region(link.into), input.region(link.from)),
        ));
    }
    (heading, lines)
}

/// Gives the height that it took.
pub fn draw(drawing: &mut Drawing, moment: &Moment, (left, top): Point, width: f64, height: f64) -> f64 {
    // With its place in the source, a link takes two lines.
    let lines_each = if moment.notes.implied.is_some() { 2.0 } else { 1.0 };
    let (heading, lines) = words(moment, ((height - 28.0) / (lines_each * LINE + 6.0)) as usize);
    drawing.heading("why", (left, top + 10.0), &fitted(&heading, 13.0, width));
    let mut y = top + 36.0;
    for (index, (number, text)) in lines.iter().enumerate() {
        let indent = if number.is_empty() { 0.0 } else { 28.0 };
        let mark = drawing.mark("because", index, (left + 10.0, y), "");
        if !number.is_empty() {
            mark.circle(10.0, "plinth").text((0.0, 0.0), 12.0, "muted", number);
        }
        for (row, line) in wrapped(text, 14.0, width - indent).iter().enumerate() {
            mark.text(
                (indent - 10.0, row as f64 * LINE),
                14.0,
                if number.is_empty() { "start muted" } else { "start" },
                line,
            );
            y += LINE;
        }
        y += 6.0;
    }
    y - top - LINE / 2.0
}
