//! Every kind of file that Faultline opens or saves. The page's worker goes through here as well.

use crate::classroom::handout;
use crate::classroom::lesson::Lesson;
use crate::classroom::printed_table::printed_table;
use crate::classroom::sheet::Sheet;
use crate::classroom::sheet::sheet_file;
use crate::formats::export;
use crate::formats::options::ReadOptions;
use crate::formats::read::read_text;
use crate::formats::reading::Reading;
use crate::formats::workbook;
use faultline_base::Result;
use faultline_core::host::{Module, Runner};
use faultline_scene::Scene;
use faultline_unpack::decode::Decoded;
use faultline_unpack::{Request, Unpacked};
use serde::{Deserialize, Serialize};

/// The module that finds the texts in a file. It is given a `faultline_unpack::Request`.
pub const UNPACKER: Module = Module("unpacker");

pub async fn unpack(file: &[u8], runner: &Runner) -> Result<Unpacked> {
    runner.call(UNPACKER, &Request::Unpack.with(file)).await
}

/// Gives a text as a file in the encoding of this name.
pub async fn encoded(text: &str, encoding: &str, runner: &Runner) -> Result<Vec<u8>> {
    runner.call(UNPACKER, &Request::Encode(encoding.into()).with(text.as_bytes())).await
}

/// What a text turned out to be.
pub enum FileContents {
    Lesson(Lesson),
    Homework(Sheet),
    /// The scenes have not been validated.
    Scenes(Reading),
}

pub fn read_file(file: &Unpacked, options: &ReadOptions) -> Result<FileContents> {
    match file {
        Unpacked::Text(Decoded { text, .. }) if sheet_file::recognises(text) => {
            sheet_file::read(text).map(FileContents::Homework)
        }
        Unpacked::Text(Decoded { text, .. }) if Lesson::recognises(text) => {
            Lesson::read(text).map(FileContents::Lesson)
        }
        Unpacked::Text(Decoded { text, warning }) => {
            Ok(FileContents::Scenes(read_text(text, options)?.with_warnings(warning.clone())))
        }
        Unpacked::Sheets(sheets) => workbook::read(sheets, options).map(FileContents::Scenes),
    }
}

/// What a scene can be saved as. `read` takes back all but the last three: the picture at the scene's step, and a heap's
/// trace table as a page of HTML, filled in or blank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ExportKind {
    Scene,
    InputJson,
    InputCsv,
    ResultJson,
    ResultCsv,
    Svg,
    TraceTable,
    BlankTraceTable,
}

pub async fn write_file(scene: &Scene, kind: ExportKind, runner: &Runner) -> Result<String> {
    match kind {
        ExportKind::Scene => Ok(export::scene_file(scene)),
        ExportKind::InputJson => export::input_json(scene, runner).await,
        ExportKind::InputCsv => export::input_csv(scene, runner).await,
        ExportKind::ResultJson => export::result_json(scene, runner).await,
        ExportKind::ResultCsv => export::result_csv(scene, runner).await,
        ExportKind::TraceTable => printed_table(scene, false, runner).await,
        ExportKind::BlankTraceTable => printed_table(scene, true, runner).await,
        ExportKind::Svg => handout::picture(scene, runner).await,
    }
}
