//! Gives each lane its place across the margin.
//!
//! An owner and its borrows form a family, which stands together. Each lane goes just to the right of all that is on its
//! lines already, so its name, which reaches further right, never covers another lane.

use faultline_base::sorting::sorted_by;
use faultline_core::picture::{SMALL, text_width};
use faultline_rust::lanes::{Lane, LaneEvent, LaneKind, Lanes};
use std::ops::RangeInclusive;

/// How far a lane's name reaches to the left of the lane, and how far anything else on the lane reaches to either side.
pub const REACH: f64 = 10.0;
/// In a narrower margin, a function that has errors shows only their lanes.
pub const NARROW: f64 = 200.0;
const LONGEST_TERSE_NAME: usize = 12;
const FEW_LANES: usize = 3;
const GAP: f64 = 4.0;
/// The room for the line or the arrow that leads to a name.
const LINK: f64 = 12.0;

/// An error as it is drawn: its line, and the lanes that it is on.
pub struct DrawnFault {
    pub line: u32,
    pub accessed: Option<u32>,
    pub borrow: Option<u32>,
    pub is_missed: bool,
}

/// How much a lane matters, the most first. Where there is no room for all, those that matter least are left out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    FirstError,
    OtherError,
    /// It is a borrow, or is borrowed from, or is moved.
    Eventful,
    Plain,
}

pub struct LaneLayout {
    /// For each lane, its x, or None if it has no room.
    pub x: Vec<Option<f64>>,
    /// For each line, counted from 1, the x up to which lanes or their names take it up.
    pub taken: Vec<f64>,
    /// The first and the last line of each group of lanes, which is usually one function.
    pub groups: Vec<RangeInclusive<usize>>,
    /// Whether the names go without their `&` or `&mut`, so that only the fill of a lane tells its kind.
    is_terse: bool,
}

pub fn label_width(label: &str) -> f64 {
    (text_width(label, SMALL) + 12.0).max(2.0 * REACH)
}

impl LaneLayout {
    /// Lays the lanes out within `room`. Only those of the first error may need more than that.
    pub fn new(lanes: &Lanes, faults: &[DrawnFault], line_count: usize, room: f64) -> Self {
        let full = Self::arranged(lanes, faults, line_count, room, false);
        let is_too_wide = room < NARROW && (full.width(0..=line_count) > room || full.x.iter().all(Option::is_none));
        if is_too_wide { Self::arranged(lanes, faults, line_count, room, true) } else { full }
    }

    /// Tells whether the lane's name would leave a phone no room for the code. It then stands whole under its line.
    pub fn shortens(&self, lane: &Lane) -> bool {
        self.is_terse && lane.name.chars().count() > LONGEST_TERSE_NAME
    }

    pub fn label(&self, lanes: &Lanes, lane: &Lane) -> String {
        let lifetime = lane.tie.map_or("", |tie| &lanes.named_lifetimes[tie as usize]);
        match lane.kind {
            _ if self.shortens(lane) => lane.name.chars().take(LONGEST_TERSE_NAME - 2).chain(['…']).collect(),
            _ if self.is_terse => lane.name.clone(),
            LaneKind::Owner if lifetime.is_empty() => lane.name.clone(),
            LaneKind::Owner => format!("{}<{lifetime}>", lane.name),
            LaneKind::Shared => format!("&{lifetime} {}", lane.name),
            LaneKind::Mutable if lifetime.is_empty() => format!("&mut {}", lane.name),
            LaneKind::Mutable => format!("&{lifetime} mut {}", lane.name),
        }
    }

    fn arranged(lanes: &Lanes, faults: &[DrawnFault], line_count: usize, room: f64, is_terse: bool) -> Self {
        let mut layout =
            Self { x: vec![None; lanes.lanes.len()], taken: vec![0.0; line_count + 2], groups: Vec::new(), is_terse };
        let weights = weights(lanes, faults);
        let lines_of = |index: u32| {
            let lane = &lanes.lanes[index as usize];
            // The lane of a value that is used after its move goes on, dashed, to that use.
            let errors = faults.iter().filter(|fault| fault.accessed == Some(index)).map(|fault| fault.line);
            errors.fold((lane.first_line(), lane.last_line()), |(first, last), line| (first.min(line), last.max(line)))
        };
        for (group, (first, last)) in groups(lanes, &lines_of) {
            let rows = first as usize..=last as usize;
            let has_an_error =
                !faults.is_empty() && group.iter().any(|&lane| weights[lane as usize] <= Weight::OtherError);
            let attempts: &[Weight] = match (has_an_error, room < NARROW) {
                (true, true) => &[Weight::OtherError, Weight::FirstError],
                (true, false) => &[Weight::Plain, Weight::Eventful, Weight::OtherError, Weight::FirstError],
                (false, _) => &[Weight::Plain, Weight::Eventful],
            };
            let heaviest = group.iter().map(|&lane| weights[lane as usize]).min().unwrap_or(Weight::Plain);
            for (index, &least) in attempts.iter().enumerate() {
                let is_last = index + 1 == attempts.len() || least <= heaviest;
                layout.taken[rows.clone()].fill(0.0);
                let mut all_fit = true;
                for &lane in &group {
                    let weight = weights[lane as usize];
                    let limit = if is_last && weight == Weight::FirstError { f64::INFINITY } else { room };
                    layout.x[lane as usize] = None;
                    all_fit &= weight > least || layout.place(lanes, lane, lines_of(lane), limit);
                }
                if all_fit || is_last {
                    break;
                }
            }
            layout.groups.push(rows);
        }
        layout
    }

