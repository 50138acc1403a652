//! Exit statuses.

use crate::Error;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// Proved, and as expected.
    Proved = 0,
    /// A certificate is rejected, a solution is wrong, or a claim or expectation is refuted.
    Refuted = 1,
    BadInput = 2,
    Undecided = 3,
}

impl Status {
    pub(crate) fn of(error: &Error) -> Status {
        match error {
            Error::Input(_) => Status::BadInput,
            Error::Undecided(_) => Status::Undecided,
            Error::Rejected(_) => Status::Refuted,
        }
    }

    /// The status of two jobs together: bad input outranks a refutation, which outranks a limit.
    pub(crate) fn and(self, other: Status) -> Status {
        let ranking = [Status::BadInput, Status::Refuted, Status::Undecided];
        ranking.into_iter().find(|&s| s == self || s == other).unwrap_or(Status::Proved)
    }

    /// The word of a verdict with this status.
    pub(super) fn word(self) -> &'static str {
        match self {
            Status::Proved => "verified",
            Status::Refuted => "rejected",
            Status::BadInput => "error",
            Status::Undecided => "undecided",
        }
    }
}
