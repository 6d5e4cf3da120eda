//! The input and the result as the API has them.

use faultline_base::Name;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// Regions (lifetimes), the constraints between them, and the points that they start with. A region's name is text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RegionsInput"))]
#[non_exhaustive]
pub struct Input {
    /// Every region that a constraint names.
    #[cfg_attr(feature = "typescript", ts(type = "string[]"))]
    pub regions: Vec<Name>,
    /// `(a, b)` says that `a` outlives `b`, so points flow from `b` into `a`.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(optional, type = "[string, string][]"))]
    pub edges: Vec<(Name, Name)>,
    /// Regions that contain each other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "[string, string][]"))]
    pub equalities: Vec<(Name, Name)>,
    /// The points at which each region is live.
    #[serde(default, skip_serializing_if = "PointSets::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub demands: PointSets,
    /// The points that a region holds because it comes from the caller.
    #[serde(default, skip_serializing_if = "PointSets::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub universal: PointSets,
    /// The points that a region must end before, and so must not contain.
    #[serde(default, skip_serializing_if = "PointSets::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub forbidden: PointSets,
}

impl Input {
    /// These regions, with no constraints and no points yet.
    pub fn new(regions: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        Self { regions: regions.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// The solution.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RegionsOutput"))]
#[non_exhaustive]
pub struct Output {
    /// The sorted points of every region.
    pub points: PointSets,
    /// The regions that are reported for a conflict: containing a point that they must end before, sorted.
    #[cfg_attr(feature = "typescript", ts(type = "string[]"))]
    pub violations: Vec<Name>,
}

/// Some points for each of some regions.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "Record<string, Name[]>"))]
pub struct PointSets(pub(super) Vec<(Name, Vec<Name>)>);

impl PointSets {
    /// Gives a region one more point. This is quickest when a region's points are added one after another.
    pub fn add(&mut self, region: impl Into<Name>, point: impl Into<Name>) {
        let region = region.into();
        match self.0.iter_mut().rfind(|(known, _)| *known == region) {
            Some((_, points)) => points.push(point.into()),
            None => self.0.push((region, vec![point.into()])),
        }
    }

    /// The points of one region, which is looked for from the start. Use [`iter`](Self::iter) to visit all.
    pub fn of(&self, region: impl Into<Name>) -> &[Name] {
        let region = region.into();
        self.iter().find(|(known, _)| **known == region).map_or(&[], |(_, points)| points)
    }

    /// Each region with its points.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &[Name])> {
        self.0.iter().map(|(region, points)| (region, points.as_slice()))
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for PointSets {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

// Not read through a map type, since that would lose the order, and all but one entry of a repeated region.
impl<'de> Deserialize<'de> for PointSets {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(PointSetsVisitor)
    }
}

struct PointSetsVisitor;

impl<'de> Visitor<'de> for PointSetsVisitor {
    type Value = PointSets;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map from regions to lists of points")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<PointSets, A::Error> {
        let mut sets = Vec::new();
        while let Some((region, points)) = entries.next_entry::<String, _>()? {
            sets.push((region.into(), points));
        }
        Ok(PointSets(sets))
    }
}

/// A way to the fixed point. With correct code, all give the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Goes through all constraints until nothing changes. Only this one asks the condition `again`.
    Passes,
    /// Applies the constraints on the regions that have grown.
    Worklist,
    /// Collapses cycles, then sweeps once in dependency order, as rustc does.
    Components,
}

impl Strategy {
    pub(super) const ALL: [Self; 3] = [Self::Passes, Self::Worklist, Self::Components];
    pub(super) const NAMES: [&str; 3] = ["passes", "worklist", "components"];

    pub fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|strategy| strategy.name() == name).unwrap_or(Self::Passes)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
