//! Every kind of file that Faultline opens or saves. The page's worker goes through here as well.

use crate::base::Result;
use crate::classroom::handout;
use crate::classroom::lesson::Lesson;
use crate::formats::export;
use crate::formats::options::ReadOptions;
use crate::formats::read::read_text;
use crate::formats::reading::Reading;
use crate::scene::Scene;
use crate::text::decode::Decoded;
use serde::{Deserialize, Serialize};

/// What a text turned out to be.
pub enum Contents {
    Lesson(Lesson),
    /// Not validated.
    Scenes(Reading),
}

pub fn read_file(Decoded { text, warning }: &Decoded, options: &ReadOptions) -> Result<Contents> {
    if Lesson::recognises(text) {
        return Lesson::read(text).map(Contents::Lesson);
    }
    Ok(Contents::Scenes(read_text(text, options)?.with_warnings(warning.map(String::from))))
}

/// What a scene can be saved as. `read` takes back all but `svg`, which is the picture at the scene's step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ExportKind {
    Scene,
    InputJson,
    InputCsv,
    ResultJson,
    ResultCsv,
    Svg,
}

pub fn write_file(scene: &Scene, kind: ExportKind) -> Result<String> {
    match kind {
        ExportKind::Scene => Ok(export::scene_file(scene)),
        ExportKind::InputJson => export::input_json(scene),
        ExportKind::InputCsv => export::input_csv(scene),
        ExportKind::ResultJson => export::result_json(scene),
        ExportKind::ResultCsv => export::result_csv(scene),
        ExportKind::Svg => handout::picture(scene),
    }
}
