//! Testing every expression for `_ + 0`, `--_` and `len(_)`. The walk that lists them is not timed.

use ast_core::{WILDCARD, ast_match};

use super::ours::flat::*;
use super::tokens::{Op, Token, without_closures};
use crate::work::{Meter, Work};

pub static WORK: Work<Token> = Work {
    word: "patterns",
    title: "Match three patterns",
    source: without_closures,
    contenders: &[
        ("nested `if let`", |tokens, meter| score_all(tokens, meter, with_if_let)),
        ("**`ast_match!`**", |tokens, meter| score_all(tokens, meter, with_syntax)),
        ("**`pat::*`**", |tokens, meter| score_all(tokens, meter, with_values)),
    ],
};

fn score_all(tokens: &[Token], meter: Meter<'_>, score: impl Fn(&Expr) -> u64) -> u64 {
    let tree = parse(tokens);
    let exprs: Vec<&Expr> = tree.find_all::<Expr>().collect();
    meter.measure(|| exprs.iter().map(|expr| score(expr)).sum())
}

/// Each pattern is counted in its own bits of the answer.
const SCORES: [u64; 3] = [1, 1 << 20, 1 << 40];

fn with_if_let(expr: &Expr) -> u64 {
    if let Expr::Binary(binary) = expr
        && let Op::Add = binary.op
        && let Expr::Num(right) = &binary.right
        && right.value == 0
    {
        SCORES[0]
    } else if let Expr::Negate(negate) = expr
        && let Expr::Negate(_) = negate.operand
    {
        SCORES[1]
    } else if let Expr::Call(call) = expr
        && let Expr::Var(callee) = &call.callee
        && callee.name == "len"
        && let [_] = call.args[..]
    {
        SCORES[2]
    } else {
        0
    }
}

fn with_syntax(expr: &Expr) -> u64 {
    ast_match!(match expr {
        Binary { op: Op::Add, right: Num { value: 0 } } => SCORES[0],
        Negate { operand: Negate { .. } } => SCORES[1],
        Call { callee: Var { name: "len" }, args: [_] } => SCORES[2],
        _ => 0,
    })
}

fn with_values(expr: &Expr) -> u64 {
    if expr.matches(pat::binary(WILDCARD, Op::Add, pat::num(0))) {
        SCORES[0]
    } else if expr.matches(pat::negate(pat::negate(WILDCARD))) {
        SCORES[1]
    } else if expr.matches(pat::call(pat::var("len"), ast_core::pattern::list((WILDCARD,)))) {
        SCORES[2]
    } else {
        0
    }
}
