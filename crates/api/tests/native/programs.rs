//! Rust programs as they are read, saved and linked.

use crate::support::{list, read, solve, trace};
use faultline_testing::lifetimes::{PUSH, one, recorded, source, verdict};
use serde_json::{Value, json};

#[test]
fn the_edition_is_2024_unless_it_is_stated_or_the_scene_is_of_version_1() {
    let program = "let n = { String::new().as_str() }.len();";
    let (input, old) = (json!({"program": program}), json!({"program": program, "edition": 2021}));
    let opened = |text: &str| read(text).unwrap()["scenes"][0].clone();
    let link = |input: &Value| faultline::link(&json!({"lab": "regions", "input": input}).to_string()).unwrap();
    let saved = |version: u32| json!({"version": version, "lab": "regions", "input": input}).to_string();
    let new = [format!("fn main() {{ {program} }}"), input.to_string(), link(&input), saved(2)];
    let kept = [old.to_string(), link(&old), link(&input).replace("&v=2", "&v=1"), saved(1)];
    for (texts, edition, expected) in [(new, 2024, one(1, "E0716")), (kept, 2021, Ok(Vec::new()))] {
        for text in texts {
            let scene = opened(&text);
            assert_eq!(verdict(solve(&scene)), expected, "{text}");
            assert_eq!(
                opened(&faultline::export(&scene.to_string(), "input-json").unwrap())["input"]["edition"],
                edition
            );
            let last = list(&trace(&scene)["steps"]).last().unwrap()["text"].to_string();
            assert!(last.to_lowercase().contains(&format!("edition {edition}")), "{last}");
        }
    }
    for edition in [json!(2018), json!("2024"), json!(2024.5), json!(true), json!([2021])] {
        let error = solve(&json!({"lab": "regions", "input": {"program": program, "edition": edition}})).unwrap_err();
        assert!(error.to_string().starts_with("edition: must be the number 2024 or 2021, not "), "{error}");
    }
}

#[test]
fn rust_in_a_cell_or_a_comment_does_not_make_a_text_a_program() {
    let input_of = |text: &str| read(text).unwrap()["scenes"][0]["input"].clone();
    for name in ["fn main() { }", "#[derive(Debug)]"] {
        for scene in [
            json!({"lab": "regions", "input": {"regions": [name, "'b"], "edges": [[name, "'b"]]}}),
            json!({"lab": "heap", "input": {"slots": [[name, 1], ["b", 2]], "index": 0}}),
        ] {
            let saved = input_of(&scene.to_string());
            for kind in ["input-csv", "result-csv"] {
                assert_eq!(input_of(&faultline::export(&scene.to_string(), kind).unwrap()), saved, "{kind} of {scene}");
            }
        }
        assert_eq!(input_of(&format!("# {name}\n'a: 'b  # in {name}\n")), input_of("'a: 'b\n"));
    }
    let in_markdown = "| id | key |\n|---|---|\n| fn main() { } | 1 |\n| b | 2 |\n";
    assert_eq!(input_of(in_markdown)["slots"], json!([["fn main() { }", 1], ["b", 2]]));
    let with_a_header_inside = "fn main() {\n    let (\n        from, to\n    ) = (1, 2);\n}\n";
    assert_eq!(input_of(with_a_header_inside), json!({"program": with_a_header_inside}));
}

#[test]
fn a_program_is_read_as_people_save_it_and_travels_in_a_link() {
    let scene = json!({"lab": "regions", "input": {"program": PUSH}});
    let utf16: Vec<u8> = format!("\u{feff}{PUSH}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let link = faultline::link(&scene.to_string()).unwrap();
    let saved = faultline::export(&scene.to_string(), "scene").unwrap();
    for file in [
        PUSH.into(),
        PUSH.replace('\n', "\r\n").into(),
        PUSH.replace('\n', "\r").into(),
        utf16,
        link.into(),
        saved.into_bytes(),
    ] {
        assert_eq!(read(file).unwrap()["scenes"][0]["input"], json!({"program": PUSH}));
    }
    for text in [PUSH.replace("    ", "\t"), PUSH.replace(' ', "\u{a0}")] {
        assert_eq!(verdict(solve(&read(&text).unwrap()["scenes"][0])), one(5, "E0502"), "{text}");
    }
    // A fence is a line of the text, as it is for the reader who counts.
    assert_eq!(verdict(solve(&read(format!("```rust\n{PUSH}```")).unwrap()["scenes"][0])), one(6, "E0502"));
    for row in recorded() {
        assert_eq!(read(source(&row)).unwrap()["scenes"][0]["input"]["program"], row["source"]);
    }
    let pasted = "let s = String::new();\nlet t = s;\nprintln!(\"{s}\");";
    assert_eq!(verdict(solve(&read(pasted).unwrap()["scenes"][0])), one(3, "E0382"));
}
