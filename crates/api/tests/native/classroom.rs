use crate::support::{LABS, all_hold, list, read, trace};
use serde_json::{Value, json};
use std::collections::HashSet;

fn exercise(lab: &str, task: &str, seed: &str) -> Value {
    let made = faultline::exercise(&json!({"lab": lab, "task": task, "seed": seed}).to_string()).unwrap();
    serde_json::from_str::<Value>(&made).unwrap()["scene"].clone()
}

fn hand_in(mut scene: Value, task: &str, name: &str, answer: Value) -> String {
    scene["activity"] = json!({"task": task, "seed": "7", "name": name, "done": 1});
    scene.as_object_mut().unwrap().extend(answer.as_object().unwrap().clone());
    faultline::link(&scene.to_string()).unwrap()
}

fn mark(links: &str) -> Value {
    serde_json::from_str(&faultline::mark(links).unwrap()).unwrap()
}

#[test]
fn every_seed_gives_an_exercise_that_reaches_the_interesting_branch() {
    for (lab, task) in LABS.into_iter().flat_map(|lab| ["predict", "break", "repair"].map(|task| (lab, task))) {
        let mut distinct = HashSet::new();
        for seed in 0..60 {
            let mut scene = exercise(lab, task, &seed.to_string());
            distinct.insert(scene.to_string());
            let rules =
                if task == "predict" { vec![json!("bug"), json!("failed-fix")] } else { vec![scene["rules"].clone()] };
            let holds = rules.into_iter().all(|rules| {
                scene["rules"] = rules;
                all_hold(&trace(&scene))
            });
            assert_eq!(holds, task == "break", "{scene}");
        }
        assert!(distinct.len() > 50, "{lab}, {task}");
        assert_eq!(exercise(lab, task, "Some One"), exercise(lab, task, " someone"));
    }
}

#[test]
fn hand_ins_are_marked_from_their_answers_alone() {
    let (to_break, to_repair) = (exercise("heap", "break", "7"), exercise("regions", "repair", "7"));
    let breaking = crate::support::counterexample("heap", &to_break["rules"])["breaks"].clone();
    let links = [
        hand_in(to_break.clone(), "break", "=1+1", json!({"input": breaking})),
        // Rules that fail on any input are not the ones that were set.
        hand_in(to_break, "break", "b", json!({"rules": {"up": "1 // 0 > 0"}})),
        hand_in(to_repair.clone(), "repair", "c", json!({"rules": {"again": "grew or false"}})),
        hand_in(to_repair.clone(), "repair", "d", json!({"rules": {"again": "grew and pass < 9"}})),
        hand_in(exercise("heap", "predict", "7"), "predict", "e", json!({})),
        hand_in(to_repair, "repair", "f", json!({}))[..40].into(),
        "I was ill".into(),
    ];
    let marks = mark(&links.map(|link| format!("sent,\"https://example.org/{link}\",today\r\n\r\n")).concat());
    let scores: Vec<&Value> = list(&marks["rows"]).iter().map(|row| &row["score"]).collect();
    assert_eq!(json!(scores), json!([1, 0, 1, 0, 0, null, null]));
    assert!(marks["rows"][5]["remark"].as_str().unwrap().contains("cut short"));
    assert!(marks["csv"].as_str().unwrap().contains("\n'=1+1,1,1,1,"));
    assert!(marks["csv"].as_str().unwrap().contains(",1,heap,break,7\n"));
}

#[test]
fn marks_have_one_shape_with_and_without_a_sheet() {
    let sheet = "## Delete 5\n- Task: do\n- Scene: #/heap?slots=a:1,b:4,c:2,d:5,e:6,f:3&erase=3&v=2\n";
    let activity = json!({"sheet": sheet, "name": "a", "work": [[1, "#/heap?moves=5-1_&v=2"]], "done": 1});
    let homework = faultline::link(&json!({"lab": "heap", "input": {}, "activity": activity}).to_string()).unwrap();
    let links = [hand_in(exercise("heap", "repair", "7"), "repair", "b", json!({})), homework].join("\n");
    let with_sheet: Value = serde_json::from_str(&faultline::mark_homework(&links, sheet).unwrap()).unwrap();
    let keys = |value: &Value| value.as_object().unwrap().keys().cloned().collect::<HashSet<_>>();
    let named = |names: &str| names.split(' ').map(String::from).collect::<HashSet<_>>();
    for (marks, scores) in [(mark(&links), json!([0, null])), (with_sheet, json!([null, 1]))] {
        assert_eq!(keys(&marks), named("title questions rows mistakes csv"));
        assert_eq!(list(&marks["rows"]).iter().map(|row| row["score"].clone()).collect::<Value>(), scores);
        assert_eq!(list(&marks["questions"]).len(), 1);
        for row in list(&marks["rows"]) {
            assert_eq!(
                keys(row),
                named("line file late sender name lab task seed score out_of marks changed flagged remark link")
            );
            assert_eq!(row["marks"][0]["score"], row["score"]);
            assert_eq!(row["flagged"], row["score"].is_null());
        }
    }
}

