//! Levels, the dangling `else`, and `NotStarting`.

use ast_core::print::*;

use self::Term::*;
use crate::language::{self, C, Stmt};
use crate::panic_message;

#[derive(Clone, Copy)]
enum Term<'a> {
    Name(&'a str),
    Infix(&'a Term<'a>, Binds, &'a str, &'a Term<'a>),
    Minus(&'a Term<'a>),
    /// Its right operand may be anything from `Minus` up.
    Power(&'a Term<'a>, &'a Term<'a>),
    /// It stands as any operand, and takes all that follows.
    Lambda(&'a Term<'a>),
    All(&'a [Term<'a>]),
    Call(&'a Term<'a>, &'a [Term<'a>]),
    Bars(&'a Term<'a>),
    Object,
    Forgotten(&'a Term<'a>),
}

const UNARY: i32 = 5;

impl Print<C> for Term<'_> {
    const BRACKETS: Brackets = Brackets::Operand("(", ")");

    fn print(&self, out: &mut Printer<C>) {
        match self {
            Name(name) => out.token(name),
            Infix(left, binds, op, right) => template!(out, *binds, "$left $op $right"),
            Minus(operand) => template!(out, Right(UNARY), "-$operand"),
            Power(left, right) => template!(out, Right(7), "$left ^ ${right:UNARY}"),
            Lambda(body) => template!(out, Right(9), "fn ${body:0}"),
            All(terms) => template!(out, Left(1), "$($terms) & *"),
            Call(function, args) => template!(out, Left(10), "$function($($args), *)"),
            Bars(inner) => template!(out, "begin $inner end"),
            Object => template!(out, "{}"),
            Forgotten(operand) => template!(out, "!$operand"),
        }
    }
}

const A: &Term = &Name("a");
const SUM: &Term = &Infix(A, Left(2), "+", A);

#[test]
fn an_operator_is_bare_on_the_side_that_it_groups_to() {
    for (binds, text) in [
        (Left(1), "a . a . (a . a)"),
        (Right(1), "(a . a) . a . a"),
        (Neither(1), "(a . a) . (a . a)"),
    ] {
        let inner = &Infix(A, binds, ".", A);
        assert_eq!(C.print(&Infix(inner, binds, ".", inner)), text);
    }
    let both = All(&[*A, *SUM]);
    assert_eq!(C.print(&All(&[both, both])), "a & a + a & (a & a + a)");
}

#[test]
fn operators_of_one_level_that_group_differently_are_kept_apart() {
    assert_eq!(C.print(&Infix(&Infix(A, Right(2), "=", A), Left(2), "+", A)), "(a = a) + a");
}

#[test]
fn a_hole_in_the_templates_brackets_takes_all_but_a_negative_level() {
    let comma = Infix(A, Left(-1), ",", A);
    assert_eq!(C.print(&Call(SUM, &[*SUM, comma])), "(a + a)(a + a, (a , a))");
    assert_eq!(C.print(&Call(&Bars(SUM), &[])), "begin a + a end()");
}

#[test]
fn an_open_right_edge_does_not_take_in_the_next_operator() {
    let power = &Power(A, &Minus(A));
    assert_eq!(C.print(&Infix(power, Left(2), "+", A)), "a ^ -a + a");
    assert_eq!(C.print(&Infix(power, Left(6), "@", A)), "(a ^ -a) @ a");

    let product = &Infix(A, Left(3), "*", &Lambda(A));
    assert_eq!(C.print(&Infix(A, Left(2), "+", product)), "a + a * fn a");
    assert_eq!(C.print(&Infix(product, Left(2), "+", A)), "a * (fn a) + a");
    assert_eq!(C.print(&All(&[*product, *product])), "a * (fn a) & a * fn a");
}

#[test]
fn a_banned_start_brackets_the_smallest_operand() {
    let statement = |term| C.print(&NotStarting(&["{", "let"], term));
    assert_eq!(statement(Call(&Object, &[Object])), "({})({})");
    assert_eq!(statement(Infix(&Name("let"), Left(1), "+", &Name("let"))), "(let) + let");
    assert_eq!(statement(Name("letter")), "letter");
    assert_eq!(statement(Call(&Infix(&Object, Left(1), "+", A), &[])), "({} + a)()");
    assert!(panic_message(|| C.print(&NotStarting(&["a"], "a"))).contains("Brackets::Operand"));
}

#[test]
fn an_else_does_not_dangle() {
    let statement = |text| language::parse(text).unwrap().body.remove(0);
    let outer = |then| {
        let Stmt::If(mut node) = statement("if (a) x; else y;") else { unreachable!() };
        node.then = statement(then);
        C.print(&Stmt::If(node))
    };
    assert_eq!(outer("if (b) c;"), "if (a) {\n    if (b) c;\n} else y;");
    assert_eq!(outer("if (b) c; else d;"), "if (a) if (b) c; else d; else y;");
    assert_eq!(
        outer("if (b) c; else if (d) e;"),
        "if (a) if (b) c; else {\n    if (d) e;\n} else y;"
    );
}

struct When<'a>(Option<&'a When<'a>>, Option<u8>);

impl<S: Style> Print<S> for When<'_> {
    fn print(&self, out: &mut Printer<S>) {
        match self {
            When(Some(then), other) => template!(out, "when $then$( else $other)?"),
            When(None, _) => out.token("done"),
        }
    }
}

#[test]
fn an_else_that_would_dangle_needs_brackets_or_the_offside_rule() {
    struct Offside;
    impl Style for Offside {
        const OFFSIDE: bool = true;
    }
    let nested = When(Some(&When(Some(&When(None, None)), None)), Some(1));
    assert_eq!(Offside.print(&nested), "when when done else 1");
    assert!(panic_message(|| C.print(&nested)).contains("Brackets::Body"));
}

#[test]
fn a_forgotten_level_or_brackets_is_reported_even_where_the_text_would_be_right() {
    let message = panic_message(|| C.print(&Forgotten(A)));
    assert!(
        message.starts_with("the template \"!$operand\" starts or ends with a hole"),
        "{message}"
    );

    struct Unbracketed;
    impl Print<C> for Unbracketed {
        fn print(&self, out: &mut Printer<C>) {
            template!(out, Left(1), "a + b")
        }
    }
    assert!(panic_message(|| C.print(&Unbracketed)).contains("\"a + b\" has a level"));
}
