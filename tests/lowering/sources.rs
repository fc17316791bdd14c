//! Grammars that come from files, or that `cfg` changes.

use ast_core::{grammar, lowering};

#[grammar(api(), file = "tests/grammars/shell.tea", types("Os::Handle*" = u32))]
mod shell {}

#[grammar(api(), file = "tests/grammars/shell.tea", types("Os::Handle*" = String), meta(line: u8 = 1))]
mod named_handles {}

#[lowering(from = shell, to = named_handles)]
trait NameHandles {
    fn name(&mut self, handle: u32) -> String {
        format!("#{handle}")
    }
}

impl NameHandles for () {}

#[test]
fn a_tea_grammar_is_lowered() {
    let words = vec![shell::TokenHandle::new(3).into()];
    let lowered = ().rebuild_simple_command(shell::SimpleCommand::new(true, false, words, None));
    let words = vec![named_handles::TokenHandle::new("#3").into()];
    assert_eq!(lowered, named_handles::SimpleCommand::new(true, false, words, None));
}

#[grammar(api(), file = "tests/grammars/query.asdl", types(constant = char))]
mod query {}

#[lowering(from = &query, to = query)]
trait CopyQuery {}

impl CopyQuery for u8 {}

#[test]
fn an_asdl_grammar_is_lowered_with_its_attributes() {
    let star = || query::Expr::from(query::ExprStar::new()).with_line(4);
    let sum = query::ExprBinOp::new(star(), query::Operator::Add, star());
    let sum = sum.with_original(Some(star()));
    assert_eq!(0.rebuild_expr_bin_op(&sum), sum);
}

#[grammar(api(), file = "tests/grammars/names.tea")]
mod names {}

/// It needs no method, though its nodes have the names of the prelude's types.
#[lowering(from = names, to = names)]
trait CopyNames {}

impl CopyNames for char {}

#[test]
fn nodes_may_have_any_name() {
    let visit = names::Visit::new(names::New::new());
    assert_eq!(' '.rebuild_visit(visit.clone()), visit);
}

#[grammar(api())]
mod configured {
    #[non_exhaustive]
    pub enum Expr {
        Not {
            operand: Expr,
            #[cfg(not(test))]
            absent: u8,
        },
        #[cfg(test)]
        True,
        #[cfg(not(test))]
        Absent,
    }
}

#[grammar(api())]
mod fixed {
    pub enum Expr {
        Not { operand: Expr },
        True,
    }
}

#[lowering(from = configured, to = fixed)]
trait Fix {}

impl Fix for bool {}

#[test]
fn what_is_configured_out_needs_no_method() {
    let lowered = true.rebuild_not(configured::Not::new(configured::True));
    assert_eq!(lowered, fixed::Not::new(fixed::True));
}

#[grammar(api(), meta(span: std::ops::Range<u8> = 1..2))]
mod first {
    pub enum Expr {
        Unary(Op, Expr),
        Paren(Expr),
        Num(Radix, i64),
    }
    pub enum Op {
        Negate,
    }
    pub enum Radix {
        Ten,
    }
}

#[grammar(extends = super::first, remove(Paren))]
mod second {}

#[grammar(extends = super::second)]
mod third {
    pub enum Radix {
        Two,
    }
}

#[lowering(from = first, to = third)]
trait FirstToThird {}

/// `Op` is one type in all three, and `Radix` is not.
impl FirstToThird for i8 {
    fn lower_paren(&mut self, node: first::Paren) -> third::Expr {
        FirstToThird::lower_expr(self, node.0)
    }

    fn lower_num(&mut self, node: first::Num) -> third::Expr {
        third::Num::new(third::Radix::Two, node.1).into()
    }
}

#[test]
fn derived_grammars_share_the_values_that_they_do_not_change() {
    let operand = first::Paren::new(first::Num::new(first::Radix::Ten, 3));
    let lowered = 0_i8.rebuild_unary(first::Unary::new(first::Op::Negate, operand));
    assert_eq!(
        lowered,
        third::Unary::new(first::Op::Negate, third::Num::new(third::Radix::Two, 3))
    );
}
