//! Where each target starts: the tests' data, the lessons, and what the product itself writes.

use crate::promises::{LABS, answer, list};
use faultline::bench;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const SCENES: [&str; 7] = [
    "#/tenuring?objects=a:8:1,b:40:1:3&capacity=90&ratio=50&max_threshold=2&collections=4&show=time&find=a&vs=bug&v=2",
    "#/tenuring?objects=a:8:1,b:40:1:3,c:9:2&capacity=90&ratio=9&max_threshold=2&collections=4&timing=hotspot&step=19&v=2",
    "#/heap?slots=a:1,b:2.5&ops=push:c:0,update:b:-1,erase:a,pop&show=ways&top=1&predict=1&answers=1:1&step=4&v=2",
    "#/heap?slots=1:1,;1:2&erase=0&rules.up=true&case1.slots=a:1&case1.erase=0&embed=1&from=1&to=3&v=2",
    "#/regions?regions=~a,~b&edges=~a:~b&demands=~b:1:2&forbidden=~a:2&why=~a:2&positions=~a:0:900&source=let+x:1&v=2",
    "#/regions?regions=a,b&equalities=a:b&universal=a:p&strategy=worklist&brush=demands&recorded=%7B%7D&v=2",
    "#/tenuring?survivors=1:1:30,2:2:25&capacity=100&ratio=50&max_threshold=15&show=ratio&task=break&seed=7&v=2",
];

const CONDITIONS: [(&str, &str); 3] = [
    (
        "#/tenuring",
        "desired: min(capacity * ratio // 100, -1 % 7)\ncrossed: total + older > desired or bytes ≥ age\n\
         promote: not age < threshold\nstay: size != 2\nfits: used + size <= capacity",
    ),
    (
        "#/heap",
        "parent: (i - 1) / 2\nup: i > 0 && key < parent_key + size\nrise: swaps < 1 || !(key == 0)\n\
         right: right_key < left_key\nsink: max(child_key, 0) <= key",
    ),
    ("#/regions", "again: grew and pass < links\nviolates: hits * 2 > forbidden - held or False"),
];

const LITERALS: [&str; 8] = [
    "erase(slots=[(\"a\", 1), ('b', 2_000)], index=0)",
    "case = ([(1, 1, 30)], 100, 50, 15)  # a comment",
    "(['a', 'b'], [('a', 'b')], [], {'b': set([1, 2])}, None, {'a': {2}})",
    "[{id: 'a', key: 1}, /* more */ {id: 'b', key: 2},]",
    "[[\"push\", \"a\", 1], [\"pop\"]]",
    "```\n[1, 4, 2]\n```",
    "1 4 2.5; 7",
    "{\"scenes\": [{\"slots\": [], \"ops\": []}]}",
];

const TYPED: [&str; 6] = [
    "where 'a: 'b + ’c, 'b: {X/1, 2-4};\n('c: 'a) @ B/0\n'a forbidden bb0[1..=2] 3 to 5 2.0",
    "int a[] = {1, 6, 2};\npq.add(4); pq.add(4)\ndecrease 6 to 0\nextract-min",
    "heappush(h, (1, 'wash'))\nx = heappop(h)",
    "i    0 1  2  3\na[i] - 10 40 20",
    "$A = \\langle 1, 6 \\rangle$\nerase = 1",
    "slots:\n1\n2.5\nops:\npush 4\nerase 1",
];

const TABLES: [&str; 7] = [
    "Survivors\ncapacity;1.024;KiB\nratio: 50 %\nName;Age;Size (KB)\n;years;KiB\na;1;1,5\nb;2;4 MiB\nTotal;;5\n",
    "| slot | id | key | erase |\n|---|---|---|---|\n| 1 | b | 2 | |\n| 0 | a | 1 | 1 |\n",
    "size born dies\n4 KiB 1 never\n8 2 3\n",
    "region\toutlives\tdemands\tforbidden\n'a\t'b 'c\t{1, 2}\t3\n'b\t\t3\n",
    "left,relation,right\na,:,b\nb,=,c\n\nregion,point,kind\na,1,universal\n",
    "push,a,1\npop\n",
    "a,1,30\nb,2,25\n",
];

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn plant(target: &str, seeds: &[String]) {
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(path(&format!("corpus/{target}/seed-{number}")), seed).expect("scripts/fuzz makes the folder");
    }
}

fn files(folder: &str, extension: &str) -> Vec<String> {
    let paths = fs::read_dir(path(folder)).expect(folder).flatten().map(|entry| entry.path());
    let paths = paths.filter(|path| path.extension().is_some_and(|found| found == extension));
    paths.filter_map(|path| fs::read_to_string(path).ok()).collect()
}

