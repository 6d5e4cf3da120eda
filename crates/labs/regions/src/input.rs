//! The input and the result as the API has them. These types keep the API's names (`regions`, `edges`, `demands`,
//! `violations`), which never change.

use faultline_base::Name;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// Lifetimes, the constraints between them, and the points that they start with. A lifetime's name is text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RegionsInput"))]
#[non_exhaustive]
pub struct Input {
    /// The lifetimes. Every one that a constraint names must be among them.
    #[cfg_attr(feature = "typescript", ts(type = "string[]"))]
    pub regions: Vec<Name>,
    /// `(a, b)` says that `a` outlives `b`, so points flow from `b` into `a`.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(optional, type = "[string, string][]"))]
    pub edges: Vec<(Name, Name)>,
    /// Pairs of lifetimes that must contain each other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "[string, string][]"))]
    pub equalities: Vec<(Name, Name)>,
    /// The points at which each lifetime is live.
    #[serde(default, skip_serializing_if = "PointSets::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub demands: PointSets,
    /// The points that a lifetime contains because it comes from the caller.
    #[serde(default, skip_serializing_if = "PointSets::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub universal: PointSets,
    /// The points that a lifetime must end before, and so must not contain.
    #[serde(default, skip_serializing_if = "PointSets::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub forbidden: PointSets,
}

impl Input {
    /// Makes an input of these lifetimes, with no constraints and no points yet.
    pub fn new(regions: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        Self { regions: regions.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// The solution.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RegionsOutput"))]
#[non_exhaustive]
pub struct Output {
    /// The sorted points of every lifetime.
    pub points: PointSets,
    /// The lifetimes that are reported for a conflict, sorted. A conflict is a point that a lifetime contains, though
    /// it must end before it.
    #[cfg_attr(feature = "typescript", ts(type = "string[]"))]
    pub violations: Vec<Name>,
}

/// A list of points for each of some lifetimes.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "Record<string, Name[]>"))]
pub struct PointSets(pub(super) Vec<(Name, Vec<Name>)>);

impl PointSets {
    /// Gives a lifetime one more point. This is quickest when a lifetime's points are added one after another.
    pub fn add(&mut self, lifetime: impl Into<Name>, point: impl Into<Name>) {
        let lifetime = lifetime.into();
        match self.0.iter_mut().rfind(|(known, _)| *known == lifetime) {
            Some((_, points)) => points.push(point.into()),
            None => self.0.push((lifetime, vec![point.into()])),
        }
    }

    /// Returns the points of one lifetime, by a linear search. Use [`iter`](Self::iter) to visit all.
    pub fn of(&self, lifetime: impl Into<Name>) -> &[Name] {
        let lifetime = lifetime.into();
        self.iter().find(|(known, _)| **known == lifetime).map_or(&[], |(_, points)| points)
    }

    /// Iterates over the lifetimes, each with its points.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &[Name])> {
        self.0.iter().map(|(lifetime, points)| (lifetime, points.as_slice()))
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

// This is not read through a map type, since that would lose the order, and all but one entry of a repeated lifetime.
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
        while let Some((lifetime, points)) = entries.next_entry::<String, _>()? {
            sets.push((lifetime.into(), points));
        }
        Ok(PointSets(sets))
    }
}
