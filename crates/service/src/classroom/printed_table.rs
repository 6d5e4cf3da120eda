//! A trace table as one page to print: filled in, or blank as an exam question.

use faultline_base::{Error, Result};
use faultline_core::host::Runner;
use faultline_core::run::{TraceCell, TraceRow, TraceTable};
use faultline_scene::Scene;
use faultline_scene::stage::svg::escape;

/// The room for the table in millimetres, which A4 and Letter both have: along the page's short side and its long side.
const SHORT_SIDE: f64 = 184.0;
const LONG_SIDE: f64 = 253.0;
/// The height of the title and the note, and the width of the labels and the counts, in millimetres.
const ABOVE: f64 = 30.0;
const BESIDE: f64 = 60.0;
/// Rows get no lower than this, so a table of more than about 60 goes on to a second page.
const LEAST_ROW: f64 = 3.5;

const STYLE: &str = "body{margin:0;font:11pt/1.3 Helvetica,Arial,sans-serif;color:#1c2330}h1{font-size:15pt;margin:0 0 2mm}\
    p{margin:0 0 3mm}table{border-collapse:collapse;line-height:1}tr{break-inside:avoid}\
    th,td{box-sizing:border-box;padding:0 .3em;border:.2mm solid #838c9b;text-align:center;white-space:nowrap}\
    tbody th{text-align:left;font-weight:400}td{color:#565f6e}.changed{color:#000;font-weight:700;background:#e2effc;\
    -webkit-print-color-adjust:exact;print-color-adjust:exact}td:not(.sorted)+.sorted,th+.sorted{border-left:.7mm solid #1c2330}\
    @media screen{body{margin:12mm}}";

pub async fn printed_table(scene: &Scene, is_blank: bool, runner: &Runner) -> Result<String> {
    if scene.open_task().is_some() {
        return Err(Error::invalid("a trace table would give the answer to this question away"));
    }
    let table = scene.run(&scene.code, runner).await?.trace_table()?;
    let (columns, rows) = (table.columns.len().max(1) as f64, table.rows.len() as f64 + 2.0);
    let characters = table.widest_cell().max(2) as f64;
    // This gives the largest type that fits on a page of some size, with the height of a row and the width of a cell.
    let fit = |width: f64, height: f64| {
        let (row, cell) =
            (((height - ABOVE) / rows).clamp(LEAST_ROW, 9.0), ((width - BESIDE) / columns).min(4.0 * characters + 4.0));
        ((row * 0.62).min(cell / (0.6 * characters + 0.8)).min(3.9), row, cell)
    };
    let (upright, sideways) = (fit(SHORT_SIDE, LONG_SIDE), fit(LONG_SIDE, SHORT_SIDE));
    let (page, (size, row, cell)) =
        if sideways.0 > upright.0 { ("landscape", sideways) } else { ("portrait", upright) };

    let title = escape(&table.title);
    let note = match (is_blank, table.total_comparisons()) {
        (true, Some(_)) => {
            "Write the array after each step, and count the comparisons of keys that the step makes.".into()
        }
        (true, None) => "Write the array after each step.".into(),
        (false, Some(total)) => format!(
            "Each row is the array after its step, with the changed cells in bold. There are {total} comparisons in all."
        ),
        (false, None) => "Each row is the array after its step, with the changed cells in bold.".to_string(),
    };
    let body: String =
        table.rows.iter().enumerate().map(|(number, row)| html_row(&table, row, is_blank && number > 0)).collect();
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{title}</title>\
         <style>@page{{size:{page};margin:12mm}}{STYLE}table{{font-size:{size:.2}mm}}tr{{height:{row:.2}mm}}td{{width:{cell:.2}mm}}</style>\
         <body><h1>{title}</h1><p>{note}</p><table>\n<thead>{}</thead><tbody>\n{body}</tbody></table></body></html>\n",
        html_head(&table)
    ))
}

fn html_head(table: &TraceTable) -> String {
    let mut titles = vec!["Step"];
    titles.extend(table.columns.iter().map(String::as_str));
    titles.extend(table.has_extracts().then_some("Out"));
    titles.extend(table.total_comparisons().map(|_| "Comparisons"));
    format!("<tr>{}</tr>", titles.into_iter().map(|title| format!("<th>{}</th>", escape(title))).collect::<String>())
}

fn html_row(table: &TraceTable, row: &TraceRow, is_blank: bool) -> String {
    let html_cell = |class: &str, text: &str| match is_blank {
        true => "<td></td>".into(),
        false => format!("<td class=\"{}\">{}</td>", class.trim(), escape(text)),
    };
    let class = |cell: &TraceCell| {
        format!("{} {}", if cell.has_changed { "changed" } else { "" }, if cell.is_sorted { "sorted" } else { "" })
    };
    let mut cells: String = row.cells.iter().map(|cell| html_cell(&class(cell), &cell.text)).collect();
    if table.has_extracts() {
        cells += &html_cell("", row.extracted.as_deref().unwrap_or_default());
    }
    if table.total_comparisons().is_some() {
        cells += &html_cell("", &row.comparisons.map(|count| count.to_string()).unwrap_or_default());
    }
    format!("<tr><th>{}</th>{cells}</tr>\n", escape(&row.label))
}
