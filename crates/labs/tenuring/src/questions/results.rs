//! What “Give the result” can ask about a list of survivors, a workload or a program.

use crate::about::ABOUT;
use crate::output::Output;
use crate::plain::TenuringAlgorithm;
use crate::schema::{
    CAPACITY, COLLECTOR, EDEN, MAX_THRESHOLD, OBJECTS, RATIO, SCRIPT, SIMPLIFIED, SURVIVORS, TIMING, is_program,
    is_workload,
};
use crate::script::garbage::correct_run;
use faultline_base::{Draft, Error, Name, Result, Value, limits};
use faultline_core::algorithm::Algorithm;
use faultline_core::lab::results::{Ask, Blank, Material, ResultQuestion, RightAnswer};
use faultline_core::run::{Keep, RunOptions};

const MOST_COLLECTIONS: usize = 12;
const MOST_OBJECTS: usize = 24;

const THRESHOLD: Ask = Ask { name: "threshold", label: "The tenuring threshold" };
const PROMOTED: Ask = Ask { name: "promoted", label: "The objects that are promoted" };
const FREED: Ask = Ask { name: "freed", label: "The number of objects that each collection frees" };

fn has_generations(input: &Draft) -> bool {
    input.get(COLLECTOR.key).text().is_none_or(|collector| collector == "generational")
}

pub fn asks(input: &Draft) -> Vec<Ask> {
    match (is_program(input), has_generations(input)) {
        (false, _) => vec![THRESHOLD, PROMOTED],
        (true, true) => vec![FREED, THRESHOLD],
        (true, false) => vec![FREED],
    }
}

pub fn question(input: &Draft, ask: &str) -> Result<ResultQuestion> {
    if is_program(input) { about_a_program(input, ask) } else { about_a_list(input, ask) }
}

fn settings_in_words(input: &Draft) -> String {
    let [eden, capacity, ratio, maximum] = [&EDEN, &CAPACITY, &RATIO, &MAX_THRESHOLD].map(|field| input.get(field.key));
    let eden = if eden.is_null() { String::new() } else { format!("Eden has {eden} bytes. ") };
    format!(
        "{eden}The survivor space has {capacity} bytes, of which the target is {ratio}%. The maximum threshold is {maximum}."
    )
}

fn about_a_program(input: &Draft, ask: &str) -> Result<ResultQuestion> {
    let collections = correct_run(input)?.collections;
    let settings = if has_generations(input) {
        settings_in_words(input) + " An object has 10 bytes unless it says otherwise. "
    } else {
        String::new()
    };
    let (question, numbers): (&str, Vec<u64>) = if ask == THRESHOLD.name {
        ("What is the threshold after each collection?", collections.iter().map(|one| one.threshold.into()).collect())
    } else {
        ("How many objects does each collection free?", collections.iter().map(|one| one.freed.len() as u64).collect())
    };
    Ok(for_each_collection(settings + question, numbers)?
        .about(Material::Listing(input.get(SCRIPT.key).text().unwrap_or_default().into())))
}

fn about_a_list(input: &Draft, ask: &str) -> Result<ResultQuestion> {
    let rows = input.get(if is_workload(input) { OBJECTS.key } else { SURVIVORS.key }).items();
    limits::at_most(rows.len(), MOST_OBJECTS, "objects to work with by hand")?;
    let options = RunOptions::new(ABOUT.code_template.correct(), Keep::OnlyTheEnd);
    let run = TenuringAlgorithm::run(TenuringAlgorithm::prepare(input)?, options)?;
    let (end, thresholds) = match TenuringAlgorithm::output(&run) {
        Output::Workload(workload) => {
            (workload.end, workload.collections.iter().map(|one| one.threshold.into()).collect())
        }
        Output::Collection(end) => (end, Vec::new()),
        Output::Script(_) => return Err(Error::invalid("this is a program")),
    };
    let mut settings = settings_in_words(input);
    if is_workload(input) {
        let when = if input.get(TIMING.key).text() == Some(SIMPLIFIED) { "at once" } else { "by the next one" };
        settings +=
            &format!(" There are {} collections, and the threshold that each finds is used {when}.", thresholds.len());
    }
    let question = if ask == PROMOTED.name {
        let names = RightAnswer::Set(end.promoted.iter().map(Name::spelling).collect());
        ResultQuestion::single(format!("{settings} Which objects are promoted?"), "Their ids, or “none”", names)
    } else if is_workload(input) {
        for_each_collection(format!("{settings} Which threshold does each find?"), thresholds)?
    } else {
        ResultQuestion::single(settings, THRESHOLD.label, RightAnswer::Number(vec![end.threshold.into()]))
    };
    let heads: &[&str] =
        if is_workload(input) { &["id", "bytes", "born at", "dead by"] } else { &["id", "age", "bytes"] };
    Ok(question.about(Material::Table(table(heads, rows))))
}

fn table(heads: &[&str], rows: &[Value]) -> String {
    let line = |cells: Vec<String>| cells.iter().map(|cell| format!("{cell:>9}")).collect::<String>() + "\n";
    let spelt =
        |cell: &Value| if cell.is_null() { String::new() } else { cell.text().map_or(cell.to_string(), String::from) };
    let body = rows.iter().map(|row| line(row.items().iter().map(spelt).collect()));
    line(heads.iter().map(|head| head.to_string()).collect()) + &body.collect::<String>()
}

fn for_each_collection(prompt: String, numbers: Vec<u64>) -> Result<ResultQuestion> {
    if numbers.is_empty() {
        return Err(Error::invalid("no collection takes place"));
    }
    limits::at_most(numbers.len(), MOST_COLLECTIONS, "collections to work out by hand")?;
    let blank =
        |(count, number)| Blank { label: format!("Collection {count}"), right: RightAnswer::Number(vec![number]) };
    Ok(ResultQuestion::new(prompt, (1..).zip(numbers).map(blank).collect()))
}