    /// Puts a lane to the right of all that is on its lines, and returns whether it stays within the limit there.
    fn place(&mut self, lanes: &Lanes, index: u32, (first, last): (u32, u32), limit: f64) -> bool {
        let lane = &lanes.lanes[index as usize];
        let (rows, named_on) = (first as usize..=last as usize, lane.first_line() as usize);
        let is_linked = self.taken[named_on] > 0.0;
        let left = self.width(rows.clone()) + GAP;
        let left = left.max(if is_linked { self.taken[named_on] + LINK } else { 0.0 });
        let right = left + label_width(&self.label(lanes, lane));
        if right > limit || lane.owner.is_some_and(|owner| self.x[owner as usize].is_none()) {
            return false;
        }
        self.taken[rows].fill(left + 2.0 * REACH - GAP);
        self.taken[named_on] = right;
        self.x[index as usize] = Some(left + REACH);
        true
    }

    /// Gives the x up to which lanes take up these lines.
    pub fn width(&self, lines: RangeInclusive<usize>) -> f64 {
        self.taken[lines].iter().copied().fold(0.0, f64::max)
    }
}

fn weights(lanes: &Lanes, faults: &[DrawnFault]) -> Vec<Weight> {
    let mut weights = vec![Weight::Plain; lanes.lanes.len()];
    let mut raise = |lane: Option<u32>, weight: Weight| {
        for lane in std::iter::successors(lane, |&lane| lanes.lanes[lane as usize].owner) {
            weights[lane as usize] = weight.min(weights[lane as usize]);
        }
    };
    for (index, lane) in (0..).zip(&lanes.lanes) {
        for (_, event) in &lane.events {
            match *event {
                LaneEvent::Borrowed | LaneEvent::Moved(None) => raise(Some(index), Weight::Eventful),
                LaneEvent::Moved(to) => [to, Some(index)].into_iter().for_each(|lane| raise(lane, Weight::Eventful)),
                _ => {}
            }
        }
        raise(lane.tie.map(|_| index), Weight::Eventful);
    }
    for (index, fault) in faults.iter().enumerate() {
        let weight = if index == 0 { Weight::FirstError } else { Weight::OtherError };
        [fault.accessed, fault.borrow].into_iter().for_each(|lane| raise(lane, weight));
    }
    // Without an error, a few borrows and moves are all that there is to see, so the editor makes room for them.
    if faults.is_empty() && weights.iter().filter(|weight| **weight == Weight::Eventful).count() <= FEW_LANES {
        weights
            .iter_mut()
            .filter(|weight| **weight == Weight::Eventful)
            .for_each(|weight| *weight = Weight::FirstError);
    }
    weights
}

/// Splits the lanes into groups that have no line in common, such as those of different functions. Each group comes in
/// the order from left to right, with its first and its last line.
fn groups(lanes: &Lanes, lines_of: &dyn Fn(u32) -> (u32, u32)) -> Vec<(Vec<u32>, (u32, u32))> {
    let all: Vec<u32> = (0..lanes.lanes.len() as u32).collect();
    let extents: Vec<(u32, u32)> = all.iter().map(|&lane| lines_of(lane)).collect();
    let mut groups: Vec<(Vec<u32>, (u32, u32))> = Vec::new();
    for lane in sorted_by(&all, |&lane| extents[lane as usize].0) {
        let (first, last) = extents[lane as usize];
        match groups.last_mut() {
            Some((members, lines))
                if first <= lines.1
                    || lanes.lanes[lane as usize].owner.is_some_and(|owner| members.contains(&owner)) =>
            {
                members.push(lane);
                lines.1 = lines.1.max(last);
            }
            _ => groups.push((vec![lane], (first, last))),
        }
    }
    // An owner's lane is made before those of its borrows, so within a family the indexes give the order.
    let head =
        |lane: u32| std::iter::successors(Some(lane), |&lane| lanes.lanes[lane as usize].owner).last().unwrap_or(lane);
    for (members, _) in &mut groups {
        *members = sorted_by(members, |&lane| (extents[head(lane) as usize].0, head(lane), lane));
    }
    groups
}
