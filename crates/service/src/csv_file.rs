/// A CSV file for a spreadsheet to open. Its rows may differ in length.
pub struct CsvFile(csv::Writer<Vec<u8>>);

impl CsvFile {
    pub fn new(terminator: csv::Terminator) -> Self {
        Self(csv::WriterBuilder::new().flexible(true).terminator(terminator).from_writer(Vec::new()))
    }

    pub fn add_row(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        self.0.write_record(cells).expect("writing to memory does not fail");
    }

    pub fn into_text(self) -> String {
        String::from_utf8_lossy(&self.0.into_inner().expect("writing to memory does not fail")).into()
    }
}

/// Puts an apostrophe before whatever a spreadsheet would take for a formula. That may also start within a cell,
/// since Excel splits at semicolons in many countries, and then disregards the quotes around the cell.
pub fn defused(text: &str) -> String {
    let starts_a_formula = |part: &str| {
        part.trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let parts = text.split_inclusive([';', '\t', '\n', '\r']);
    parts.flat_map(|part| [if starts_a_formula(part) { "'" } else { "" }, part]).collect()
}
