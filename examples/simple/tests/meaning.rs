//! The passes against the interpreter, on seeded random programs.

use std::sync::LazyLock;

use ast_core::{Splice, ast_match};

use super::{apply, parse, random};
use crate::Pass::{self, Inline, Lower, Tidy};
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
        let (changed, outcome) = (apply(passes, &program), run(&program));
        let text = print(&changed);
        assert_eq!(run(&changed), outcome, "{}\n{text}", print(&program));
        let mut again = changed.clone();
        assert_eq!(check(&mut again), Ok(()), "{text}");
        assert!(again == changed, "stale metadata in\n{text}");
        assert_eq!(run(&parse(&text)).output, outcome.output, "{text}");
    }
}

#[test]
fn lowering_keeps_what_random_programs_do() {
    assert_kept(&[Lower]);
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
    assert_kept(&[Lower, Inline, Tidy]);
    assert_kept(&[Tidy, Inline, Inline, Lower]);
}

#[test]
fn tracing_only_adds_lines() {
    for program in programs() {
        let (plain, traced) = (run(&program), run(&apply(&[Pass::Trace], &program)));
        let [plain_prints, traced_prints] = [&plain, &traced]
            .map(|run| Vec::from_iter(run.output.lines().filter(|line| !line.contains('='))));
        assert_eq!((traced_prints, &traced.result), (plain_prints, &plain.result));
    }
}

#[test]
fn lowered_programs_are_in_three_address_form() {
    let is_atom = |node: NodeRef| matches!(node.kind(), Kind::Var | Kind::Num | Kind::Bool);
    for lowered in programs().map(|program| apply(&[Lower, Inline, Tidy], &program)) {
        for stmt in lowered.find_all::<Stmt>() {
            assert!(!stmt.is_for() && !stmt.is_do_while());
            assert!(stmt.as_while().is_none_or(|node| node.cond.matches(pat::bool(true))));
        }
        let assignments = lowered.find_all::<Eval>().filter(|node| node.value.is_assign());
        assert_eq!(assignments.count(), lowered.find_all::<Assign>().count());
        for expr in lowered.find_all::<Expr>().filter(|expr| !expr.is_assign()) {
            assert!(!expr.is_logical() && expr.descendants().skip(1).all(is_atom), "{expr}");
        }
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
        assert!(parse(&print(program)).content_eq(program), "{}", print(program));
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
    assert!(is_caught(|program| program.rewrite(|stmt: Stmt| -> Splice<Stmt> {
        match stmt.as_switch() {
            Some(node) => [Eval::new(node.value.clone()).into(), stmt].into(),
            None => stmt.into(),
        }
    })));
}
