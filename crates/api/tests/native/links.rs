use crate::support::{LABS, Maker, read};
use faultline::ErrorCode;
use serde_json::{Value, json};

fn link(scene: &Value) -> String {
    faultline::link(&scene.to_string()).unwrap()
}

#[test]
fn any_scene_survives_its_link() {
    let mut maker = Maker::new(5);
    let own = [
        json!({"desired": "capacity % 7 + 1"}),
        json!({"up": "i ≥ 1 && key<parent_key"}),
        json!({"violates": "!(hits == 0)"}),
    ];
    for (lab, own) in LABS.into_iter().zip(own) {
        for round in 0..300 {
            let rules = [json!("correct"), json!("failed-fix"), own.clone()];
            let mut scene =
                json!({"lab": lab, "input": maker.input(lab), "rules": rules[round % 3], "step": maker.below(3)});
            if round % 4 == 0 {
                scene["compare"] = rules[maker.below(3)].clone();
                scene["cases"] = json!([maker.input(lab), maker.input(lab)]);
            }
            if lab == "regions" {
                scene["strategy"] = json!("passes");
                scene["view"] = json!({"why": [["'a", maker.name(1)]], "positions": [["1", 0, 1000]]});
            }
            let link = link(&scene);
            assert!(
                link.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"#/?&=:,;.~%+_-".contains(&byte)),
                "{link}"
            );
            assert_eq!(read(format!("https://example.org/course/{link}")).unwrap()["scenes"], json!([scene]), "{link}");
        }
    }
}

#[test]
fn small_links_are_legible_and_large_ones_are_compressed() {
    let scene = json!({"lab": "heap", "input": {"slots": [["'a", 1], [1, 5], ["1", 2.5]], "index": 1}, "rules": "bug", "step": 3});
    assert_eq!(link(&scene), "#/heap?slots=~a:1,1:5,;1:2.5&erase=1&rules=bug&step=3&v=2");

    let slots: Vec<Value> = (0..2_000).map(|slot| json!([slot, 7])).collect();
    let large = link(&json!({"lab": "heap", "input": {"slots": slots, "index": 0}}));
    assert!(large.starts_with("#/heap?z="));
    assert_eq!(read(&large).unwrap()["scenes"][0]["input"]["slots"], json!(slots));
    let changed = format!("{}AA{}", &large[..200], &large[202..]);
    assert_eq!(read(changed).unwrap_err().code(), ErrorCode::Unreadable);
}

#[test]
fn a_link_cut_anywhere_is_refused() {
    let mut maker = Maker::new(6);
    for lab in LABS {
        let link = link(&json!({"lab": lab, "input": maker.input(lab), "step": 12}));
        assert!((0..link.len()).all(|end| read(&link[..end]).is_err()), "{link}");
    }
}

#[test]
fn a_damaged_link_names_its_cause() {
    for (link, cause) in [
        ("#/heap?slots=a:1&erase=0", "cut short"),
        ("#/heap?slots=a:1&erase=0&v=3", "newer version"),
        ("#/heap?slots=a:1&erase=0&v=2&step=2", "“step=2” must come before"),
        ("#/heep?slots=a:1&erase=0&v=2", "did you mean “heap”"),
        ("#/heap?slot=a:1&erase=0&v=2", "did you mean “slots”"),
        ("#/heap?slots=a%G:1&erase=0&v=2", "broken % code"),
        ("#/heap?slots=a:1&erase=0&erase=0&v=2", "twice"),
        ("#/heap?slots=a:1&erase=0&rules=bug&rules.up=true&v=2", "twice"),
        ("#/heap?slots=a:1&erase=0&step=-1&v=2", "step"),
        ("#/heap?slots=a:1&erase=0&rules=bgu&v=2", "did you mean “bug”"),
    ] {
        let message = read(link).unwrap_err().to_string();
        assert!(message.contains(cause), "{link}: {message}");
    }
}
