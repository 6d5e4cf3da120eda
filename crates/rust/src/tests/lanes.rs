//! Checks, over all the recorded programs, that the lanes and the explanations agree with the errors.

use super::quoted::sources;
use crate::check::{check, check_with_lanes, errors};
use crate::edition::Edition;
use crate::facts::Facts;
use crate::lanes::Lane;

fn all_facts() -> impl Iterator<Item = (String, Facts)> {
    sources(&["written", "generated", "course", "first-course", "corners", "questions"])
        .into_iter()
        .filter_map(|source| check_with_lanes(&source, Edition::Rust2024).ok().map(|facts| (source, facts)))
}

#[test]
fn every_error_has_a_cause_and_advice_and_the_three_ways_to_check_find_the_same_errors() {
    let mut count = 0;
    for (source, facts) in all_facts() {
        let spans = |facts: &Facts| facts.problems.iter().map(|problem| problem.diagnostic.span).collect::<Vec<_>>();
        assert_eq!(spans(&facts), spans(&check(&source, Edition::Rust2024).unwrap()));
        assert_eq!(
            spans(&facts),
            Vec::from_iter(errors(&source, Edition::Rust2024).unwrap().iter().map(|error| error.span))
        );
        for problem in &facts.problems {
            let (explanation, message) = (&problem.explanation, problem.diagnostic.message.plain());
            assert!(
                !explanation.cause.is_empty() && !explanation.advice.is_empty(),
                "{message}\n{explanation:?}\n{source}"
            );
            count += 1;
        }
    }
    assert!(count > 500, "{count}");
}

#[test]
fn a_borrow_that_causes_an_error_has_a_lane_that_reaches_the_line_of_the_conflict() {
    let mut count = 0;
    for (source, facts) in all_facts() {
        let lanes = &facts.lanes;
        for (index, lane) in lanes.lanes.iter().enumerate() {
            assert!(lane.owner.is_none_or(|owner| (owner as usize) < index), "{source}");
            assert!(!lane.stretches.is_empty() && lane.last_line() as usize <= facts.lines.len(), "{source}");
        }
        for problem in
            facts.problems.iter().filter(|problem| problem.cause.is_some() && problem.diagnostic.origin.is_some())
        {
            let line = problem.diagnostic.conflict.line;
            let reaches = |lane: &Lane| lane.stretches.iter().any(|&(first, last)| (first..=last).contains(&line));
            let faults = lanes.faults.iter().filter(|fault| fault.span == problem.diagnostic.span);
            let is_drawn = faults.filter_map(|fault| fault.borrow).any(|lane| reaches(&lanes.lanes[lane as usize]));
            assert!(is_drawn, "{}\n{source}", problem.diagnostic.message.plain());
            count += 1;
        }
    }
    assert!(count > 300, "{count}");
}

#[test]
fn each_mention_is_of_its_variable_and_one_that_is_used_after_its_move_cannot_be_read() {
    let mut count = 0;
    for (source, facts) in all_facts() {
        let lanes = &facts.lanes;
        for &(span, index) in &lanes.mentions {
            assert_eq!(span.text(&facts.lines), lanes.permissions[index as usize].name, "{source}");
        }
        for problem in facts.problems.iter().filter(|problem| problem.diagnostic.code.as_deref() == Some("E0382")) {
            if let Some((_, index)) = lanes.mentions.iter().find(|(span, _)| *span == problem.diagnostic.span)
                && problem
                    .diagnostic
                    .message
                    .plain()
                    .contains(&format!("uses {} after", lanes.permissions[*index as usize].name))
            {
                assert!(
                    !lanes.permissions[*index as usize].answers[0].is_granted,
                    "{}\n{source}",
                    problem.diagnostic.message.plain()
                );
                count += 1;
            }
        }
    }
    assert!(count > 30, "{count}");
}
