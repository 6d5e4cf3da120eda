//! A sheet as Markdown, which is how files and links have it. This is a released format.

use super::{MOST_QUESTIONS, MOST_VERSIONS, Question, Sheet, Version};
use crate::classroom::seeds::folded;
use faultline_base::words::{clipped, suggestion};
use faultline_base::{Error, Result, limits};
use faultline_scene::Task;
use faultline_scene::link::up_to_version;

const LONGEST: usize = 1_000_000;

/// A line such as `- Points: 2`, with its value.
enum SettingLine<'a> {
    Task(&'a str),
    Points(&'a str),
    Varies(&'a str),
    Scene(&'a str),
    Keep(&'a str),
    Limit(String, &'a str),
}

fn setting(line: &str) -> Option<SettingLine<'_>> {
    fn bare(text: &str) -> &str {
        text.trim_matches(|c: char| c.is_whitespace() || "*_`".contains(c))
    }
    let line = bare(line.trim_start_matches(|c: char| c.is_whitespace() || "-+•".contains(c)));
    if line.starts_with("[Scene]") {
        return Some(SettingLine::Scene(line));
    }
    let (key, value) = line.split_once(':').filter(|(key, _)| key.len() < 60)?;
    let (key, value) = (bare(key).replace(char::is_whitespace, " ").to_ascii_lowercase(), bare(value));
    Some(match &*key {
        "task" => SettingLine::Task(value),
        "points" => SettingLine::Points(value),
        "varies" => SettingLine::Varies(value),
        "scene" => SettingLine::Scene(value),
        "keep lines" => SettingLine::Keep(value),
        _ => SettingLine::Limit(key.strip_prefix("limit (")?.strip_suffix(')')?.into(), value),
    })
}

fn is_listed(line: &str) -> bool {
    ["- ", "* ", "+ "].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// Refuses an unknown key in a list of settings. If it were taken for text, a misspelt setting would go unnoticed.
fn refuse_misspelt(line: &str) -> Result<()> {
    let Some((key, _)) = line.split_once(':').filter(|_| is_listed(line) && setting(line).is_none()) else {
        return Ok(());
    };
    let key = key.trim_matches(|c: char| c.is_whitespace() || "-+*_".contains(c));
    let hint = suggestion(key, &["Task", "Scene", "Points", "Varies", "Keep lines", "Limit (…)"]);
    Err(Error::invalid(format!("“{}” is no setting of a question; {hint}", clipped(key, 40))))
}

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
    let word = folded(word.trim_end_matches('.'));
    Task::ALL.into_iter().find(|task| word == task.name() || word == folded(task.title()))
}

/// Tells whether a text is a sheet. A line that starts with “Task:” is not enough, since a lesson may have one too.
pub fn recognises(text: &str) -> bool {
    let settings = || lines(text).filter(|(_, is_code)| !is_code).filter_map(|(line, _)| setting(line));
    let is_task = |setting| matches!(setting, SettingLine::Task(word) if task_named(word).is_some());
    let is_telling = |setting| {
        matches!(setting, SettingLine::Scene(link) if !link.starts_with("[Scene]"))
            || matches!(setting, SettingLine::Points(_))
    };
    text.contains("#/") && settings().any(is_task) && settings().any(is_telling)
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
    for (index, &(line, is_code)) in all.iter().enumerate() {
        let at_this_line = |error: Error| error.within(&format!("line {}", index + 1));
        if is_code {
            let text = questions.last_mut().map_or(&mut intro, |question| &mut question.text);
            text.extend([line, "\n"]);
            continue;
        }
        if !questions.is_empty() && is_beside_a_setting(&all, index) {
            refuse_misspelt(line).map_err(at_this_line)?;
        }
        if let Some(title) = heading(line, "##") {
            questions.push(PartialQuestion { title: title.into(), line: index + 1, ..PartialQuestion::default() });
            limits::at_most(questions.len(), MOST_QUESTIONS, "questions")?;
        } else if let Some(question) = questions.last_mut() {
            match setting(line) {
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

fn is_beside_a_setting(lines: &[(&str, bool)], index: usize) -> bool {
    let is_a_setting = |index| lines.get(index).is_some_and(|&(line, _)| is_listed(line) && setting(line).is_some());
    is_a_setting(index.wrapping_sub(1)) || is_a_setting(index + 1)
}

pub fn write(sheet: &Sheet) -> String {
    let mut markdown = format!("# {}\n\n{}", sheet.title.trim(), escaped(&sheet.intro));
    for Question { title, text, task, points, varies, versions, limits } in &sheet.questions {
        markdown += &format!("## {}\n\n{}- Task: {}\n", title.trim(), escaped(text), task.title());
        markdown += &format!("- Points: {}\n{}", points.trim(), if *varies { "- Varies: yes\n" } else { "" });
        for (cost, most) in limits {
            markdown += &format!("- Limit ({cost}): {}\n", most.trim());
        }
        for Version { link, keep, .. } in versions {
            markdown += &format!("- Scene: {link}\n");
            if !keep.is_empty() {
                markdown +=
                    &format!("- Keep lines: {}\n", keep.iter().map(usize::to_string).collect::<Vec<_>>().join(", "));
            }
        }
        markdown += "\n";
    }
    markdown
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
    /// The lines to keep, if they are listed before the scene that they belong to.
    keep: Vec<usize>,
    limits: Vec<(String, String)>,
}

impl PartialQuestion {
    fn take(&mut self, setting: SettingLine) -> Result<()> {
        let unknown = |word: &str, known: &[&str]| {
            Error::invalid(format!("“{}” is not known; {}", clipped(word, 40), suggestion(word, known)))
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
            SettingLine::Varies(word) => {
                let answer = ["no", "yes"].iter().position(|known| word.eq_ignore_ascii_case(known));
                self.varies = answer.ok_or_else(|| unknown(word, &["yes", "no"]))? == 1;
            }
            SettingLine::Scene(text) => {
                let start =
                    text.find("#/").ok_or_else(|| Error::invalid("a scene is a link from Share, with “#/” in it"))?;
                let (link, keep) = (up_to_version(&text[start..]).into(), std::mem::take(&mut self.keep));
                self.versions.push(Version { link, keep, withheld_python: None });
                limits::at_most(self.versions.len(), MOST_VERSIONS, "scenes in a question")?;
            }
            SettingLine::Keep(list) => {
                let words = list
                    .split(|c: char| c.is_whitespace() || ",;".contains(c))
                    .filter(|word| !["", "and"].contains(word));
                let lines: Option<Vec<usize>> = words.map(|word| word.parse().ok()).collect();
                let lines =
                    lines.ok_or_else(|| Error::invalid("list each line to keep by its number, as in “2, 5”"))?;
                self.versions.last_mut().map_or(&mut self.keep, |version| &mut version.keep).extend(lines);
            }
            SettingLine::Limit(cost, most) => self.limits.push((cost, most.into())),
        }
        Ok(())
    }

    fn finish(self) -> Result<Question> {
        let Self { title, line, text, task, points, varies, versions, limits, .. } = self;
        let lacking = |setting| {
            Error::invalid(format!(
                "line {line}: the question “{}” needs a line such as “{setting}”",
                clipped(&title, 40)
            ))
        };
        let task = task.ok_or_else(|| lacking("- Task: Do it yourself"))?;
        if versions.is_empty() {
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
        })
    }
}
