//! Who owns and who borrows what, line by line: the lanes that are drawn beside a program.
//!
//! | File | Finds |
//! |---|---|
//! | `borrows` | The borrows that are worth a lane, what keeps each, and how long it lasts |
//! | `owners` | The lines on which a variable has its value, and where that moves or is dropped |
//! | `ties` | Where a lifetime such as `'a` is written, and which arguments it ties to a result |
//! | `permissions` | Whether a variable may be read, written to and moved, wherever it is named |

mod borrows;
mod extent;
mod model;
mod owners;
mod permissions;
mod ties;

use crate::analysis::Analysis;
use crate::errors::FoundError;
use crate::ids::{LifetimeId, LoanId, LocalId};
use crate::limits::Budget;
use crate::loans::LoanScopes;
use crate::value_flow::ValueFlow;
use extent::CodeLines;
use index_vec::{IndexVec, index_vec};
use std::collections::HashMap;

pub use model::{Lane, LaneEvent, LaneFault, LaneKind, LaneNote, Lanes, NoteTopic, Permission, Permissions};

/// One function, while its lanes are added to those of the program.
struct FunctionLanes<'a> {
    all: &'a mut Lanes,
    analysis: &'a Analysis<'a>,
    errors: &'a [FoundError],
    flow: ValueFlow<'a>,
    code: CodeLines,
    /// Lanes have a budget of their own, so that they never cost a program its verdict.
    budget: &'a Budget,
    of_local: IndexVec<LocalId, Option<u32>>,
    of_loan: IndexVec<LoanId, Option<u32>>,
}

impl FunctionLanes<'_> {
    fn add_lane(&mut self, name: String, kind: LaneKind) -> u32 {
        let (stretches, events, lifetimes) = Default::default();
        self.all.lanes.push(Lane { name, kind, owner: None, stretches, events, lifetimes, tie: None });
        self.all.lanes.len() as u32 - 1
    }

    fn lane(&mut self, lane: u32) -> &mut Lane {
        &mut self.all.lanes[lane as usize]
    }

    fn note(&mut self, lane: u32, line: u32, topic: NoteTopic, text: String) {
        self.all.notes.push(LaneNote { line, text, topic, lane });
    }
}

impl Lanes {
    pub(crate) fn new(lines: &[String]) -> Self {
        let mut lanes = Self::default();
        ties::find_names(&mut lanes, lines);
        lanes
    }

    /// Adds the lanes of a function or a closure. `numbers` has the number in the facts of each lifetime that is there.
    pub(crate) fn add_function(
        &mut self,
        analysis: &Analysis,
        scopes: &LoanScopes,
        errors: &[FoundError],
        numbers: &HashMap<LifetimeId, u32>,
    ) {
        let lengths = (self.lanes.len(), self.notes.len(), self.faults.len(), self.mentions.len());
        let budget = &Budget::small();
        let mut function = FunctionLanes {
            all: self,
            analysis,
            errors,
            flow: ValueFlow::new(&analysis.body),
            code: CodeLines::of(&analysis.body),
            budget,
            of_local: index_vec![None; analysis.body.locals.len()],
            of_loan: index_vec![None; analysis.loans.len()],
        };
        let ties = ties::find(&mut function);
        let shown = borrows::choose(&function, &ties);
        let owners = owners::choose(&mut function, &shown);
        borrows::add(&mut function, &shown, numbers);
        owners::follow(&mut function, &owners);
        ties::add_notes(&mut function, &ties, &shown);
        permissions::add(&mut function, scopes);
        for error in errors {
            let accessed = error.subject(analysis).and_then(|local| function.of_local[local]);
            let borrow = error.loan().and_then(|loan| function.of_loan[loan]);
            function.all.faults.push(LaneFault { span: error.diagnostic.span, accessed, borrow });
        }
        if budget.check().is_err() {
            self.lanes.truncate(lengths.0);
            self.notes.truncate(lengths.1);
            self.faults.truncate(lengths.2);
            self.mentions.truncate(lengths.3);
            self.is_incomplete = true;
        }
    }
}
