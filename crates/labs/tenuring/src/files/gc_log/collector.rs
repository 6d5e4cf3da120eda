//! Which collector wrote a log, and why a log may hold no age tables.

use faultline_base::Error;
use faultline_core::text::scan::start_of;

/// This many bytes from the start of a text are enough to tell what kind of log it is.
pub const OPENING_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum CollectorKind {
    G1,
    Serial,
    ParNew,
    Parallel,
    Z,
    Shenandoah,
    Epsilon,
}

const G1_MARKERS: &[&str] = &[
    "Using G1",
    "(G1 ",
    "Pause Young (Normal)",
    "Pause Young (Mixed)",
    "Pause Young (Prepare Mixed)",
    "Pause Young (Concurrent Start)",
    "Eden regions:",
    "garbage-first heap",
    "[GC pause",
];

const Z_MARKERS: &[&str] = &[
    "Z Garbage Collector",
    "Using tenuring threshold:",
    "Age Table:",
    "[gc,reloc",
    "[gc,nmethod",
    ") y: ",
    ") Y: ",
    ") O: ",
    ") Garbage Collection (",
    "Minor Collection (",
    "Major Collection (",
    "Pause Mark Start",
    "Pause Mark End",
    "Pause Relocate Start",
    "Concurrent Relocate",
    "Relocation Set",
    "Relocate End",
    "Allocation Stall",
];

const SHENANDOAH_MARKERS: &[&str] = &[
    "Using Shenandoah",
    "Shenandoah Heap",
    "New tenuring threshold",
    ", mortality ",
    "Pause Init Mark",
    "Pause Final Mark",
    "Pause Final Roots",
    "Update Refs",
    "Pause Degenerated GC",
    "Concurrent reset",
    "Concurrent marking",
    "Concurrent evacuation",
    "Concurrent cleanup",
    "Concurrent update ",
    "Concurrent weak ",
    "Pacer for ",
    "] Trigger",
];

const COLLECTORS: [(CollectorKind, &str, &[&str]); 7] = [
    (CollectorKind::G1, "G1", G1_MARKERS),
    (CollectorKind::Serial, "Serial", &["Using Serial", "DefNew", "def new generation"]),
    (CollectorKind::ParNew, "ParNew/CMS", &["Using Concurrent Mark Sweep", "ParNew", "par new generation"]),
    (CollectorKind::Parallel, "Parallel", &["Using Parallel", "PSYoungGen", "ParOldGen", "PSOldGen"]),
    (CollectorKind::Z, "ZGC", Z_MARKERS),
    (CollectorKind::Shenandoah, "Shenandoah", SHENANDOAH_MARKERS),
    (CollectorKind::Epsilon, "Epsilon", &["Using Epsilon"]),
];

const FLAGS: &str = "-Xlog:gc,gc+age=trace (on JDK 8, -XX:+PrintTenuringDistribution)";
pub const OTHER_COLLECTOR: &str = "run with -XX:+UseSerialGC or -XX:+UseG1GC, and -Xlog:gc,gc+age=trace (on JDK 8, \
                                   -XX:+PrintTenuringDistribution)";

impl CollectorKind {
    /// Returns the collector that wrote a log, or None unless the log has the signs of exactly one.
    pub fn named_in(text: &str) -> Option<Self> {
        let named_among = |collectors: &[(Self, &str, &[&str])], text: &str| -> Vec<Self> {
            let is_named = |markers: &[&str]| markers.iter().any(|marker| text.contains(marker));
            collectors.iter().filter(|(.., markers)| is_named(markers)).map(|(collector, ..)| *collector).collect()
        };
        // Nearly every line from the newer collectors shows which one wrote it, so only the start of a long log is
        // searched for them.
        let (classic, newer) = COLLECTORS.split_at(Self::Z as usize);
        let mut named = named_among(classic, text);
        if named.is_empty() {
            named = named_among(newer, start_of(text, OPENING_BYTES));
        }
        if let [only] = named[..] { Some(only) } else { None }
    }

    pub fn name(self) -> &'static str {
        COLLECTORS[self as usize].1
    }

    pub fn prints_tables(self) -> bool {
        matches!(self, Self::G1 | Self::Serial | Self::ParNew)
    }
}

pub fn no_tables(collector: Option<CollectorKind>, has_thresholds: bool) -> Error {
    let cause = match collector {
        Some(CollectorKind::Parallel) => {
            format!(
                "the Parallel collector keeps none, and moves its threshold by the cost of collections; {OTHER_COLLECTOR}"
            )
        }
        Some(CollectorKind::Epsilon) => format!("Epsilon never collects; {OTHER_COLLECTOR}"),
        Some(collector) if !collector.prints_tables() => {
            format!(
                "{} does not choose a tenuring threshold by this lab’s formula; {OTHER_COLLECTOR}",
                collector.name()
            )
        }
        Some(_) if has_thresholds => {
            format!("it has thresholds only, as gc+age=debug prints them, or it is cut off; run with {FLAGS}")
        }
        None if has_thresholds => format!(
            "it has thresholds only, so it comes from the Parallel collector or from gc+age=debug, or it is cut off; \
             {OTHER_COLLECTOR}"
        ),
        None => format!("only some collectors print them, and only when they are asked to; {OTHER_COLLECTOR}"),
        Some(_) => format!("plain gc and gc* logging leave out the thresholds and their tables; run with {FLAGS}"),
    };
    Error::unreadable(format!("this GC log has no age tables to work from: {cause}"))
}

/// Tells whether the log holds only what a JVM prints as it starts and ends.
pub fn has_no_collection(text: &str) -> bool {
    let has_its_start = ["Using ", "CommandLine flags:", "Heap"].iter().any(|sign| text.contains(sign));
    has_its_start && !["GC(", "[GC", "[Full GC", "Pause", "->"].iter().any(|sign| text.contains(sign))
}

pub fn no_collection() -> Error {
    Error::unreadable(
        "no collection happened in this GC log: the program ended before it had filled the young generation. \
         Let it run longer, or give it a small heap, such as -Xmx64m",
    )
}
