//! Panics, and the unwinding that drops what each frame still owns.

use super::{End, Frame, Machine};
use crate::code::NOWHERE;
use crate::ending::Panic;
use faultline_rust::runnable::{CfgNode, CfgStatement, Rvalue};

impl Frame {
    /// Returns the node of the user's graph that the frame is at.
    pub fn node(&self) -> Option<&CfgNode> {
        self.instance.node_at(self.position)
    }
}

/// Returns the line that an error names for a node. In a chain of calls, that is the line of the method's name.
pub fn line_of(node: &CfgNode) -> u32 {
    match &node.statement {
        CfgStatement::Assign(_, Rvalue::Call(callee, _)) => callee.line,
        _ => node.span.line(),
    }
}

impl Machine {
    /// Ends the step at the point of the panic. The unwinding belongs to the steps after it.
    pub(super) fn start_panic(&mut self, message: String) {
        let named_frame = self.frames.iter().rfind(|frame| !frame.instance.tracks_caller);
        let line = named_frame.and_then(Frame::node).map(line_of);
        self.latest_panic = Some(Panic { message, line });
        self.panic = self.panic.take().or_else(|| self.latest_panic.clone());
        (self.must_unwind, self.step.is_complete) = (true, true);
        if let Some(observations) = &mut self.observations {
            observations.has_panicked = true;
        }
    }

    /// Sends the innermost frame that has anything to drop on its way to do so.
    pub(super) fn unwind(&mut self) {
        loop {
            let is_the_last_frame = self.frames.len() == 1;
            let frame = self.top();
            if std::mem::replace(&mut frame.is_unwinding, true) {
                self.end = Some(End::Aborted);
                return;
            }
            let goes_on = frame.instance.goes_on_after_a_panic;
            let onward =
                frame.instruction().map_or(NOWHERE, |failed| if goes_on { failed.next } else { failed.unwind });
            if onward != NOWHERE {
                frame.position = onward;
                return;
            } else if is_the_last_frame {
                self.end = Some(End::Unwound);
                return;
            }
            self.pop_frame();
        }
    }

    /// Leaves a frame that has dropped all that it owned.
    pub(super) fn leave_by_panic(&mut self) {
        if self.frames.len() == 1 {
            self.end = Some(End::Unwound);
        } else {
            self.pop_frame();
            self.unwind();
        }
    }
}
