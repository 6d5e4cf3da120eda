//! The listing that the page shows, for one collection and for each timing.

use super::instance::Instance;

pub struct Listing {
    pub code: &'static [&'static str],
    // The other fields give the line of each kind of step, counted from 1.
    pub begin: usize,
    pub desired: usize,
    pub none_crossed: usize,
    pub crossed: usize,
    pub promote: usize,
    pub stay: usize,
    pub copy: usize,
    pub overflow: usize,
}

impl Listing {
    pub fn of(instance: &Instance) -> &'static Self {
        match &instance.workload {
            None => &ONE_COLLECTION,
            Some(_) if instance.is_hotspot() => &HOTSPOT,
            Some(_) => &SIMPLIFIED,
        }
    }
}

const CODE: [&str; 11] = [
    "threshold = max_threshold; total = 0",
    "desired = {desired}",
    "for age in 1 to max_threshold:",
    "  total += bytes of that age",
    "  if {crossed}: threshold = age; stop",
    "for each survivor:",
    "  if {promote}: promote",
    "for each, youngest first, if {stay}:",
    "  if {fits}: copy to survivor space",
    "  else: promote  # overflow",
    "free Eden and the from-space",
];

const ONE_COLLECTION: Listing = Listing {
    code: &CODE,
    begin: 1,
    desired: 2,
    none_crossed: 3,
    crossed: 5,
    promote: 7,
    stay: 8,
    copy: 9,
    overflow: 10,
};

const SIMPLIFIED: Listing = Listing {
    code: &{
        let mut code = CODE;
        code[0] = "add 1 to each age; threshold = max_threshold; total = 0";
        code[10] = "go on to the next collection";
        code
    },
    ..ONE_COLLECTION
};

const HOTSPOT: Listing = Listing {
    code: &[
        "run the program until Eden is full",
        "find the objects that are still in use",
        "desired = {desired}",
        "for each survivor:",
        "  if {promote}: promote",
        "for each, youngest first, if {stay}:",
        "  if {fits}: copy it; age += 1",
        "  else: promote  # overflow",
        "threshold = max_threshold; total = 0",
        "for age in 1 to max_threshold:",
        "  total += copied bytes of that age",
        "  if {crossed}: threshold = age; stop",
        "empty Eden; swap the survivor spaces",
    ],
    begin: 2,
    desired: 3,
    none_crossed: 10,
    crossed: 12,
    promote: 5,
    stay: 6,
    copy: 7,
    overflow: 8,
};
