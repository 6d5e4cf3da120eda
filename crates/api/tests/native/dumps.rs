use crate::reading::{assert_refused, expected, text, warns};
use crate::support::{list, read, solve};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const LARGE: [&str; 2] = ["deep", "wide"];
/// Their recorded violations come from a model that has no accesses, so these are held to rustc's own errors.
const BY_AN_ACCESS: [&str; 3] = ["box_deref", "problem_case_3", "vec_push"];

fn dump(name: &str) -> String {
    text(&format!("mir/{name}.mir"))
}

fn scene(dump: &str) -> Value {
    read(dump).unwrap()["scenes"][0].take()
}

fn set(names: &Value) -> BTreeSet<&str> {
    list(names).iter().map(|name| name.as_str().unwrap()).collect()
}

fn check_violations(scene: &Value, output: &Value, wanted: &Value, name: &str) {
    assert_eq!(set(&output["violations"]), set(&wanted["violations"]), "{name}");
    for region in set(&wanted["violations"]) {
        let hits = &set(&output["points"][region]) & &set(&scene["input"]["forbidden"][region]);
        assert_eq!(hits, set(&wanted["violation_points"][region]), "{name} {region}");
    }
}

#[test]
fn recorded_dumps_give_rustcs_values_and_the_expected_violations() {
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/mir")).unwrap();
    let names = files.filter_map(|file| Some(file.ok()?.file_name().to_str()?.strip_suffix(".mir")?.to_string()));
    let names: Vec<String> = names.filter(|name| !LARGE.contains(&name.as_str())).collect();
    assert!(names.len() > 20);
    for name in names {
        let (reading, wanted) = (read(dump(&name)).unwrap(), expected(&format!("mir/{name}")));
        let scene = &reading["scenes"][0];
        let output = solve(scene).unwrap();
        let values = wanted["values"].as_object().unwrap();
        let differing = values.iter().filter(|(region, value)| set(value) != set(&output["points"][region]));
        assert_eq!(
            differing.map(|(region, _)| region.as_str()).collect::<BTreeSet<_>>(),
            set(&wanted["differing"]),
            "{name}"
        );
        if BY_AN_ACCESS.contains(&name.as_str()) {
            let codes: Value = list(&scene["view"]["errors"]).iter().map(|error| error[2].clone()).collect();
            assert_eq!((codes, set(&output["violations"]).len()), (wanted["rustc_errors"].clone(), 1), "{name}");
        } else {
            check_violations(scene, &output, &wanted, &name);
        }

        let counts = list(&scene["recorded"]["values"]).iter().map(|row| (row[0].as_str().unwrap(), row[2].clone()));
        let sizes = values.iter().map(|(region, value)| (region.as_str(), json!(list(value).len())));
        assert_eq!(counts.collect::<BTreeMap<_, _>>(), sizes.collect(), "{name}");
        assert_eq!(warns(&reading, "not reproduced"), wanted["reproduced"] == false, "{name}");
        assert!(
            warns(&reading, "rustc may refuse a program that has no conflict") && !warns(&reading, "cut off"),
            "{name}"
        );
        assert_eq!(&read(faultline::link(&scene.to_string()).unwrap()).unwrap()["scenes"][0], scene, "{name}");
    }
}

#[test]
fn large_dumps_are_reproduced() {
    for name in LARGE {
        let (reading, wanted) = (read(dump(name)).unwrap(), expected(&format!("mir/{name}")));
        let scene = &reading["scenes"][0];
        let output = solve(scene).unwrap();
        for (region, size) in wanted["sizes"].as_object().unwrap() {
            assert_eq!(list(&output["points"][region]).len(), *size, "{name} {region}");
        }
        check_violations(scene, &output, &wanted, name);
        assert!(!warns(&reading, "not reproduced"));
    }
}

