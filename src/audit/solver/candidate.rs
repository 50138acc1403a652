//! The solver under test: a command, or a function of the program that has loaded this library.

use super::child::{Ending, MOST_OUTPUT, Program, SolverRun};
use crate::{Cause, Error, Limits};
use std::time::{Duration, Instant};

pub(crate) enum Candidate {
    Command(Program),
    Function(Function),
}

/// A solver that is called, and not started.
pub struct Function {
    /// Its name, for reports.
    pub name: String,
    /// Calls it.
    pub call: Box<Call>,
}

/// Takes the text that a command would be given, and the time allowed. Gives nothing if the test
/// is interrupted.
type Call = dyn Fn(&str, Duration) -> Option<Reply> + Send + Sync;

/// How one call of a [`Function`] ended.
pub enum Reply {
    /// With the text that a command would print.
    Answered(String),
    /// With something that is no answer, for this reason.
    Unreadable(String),
    /// With an exception.
    Raised {
        /// The exception, in one line.
        summary: String,
        /// Where it was raised.
        trace: String,
    },
    /// Not in the time allowed.
    TimedOut,
}

impl Candidate {
    pub(super) fn name(&self) -> &str {
        match self {
            Candidate::Command(program) => program.command(),
            Candidate::Function(function) => &function.name,
        }
    }

    /// Runs the solver once. Only an interrupt or a fault of ours or of the command is an error.
    pub(super) fn run(
        &self,
        file_name: &str,
        input: &str,
        timeout: Duration,
        limits: &Limits,
    ) -> Result<SolverRun, Error> {
        match self {
            Candidate::Command(program) => program.run(file_name, input, timeout, limits),
            Candidate::Function(function) => function.run(input, timeout),
        }
    }
}

impl Function {
    fn run(&self, input: &str, timeout: Duration) -> Result<SolverRun, Error> {
        let start = Instant::now();
        let reply = (self.call)(input, timeout);
        let reply = reply.ok_or_else(|| Error::stopped(Cause::Interrupted, "interrupted"))?;
        let (ending, stderr) = match reply {
            Reply::Answered(text) if text.len() as u64 > MOST_OUTPUT => (Ending::Flooded, None),
            Reply::Answered(text) => (Ending::Answered(text.into_bytes()), None),
            Reply::Unreadable(reason) => (Ending::Unreadable(reason), None),
            Reply::Raised { summary, trace } => (Ending::Raised(summary), Some(trace)),
            Reply::TimedOut => (Ending::TimedOut, None),
        };
        Ok(SolverRun { ending, time: start.elapsed(), stderr: stderr.unwrap_or_default() })
    }
}
