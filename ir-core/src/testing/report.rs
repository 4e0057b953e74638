//! What a check found.

use std::fmt;
use std::io::Write;

pub(super) enum Verdict {
    Passed,
    Untried(String),
    Failed(String),
}

/// What a check found of each op or rule.
#[derive(Clone, Debug, Default)]
#[must_use = "call `assert_ok` or `assert_complete`"]
#[non_exhaustive]
pub struct Report {
    /// The name of each thing that was tried and held.
    pub passed: Vec<String>,
    /// Each name, and why it could not be tried.
    pub untried: Vec<(String, String)>,
    /// Each name, and the case that shows the fault.
    pub failed: Vec<(String, String)>,
}

impl Report {
    pub(super) fn of(verdicts: Vec<(String, Verdict)>) -> Self {
        let mut report = Report::default();
        for (name, verdict) in verdicts {
            match verdict {
                Verdict::Passed => report.passed.push(name),
                Verdict::Untried(reason) => report.untried.push((name, reason)),
                Verdict::Failed(case) => report.failed.push((name, case)),
            }
        }
        report
    }

    /// Panics if anything failed, or nothing could be tried. It lists what was not tried on standard error.
    #[track_caller]
    pub fn assert_ok(&self) {
        assert!(self.failed.is_empty() && !self.passed.is_empty(), "{self}");
        if !self.untried.is_empty() {
            // The test harness would hide what `eprint!` writes.
            _ = std::io::stderr().write_all(self.to_string().as_bytes());
        }
    }

    /// Panics unless everything was tried, and passed.
    #[track_caller]
    pub fn assert_complete(&self) {
        assert!(self.untried.is_empty(), "{self}");
        self.assert_ok();
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.failed.iter().try_for_each(|(name, case)| writeln!(f, "FAILED {name}: {}\n", case.trim_end()))?;
        self.untried.iter().try_for_each(|(name, reason)| writeln!(f, "not tried: {name}: {reason}"))?;
        writeln!(f, "{} passed, {} failed, {} not tried", self.passed.len(), self.failed.len(), self.untried.len())
    }
}
