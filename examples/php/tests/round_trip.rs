//! Printing a random tree and reading it back gives the same tree.

use ast_core::print::assert_round_trip;
use fastrand::Rng;

use crate::common::Source;
use crate::common::printing::assert_no_spare_brackets;
use crate::language::*;

fn text(rng: &mut Rng) -> String {
    let alphabet: Vec<char> = "\\\"'${}[-?>anux1 \n\r\t\0\x1b\u{85}é".chars().collect();
    (0..rng.usize(..6)).map(|_| *rng.choice(&alphabet).unwrap()).collect()
}

fn place(rng: &mut Rng, depth: u32) -> Place {
    if rng.bool() { Var::new("a").into() } else { Access::new(expr(rng, depth), "b").into() }
}

fn exprs(rng: &mut Rng, depth: u32) -> Vec<Expr> {
    (0..rng.usize(..3)).map(|_| expr(rng, depth)).collect()
}

pub fn expr(rng: &mut Rng, depth: u32) -> Expr {
    use Op::*;
    let Some(depth) = depth.checked_sub(1) else {
        return match rng.u8(..3) {
            0 => Int::new(rng.i64(0..10)).into(),
            1 => Str::new(text(rng)).into(),
            _ => Constant::new("true").into(),
        };
    };
    let comparisons = [Equal, NotEqual, Identical, NotIdentical, Less, LessOrEqual, Greater];
    let others = [GreaterOrEqual, Or, And, Concat, Add, Subtract, Multiply, Divide, Remainder];
    let op = *rng.choice(&[&comparisons[..], &others].concat()).unwrap();
    match rng.u8(..14) {
        0 => Assign::new(place(rng, depth), expr(rng, depth)).into(),
        1 => Not::new(expr(rng, depth)).into(),
        2 => Negate::new(expr(rng, depth)).into(),
        3 => Call::new("f", exprs(rng, depth)).into(),
        4 => MethodCall::new(expr(rng, depth), "m", exprs(rng, depth)).into(),
        5 => New::new("C", exprs(rng, depth)).into(),
        6 => place(rng, depth).into(),
        _ => BinOp::new(expr(rng, depth), op, expr(rng, depth)).into(),
    }
}

pub fn statements(rng: &mut Rng, depth: u32) -> Vec<Statement> {
    let statement = |rng: &mut Rng| match rng.u8(..if depth == 0 { 4 } else { 7 }) {
        0 => Eval::new(expr(rng, 4)).into(),
        1 => Echo::new(vec![expr(rng, 0), expr(rng, 2)]).into(),
        2 => Return::new(rng.bool().then(|| expr(rng, 2))).into(),
        3 => Comment::new("// note").into(),
        4 => While::new(expr(rng, 1), statements(rng, depth - 1)).into(),
        _ => If::new(expr(rng, 1), statements(rng, depth - 1), statements(rng, depth - 1)).into(),
    };
    (0..rng.usize(..4)).map(|_| statement(rng)).collect()
}

#[test]
fn a_printed_tree_reads_back_the_same_and_needs_all_its_brackets() {
    let read = |text: &str| parse(&Source::new("test", text));
    for seed in 0..300 {
        let script = Script::new(statements(&mut Rng::with_seed(seed), 3));
        assert_round_trip!(Php::default(), &script, read);

        let script = Script::new(vec![Eval::new(expr(&mut Rng::with_seed(seed), 4)).into()]);
        let text = assert_round_trip!(Php::default(), &script, read);
        assert_no_spare_brackets(&text, |text| {
            read(text).is_ok_and(|it| it.content_eq(&script) && !selects_from_atom(&it, text))
        });
    }
}

/// Our parser reads `1->a` and `new C()->a`, which PHP does not. The printer brackets every atom there.
fn selects_from_atom(script: &Script, text: &str) -> bool {
    let is_atom = |it: &&Expr| it.is_new() || it.is_constant() || it.is_int() || it.is_str();
    script
        .find_all::<Expr>()
        .filter(is_atom)
        .any(|it| text[it.span().range().end..].starts_with("->"))
}
