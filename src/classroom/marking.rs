//! Marks hand-ins from their answers. Nothing else that a link claims is believed.

use super::exercise::{Exercise, Task, quizzes};
use crate::engine::activity::{HAND_IN, NAME, SEED, TASK};
use crate::engine::rules::Rules;
use crate::engine::words::{clipped, count};
use crate::engine::{Error, Result, Scene, Value, limits, map};
use crate::formats::link;
use crate::formats::read::up_to_version;
use crate::labs::Search;
use crate::page::cases::{self, Verdict};
use crate::page::findings::size_in_words;
use crate::page::stage::Outcome;
use std::borrow::Cow;

const MOST_HAND_INS: usize = 2_000;
const LONGEST_MAIL_LINE: usize = 998;
const COLUMNS: [&str; 8] = ["line", "name", "lab", "task", "seed", "score", "out_of", "remark"];

/// The score, what it is out of, and a remark.
type Mark = (usize, usize, String);

/// The search's verdict on each set of rules seen so far: a class hands in few distinct ones.
type Searched = Vec<(Rules, Value)>;

/// `{rows, csv}`: a row for each link in the text, and for each line that holds none.
pub fn mark(text: &str) -> Result<Value> {
    limits::text_size(text.len())?;
    let mut links: Vec<(usize, &str)> = Vec::new();
    let lines = unwrapped(text);
    for (number, line) in lines.iter().map(|(number, line)| (*number, &**line)) {
        let found: Vec<&str> = links_in(line).take(MOST_HAND_INS + 1).collect();
        links.extend(if found.is_empty() { vec![line] } else { found }.into_iter().map(|link| (number, link)));
        limits::at_most(links.len(), MOST_HAND_INS, "hand-ins")?;
    }
    let mut searched = Searched::new();
    let rows: Vec<Value> = links.into_iter().map(|(line, link)| row(line, link, &mut searched)).collect();
    Ok(map! { "csv": csv(&rows), "rows": rows })
}

/// The lines that are not empty, with their numbers. A link that mail has wrapped, and perhaps quoted, is joined again.
fn unwrapped(text: &str) -> Vec<(usize, Cow<'_, str>)> {
    const MOST_PIECES: usize = 200;
    let is_whole = |link: &str| link.rsplit_once("&v=").is_some_and(|(_, version)| !version.is_empty());
    let (mut rest, mut lines) = ((1..).zip(text.lines()), Vec::new());
    while let Some((number, line)) =
        rest.find(|(_, line)| !line.trim().is_empty()).filter(|_| lines.len() <= MOST_HAND_INS)
    {
        let mut line = Cow::from(line.trim_end());
        if line.rsplit_once("#/").is_some_and(|(_, link)| !is_whole(link) && !link.contains(char::is_whitespace)) {
            let (mut ahead, mut joined) = (rest.clone(), line.to_string());
            for _ in 0..MOST_PIECES {
                let next = ahead.next().map_or("", |(_, next)| next);
                let piece = next.trim_start_matches(['>', ' ']).trim_end();
                if piece.is_empty() || piece.len() > LONGEST_MAIL_LINE || piece.contains("#/") {
                    break;
                }
                joined += piece;
                if joined.get(joined.len().saturating_sub(piece.len() + 3)..).is_some_and(is_whole) {
                    (line, rest) = (joined.into(), ahead);
                    break;
                }
            }
        }
        lines.push((number, line));
    }
    lines
}

fn links_in(line: &str) -> impl Iterator<Item = &str> {
    let ends = |c: char| c.is_whitespace() || "#\"<>()[]|".contains(c);
    line.match_indices("#/").map(move |(start, _)| {
        let end = line[start + 1..].find(ends).map_or(line.len(), |length| start + 1 + length);
        up_to_version(&line[start..end])
    })
}

fn read(link: &str) -> Result<Scene> {
    if !link.contains("#/") {
        return Err(Error::unreadable(format!("there is no link in “{}”", clipped(link.trim(), 40))));
    }
    let scene = link::read(link)?;
    scene.doing(&HAND_IN).text().map_or(Ok(scene.clone()), link::read)
}

