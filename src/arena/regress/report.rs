//! What came of running a suite.

use std::fmt;

use serde::Serialize;

/// The results of one suite.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// The suite's path, as it was given.
    pub file: String,
    /// The engine's CPU time, start-up and restarts included.
    pub cpu_seconds: f64,
    /// The cases that were chosen, in order.
    pub cases: Vec<Case>,
    /// The set-up commands that failed.
    pub set_up_errors: Vec<SetUpError>,
}

/// A case and the engine's answer. It prints as a line that says what was expected and what came.
#[derive(Clone, Debug, Serialize)]
pub struct Case {
    /// The number before the command.
    pub id: Option<u64>,
    /// The command's line in the file.
    pub line: usize,
    /// The command.
    pub command: String,
    /// The pattern, with its `!` if negated.
    pub expected: String,
    /// The reply, or why there is none.
    pub actual: String,
    /// The verdict.
    pub status: Status,
}

/// A verdict, set against what the suite expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The reply is right.
    Pass,
    /// The reply is right, although the case is marked `*`.
    UnexpectedPass,
    /// The reply is wrong, and the case is marked `*`.
    ExpectedFailure,
    /// The reply is wrong, or the engine crashed or hung, which no `*` excuses.
    UnexpectedFailure,
}

/// A command without an expected reply that did not succeed.
#[derive(Clone, Debug, Serialize)]
pub struct SetUpError {
    /// The command's line in the file.
    pub line: usize,
    /// The command and what the engine did.
    pub error: String,
}

/// The counts of one report or several. It prints as a line of summary.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    /// Cases run.
    pub cases: usize,
    /// Right replies, expected or not.
    pub passed: usize,
    /// Right replies in cases marked `*`.
    pub unexpected_passes: usize,
    /// Wrong replies in cases marked `*`.
    pub expected_failures: usize,
    /// All other failed cases.
    pub unexpected_failures: usize,
    /// Set-up commands that failed.
    pub set_up_errors: usize,
    /// The engine's CPU time.
    pub cpu_seconds: f64,
}

impl Tally {
    /// Adds up reports.
    pub fn of(reports: &[Report]) -> Tally {
        let cases = || reports.iter().flat_map(|report| &report.cases);
        let count = |status| cases().filter(|case| case.status == status).count();
        Tally {
            cases: cases().count(),
            passed: count(Status::Pass) + count(Status::UnexpectedPass),
            unexpected_passes: count(Status::UnexpectedPass),
            expected_failures: count(Status::ExpectedFailure),
            unexpected_failures: count(Status::UnexpectedFailure),
            set_up_errors: reports.iter().map(|report| report.set_up_errors.len()).sum(),
            cpu_seconds: reports.iter().map(|report| report.cpu_seconds).sum(),
        }
    }

    /// Whether nothing failed that the suites do not expect to.
    pub fn is_success(self) -> bool {
        self.unexpected_failures + self.set_up_errors == 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{} passed, {:.3} s CPU", self.passed, self.cases, self.cpu_seconds)?;
        let notes = [
            ("unexpected failures", self.unexpected_failures),
            ("expected failures", self.expected_failures),
            ("unexpected passes", self.unexpected_passes),
            ("set-up errors", self.set_up_errors),
        ];
        let mut notes = notes.into_iter().filter(|&(_, count)| count > 0);
        notes.try_for_each(|(what, count)| write!(f, "; {what}: {count}"))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.status {
            Status::Pass => "passed",
            Status::UnexpectedPass => "PASSED",
            Status::ExpectedFailure => "failed",
            Status::UnexpectedFailure => "FAILED",
        };
        let id = self.id.map(|id| format!("{id} ")).unwrap_or_default();
        let actual = self.actual.replace('\n', r"\n");
        write!(f, "{verdict} {id}{}: expected [{}], got [{actual}]", self.command, self.expected)
    }
}
