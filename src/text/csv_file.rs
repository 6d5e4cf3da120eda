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