fn row(line: usize, link: &str, searched: &mut Searched) -> Value {
    let scene = read(link);
    let doing = |field| scene.as_ref().map_or(Value::Null, |scene| scene.doing(field).clone());
    let mark = scene.clone().and_then(|scene| judge(&scene, searched));
    map! {
        "line": line,
        "name": doing(&NAME),
        "lab": scene.as_ref().ok().map(|scene| scene.about().id),
        "task": doing(&TASK),
        "seed": doing(&SEED),
        "score": mark.as_ref().ok().map(|mark| mark.0),
        "out_of": mark.as_ref().ok().map(|mark| mark.1),
        "remark": mark.map_or_else(|error| format!("Not marked: {error}."), |mark| mark.2),
    }
}

fn judge(given: &Scene, searched: &mut Searched) -> Result<Mark> {
    if !given.is(&TASK) {
        return Err(Error::invalid("this link is a scene, not a hand-in"));
    }
    let Exercise { task, scene: set } =
        Exercise::make(&map! { "lab": given.about().id, "task": given.doing(&TASK), "seed": given.doing(&SEED) })?;
    // An answer that does not even run is a wrong answer, not a damaged link.
    let wrong = |error: Error| (0, 1, format!("The answer is not valid: {error}."));
    Ok(match task {
        Task::Predict => predictions(given, &set)?,
        Task::Break => breakage(&Scene { input: given.input.clone(), ..set }).unwrap_or_else(wrong),
        Task::Repair => repair(&Scene { rules: given.rules.clone(), ..set }, searched).unwrap_or_else(wrong),
    })
}

fn predictions(given: &Scene, set: &Scene) -> Result<Mark> {
    let asked = quizzes(&*set.run(&set.rules)?);
    let right = asked.iter().filter(|(step, quiz)| given.answer(*step) == Some(quiz.answer)).count();
    let unanswered = asked.iter().filter(|(step, _)| given.answer(*step).is_none()).count();
    let remark = format!("{right} right, {} wrong, {unanswered} not answered.", asked.len() - right - unanswered);
    Ok((right, asked.len(), remark))
}

fn breakage(scene: &Scene) -> Result<Mark> {
    Ok(match Outcome::of(&*scene.run(&scene.rules)?) {
        Outcome { halt: Some("too-large"), .. } => {
            (0, 1, "The run is past a limit, which is no fault of the rules.".into())
        }
        Outcome { halt: Some(_), .. } => (1, 1, "The run does not finish on this input.".into()),
        Outcome { broken: Some(check), .. } => {
            (1, 1, format!("An input of {} breaks “{check}”.", size_in_words(scene, &scene.input)))
        }
        _ => (0, 1, "Every check holds on this input.".into()),
    })
}

fn repair(scene: &Scene, searched: &mut Searched) -> Result<Mark> {
    let program = scene.rules.compile(scene.about())?;
    let failing = cases::judge(scene).iter().filter(|case| case.verdict == Verdict::Fails).count();
    if failing > 0 {
        return Ok((0, 1, format!("These rules still fail {}.", count(failing, "case"))));
    }
    if program.is_correct() {
        return Ok((1, 1, "These are the correct rules.".into()));
    }
    let index = searched.iter().position(|(rules, _)| *rules == scene.rules).unwrap_or_else(|| {
        searched.push((scene.rules.clone(), (Search::of(scene.lab).counterexample)(&program, &program.corrected())));
        searched.len() - 1
    });
    let found = &searched[index].1;
    Ok(match (found.get("breaks"), found.has("differs")) {
        (Value::Null, false) => (1, 1, "No input was found on which these rules go wrong.".into()),
        (Value::Null, true) => {
            (1, 1, "The results differ from the correct ones, but no input was found that breaks a check.".into())
        }
        (input, _) => (0, 1, format!("No case fails, but an input of {} breaks a check.", size_in_words(scene, input))),
    })
}

fn csv(rows: &[Value]) -> String {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        // A spreadsheet would take such a name for a formula.
        Value::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        Value::Text(text) => text.to_string(),
        other => other.to_string(),
    };
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    _ = writer.write_record(COLUMNS);
    rows.iter().for_each(|row| _ = writer.write_record(COLUMNS.map(|column| cell(row.get(column)))));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
