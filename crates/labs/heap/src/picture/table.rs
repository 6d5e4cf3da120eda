//! Draws the trace table. Pressing a row leads to its step.

use crate::snapshot::Snapshot;
use crate::trace_table::trace_table;
use faultline_base::Edit;
use faultline_core::picture::{
    Drawing, LegendEntry, Mark, SMALL, Style, Tone, Viewport, fitted, legend, text_width, wrapped,
};
use faultline_core::run::{TraceRow, TraceTable};

const LEGEND: &[LegendEntry] = &[
    legend(Tone::HELD, "changed", "This index holds another element than in the row above."),
    legend(Tone::NOW, "now", "The row that the present step belongs to."),
];
const LEAST_ROW: f64 = 24.0;
const GREATEST_ROW: f64 = 34.0;
const GREATEST_CELL: f64 = 56.0;

/// Where the columns stand. All is measured from the table's left edge.
struct Columns {
    /// The width of the labels, after which the cells start.
    label: f64,
    cell: f64,
    /// The right edges of the column of extracted keys, and of that of the comparisons.
    extracted: f64,
    comparisons: f64,
    row: f64,
}

pub fn draw(snapshot: &Snapshot, viewport: Viewport) -> Drawing {
    let mut drawing = Drawing::new(viewport, LEGEND);
    let table = match trace_table(snapshot) {
        Ok(table) => table,
        Err(error) => {
            drawing.description = format!("This run is too large: {error}.");
            for (row, line) in wrapped(&drawing.description, SMALL, viewport.width - 20.0).iter().enumerate() {
                drawing.mark("note", row, (10.0, 20.0 + row as f64 * 20.0), Tone::NEUTRAL).text(
                    (0.0, 0.0),
                    SMALL,
                    Style::START,
                    line,
                );
            }
            return drawing;
        }
    };
    let count_title = if viewport.is_narrow() { "cmp" } else { "comparisons" };
    let columns = columns(&table, viewport, count_title);
    drawing.width = drawing.width.max(columns.comparisons + 4.0);
    drawing.height = drawing.height.max((table.rows.len() + 2) as f64 * columns.row);
    let left = (drawing.width - columns.comparisons) / 2.0;
    let at = |row: usize| (left, (row as f64 + 0.5) * columns.row);

    let head = drawing.mark("head", 0, at(0), Tone::NEUTRAL);
    for (index, title) in table.columns.iter().enumerate() {
        head.text((columns.middle(index), 0.0), SMALL, Style::MONO | Style::MUTED, title);
    }
    let total = table.total_comparisons();
    head.text(
        (columns.extracted, 0.0),
        SMALL,
        Style::END | Style::MUTED,
        if table.has_extracts() { "out" } else { "" },
    );
    head.text((columns.comparisons - 7.0, 0.0), SMALL, Style::END | Style::MUTED, total.map_or("", |_| count_title));
    head.line((0.0, columns.row / 2.0), (columns.comparisons, columns.row / 2.0), Style::WIRE | Style::THIN);

    let present = table.rows.iter().position(|row| snapshot.step <= row.step).unwrap_or(0);
    for (number, row) in table.rows.iter().enumerate() {
        let tone = if number == present { Tone::NOW } else { Tone::HELD };
        columns.draw_row(drawing.mark("row", number, at(number + 1), tone), row, number == present);
    }
    let sum = total.map(|total| format!("{total} in all")).unwrap_or_default();
    let foot = drawing.mark("total", 0, at(table.rows.len() + 1), Tone::NEUTRAL);
    foot.text((columns.comparisons - 7.0, 0.0), SMALL, Style::END | Style::BOLD, &sum);
    drawing.focus = Some(at(present + 1));
    drawing.description = format!("A trace table. {}, in {} rows.", table.title, table.rows.len());
    drawing
}

fn columns(table: &TraceTable, viewport: Viewport, count_title: &str) -> Columns {
    let label = table.rows.iter().map(|row| text_width(&row.label, SMALL) * 0.85).fold(0.0, f64::max).min(150.0) + 10.0;
    let least_cell = text_width("0", SMALL) * table.widest_cell().clamp(2, 6) as f64 + 3.0;
    let extracted = if table.has_extracts() { least_cell.max(30.0) + 4.0 } else { 0.0 };
    let comparisons = table.total_comparisons().map_or(4.0, |_| text_width(count_title, SMALL) + 10.0);
    let count = table.columns.len().max(1) as f64;
    let cell = ((viewport.width - 4.0 - label - extracted - comparisons) / count).min(GREATEST_CELL).max(least_cell);
    let extracted = label + count * cell + extracted;
    let row = (viewport.height / (table.rows.len() + 2) as f64).clamp(LEAST_ROW, GREATEST_ROW);
    Columns { label, cell, extracted, comparisons: extracted + comparisons, row }
}

impl Columns {
    fn middle(&self, index: usize) -> f64 {
        self.label + (index as f64 + 0.5) * self.cell
    }

    fn draw_row(&self, mark: &mut Mark, row: &TraceRow, is_present: bool) {
        let top = -self.row / 2.0;
        mark.rect((0.0, top), (self.comparisons, self.row), Style::HIT);
        if is_present {
            mark.rect((0.0, top), (self.comparisons, self.row), Style::WIRE);
        }
        mark.text((4.0, 0.0), SMALL, Style::START, &fitted(&row.label, SMALL, 170.0));
        for (index, cell) in row.cells.iter().enumerate() {
            if cell.has_changed {
                mark.rect(
                    (self.middle(index) - self.cell / 2.0 + 1.0, top + 2.0),
                    (self.cell - 2.0, self.row - 4.0),
                    Style::WASH,
                );
            }
            let style = if cell.has_changed { Style::MONO | Style::BOLD } else { Style::MONO | Style::MUTED };
            mark.text((self.middle(index), 0.0), SMALL, style, &fitted(&cell.text, SMALL, self.cell));
        }
        // A line parts the heap from the sorted part, as in the books.
        if let Some(index) = row.cells.iter().position(|cell| cell.is_sorted) {
            let x = self.label + index as f64 * self.cell;
            mark.line((x, top), (x, -top), Style::WIRE);
        }
        let comparisons = row.comparisons.map(|count| count.to_string()).unwrap_or_default();
        let extracted = row.extracted.as_deref().unwrap_or_default();
        mark.text(
            (self.extracted, 0.0),
            SMALL,
            Style::END | Style::MONO | Style::BOLD,
            &fitted(extracted, SMALL, 54.0),
        );
        mark.text((self.comparisons - 7.0, 0.0), SMALL, Style::END | Style::MONO, &comparisons);
        let keys: Vec<&str> =
            row.cells.iter().map(|cell| cell.text.as_str()).chain([extracted, &comparisons]).collect();
        let words: Vec<&str> = keys.into_iter().filter(|text| !text.is_empty()).collect();
        mark.press(format!("{} {}", row.label, words.join(" ")), Edit::Seek(row.step));
    }
}
