//! A sheet as Markdown, which is how files and links have it. This is a released format.

use super::settings::{SettingLine, lists_of_settings, setting, setting_in_a_question};
use super::{MOST_QUESTIONS, MOST_VERSIONS, Question, Sheet, Version};
use crate::classroom::seeds::folded;
use faultline_base::value::to_json;
use faultline_base::words::{clipped, suggestion};
use faultline_base::{Error, Result, limits};
use faultline_scene::Task;
use faultline_scene::link::up_to_version;

const LONGEST: usize = 1_000_000;

fn heading<'a>(line: &'a str, marks: &str) -> Option<&'a str> {
    let rest = line.trim_start().strip_prefix(marks)?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim())
}

/// Gives each line, and whether it belongs to a fenced block of code.
fn lines(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.trim_start_matches('\u{feff}').lines().scan(false, |is_in_code, line| {
        let is_fence = line.trim_start().starts_with("```");
        *is_in_code ^= is_fence;
        Some((line, *is_in_code || is_fence))
    })
}

fn task_named(word: &str) -> Option<Task> {
    let bare = |words: &str| folded(words.trim_end_matches(['.', '?']));
    Task::ALL.into_iter().find(|task| bare(word) == task.name() || bare(word) == bare(task.title()))
}

/// Tells whether a text is a sheet. A line that starts with “Task:” is not enough, since a lesson may have one too.
pub fn recognises(text: &str) -> bool {
    let settings = || lines(text).filter(|(_, is_code)| !is_code).filter_map(|(line, _)| setting(line));
    let is_task = |setting| matches!(setting, SettingLine::Task(word) if task_named(word).is_some());
    let is_telling = |setting| {
        matches!(setting, SettingLine::Scene(link) if !link.starts_with("[Scene]"))
            || matches!(setting, SettingLine::Points(_))
    };
    let is_a_choice = |setting| matches!(setting, SettingLine::Task(word) if task_named(word) == Some(Task::Choice));
    settings().any(is_a_choice) || (text.contains("#/") && settings().any(is_task) && settings().any(is_telling))
}

pub fn read(markdown: &str) -> Result<Sheet> {
    limits::at_most(markdown.len(), LONGEST, "bytes in a sheet")?;
    read_any_length(markdown)
}

/// Reads a lecturer's own draft, which has to open even if it has grown past the limit.
pub fn read_any_length(markdown: &str) -> Result<Sheet> {
    let mut title = None;
    let mut intro = String::new();
    let mut questions: Vec<PartialQuestion> = Vec::new();
    let all: Vec<(&str, bool)> = lines(markdown).collect();
    let is_in_a_list = lists_of_settings(&all.iter().map(|(line, _)| *line).collect::<Vec<_>>());
    for (index, &(line, is_code)) in all.iter().enumerate() {
        let at_this_line = |error: Error| error.within(&format!("line {}", index + 1));
        if is_code {
            let text = questions.last_mut().map_or(&mut intro, |question| &mut question.text);
            text.extend([line, "\n"]);
            continue;
        }
        if let Some(title) = heading(line, "##") {
            questions.push(PartialQuestion { title: title.into(), line: index + 1, ..PartialQuestion::default() });
            limits::at_most(questions.len(), MOST_QUESTIONS, "questions")?;
        } else if let Some(question) = questions.last_mut() {
            match setting_in_a_question(line, is_in_a_list[index]).map_err(at_this_line)? {
                Some(setting) => question.take(setting).map_err(at_this_line)?,
                None => question.text += &(unescaped(line) + "\n"),
            }
        } else if let (None, Some(heading)) = (title, heading(line, "#")) {
            title = Some(heading);
        } else {
            intro += &(unescaped(line) + "\n");
        }
    }
    let questions = questions.into_iter().map(PartialQuestion::finish).collect::<Result<_>>()?;
    Ok(Sheet { title: title.unwrap_or_default().into(), intro: trimmed(&intro), questions })
}

pub fn write(sheet: &Sheet) -> String {
    let mut markdown = format!("# {}\n\n{}", sheet.title.trim(), escaped(&sheet.intro));
    for question in &sheet.questions {
        markdown += &format!("## {}\n\n{}", question.title.trim(), escaped(&question.text));
        markdown.extend(settings_of(question).iter().map(|setting| format!("- {setting}\n")));
        markdown += "\n";
    }
    markdown
}

fn settings_of(question: &Question) -> Vec<String> {
    let mut settings = vec![format!("Task: {}", question.task.title()), format!("Points: {}", question.points.trim())];
    settings.extend(question.varies.then(|| "Varies: yes".into()));
    settings.extend((!question.ask.is_empty()).then(|| format!("Ask: {}", question.ask)));
    settings.extend(question.forbids_clone.then(|| "Forbid: clone".into()));
    settings.extend(question.is_logarithmic.then(|| "Time: logarithmic".into()));
    settings.extend(question.limits.iter().map(|(cost, most)| format!("Limit ({cost}): {}", most.trim())));
    for Version { link, keep, outputs, callers, .. } in &question.versions {
        let numbers: Vec<String> = keep.iter().map(usize::to_string).collect();
        settings.extend((!link.is_empty()).then(|| format!("Scene: {link}")));
        settings.extend((!keep.is_empty()).then(|| format!("Keep lines: {}", numbers.join(", "))));
        settings.extend(outputs.iter().map(|output| format!("Output: {}", to_json(output))));
        settings.extend((!callers.is_empty()).then(|| format!("Callers: {}", to_json(callers))));
    }
    settings
}