#[test]
fn what_a_dump_leaves_open_is_said() {
    for (name, words) in [
        ("v1_85_impl_trait", "member constraints"),
        ("v1_75_dangling_plain", "-Zidentify-regions"),
        ("higher_ranked", "read from rustc’s answer"),
    ] {
        assert!(warns(&read(dump(name)).unwrap(), words), "{name}");
        assert!(!warns(&read(dump("dangling")).unwrap(), words));
    }
    assert_refused("fn main() {\n    let f = unsafe { 1 };\n}", "-Zdump-mir=nll");
    assert_refused(dump("dangling").repeat(2), "one at a time");
    assert_refused(dump("dangling").replace("'?2 live at", "'?2 alive at"), "line 17");
    assert_refused(dump("dangling").replace("0..=14", "0..=4000000000"), "limit");
}

#[test]
fn a_dump_is_annotated() {
    let dangling = scene(&dump("dangling"));
    let view = &dangling["view"];
    assert_eq!(view["labels"], json!([["'?0", "'static"], ["'?2", "&x"], ["'?3", "r"]]));
    assert_eq!(view["spans"], json!([["'?2", "'?4", "dangling.rs:6:13"], ["'?4", "'?3", "dangling.rs:6:9"]]));
    assert_eq!(view["implied"], "'?0");
    assert!(list(&view["listing"]).contains(&json!(["    bb0: {"])));
    assert!(list(&view["listing"]).contains(&json!(["        _4 = &_3;", "bb0[6]", 6])));
    assert_eq!(dangling["recorded"]["values"][1], json!(["'?1", "{bb0[0..=14], '?1}", 16]));
    assert_eq!(list(&dangling["input"]["edges"])[1..3], [json!(["'?4", "'?3"]), json!(["'?0", "'?1"])]);
    assert!(list(&scene(&dump("longest"))["view"]["labels"]).contains(&json!(["'?1", "return value, a, b"])));
}

#[test]
fn no_folder_is_left_in_a_scene() {
    for name in ["closure_body", "async_body", "higher_ranked_rejected"] {
        let file = format!("{name}.rs");
        let original = dump(name).replace("0.Named(", &format!("0.Anon(Some({file}:2:1: 2:9 (#0)), "));
        for folder in ["/home/ann lee/secret/", r"C:\Program Files (x86)\ann@work\secret\", "../secret/"] {
            assert_eq!(
                scene(&original.replace(&file, &format!("{folder}{file}"))),
                scene(&original),
                "{name} {folder}"
            );
        }
    }
    for constant in [
        r#""/home/secret/src/main.rs""#,
        r#""C:\\Users\\secret""#,
        r#""at /home/ann/secret""#,
        r#"b"\xc0 a/b\n/secret/m.rs\n\x00""#,
    ] {
        let scene = scene(&dump("dangling").replace("5_i32", constant));
        assert!(!scene.to_string().contains("secret"), "{constant}");
    }
    let innocent = r#"const "one; // _9 = &_3";"#;
    let listing = scene(&dump("dangling").replace("const 5_i32;", innocent))["view"]["listing"].take();
    assert!(list(&listing).contains(&json!([format!("        _3 = {innocent}"), "bb0[3]", 5])));
}

/// The dump is an unstable debugging aid. This notices when its format moves on.
#[test]
fn the_installed_rustc_is_reproduced() {
    for name in ["dangling", "gap_accepted", "longest_missing_bound"] {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("dump-{name}"));
        _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir_all(&folder).unwrap();
        let compiler = std::process::Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
            .env("RUSTC_BOOTSTRAP", "1")
            .args(["-Zdump-mir=nll", "-Zidentify-regions", "--edition=2021", "--crate-type=lib", "--emit=metadata"])
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/data/mir/{name}.rs")))
            .current_dir(&folder)
            .output()
            .unwrap();
        let reading =
            read(std::fs::read(folder.join(format!("mir_dump/{name}.f.-------.nll.0.mir"))).unwrap()).unwrap();
        let scene = &reading["scenes"][0];
        assert!(!warns(&reading, "not reproduced") && !warns(&reading, "borrows of locals"), "{}", reading["warnings"]);
        assert_eq!(list(&solve(scene).unwrap()["violations"]).is_empty(), compiler.status.success(), "{name}");
        assert!(scene["view"]["spans"][0][2].as_str().unwrap().starts_with(&format!("{name}.rs:")));
        assert!(!scene.to_string().contains("../../tests/data"));
    }
}
