//! The passes against the interpreter, on seeded random programs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use ast_core::ast_match;

use super::{apply, checked, parse, random};
use crate::Pass::{self, Inline, Tidy};
use crate::check::check;
use crate::common::Op;
use crate::grammar::*;
use crate::interpreter::{run, run_within};
use crate::printer::print;

fn programs() -> impl Iterator<Item = Program> {
    static PROGRAMS: LazyLock<Vec<Program>> =
        LazyLock::new(|| (0..300).map(|seed| parse(&random::program(seed))).collect());
    PROGRAMS.iter().cloned()
}

/// Every random program ends within this many steps. Shrinking one can make a loop endless.
const STEPS: usize = 100_000;

/// What is wrong with the result of `change`. It has to give the same output, and the same error at
/// the same place. It also has to pass the checks with the metadata that it has, and read back.
fn fault(program: &Program, change: &impl Fn(Program) -> Program) -> Option<&'static str> {
    let Ok(changed) = catch_unwind(AssertUnwindSafe(|| change(program.clone()))) else {
        return Some("a panic");
    };
    let (outcome, mut again) = (run(program), changed.clone());
    if run(&changed) != outcome {
        Some("another outcome")
    } else if changed.descendants().any(|node| node.span().line == 0) {
        Some("a node without a span")
    } else if check(&mut again).is_err() {
        Some("a tree that fails the checks")
    } else if again != changed {
        Some("stale metadata")
    } else if !checked(&print(&changed)).is_ok_and(|read| run(&read).output == outcome.output) {
        Some("a tree that does not read back")
    } else {
        None
    }
}

/// The first fault of `change`, and a random program that shows it, shrunk.
fn counterexample(change: impl Fn(Program) -> Program) -> Option<(&'static str, Program)> {
    let (found, mut program) =
        programs().find_map(|program| Some((fault(&program, &change)?, program)))?;
    program.reduce_while(|candidate| {
        // A candidate fits the grammar, but may use a name that it no longer declares.
        checked(&print(candidate)).is_ok_and(|candidate| {
            !run_within(&candidate, STEPS).is_cut_short()
                && fault(&candidate, &change) == Some(found)
        })
    });
    Some((found, program))
}

fn assert_kept(passes: &[Pass]) {
    if let Some((fault, program)) = counterexample(|program| apply(passes, program)) {
        panic!("the passes give {fault} for:\n{}", print(&program));
    }
}

#[test]
fn lowering_keeps_what_random_programs_do() {
    assert_kept(&[]);
}

#[test]
fn inlining_keeps_what_random_programs_do() {
    assert_kept(&[Inline]);
}

#[test]
fn tidying_keeps_what_random_programs_do() {
    assert_kept(&[Tidy]);
}

#[test]
fn the_passes_together_keep_what_random_programs_do() {
    assert_kept(&[Inline, Tidy]);
    assert_kept(&[Tidy, Inline, Inline]);
}

#[test]
fn tracing_only_adds_lines() {
    for program in programs() {
        let (plain, traced) = (run(&program), run(&apply(&[Pass::Trace], program)));
        let [plain_prints, traced_prints] = [&plain, &traced]
            .map(|run| Vec::from_iter(run.output.lines().filter(|line| !line.contains('='))));
        assert_eq!((traced_prints, &traced.result), (plain_prints, &plain.result));
    }
}

#[test]
fn random_programs_use_the_whole_language_and_read_back() {
    let programs: Vec<_> = programs().collect();
    let finished = programs.iter().filter(|program| run(program).result.is_ok()).count();
    assert!((programs.len() / 2..programs.len()).contains(&finished), "{finished} ran to the end");
    for kind in Kind::ALL {
        assert!(
            programs.descendants().filter(|node| node.kind() == *kind).count() > 50,
            "{kind:?}"
        );
    }
    for program in &programs {
        assert!(!run_within(program, STEPS).is_cut_short());
        ast_core::assert_round_trip!(crate::printer::Simple, program, checked);
    }
}

/// Asserts that `bug` is caught, on a program that has shrunk to a few dozen nodes.
fn assert_caught(bug: impl Fn(Program) -> Program, culprit: Kind) {
    let (fault, program) = counterexample(bug).expect("some program shows the bug");
    assert_eq!(fault, "another outcome");
    assert!(program.descendants().any(|node| node.kind() == culprit), "{}", print(&program));
    assert!(program.descendants().count() <= 60, "{}", print(&program));
}

#[test]
fn a_pass_that_swaps_operands_is_caught_on_a_small_program() {
    let swap = |expr: Expr| {
        ast_match!(match expr {
            Binary { left, op: op @ Op::Add, right, span, ty } => {
                Binary { left: right, op, right: left, span, ty }.into()
            }
            other => other,
        })
    };
    assert_caught(|program| program.rewrite(swap), Kind::Binary);
}

#[test]
fn a_pass_that_evaluates_twice_is_caught_on_a_small_program() {
    let repeat = |stmt: Stmt| -> Stmt {
        let Some(node) = stmt.as_switch() else { return stmt };
        let (first, span) = (Eval::new(node.value.clone()).with_span(node.span), node.span);
        Block::new(vec![first.into(), stmt]).with_span(span).into()
    };
    assert_caught(|program| program.rewrite(repeat), Kind::Switch);
}
