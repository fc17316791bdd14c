//! The passes against the interpreter, on seeded random programs.

use std::sync::LazyLock;

use ast_core::ast_match;

use super::{apply, parse, random};
use crate::Pass::{self, Inline, Tidy};
use crate::check::check;
use crate::common::Op;
use crate::grammar::*;
use crate::interpreter::run;
use crate::printer::print;

fn programs() -> impl Iterator<Item = Program> {
    static PROGRAMS: LazyLock<Vec<Program>> =
        LazyLock::new(|| (0..300).map(|seed| parse(&random::program(seed))).collect());
    PROGRAMS.iter().cloned()
}

/// The same output, and the same error at the same place, from a tree that still passes the checks
/// with the metadata that it has, and that can be printed and read back.
fn assert_kept(passes: &[Pass]) {
    for program in programs() {
        let (changed, outcome) = (apply(passes, program.clone()), run(&program));
        let text = print(&changed);
        assert_eq!(run(&changed), outcome, "{}\n{text}", print(&program));
        assert!(changed.descendants().all(|node| node.span().line > 0), "no span in\n{text}");
        let mut again = changed.clone();
        assert_eq!(check(&mut again), Ok(()), "{text}");
        assert!(again == changed, "stale metadata in\n{text}");
        assert_eq!(run(&parse(&text)).output, outcome.output, "{text}");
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
        ast_core::assert_round_trip!(crate::printer::Simple, program, super::checked);
    }
}

#[test]
fn random_programs_catch_a_pass_that_moves_or_repeats_a_side_effect() {
    let is_caught = |pass: fn(Program) -> Program| {
        programs().any(|program| run(&program).output != run(&pass(program)).output)
    };
    assert!(is_caught(|program| program.rewrite(|expr: Expr| {
        ast_match!(match expr {
            Binary { left, op: op @ Op::Add, right } => {
                Binary::new(right, op, left).into()
            }
            other => other,
        })
    })));
    assert!(is_caught(|program| program.rewrite(|stmt: Stmt| -> Stmt {
        match stmt.as_switch() {
            Some(node) => Block::new(vec![Eval::new(node.value.clone()).into(), stmt]).into(),
            None => stmt,
        }
    })));
}