fn cases() -> Vec<String> {
    files("../tests/data/cases", "jsonl").iter().flat_map(|file| file.lines().step_by(6)).map(String::from).collect()
}

fn scenes() -> Vec<Value> {
    let texts = [SCENES.map(String::from).into(), lessons(), cases()].concat();
    let readings = texts.iter().filter_map(|text| answer(faultline::read(text.as_bytes(), "{}")));
    readings.flat_map(|reading| list(&reading["scenes"]).to_vec()).collect()
}

fn link(scene: &Value) -> Option<String> {
    faultline::link(&scene.to_string()).ok()
}

fn exports(kind: &str) -> Vec<String> {
    scenes().iter().filter_map(|scene| faultline::export(&scene.to_string(), kind).ok()).collect()
}

pub fn links() -> Vec<String> {
    let packed = json!({"lab": "regions", "input": {"regions": vec!["region"; 150]}});
    scenes().iter().chain([&packed]).filter_map(link).collect()
}

pub fn conditions() -> Vec<String> {
    let with_rules = |link: &String| {
        let (_, rules) = CONDITIONS.iter().find(|(lab, _)| link.starts_with(lab))?;
        Some(format!("{link}\n{rules}"))
    };
    links().iter().filter(|link| link.len() < 250).filter_map(with_rules).collect()
}

pub fn notations() -> Vec<String> {
    let written = |scene: &Value| Some(bench::type_in(scene["lab"].as_str()?, &scene["input"].to_string()).ok()?.1);
    scenes()
        .iter()
        .filter_map(written)
        .chain(["'a: 'b + \"c d\"  # two\n'b = 'a\n".into()])
        .chain(TYPED.map(String::from))
        .collect()
}

pub fn literals() -> Vec<String> {
    [LITERALS.map(String::from).into(), cases(), exports("scene")].concat()
}

pub fn tables() -> Vec<String> {
    [
        TABLES.map(String::from).into(),
        exports("result-csv"),
        files("../tests/data/pasted", "csv"),
        files("../tests/data/pasted", "facts"),
    ]
    .concat()
}

pub fn gc_logs() -> Vec<String> {
    [files("../tests/data/gc-logs", "log"), files("../tests/data/pasted", "log")].concat()
}

pub fn scripts() -> Vec<String> {
    const JAVA: &str = "class Main { public static void main(String[] args) {\nList<Node> a = new ArrayList<>(); /* b */ Node b;\n\
                        a.add(new byte[2 * 8]); a[0].c = new String(\"d\"); b = None; System.gc(); }}";
    const OTHERS: [&str; 3] =
        [JAVA, "for (int i = 0; i < 9; i++) { a = new Node(0.02 kB) }", "roots: A, D\nA -> B, C\nC → A; 4 -> 4"];
    let script = |line: &str| Some(serde_json::from_str::<Value>(line).ok()?["input"]["script"].as_str()?.to_string());
    let cases = files("../tests/data/gc-scripts", "jsonl");
    cases.iter().flat_map(|file| file.lines()).filter_map(script).chain(OTHERS.map(String::from)).collect()
}

pub fn dumps() -> Vec<String> {
    files("../tests/data/mir", "mir")
}

pub fn lessons() -> Vec<String> {
    let short = format!("# Title\n\n## Stop\n\n[Scene]({})\n\n- [x] *Yes*\n  - `Why`\n- [ ] <b>No</b>\n", SCENES[1]);
    LABS.iter().flat_map(|lab| files(&format!("../crates/labs/{lab}/src/lessons"), "md")).chain([short]).collect()
}

pub fn hand_ins() -> Vec<String> {
    let orders = LABS.iter().flat_map(|lab| ["predict", "break", "repair"].map(|task| (lab, task)));
    let hand_in = |(lab, task)| {
        let mut made = answer(faultline::exercise(&json!({"lab": lab, "task": task, "seed": "7"}).to_string()))?;
        made["scene"]["activity"] = json!({"task": task, "seed": "7", "name": "Ada", "done": 1, "answers": [[1, 1]]});
        Some(format!("Ada,\"https://example.org/{}\",today\n", link(&made["scene"])?))
    };
    orders.filter_map(hand_in).collect()
}

pub const SHEET: &str = "# Week 3\n\n## Question\n\n- [x] Yes\n- [ ] No\n\n- Task: choice\n";
pub const ROSTERS: [&str; 3] = [
    "Student,ID,Section,Week 3 (78),Score\r\n    Points Possible,,,1.00,(read only)\r\n\"One, Student\",1,A,,0\r\n",
    "\u{feff}Identifier,\"Full name\",Grade,\"Maximum Grade\"\n\"Participant 1\",\"Student One\",,1.00\n",
    "Nachname;Vorname;Week 2\nOne;Student;0,5\nTwo;Student;1\n",
];

