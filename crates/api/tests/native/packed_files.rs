//! Workbooks and gzip archives.

use crate::reading::{assert_refused, warns};
use crate::support::{data, read};
use faultline::ErrorCode;
use serde_json::json;
use std::io::{Cursor, Write};

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut archive = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    archive.write_all(bytes).unwrap();
    archive.finish().unwrap()
}

/// The workbook with one of its files rewritten.
fn altered(workbook: &str, file: &str, change: impl Fn(String) -> String) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(data(&format!("workbooks/{workbook}")))).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        if Some(index) == old.index_for_name(file) {
            new.start_file(file, zip::write::SimpleFileOptions::default()).unwrap();
            new.write_all(change(std::io::read_to_string(old.by_index(index).unwrap()).unwrap()).as_bytes()).unwrap();
        } else {
            new.raw_copy_file(old.by_index(index).unwrap()).unwrap();
        }
    }
    new.finish().unwrap().into_inner()
}

#[test]
fn each_sheet_of_a_workbook_that_holds_an_input_is_read() {
    for name in ["week.xlsx", "week.ods"] {
        let reading = read(data(&format!("workbooks/{name}"))).unwrap();
        assert_eq!(reading["labels"], json!(["Survivors", "Heap"]), "{name}");
        let survivors = json!({"survivors": [["café, large", 1, 30], [7, 2, 2]], "capacity": 200, "ratio": 40, "max_threshold": 15});
        assert_eq!(reading["scenes"][0]["input"], survivors);
        assert_eq!(reading["scenes"][1]["input"]["slots"], json!([[1, 1.125], [2, 4], [3, 4], [4, 2500]]));
        assert!(warns(&reading, "Skipped “Notes”"));
    }
}

#[test]
fn a_sheet_with_an_error_is_skipped_with_the_cause() {
    let workbook = altered("week.xlsx", "xl/worksheets/sheet2.xml", |xml| xml.replace("<v>30</v>", "<v>-30</v>"));
    let reading = read(workbook).unwrap();
    assert!(warns(&reading, "Skipped “Survivors”") && warns(&reading, "negative"), "{}", reading["warnings"]);
}

#[test]
fn a_formula_that_was_never_calculated_is_refused_with_its_cell() {
    let (name, sheet) = ("formulas-stored-as-zero.xlsx", "xl/worksheets/sheet1.xml");
    assert_refused(data(&format!("workbooks/{name}")), "cell D2 holds a formula that was never calculated");
    assert_refused(altered(name, sheet, |xml| xml.replace("<v>0</v></c></row>", "<v/></c></row>")), "recalculate it");
    let partly = altered(name, sheet, |xml| xml.replace("C2*10</f><v>0", "C2*10</f><v>30"));
    assert_refused(partly, "cell D3");

    let filled = r#"office:value-type="float" office:value="30""#;
    let ods = |cell: &str| read(altered("week.ods", "content.xml", |xml| xml.replace(filled, cell))).unwrap();
    assert!(warns(&ods(r#"table:formula="of:=3*10""#), "never calculated, so the file does not have its value"));
    assert!(warns(&ods(r#"table:formula="of:=3*10" office:value-type="float" office:value="0""#), "Every formula"));
    assert!(!warns(&ods(&format!(r#"table:formula="of:=3*10" {filled}"#)), "formula"));
}

#[test]
fn a_formula_is_read_by_its_value_and_needs_none_outside_the_input() {
    let (name, sheet) = ("formulas-stored-as-zero.xlsx", "xl/worksheets/sheet1.xml");
    let total = r#"<row r="5"><c r="A5" t="inlineStr"><is><t>Total</t></is></c><c r="D5"><f>SUM(D2:D4)</f></c></row>"#;
    let calculated = |xml: String| xml.replace("</f><v>0", "</f><v>30");
    let reading =
        read(altered(name, sheet, |xml| calculated(xml).replace("</sheetData>", &format!("{total}</sheetData>"))));
    let reading = reading.unwrap();
    assert!(reading["scenes"][0]["input"]["survivors"][0][2] == 30 && warns(&reading, "Cell D5"));

    // LibreOffice may save the zeros as they are, without the request to calculate them.
    let saved = altered(name, "xl/workbook.xml", |xml| xml.replace(r#" fullCalcOnLoad="1""#, ""));
    assert!(warns(&read(saved).unwrap(), "such as that in cell D2"));
}

#[test]
fn a_workbook_that_would_unpack_past_a_limit_is_refused() {
    let filled = r#"<table:table-cell office:value-type="float" office:value="30""#;
    for workbook in [
        altered("week.xlsx", "xl/worksheets/sheet2.xml", |xml| xml + &" ".repeat(65 << 20)),
        altered("week.xlsx", "xl/sharedStrings.xml", |xml| xml.replace("uniqueCount=\"", "uniqueCount=\"99999999")),
        altered("week.ods", "content.xml", |xml| {
            xml.replace("<table:table-row>", r#"<table:table-row table:number-rows-repeated="99999">"#)
                .replace(filled, &format!(r#"{filled} table:number-columns-repeated="9999""#))
        }),
        altered("week.ods", "content.xml", |xml| xml.replace("Week 3", r#"<text:s text:c="2000000000"/>"#)),
    ] {
        assert_eq!(read(workbook).unwrap_err().code(), ErrorCode::TooLarge);
    }
}

#[test]
fn cells_that_lie_far_apart_cost_no_more_than_others() {
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    let reading =
        read(altered("week.xlsx", "xl/worksheets/sheet1.xml", |xml| xml.replace("</sheetData>", far))).unwrap();
    assert_eq!(reading["labels"], json!(["Survivors", "Heap"]));
}

#[test]
fn a_cut_workbook_is_called_damaged() {
    for name in ["week.xlsx", "week.ods"] {
        let whole = data(&format!("workbooks/{name}"));
        assert_refused(&whole[..whole.len() / 2], "damaged or cut off");
    }
}

#[test]
fn a_workbook_that_lacks_a_closing_tag_is_called_damaged() {
    let cut = |xml: String| xml[..xml.find("</table:table>").unwrap()].into();
    let lacking = ["</table:table>", "</table:table-row>", "</text:p>"]
        .map(|tag| altered("week.ods", "content.xml", |xml| xml.replace(tag, "")));
    for workbook in lacking.into_iter().chain([altered("week.ods", "content.xml", cut)]) {
        assert!(read(workbook).unwrap_err().to_string().contains("damaged"));
    }
}

#[test]
fn a_workbook_with_an_impossible_address_is_called_damaged() {
    for tag in
        [r#"<c r="ZZZZZZZZ1"/>"#, r#"<row r="99999999999"/>"#, r#"<dimension ref="C9:A1"/>"#, r#"<f ref="A2:A1"/>"#]
    {
        let sheet = |xml: String| xml.replace("<sheetData>", &format!("{tag}<sheetData>{tag}"));
        assert_refused(altered("week.xlsx", "xl/worksheets/sheet1.xml", sheet), "no sheet has the cells");
    }
}

#[test]
fn a_gzipped_log_reads_as_the_log_does() {
    let log = data("gc-logs/jdk17-g1-age.log");
    let (start, end) = log.split_at(5_000);
    for archive in [gzipped(&log), [gzipped(start), gzipped(end)].concat()] {
        assert_eq!(read(&archive).unwrap(), read(&log).unwrap());
        assert_refused(&archive[..archive.len() - 20], "cut off");
    }
    assert_refused(gzipped(&vec![b' '; 65 << 20]), "limit of 64 MB");
    assert_refused(gzipped(&gzipped(&log)), "within an archive");
}
