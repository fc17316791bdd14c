//! A linter. Each rule is an `Observe` pass that knows nothing of the others, and all share one
//! walk.

mod branches;
mod expressions;
mod redeclared;
mod unreachable;

use self::branches::{IdenticalBranches, RepeatedCondition};
use self::expressions::{AssignmentAsCondition, ThisInFunction, UnusedComparison};
use self::redeclared::RedeclaredFunction;
use self::unreachable::Unreachable;
use crate::common::Diagnostic;
use crate::language::*;

/// The findings by position: those of the script, then those of each file as it was included.
pub fn lint(script: &Script) -> Vec<Diagnostic> {
    let mut rules = (
        Unreachable::default(),
        IdenticalBranches::default(),
        RepeatedCondition::default(),
        AssignmentAsCondition::default(),
        UnusedComparison::default(),
        ThisInFunction::default(),
        RedeclaredFunction::default(),
    );
    script.observe(&mut rules);

    let mut findings = [
        rules.0.findings,
        rules.1.findings,
        rules.2.findings,
        rules.3.findings,
        rules.4.findings,
        rules.5.findings,
        rules.6.findings,
    ]
    .concat();
    findings.sort_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
    // A file that is included twice has its findings twice.
    findings.dedup();
    findings
}
