//! “Fix this code”: the student rewrites the conditions of wrong code.

use super::definition::{goes_wrong, with_wrong_conditions};
use super::grade::Grade;
use super::{Grader, Submission, TaskDefinition};
use crate::classroom::setting::Terms;
use crate::classroom::sheet::Version;
use async_trait::async_trait;
use faultline_base::{Error, Result};
use faultline_core::host::Runner;
use faultline_scene::Scene;

pub struct FixThisCode;

#[async_trait(?Send)]
impl TaskDefinition for FixThisCode {
    fn start(&self, scene: Scene, _version: &Version) -> Result<Scene> {
        with_wrong_conditions(scene)
    }

    async fn parts(&self, start: &Scene, _terms: &Terms, runner: &Runner) -> Result<usize> {
        if !goes_wrong(start, runner).await? {
            return Err(Error::invalid("the wrong code works on this input; choose one that shows its fault"));
        }
        Ok(1)
    }

    /// An exercise may be answered in Python. On a lecturer's sheet, Python has a task of its own.
    async fn grade(&self, submission: &Submission<'_>, grader: &mut Grader) -> Result<Grade> {
        if submission.answer.has_python() && !submission.version.is_generated {
            return Err(Error::invalid("this question asks for conditions, and not for Python"));
        }
        grader.grade_code(&submission.answer, &[], false).await
    }
}
