//! What a run shows of a program's errors: the harm that one does, or that this time it does none.

use super::interpreter::{INSTRUCTIONS_AT_ONCE, Interpreter};
use faultline_base::sentence::{item, strong};
use faultline_base::{Sentence, sentence};
use faultline_interpreter::ending::{Access, Action, Cause, Ending, Fault, FaultKind};
use faultline_interpreter::variable_token;
use faultline_rust::errors::Diagnostic;
use faultline_rust::facts::Problem;

/// Runs a program's `main`, if that takes no longer than the page can wait.
pub fn trial_run(interpreter: Interpreter) -> Option<Ending> {
    // The interpreter may have got further for someone else, but a link must show the same everywhere.
    interpreter.run(INSTRUCTIONS_AT_ONCE).ok().filter(|run| run.instructions <= INSTRUCTIONS_AT_ONCE)?.ending
}

fn variable(name: &str) -> Sentence {
    item(&variable_token(name), name)
}

/// Returns the error that keeps this fault from happening. It is the one that shares the most lines with the fault.
pub fn preventing<'p>(problems: &'p [Problem], fault: &Fault) -> Option<&'p Problem> {
    let closeness = |Problem { diagnostic, .. }: &&Problem| {
        let lines: Vec<u32> = diagnostic
            .notes
            .iter()
            .chain([&diagnostic.conflict])
            .map(|note| note.line)
            .chain([diagnostic.span.line()])
            .collect();
        let is_of_its_kind = (diagnostic.code.as_deref() == Some("E0381")) == (fault.kind == FaultKind::Unassigned);
        let can_do_harm = !diagnostic.is_cautious && !is_about_mut(diagnostic);
        let ended_there = fault.ended.as_ref().is_some_and(|cause| lines.contains(&cause.line));
        (is_of_its_kind, can_do_harm, u8::from(ended_there) + u8::from(lines.contains(&fault.line)))
    };
    problems.iter().rev().max_by_key(closeness)
}

fn is_about_mut(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.code.as_deref(), Some("E0384" | "E0594" | "E0596"))
}

/// Says what a run has shown of one error. Returns None if it has shown nothing of it.
pub fn consequence(problems: &[Problem], problem: &Problem, ending: &Ending) -> Option<Sentence> {
    match ending {
        _ if problem.diagnostic.is_cautious => None,
        Ending::Fault(fault) => {
            let is_this_one = preventing(problems, fault).is_some_and(|found| std::ptr::eq(found, problem));
            is_this_one.then(|| sentence!("If it ran, line {} would {}.", fault.line, wrong_access(fault, false)))
        }
        Ending::Finished => Some(harmless(&problem.diagnostic)),
        Ending::Panic(_) | Ending::TooLong(_) => None,
    }
}

pub fn harmless(diagnostic: &Diagnostic) -> Sentence {
    if diagnostic.is_cautious {
        return diagnostic.rule.as_str().into();
    }
    let purpose = match diagnostic.code.as_deref().unwrap_or_default() {
        "E0381" => "a variable from being read before it has a value",
        "E0382" => "the old owner from using memory that the new one has freed",
        "E0384" | "E0594" | "E0596" => "a value from changing where other code counts on it to stay the same",
        "E0499" | "E0500" | "E0501" | "E0524" => "one reference from freeing or changing what another is using",
        "E0502" | "E0503" | "E0506" | "E0510" => {
            "a value from being freed or changed while a reference still points at it"
        }
        "E0505" | "E0713" => "a value from being freed while a reference still points at it",
        "E0507" | "E0508" | "E0509" => "a value from getting two owners, which would both free it",
        _ => "a reference from outliving the value that it points at",
    };
    sentence!("This run happens to do no harm, but in general the rule keeps {purpose}.")
}

/// Words the access that a fault is, as in “read memory that push freed on line 4”.
fn wrong_access(fault: &Fault, is_happening: bool) -> Sentence {
    let verb = match (fault.access, is_happening) {
        (Access::Read, false) => "read",
        (Access::Read, true) => "reads",
        (Access::Write, false) => "write to",
        (Access::Write, true) => "writes to",
        (Access::Free, false) => "free",
        (Access::Free, true) => "frees",
    };
    let name = fault.variable.as_deref().map(variable);
    let memory = match (fault.kind, name, &fault.ended) {
        (FaultKind::Unassigned, Some(name), _) => sentence!("{name} before it has been given a value"),
        (FaultKind::Unassigned, None, _) => sentence!("a variable that has not been given a value"),
        (FaultKind::OutOfScope, Some(name), Some(end)) => {
            sentence!("{name}, which went out of scope on line {}", end.line)
        }
        (FaultKind::OutOfScope, None, Some(end)) => sentence!("a temporary value that ended on line {}", end.line),
        (FaultKind::OutOfScope, _, None) => sentence!("a value that has gone out of scope"),
        (FaultKind::Freed, _, Some(end)) => sentence!("memory that {}", freed_by(end)),
        (FaultKind::Freed, _, None) => sentence!("a value that has been overwritten by one of another kind"),
    };
    sentence!("{verb} {memory}")
}

fn freed_by(Cause { line, action }: &Cause) -> Sentence {
    match action {
        Action::Call(name) if name != "for" => sentence!("{} freed on line {line}", strong(name)),
        Action::Drop(Some(name)) => sentence!("was freed when {} was dropped on line {line}", variable(name)),
        Action::Drop(None) => sentence!("was freed when a temporary value was dropped on line {line}"),
        Action::Overwrite(name) => sentence!("was freed when {} got a new value on line {line}", variable(name)),
        Action::LoopEnd => sentence!("the loop freed when it ended on line {line}"),
        Action::Call(_) | Action::Other => sentence!("was freed on line {line}"),
    }
}

/// Words the last step of a run that ends in a fault, without what the borrow checker has to say of it.
pub fn fault_in_words(fault: &Fault) -> Sentence {
    let access = wrong_access(fault, true);
    match fault.through.as_deref() {
        _ if fault.access == Access::Free => sentence!("For a second time, line {} {access}.", fault.line),
        Some(name) => sentence!("Through {}, line {} {access}.", variable(name), fault.line),
        None => sentence!("Line {} {access}.", fault.line),
    }
}

/// Gives the usual name of a fault, with its article.
pub fn fault_name(fault: &Fault) -> Sentence {
    let (article, name) = match (fault.kind, fault.access) {
        (FaultKind::Freed, Access::Free) => ("a", "double free"),
        (FaultKind::Freed, _) => ("a", "use after free"),
        (FaultKind::OutOfScope, _) => ("a", "dangling reference"),
        (FaultKind::Unassigned, _) => ("an", "uninitialised read"),
    };
    sentence!("{article} {}", strong(name))
}
