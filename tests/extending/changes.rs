//! What a grammar that extends another can add, replace, move and remove.

use ast_core::{Splice, grammar};

use crate::{kinds, shown};

#[grammar]
mod l0 {
    pub struct Program(pub Body);
    type Body = Vec<Stmt>;

    pub enum Stmt {
        Print(Expr),
        When { cond: Expr, body: Body },
        If { cond: Expr, then: Body, otherwise: Body },
        Block(Block),
    }

    pub struct Block(pub Body);

    pub enum Expr {
        Num(i64),
        Var(String),
        Op(Box<Self>, Op, Box<Self>),
        Call { callee: Expr, args: Vec<Expr> },
    }

    pub enum Op {
        Add,
        Xor,
    }
}

#[grammar(extends = super::l0, remove(When))]
mod l1 {}

#[grammar(extends = super::l1)]
mod l2 {
    pub enum Atom {
        Num,
        Var,
    }

    pub enum Expr {
        Atom(Atom),
        Call { callee: Atom, args: Vec<Atom> },
    }
}

#[test]
fn a_removed_production_is_gone_and_the_rest_is_inherited() {
    use l1::*;
    assert_eq!(kinds!(l1), "Program Print If Block Num Var ExprOp Call");
    let sum = ExprOp::new(Num::new(1), l0::Op::Add, Var::new("x"));
    let program = Program::new(vec![Print::new(sum).into()]);
    assert_eq!(program.find_all::<Var>().count(), 1);

    struct Twice;
    impl Transform for Twice {
        fn post_print(&mut self, node: Box<Print>) -> Splice<Stmt> {
            vec![node.clone().into(), node.into()].into()
        }
    }
    assert_eq!(program.transform(&mut Twice).0.len(), 2);
}

#[test]
fn productions_move_with_their_fields_and_stay_nodes() {
    use l2::*;
    let call: Expr = Call::new(Var::new("f"), vec![Num::new(1).into()]).into();
    let Call { callee: Atom::Var(_), args } = call.as_call().unwrap() else { panic!() };
    let _: &Vec<Atom> = args;
    assert_eq!(call.find_all::<Atom>().count(), 2);
    match Expr::from(Num::new(2)) {
        Expr::Atom(Atom::Num(number)) => assert_eq!(number.0, 2),
        Expr::Atom(Atom::Var(_)) | Expr::Op(_) | Expr::Call(_) => panic!(),
    }
}

#[test]
fn a_choice_that_no_longer_mentions_a_node_is_still_one() {
    assert_eq!(kinds!(leaves), "Program Print When If Block Num Var");
    assert!(leaves::Expr::from(leaves::Num::new(1)).is_num());
}

#[grammar(extends = super::l0, remove(Expr::Op, Call, Op))]
mod leaves {}

#[grammar(extends = super::l0, remove(Op::Xor, Block))]
mod patched_value {
    pub enum Op {
        Shift(u8),
    }

    pub enum Expr {
        Op(Op, Vec<Expr>),
    }
}

#[test]
fn a_patched_value_is_a_new_type_and_a_replaced_variant_keeps_its_name() {
    use patched_value::*;
    let node = ExprOp::new(Op::Shift(2), Vec::new());
    assert!(matches!(node.0, Op::Add | Op::Shift(2)));
    assert_eq!(kinds!(patched_value), "Program Print When If Num Var ExprOp Call");
}

#[grammar(extends = super::l0, remove(Stmt))]
mod replaced {
    pub struct Program {
        main: Block,
    }

    pub struct Var {
        slot: usize,
    }

    pub enum Stmt {
        Print,
        Nested(Block),
    }

    type Body = Option<Stmt>;
}

#[test]
fn structs_aliases_and_removed_enums_are_replaced_whole() {
    use replaced::*;
    let print: Stmt = Print::new(Var::new(3)).into();
    assert!(matches!(print, Stmt::Print(_) | Stmt::Nested(_)));
    let program = Program::new(Block::new(Some(print)));
    assert_eq!(program.find_all::<Var>().map(|var| var.slot).sum::<usize>(), 3);
}

#[grammar(prefix)]
mod overlapping {
    pub struct Name(pub String);

    #[ast(meta(depth: u8 = 7))]
    pub enum Expr {
        Name(Name),
        Num(i64),
        Set(Place, Expr),
    }

    pub enum Place {
        Name(Name),
        Deref(Expr),
    }
}

#[grammar(extends = super::overlapping)]
mod regrouped {
    pub enum Atom {
        Name,
        Num,
    }

    pub enum Constant {
        Num,
    }

    pub enum Expr {
        Atom(Atom),
    }

    #[ast(value)]
    pub enum Sort {
        Num,
    }
}

#[test]
fn a_member_leaves_only_the_choices_that_still_reach_it() {
    use regrouped::*;
    assert_eq!(shown(Expr::from(Name::new("x"))), r#"Atom(Name(Name("x")))"#);
    assert_eq!(shown(Place::from(Name::new("x"))), r#"Name(Name("x"))"#);
    assert_eq!(*ExprNum::new(1).depth(), 7);
    assert!(
        Constant::from(ExprNum::new(1)).is_expr_num() && Atom::from(ExprNum::new(1)).is_expr_num()
    );
    assert_eq!(shown(Sort::Num), "Num");
}

#[grammar(extends = super::l0, remove(Op::Xor))]
mod shortened {}

#[test]
fn a_value_that_loses_a_variant_is_a_new_type() {
    use shortened::*;
    let ExprOp(_, op @ Op::Add, _) = ExprOp::new(Num::new(1), Op::Add, Num::new(2));
    assert_ne!(std::any::type_name_of_val(&op), std::any::type_name::<l0::Op>());
}

#[grammar(extends = super::l0, remove(Print, Stmt::When, Block))]
mod reused_names {
    pub enum Keyword {
        Print,
        When,
        Block,
    }

    pub enum Stmt {
        Special(Keyword, Expr),
    }
}

#[test]
fn a_removed_node_is_not_moved() {
    use reused_names::Keyword;
    assert_eq!(shown([Keyword::Print, Keyword::When, Keyword::Block]), "[Print, When, Block]");
    assert_eq!(kinds!(reused_names), "Program If Special Num Var ExprOp Call");
}

#[grammar(extends = super::l0)]
mod operands {
    #[ast(node)]
    pub enum Operand {
        Num,
        Var,
    }

    pub enum Expr {
        Use(Operand),
    }
}

#[test]
fn a_marked_choice_may_take_nodes_out_of_their_own() {
    assert_eq!(shown(operands::Use::new(operands::Num::new(1))), "Use(Num(Num(1)))");
}

#[grammar]
mod annotated {
    #[ast(meta(line: u32))]
    pub enum Expr {
        Num(i64),
        #[ast(meta(depth: u8))]
        Neg(Expr),
    }

    pub struct Top {
        body: Expr,
        #[ast(meta)]
        line: u32,
    }

    pub struct Goto {
        line: u32,
    }
}

#[grammar(extends = super::annotated, remove(line, depth))]
mod unannotated {
    pub enum Atom {
        Num,
    }

    pub enum Expr {
        Atom(Atom),
    }
}

#[test]
fn metadata_is_removed_wherever_it_was_declared() {
    use unannotated::*;
    assert_eq!(shown(Top::new(Neg::new(Num::new(1)))), "Top { body: Neg(Neg(Atom(Num(Num(1))))) }");
    assert_eq!(Goto::new(3).line, 3);
}
