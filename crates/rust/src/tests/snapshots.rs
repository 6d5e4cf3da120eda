//! One snapshot test for each stage. `snapshots/STAGE/NAME.txt` is what the stage makes of `snapshots/STAGE/NAME.rs`,
//! and `snapshots/tour.rs` goes through every stage. `UPDATE_EXPECT=1` rewrites the snapshots.

use super::print;
use crate::check::{check, check_with_lanes, environments, infer_all, resolve};
use crate::edition::Edition;
use crate::errors::{find_errors, missing_lifetime};
use crate::limits::Budget;
use crate::loans::LoanScopes;
use crate::parse::parse;
use crate::source::split_lines;
use expect_test::expect_file;
use faultline_base::Result;
use std::fs;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
enum CheckerStage {
    Parse,
    Resolve,
    Infer,
    Lower,
    Constraints,
    Liveness,
    Solve,
    Loans,
    Moves,
    Errors,
    Explain,
    Facts,
    Lanes,
}

/// Runs the stages up to the given one, and prints what that one gives.
fn print_stage(stage: CheckerStage, text: &str, edition: Edition) -> Result<String> {
    if stage == CheckerStage::Facts {
        return Ok(print::results::facts(&check(text, edition)?));
    }
    if stage == CheckerStage::Explain {
        return Ok(print::results::explanations(&check(text, edition)?));
    }
    if stage == CheckerStage::Lanes {
        return Ok(print::lanes::lanes(&check_with_lanes(text, edition)?));
    }
    let program = parse(text, edition)?;
    if stage == CheckerStage::Parse {
        return Ok(print::syntax::program(&program));
    }
    let budget = Budget::default();
    let resolved = resolve(&program, edition, &budget)?;
    if stage == CheckerStage::Resolve {
        return Ok(print::declarations::program(&resolved));
    }

    let lines = split_lines(text);
    let mut sections = Vec::new();
    if stage == CheckerStage::Errors {
        for &(span, site) in &resolved.missing_lifetimes {
            sections.push(print::results::diagnostic(&missing_lifetime(span, site)));
        }
    }
    let environments = environments(&resolved, &budget);
    for mut function in infer_all(&resolved, &environments)? {
        if stage == CheckerStage::Infer {
            sections.push(print::typed::function(&function));
            continue;
        }
        let wrong_kinds = function.wrong_closure_kinds();
        if !wrong_kinds.is_empty() {
            sections.extend(wrong_kinds.iter().map(print::results::diagnostic));
            continue;
        }
        for analysis in function.analyse(edition, &lines)?.iter().rev() {
            let scopes = LoanScopes::new(analysis.solved_function(), &budget);
            sections.push(match stage {
                CheckerStage::Lower => print::graph::body(&analysis.body, analysis.declarations),
                CheckerStage::Constraints => print::analysis::constraints(analysis),
                CheckerStage::Liveness => print::analysis::liveness(analysis),
                CheckerStage::Solve => print::analysis::solution(analysis),
                CheckerStage::Loans => print::analysis::loans(analysis, &scopes),
                CheckerStage::Moves => print::analysis::moves(analysis, &scopes),
                _ => print::results::errors(analysis, &find_errors(analysis, &scopes)),
            });
        }
    }
    Ok(sections.join("\n"))
}

/// Compares every program of a stage with its snapshot. A program whose name ends in `_2021` is in that edition.
fn check_snapshots(stage: CheckerStage) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots");
    let folder = root.join(format!("{stage:?}").to_lowercase());
    let mut programs = vec![root.join("tour.rs")];
    for entry in fs::read_dir(&folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            programs.push(path);
        } else {
            assert!(path.ends_with("tour.txt") || path.with_extension("rs").exists(), "{path:?} has no program");
        }
    }
    programs.sort();
    for program in programs {
        let name = program.file_stem().unwrap().to_str().unwrap();
        let edition = if name.ends_with("_2021") { Edition::Rust2021 } else { Edition::Rust2024 };
        let printed = print_stage(stage, &fs::read_to_string(&program).unwrap(), edition);
        let printed = printed.unwrap_or_else(|error| format!("refused: {error}\n"));
        expect_file![folder.join(format!("{name}.txt"))].assert_eq(&printed);
    }
}

macro_rules! stage_tests {
    ($($test:ident: $stage:ident,)*) => {
        $(#[test]
        fn $test() {
            check_snapshots(CheckerStage::$stage);
        })*
    };
}

stage_tests! {
    parse_stage: Parse,
    resolve_stage: Resolve,
    infer_stage: Infer,
    lower_stage: Lower,
    constraints_stage: Constraints,
    liveness_stage: Liveness,
    solve_stage: Solve,
    loans_stage: Loans,
    moves_stage: Moves,
    errors_stage: Errors,
    explain_stage: Explain,
    facts_stage: Facts,
    lanes_stage: Lanes,
}
