//! Reads the files of `library/` as one text. Build scripts do this, here and in the interpreter.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct LibraryText {
    pub text: String,
    /// Each file, with the number of lines before it.
    files: Vec<(PathBuf, usize)>,
}

impl LibraryText {
    pub fn read(folder: &Path) -> io::Result<Self> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder)? {
            paths.push(entry?.path());
        }
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
        paths.sort();

        let mut whole = Self { text: String::new(), files: Vec::new() };
        for path in paths {
            let text = fs::read_to_string(&path)?;
            whole.files.push((path, whole.text.lines().count()));
            whole.text += &text;
        }
        Ok(whole)
    }

    /// Words an error in the text, with the file and the line that it is really on.
    pub fn locate(&self, error: &faultline_base::Error) -> String {
        let line = error.place().map_or(0, |place| place.row);
        match self.files.iter().rfind(|(_, before)| *before < line) {
            Some((path, before)) => format!("{}:{}: {error}", path.display(), line - before),
            None => error.to_string(),
        }
    }
}
