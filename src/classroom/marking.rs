//! Marks hand-ins from their answers. Nothing else that a link claims is believed.

use super::exercise::{Exercise, Task, folded, quizzes};
use super::mail;
use crate::engine::activity::{DONE, HAND_IN, NAME, SEED, TASK};
use crate::engine::rules::Rules;
use crate::engine::words::{clipped, count};
use crate::engine::{Error, Result, Scene, Value, limits, map};
use crate::formats::link;
use crate::labs::Search;
use crate::page::activity::NO_LINK;
use crate::page::cases::{self, Verdict};
use crate::page::findings::size_in_words;
use crate::page::stage::Outcome;
use std::collections::hash_map::{Entry, HashMap};

const COLUMNS: [&str; 8] = ["line", "name", "lab", "task", "seed", "score", "out_of", "remark"];

/// The score, what it is out of, and a remark.
type Mark = (usize, usize, String);

/// The search's verdict on each set of rules seen so far: a class hands in few distinct ones.
type Searched = Vec<(Rules, Value)>;

/// `{rows, csv}`: a row for each link in the text, and for each line that holds none.
pub fn mark(text: &str) -> Result<Value> {
    limits::text_size(text.len())?;
    let mut searched = Searched::new();
    let mut rows: Vec<Value> = mail::links(text)?.iter().map(|(line, link)| row(*line, link, &mut searched)).collect();
    flag_repeats(&mut rows);
    Ok(map! { "csv": csv(&rows), "rows": rows })
}

fn flag_repeats(rows: &mut [Value]) {
    let mut first_lines = HashMap::new();
    for row in rows.iter_mut().filter(|row| row.has("score")) {
        let identity = ["name", "lab", "task", "seed"].map(|key| folded(row.get(key).text().unwrap_or_default()));
        match first_lines.entry(identity) {
            Entry::Vacant(first) => _ = first.insert(row.get("line").clone()),
            Entry::Occupied(first) => {
                let remark = row.get("remark").text().unwrap_or_default();
                row.set("remark", format!("{remark} Line {} has the same name and exercise.", first.get()).into());
            }
        }
    }
}

fn read(link: &str) -> Result<Scene> {
    if !link.contains("#/") {
        return Err(Error::unreadable(format!("{NO_LINK} in “{}”", clipped(link.trim(), 40))));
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
        "link": scene.as_ref().ok().map(link::write),
    }
}

fn judge(given: &Scene, searched: &mut Searched) -> Result<Mark> {
    if !given.is(&TASK) {
        return Err(Error::invalid("this link is a scene, not a hand-in"));
    }
    if !given.is(&SEED) || (given.awaits_input() && !given.is(&DONE) && !given.is(&NAME)) {
        return Err(Error::invalid("this is the link that sets the exercise, not a hand-in"));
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
