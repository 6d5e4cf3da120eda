//! Works out how a run has ended, from the machine that has stopped.

use crate::causes::{Namer, cause_of, variable_of};
use crate::ending::{Ending, Fault, FaultKind, Panic};
use crate::ids::BlockId;
use crate::link::Linker;
use crate::machine::panics::line_of;
use crate::machine::{End, Frame, Machine};
use crate::stop::Stop;
use faultline_base::{Error, Result};
use faultline_rust::source::Span;

/// Fails if the run has stopped at something that cannot be run.
pub fn ending(linker: &Linker, machine: &Machine, end: &End) -> Result<Ending> {
    let line = machine.own_frame().map_or(1, |frame| frame.node().map_or(frame.line, line_of));
    Ok(match end {
        End::Returned | End::Stopped(Stop::Exit) => Ending::Finished,
        End::Unwound | End::Aborted | End::Stopped(Stop::Panic(_)) => {
            Ending::Panic(machine.panic.clone().unwrap_or(Panic { message: String::new(), line: None }))
        }
        End::Stopped(Stop::TooLong(limit)) => Ending::TooLong(*limit),
        End::Stopped(Stop::Declined(what)) => return Err(declined(linker, machine.own_frame(), what.as_deref(), line)),
        &End::Stopped(Stop::Fault(kind, access, pointer)) => {
            let block = pointer.map(|pointer| &machine.memory.blocks[pointer.block]);
            let ended = block.and_then(|block| block.ended).filter(|_| kind != FaultKind::Unassigned);
            let variable = block.and_then(|block| variable_of(linker, block));
            let through = pointer.and_then(|pointer| variable_pointing_at(linker, machine, pointer.block, line));
            Ending::Fault(Fault {
                kind,
                access,
                line,
                ended: ended.and_then(|moment| cause_of(linker, moment)),
                block: block.map(|block| block.serial),
                ended_at_step: ended.map(|moment| moment.step),
                variable,
                through,
            })
        }
    })
}

/// Finds a variable of the innermost function that the line names, and that holds a pointer into the block.
fn variable_pointing_at(linker: &Linker, machine: &Machine, target: BlockId, line: u32) -> Option<String> {
    let frame = machine.own_frame()?;
    let text = linker.program.lines.get((line as usize).checked_sub(1)?)?;
    let is_named =
        |name: &String| text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name);
    let blocks = frame.instance.own.as_ref()?.variables.iter().filter_map(|variable| machine.block_of(frame, variable));
    let mut blocks = blocks.map(|id| &machine.memory.blocks[id]).filter(|block| block.is_alive);
    blocks.find_map(|block| {
        let mut pointers = machine.memory.cells[block.range()].iter().filter_map(|cell| cell.as_pointer());
        variable_of(linker, block).filter(|name| is_named(name) && pointers.any(|pointer| pointer.block == target))
    })
}

fn declined(linker: &Linker, frame: Option<&Frame>, what: Option<&str>, line: u32) -> Error {
    let called = frame.and_then(|frame| {
        let (namer, node) = (Namer::of(linker, &frame.instance)?, frame.node()?);
        Some(namer.called(node).filter(|name| name != "for" && name != "+").unwrap_or_else(|| namer.quote(node.span)))
    });
    let mut span = Span::default();
    span.start.line = line;
    span.mistake(match what {
        Some(what) => format!("Faultline can check {what}, but cannot run it"),
        None => format!(
            "Faultline can check {}, but cannot run it. It runs no threads, files or input, and lacks a few rare functions",
            called.as_deref().unwrap_or("this")
        ),
    })
}
