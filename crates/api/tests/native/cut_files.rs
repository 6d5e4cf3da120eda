use crate::reading::{text, warns};
use crate::support::{LABS, Maker, list, read};
use serde_json::json;

#[test]
fn a_cut_log_is_refused_or_flagged_or_right_as_far_as_it_goes() {
    let mut maker = Maker::new(12);
    for name in ["jdk8-serial-bare", "jdk17-g1-age", "jdk25-serial-age"] {
        let log = text(&format!("gc-logs/{name}.log"));
        let whole = read(&log).unwrap();
        for end in (0..400).chain((0..120).map(|_| maker.below(log.len()))) {
            let cut = &log[..end];
            let Ok(reading) = read(cut) else { continue };
            let scenes = list(&reading["scenes"]);
            let is_between_lines = cut.trim_end_matches(' ').ends_with('\n')
                || cut.ends_with("total")
                || log[end..].starts_with('\n') && cut.ends_with("ms");
            assert!(is_between_lines || warns(&reading, "cut off"), "{name} at {end}: {reading}");
            let settled = if reading["ambiguous"] == true { 0 } else { scenes.len() - 1 };
            assert_eq!(scenes[..settled], list(&whole["scenes"])[..settled], "{name} at {end}");
        }
    }
}

#[test]
fn a_cut_dump_is_refused_or_flagged() {
    let mut maker = Maker::new(13);
    for (name, cuts) in [("dangling", None), ("higher_ranked_rejected", Some(300)), ("v1_65_higher_ranked", Some(300))]
    {
        let dump = text(&format!("mir/{name}.mir"));
        let length = dump.trim_end().len();
        for end in (0..cuts.unwrap_or(length)).map(|index| cuts.map_or(index, |_| maker.below(length))) {
            assert!(
                read(&dump.as_bytes()[..end]).ok().is_none_or(|reading| warns(&reading, "cut off")),
                "{name} at {end}"
            );
        }
    }
}

#[test]
fn cut_json_is_refused_and_no_damage_panics() {
    let mut maker = Maker::new(14);
    let mut samples =
        vec![text("mir/dangling.mir"), text("gc-logs/jdk17-g1-max1.log"), "f(set([('é', 1)]), x={1: None})".into()];
    for lab in LABS {
        let scene = json!({"lab": lab, "input": maker.input(lab)}).to_string();
        let file = faultline::export(&scene, "scene").unwrap();
        assert!((0..file.trim_end().len()).all(|end| read(&file.as_bytes()[..end]).is_err()), "{file}");
        samples.extend([file, faultline::export(&scene, "input-csv").unwrap()]);
    }
    for sample in samples {
        for _ in 0..300 {
            let mut bytes = sample.clone().into_bytes();
            for _ in 0..=maker.below(3) {
                let (from, to) = (maker.below(bytes.len()), maker.below(bytes.len()));
                bytes[to] = bytes[from];
            }
            let end = if maker.below(2) == 0 { maker.below(bytes.len()) } else { bytes.len() };
            assert!(read(&bytes[..end]).map_or(true, |reading| !list(&reading["scenes"]).is_empty()));
        }
    }
}
