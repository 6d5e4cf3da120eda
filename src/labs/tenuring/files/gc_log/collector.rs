//! Which collector wrote a log, and why a log may hold no age tables.

use crate::base::Error;

#[derive(Clone, Copy, PartialEq)]
pub enum CollectorKind {
    G1,
    Serial,
    ParNew,
    Parallel,
    Z,
    Shenandoah,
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

const COLLECTORS: [(CollectorKind, &str, &[&str]); 6] = [
    (CollectorKind::G1, "G1", G1_MARKERS),
    (CollectorKind::Serial, "Serial", &["Using Serial", "DefNew", "def new generation"]),
    (CollectorKind::ParNew, "ParNew/CMS", &["Using Concurrent Mark Sweep", "ParNew", "par new generation"]),
    (CollectorKind::Parallel, "Parallel", &["Using Parallel", "PSYoungGen"]),
    (CollectorKind::Z, "ZGC", &["Using The Z Garbage Collector", "Using tenuring threshold:"]),
    (CollectorKind::Shenandoah, "Shenandoah", &["Using Shenandoah", "New tenuring threshold"]),
];

const FLAGS: &str = "-Xlog:gc,gc+age=trace (on JDK 8, -XX:+PrintTenuringDistribution)";

impl CollectorKind {
    /// None unless the log names exactly one.
    pub fn named_in(text: &str) -> Option<Self> {
        let mut named = COLLECTORS.iter().filter(|(.., markers)| markers.iter().any(|marker| text.contains(marker)));
        named.next().filter(|_| named.next().is_none()).map(|(collector, ..)| *collector)
    }

    pub fn name(self) -> &'static str {
        COLLECTORS[self as usize].1
    }

    pub fn prints_tables(self) -> bool {
        matches!(self, Self::G1 | Self::Serial | Self::ParNew)
    }
}

pub fn no_tables(collector: Option<CollectorKind>, has_thresholds: bool) -> Error {
    let other_collector = format!("run with -XX:+UseSerialGC or -XX:+UseG1GC, and {FLAGS}");
    let cause = match collector {
        Some(CollectorKind::Parallel) => {
            format!(
                "the Parallel collector keeps none, and moves its threshold by the cost of collections; {other_collector}"
            )
        }
        Some(collector) if !collector.prints_tables() => {
            format!("{} chooses its threshold by another formula; {other_collector}", collector.name())
        }
        Some(_) if has_thresholds => {
            format!("it has thresholds only, as gc+age=debug prints them, or it is cut off; run with {FLAGS}")
        }
        None if has_thresholds => format!(
            "it has thresholds only, so it comes from the Parallel collector or from gc+age=debug, or it is cut off; \
             {other_collector}"
        ),
        _ => format!("plain gc and gc* logging leave out the thresholds and their tables; run with {FLAGS}"),
    };
    Error::unreadable(format!("this GC log has no age tables to work from: {cause}"))
}

/// Whether the log holds only what a JVM prints as it starts and ends.
pub fn has_no_collection(text: &str) -> bool {
    !["GC(", "[GC", "[Full GC", "Pause", "->"].iter().any(|sign| text.contains(sign))
}

pub fn no_collection() -> Error {
    Error::unreadable(
        "no collection happened in this GC log: the program ended before it had filled the young generation. \
         Let it run longer, or give it a small heap, such as -Xmx64m",
    )
}