#[test]
fn a_link_with_a_broken_percent_code_is_refused() {
    for name in ["a%", "a%4", "a%G1", "%%41", "%FF"] {
        let error = read(format!("#/heap?slots={name}:1&erase=0&v=2")).unwrap_err().to_string();
        assert!(error.contains("broken % code"), "{name}: {error}");
    }
    let reading = read("#/heap?slots=~a+%2B%7E%25%C3%A9:1&erase=0&v=2").unwrap();
    assert_eq!(reading["scenes"][0]["input"]["slots"][0][0], "'a +~%é");
}

#[test]
fn a_lesson_reads_as_its_stops_and_a_bad_one_names_the_stop() {
    let lesson =
        "# Title\r\n\r\n## One\r\n[x](https://example.org/#/heap?slots=a:1&erase=0&v=2)\r\n## Two\r\nSame scene.\r\n";
    let reading = read(format!("\u{feff}{}", lesson.replace(' ', "\u{a0}"))).unwrap();
    assert_eq!((&reading["labels"], &reading["scenes"][1]), (&json!(["One", "Two"]), &reading["scenes"][0]));
    let error = read(format!("{lesson}## Three\n[x](#/heap?slots=a:1)")).unwrap_err().to_string();
    assert!(error.starts_with("page 3 (“Three”): the link was cut short"), "{error}");
    assert_eq!(read(format!("{lesson}{}", ">".repeat(100_000))).unwrap_err().code().as_str(), "too-large");
}

#[test]
fn a_link_from_a_mail_filter_is_marked_and_a_repeat_is_flagged() {
    let link = hand_in(exercise("heap", "repair", "7"), "repair", "É 1", json!({"rules": "correct"}));
    let encoded: String = link.bytes().map(|byte| format!("%{byte:02X}")).collect();
    let text = format!(
        "[{link}]({link})\nhttps://example.org/?url=https%3A%2F%2Fexample.org%2F{encoded}&data=05\n#/heap?task=repair&seed=7&v=2"
    );
    let marks = mark(&text);
    let [first, second, set] = list(&marks["rows"]) else { panic!("{marks}") };
    assert_eq!(
        [&first["score"], &second["score"], &second["name"], &second["link"]],
        [&json!(1), &json!(1), &json!("É 1"), &json!(link)]
    );
    assert!(second["remark"].as_str().unwrap().ends_with("Line 1 has the same name and exercise."));
    assert!(set["remark"].as_str().unwrap().contains("sets the exercise"));
}

#[test]
fn whole_mails_are_marked_whatever_stands_around_their_links() {
    let signed = |name| hand_in(exercise("heap", "repair", "7"), "repair", name, json!({"rules": "correct"}));
    let encoded = |name| signed(name).bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
    let escaped = signed("d").replace('&', "&amp;");
    let (head, tail) = escaped.split_at(escaped.len() - 5);
    let text = format!(
        "{}{} ?url={}&x=1 ?url={}\n{head}\n{tail}",
        "Hello\n".repeat(3_000),
        signed("A b"),
        encoded("c"),
        encoded("ab")
    );
    let marks = mark(&text);
    let rows = &list(&marks["rows"])[3_000..];
    assert_eq!(rows.iter().map(|row| row["name"].as_str().unwrap()).collect::<Vec<_>>(), ["A b", "c", "ab", "d"]);
    assert!(rows[2]["remark"].as_str().unwrap().contains("same name"));
}