/// Gives a right hand-in for `SHEET`.
pub fn hand_in() -> &'static str {
    static LINK: LazyLock<String> = LazyLock::new(|| {
        let work = [(1, "#/heap?typed=0:1+Yes&v=2")];
        let activity = json!({"sheet": SHEET, "name": "Student One", "done": 1, "work": work});
        bench::address(&json!({"lab": "heap", "input": {}, "activity": activity}).to_string()).unwrap()
    });
    &LINK
}

/// Each is the name of a file, and then what it holds.
pub fn zipped_files() -> Vec<String> {
    let link = hand_in();
    vec![
        format!("onestudent_LATE_1_link.html\n<html><a href=\"{}\">Mine</a></html>", link.replace('&', "&amp;")),
        format!("Student One_1_assignsubmission_file/work.txt\n{link}"),
        format!(
            "mail.eml\nFrom: a@example.org\nContent-Transfer-Encoding: quoted-printable\n\n{}",
            link.replace('=', "=3D")
        ),
        "one/heap.py\ndef delete(a, i): pass".into(),
    ]
}

pub fn rosters() -> Vec<String> {
    ROSTERS.map(String::from).into()
}

/// Each is an answer, and then a sheet.
pub fn sheets() -> Vec<String> {
    let program = "#/regions?program=fn+main()+%7B%0Alet+mut+a+%3D+1%3B%0Alet+b+%3D+%26a%3B%0Aa+%3D+2%3B%0Alet+c+%3D+*b%3B%0A%7D&v=2";
    let questions = [
        ("do", SCENES[2], "Varies: yes"),
        ("do", SCENES[1], "Points: 2.5"),
        ("do", SCENES[4], "Varies: yes"),
        ("do", program, "Points: 0"),
        ("predict", SCENES[6], "Varies: yes"),
        ("break", SCENES[3], "Points: 1"),
        ("tune", SCENES[0], "Limit (copied): 0.01 kB"),
        ("compile", program, "Keep lines: 4, 5"),
        ("compile", program, "Output: \"1\"\n- Forbid: clone\n- Callers: \"fn other() {}\""),
        ("result", SCENES[2], "Ask: table"),
        ("result", SCENES[6], "Ask: promoted"),
        ("verdict", program, "Points: 3"),
        ("choice", SCENES[3], "Varies: yes\n\n- [x] Yes\n- [ ] No"),
        ("garbage", "#/tenuring?script=a+%3D+new+A%0Ab+%3D+new+B%0Aa+%3D+null%0Agc&collector=copying&v=2", "Points: 2"),
    ];
    let seed = |(task, scene, setting): (&str, &str, &str)| {
        let given = scene.replace("&v=", "&moves=2-1-3-0_4-5_1&typed=0:no,1:4&v=");
        format!("{given}\n# Title\n\n## Question\n\nText\n\n- Task: {task}\n- Scene: {scene}\n- {setting}\n")
    };
    questions.into_iter().map(seed).collect()
}

/// Each is the name of a workbook and of one of its files, and then that file's XML.
pub fn workbooks() -> Vec<String> {
    let parts = [
        ("week.xlsx", "xl/workbook.xml"),
        ("week.xlsx", "xl/sharedStrings.xml"),
        ("week.xlsx", "xl/styles.xml"),
        ("week.xlsx", "xl/worksheets/sheet2.xml"),
        ("week.ods", "content.xml"),
    ];
    let seed = |(name, part): (&str, &str)| {
        let xml = std::io::read_to_string(workbook(name)?.by_name(part).ok()?).ok()?;
        Some(format!("{name}\n{part}\n{xml}"))
    };
    parts.into_iter().filter_map(seed).collect()
}

pub fn workbook(name: &str) -> Option<zip::ZipArchive<fs::File>> {
    let name = ["week.xlsx", "week.ods"].into_iter().find(|known| *known == name)?;
    zip::ZipArchive::new(fs::File::open(path(&format!("../tests/data/workbooks/{name}"))).ok()?).ok()
}

fn sources(files: &[&str]) -> Vec<String> {
    let rows = |name| fs::read_to_string(format!("{}/../tests/data/programs/{name}.jsonl", env!("CARGO_MANIFEST_DIR")));
    let source = |row: &str| Some(serde_json::from_str::<Value>(row).ok()?["source"].as_str()?.to_string());
    let files: Vec<String> = files.iter().map(|name| rows(name).unwrap_or_default()).collect();
    files.iter().flat_map(|file| file.lines()).filter_map(source).collect()
}

pub fn programs() -> Vec<String> {
    sources(&["written", "course", "first-course", "questions", "ill-typed", "outside"])
}

pub fn runs() -> Vec<String> {
    sources(&["runs", "more-runs", "first-course", "questions"])
}
