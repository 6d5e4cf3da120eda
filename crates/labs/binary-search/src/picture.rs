use super::input::Input;
use super::snapshot::{SearchState, Snapshot};
use faultline_core::picture::{Drawing, LegendEntry, Style, Tone, Viewport, legend};

const LEGEND: &[LegendEntry] = &[
    legend(Tone::HELD, "in range", "A key from low to high."),
    legend(Tone::NOW, "middle", "The key that is compared with the target."),
    legend(Tone::BROKEN, "missed", "The target, which the search did not find."),
];

pub fn draw(snapshot: &Snapshot, viewport: Viewport) -> Drawing {
    let Input { keys, target } = snapshot.input;
    let SearchState { low, high, looking_at, .. } = snapshot.state;
    let mut drawing = Drawing::new(viewport, LEGEND);
    drawing.heading("title", (viewport.margin(), 20.0), &format!("Looking for {target}"));
    let side = ((viewport.width - 2.0 * viewport.margin()) / keys.len() as f64).min(64.0);
    let left = (viewport.width - side * keys.len() as f64) / 2.0;
    for (index, key) in keys.iter().enumerate() {
        let tone = match Some(index) {
            here if here == snapshot.missed() => Tone::BROKEN,
            here if here == looking_at => Tone::NOW,
            _ if (low..=high).contains(&(index as i64)) => Tone::HELD,
            _ => Tone::GONE,
        };
        let mark = drawing.mark("key", index, (left + index as f64 * side, viewport.height / 3.0), tone);
        mark.rect((2.0, 0.0), (side - 4.0, 48.0), Style::BOX);
        mark.text((side / 2.0, 24.0), 15.0, Style::MONO, &key.to_string());
        mark.text((side / 2.0, 64.0), 14.0, Style::MUTED, &index.to_string());
    }
    drawing.description = format!("Looking for {target} from index {low} to index {high}.");
    drawing
}