/// A text of several lines stands in double quotes, as in JSON.
fn unquoted(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}

fn trimmed(text: &str) -> String {
    text.trim_start_matches('\n').trim_end().into()
}

/// Writes a text as paragraphs in which no line reads as a heading or a setting, and no block of code is left open.
fn escaped(text: &str) -> String {
    let text = trimmed(text);
    let escape = |(line, is_code): (&str, bool)| match line {
        _ if is_code => format!("{line}\n"),
        _ if heading(line, "##").is_some() => line.replacen('#', "\\#", 1) + "\n",
        _ if setting(line).is_some() => line.replacen(':', "\\:", 1).replacen("[Scene]", "\\[Scene]", 1) + "\n",
        _ => format!("{line}\n"),
    };
    let is_left_open = text.lines().filter(|line| line.trim_start().starts_with("```")).count() % 2 == 1;
    let end = if is_left_open {
        "```\n\n"
    } else if text.is_empty() {
        ""
    } else {
        "\n"
    };
    lines(&text).map(escape).collect::<String>() + end
}

fn unescaped(line: &str) -> String {
    let plain = line.replacen("\\#", "#", 1).replacen("\\:", ":", 1).replacen("\\[Scene]", "[Scene]", 1);
    if heading(&plain, "##").is_some() || setting(&plain).is_some() { plain } else { line.into() }
}

/// A question as far as it has been read.
#[derive(Default)]
struct PartialQuestion {
    title: String,
    line: usize,
    text: String,
    task: Option<Task>,
    points: Option<String>,
    varies: bool,
    versions: Vec<Version>,
    /// The settings of a version that are listed before the scene that they belong to.
    early: Version,
    limits: Vec<(String, String)>,
    ask: String,
    forbids_clone: bool,
    is_logarithmic: bool,
}

impl PartialQuestion {
    fn version(&mut self) -> &mut Version {
        self.versions.last_mut().unwrap_or(&mut self.early)
    }

    fn take(&mut self, setting: SettingLine) -> Result<()> {
        let unknown = |word: &str, known: &[&str]| {
            Error::invalid(format!("“{}” is not known; {}", clipped(word, 40), suggestion(word, known)))
        };
        let is_the_second = |word: &str, known: [&str; 2]| {
            let place = known.iter().position(|known| word.eq_ignore_ascii_case(known));
            place.map(|place| place == 1).ok_or_else(|| unknown(word, &[known[1], known[0]]))
        };
        let twice =
            |key| Error::invalid(format!("this question has “{key}” twice; does the next one lack its ## heading?"));
        match setting {
            SettingLine::Task(_) if self.task.is_some() => return Err(twice("Task")),
            SettingLine::Points(_) if self.points.is_some() => return Err(twice("Points")),
            SettingLine::Task(word) => {
                self.task = Some(task_named(word).ok_or_else(|| unknown(word, &Task::ALL.map(Task::title)))?)
            }
            SettingLine::Points(points) => self.points = Some(points.into()),
            SettingLine::Varies(word) => self.varies = is_the_second(word, ["no", "yes"])?,
            SettingLine::Forbid(word) => self.forbids_clone = is_the_second(word, ["nothing", "clone"])?,
            SettingLine::Time(word) => self.is_logarithmic = is_the_second(word, ["any", "logarithmic"])?,
            SettingLine::Ask(name) => self.ask = name.to_lowercase(),
            SettingLine::Output(text) => self.version().outputs.push(unquoted(text)),
            SettingLine::Callers(code) => self.version().callers += &unquoted(code),
            SettingLine::Scene(text) => {
                let start =
                    text.find("#/").ok_or_else(|| Error::invalid("a scene is a link from Share, with “#/” in it"))?;
                let link = up_to_version(&text[start..]).into();
                self.versions.push(Version { link, ..std::mem::take(&mut self.early) });
                limits::at_most(self.versions.len(), MOST_VERSIONS, "scenes in a question")?;
            }
            SettingLine::Keep(list) => {
                let words = list
                    .split(|c: char| c.is_whitespace() || ",;".contains(c))
                    .filter(|word| !["", "and"].contains(word));
                let lines: Option<Vec<usize>> = words.map(|word| word.parse().ok()).collect();
                let lines =
                    lines.ok_or_else(|| Error::invalid("list each line to keep by its number, as in “2, 5”"))?;
                self.version().keep.extend(lines);
            }
            SettingLine::Limit(cost, most) => self.limits.push((cost, most.into())),
        }
        Ok(())
    }

    fn finish(self) -> Result<Question> {
        let Self {
            title,
            line,
            text,
            task,
            points,
            varies,
            mut versions,
            limits,
            ask,
            forbids_clone,
            is_logarithmic,
            ..
        } = self;
        let lacking = |setting| {
            Error::invalid(format!(
                "line {line}: the question “{}” needs a line such as “{setting}”",
                clipped(&title, 40)
            ))
        };
        let task = task.ok_or_else(|| lacking("- Task: Do it yourself"))?;
        if versions.is_empty() && task == Task::Choice {
            versions.push(Version::default());
        } else if versions.is_empty() {
            return Err(lacking("- Scene: #/…"));
        }
        Ok(Question {
            title,
            text: trimmed(&text),
            task,
            points: points.unwrap_or_else(|| "1".into()),
            varies,
            versions,
            limits,
            ask,
            forbids_clone,
            is_logarithmic,
        })
    }
}
