//! “Multiple choice”: the options are a task list in the question's text, as in a lesson.

use super::definition::program_in;
use super::form::{AnswerForm, BETWEEN_OPTIONS, FieldKind, FormField, FormOption, Material};
use super::grade::Grade;
use super::{Grader, Submission, TaskDefinition};
use crate::classroom::markdown::{self, Prose};
use crate::classroom::setting::Terms;
use crate::classroom::sheet::Version;
use async_trait::async_trait;
use faultline_base::words::{clipped, series};
use faultline_base::{Error, Result, limits};
use faultline_core::code::Code;
use faultline_core::host::Runner;
use faultline_scene::Scene;

const MOST_OPTIONS: usize = 20;

pub struct MultipleChoice;

struct Choice {
    is_right: bool,
    label: Vec<Prose>,
    /// The label as plain text.
    words: String,
    reason: String,
}

fn plain(parts: &[Prose]) -> String {
    parts.iter().map(Prose::plain_text).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn choices_in(parts: Vec<Prose>) -> Vec<Choice> {
    let choices = |part| match part {
        Prose::Text(_) | Prose::Mention(..) => Vec::new(),
        Prose::Element(_, parts) => choices_in(parts),
        Prose::Answer { is_right, label, reason, .. } => {
            vec![Choice { is_right, words: plain(&label), label, reason: plain(&reason) }]
        }
    };
    parts.into_iter().flat_map(choices).collect()
}

fn choices(terms: &Terms) -> Result<Vec<Choice>> {
    let choices = choices_in(markdown::prose(&terms.text)?);
    limits::at_most(choices.len(), MOST_OPTIONS, "options")?;
    if choices.len() < 2 || !choices.iter().any(|choice| choice.is_right) {
        return Err(Error::invalid(
            "its text needs a line such as “- [x] Yes” for each right option, and “- [ ] No” for each other",
        ));
    }
    Ok(choices)
}

/// Gives a question's text without its options, which stand in the form and do not say there which are right.
pub fn without_options(parts: Vec<Prose>) -> Vec<Prose> {
    let kept = |part| match part {
        Prose::Answer { .. } => None,
        Prose::Element(markup, parts) => {
            Some(without_options(parts)).filter(|left| !left.is_empty()).map(|left| Prose::Element(markup, left))
        }
        text => Some(text),
    };
    parts.into_iter().filter_map(kept).collect()
}

/// An answer has an option's number and its words. So it still counts if the lecturer has since moved the option, or reworded it.
fn index_of(value: &str, choices: &[Choice]) -> Option<usize> {
    let (number, words) = value.split_once(' ')?;
    let numbered = number.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < choices.len());
    let is_unmoved = numbered.is_some_and(|index| choices[index].words == words);
    if is_unmoved { numbered } else { choices.iter().position(|choice| choice.words == words).or(numbered) }
}

#[async_trait(?Send)]
impl TaskDefinition for MultipleChoice {
    /// The question may well be about wrong code, so the scene keeps its conditions.
    fn start(&self, scene: Scene, _version: &Version) -> Result<Scene> {
        Ok(if scene.has_python() { Scene { code: Code::correct(), step: 0, ..scene } } else { scene })
    }

    async fn parts(&self, _start: &Scene, terms: &Terms, _runner: &Runner) -> Result<usize> {
        choices(terms).map(|_| 1)
    }

    async fn form(&self, start: &Scene, terms: &Terms, _runner: &Runner) -> Result<Option<AnswerForm>> {
        let choices = choices(terms)?;
        let has_several = choices.iter().filter(|choice| choice.is_right).count() > 1;
        let option = |(number, Choice { label, words, .. })| FormOption { value: format!("{number} {words}"), label };
        let options = (1_usize..).zip(choices).map(option).collect();
        let field = match has_several {
            true => FormField::new("Tick all that are right.", FieldKind::AnyOf(options)),
            false => FormField::new("Choose one.", FieldKind::OneOf(options)),
        };
        let material = match program_in(start) {
            _ if terms.version.link.is_empty() => Material::Nothing,
            Some(program) => Material::Listing(program.into()),
            None => Material::Picture,
        };
        Ok(Some(AnswerForm { material, prompt: String::new(), fields: vec![field], table: None }))
    }

    async fn grade(&self, submission: &Submission<'_>, _grader: &mut Grader) -> Result<Grade> {
        let choices = choices(&submission.version.terms)?;
        let values = submission.answer.predictions.typed_in(0).split(BETWEEN_OPTIONS);
        let chosen: Vec<usize> = values.filter_map(|value| index_of(value, &choices)).collect();
        if chosen.is_empty() {
            return Ok(Grade::wrong("giving no answer", "Not answered."));
        }
        let misjudged = choices.iter().enumerate().filter(|(index, choice)| chosen.contains(index) != choice.is_right);
        // A wrong option that was chosen says more than a right one that was left out.
        let Some((_, slip)) = misjudged.min_by_key(|(_, choice)| choice.is_right) else {
            return Ok(Grade::right(format!("Right. {}", choices[chosen[0]].reason).trim_end()));
        };
        let right: Vec<String> =
            choices.iter().filter(|choice| choice.is_right).map(|choice| format!("“{}”", choice.words)).collect();
        let remark = format!(
            "The answer is {}. {}",
            series(&right.iter().map(String::as_str).collect::<Vec<_>>(), "and"),
            slip.reason
        );
        let verb = if slip.is_right { "leaving out" } else { "choosing" };
        Ok(Grade::wrong(format!("{verb} “{}”", clipped(&slip.words, 60)), remark.trim_end()))
    }
}
