//! How a tab keeps the files of hand-ins through a reload.
//!
//! The text is a JSON list. Each file is a list of its name, its package, its sender, the kind of its content, and that
//! content as pairs of a line's number and a text.

use faultline_base::Value;
use faultline_base::value::to_json;
use faultline_core::text::json;
use faultline_service::classroom::marking::files::{Content, HandInFile};

pub fn write(files: &[HandInFile]) -> String {
    let stored = |HandInFile { name, package, sender, content }: &HandInFile| {
        let (kind, texts) = match content {
            Content::Links(links) => ("links", links.clone()),
            Content::Python(code) => ("python", vec![(1, code.clone())]),
            Content::Rust(code) => ("rust", vec![(1, code.clone())]),
            Content::Nothing(cause) => ("nothing", vec![(1, cause.clone())]),
        };
        (name.clone(), package.clone(), sender.clone(), kind, texts)
    };
    to_json(&files.iter().map(stored).collect::<Vec<_>>())
}

pub fn read(stored: &str) -> Vec<HandInFile> {
    json::parse(stored).unwrap_or_default().items().iter().filter_map(file_in).collect()
}

fn file_in(stored: &Value) -> Option<HandInFile> {
    let text = |value: &Value| value.text().map(String::from);
    let texts = stored.at(4);
    let first = text(texts.at(0).at(1))?;
    let link = |pair: &Value| Some((pair.at(0).number()? as usize, text(pair.at(1))?));
    let content = match stored.at(3).text()? {
        "links" => Content::Links(texts.items().iter().filter_map(link).collect()),
        "python" => Content::Python(first),
        "rust" => Content::Rust(first),
        _ => Content::Nothing(first),
    };
    Some(HandInFile { name: text(stored.at(0))?, package: text(stored.at(1)), sender: text(stored.at(2)), content })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_file_is_stored_as_it_was_released() {
        let stored = r##"[["a.eml","a.eml","a@example.org","links",[[3,"#/heap"],[5,"#/regions"]]],["b.py",null,null,"python",[[1,"pass"]]],["c.rs",null,null,"rust",[[1,"fn"]]],["d.txt",null,null,"nothing",[[1,"it is empty"]]]]"##;
        let files = read(stored);
        let contents: Vec<Content> = files.iter().map(|file| file.content.clone()).collect();
        let links = Content::Links(vec![(3, "#/heap".into()), (5, "#/regions".into())]);
        let others =
            [Content::Python("pass".into()), Content::Rust("fn".into()), Content::Nothing("it is empty".into())];
        assert_eq!(contents, [&[links][..], &others].concat());
        assert_eq!(write(&files), stored);
    }
}
