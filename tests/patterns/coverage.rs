//! Matches without a catch-all. The ones that must be refused are in `tests/ui`.

use std::rc::Rc;

use ast_core::{ast_match, grammar};

use crate::lang::*;

macro_rules! name_of {
    ($tree:expr) => {
        ast_match!(match $tree {
            Neg(Neg(_)) => "double",
            Num(0) => "zero",
            BinOp { op: Op::Add | Op::Mul } => "arithmetic",
            BinOp { op: Op::Concat } => "concat",
            Neg(_) | Pair(..) => "tuple",
            Call { args: [] } | Var { name: "" } => "empty",
            Call { .. } | Var => "named",
            Num(_) | Str(_) | Nil => "literal",
        })
    };
}

#[test]
fn productions_cover_a_choice_however_it_is_held() {
    let mut tree = bin(num(1), Op::Concat, num(2));
    let echo = Echo(neg(neg(num(0))));
    assert_eq!([name_of!(&tree), name_of!(&mut tree), name_of!(tree)], ["concat"; 3]);
    assert_eq!([name_of!(echo.0), name_of!(&&echo.0)], ["double"; 2]);
    assert_eq!(
        [name_of!(Box::new(num(0))), name_of!(Rc::new(Nil.into()) as Rc<Expr>)],
        ["zero", "literal"]
    );
    let trees = [call("f", []), var("v")];
    assert_eq!([0, 1].map(|at| name_of!(trees[at])), ["empty", "named"]);
}

#[test]
fn a_variant_covers_what_it_holds() {
    let name = |tree: Expr| {
        ast_match!(match tree {
            Num(0) | BinOp { op: Op::Add } => "partial",
            Expr::Lit(literal) => ast_match!(match literal {
                Lit::Num(_) | Str(_) => "valued",
                Lit::Nil => "nil",
            }),
            Expr::BinOp(_) | Neg(_) | Pair(..) | Call { .. } | Expr::Var(..) => "other",
        })
    };
    assert_eq!(
        [num(0), num(1), Nil.into(), var("v")].map(name),
        ["partial", "valued", "nil", "other"]
    );
}

#[test]
fn fields_add_up_together() {
    let class = |statement: &Stmt| {
        ast_match!(match statement {
            Return(Some(Num(_))) => 0,
            Return(Some(Lit::Nil)) => 1,
            Return(None) => 2,
            Return(Some(_)) => 3,
            If { line: 0 } => 4,
            If { line: 1..=u32::MAX } => 5,
            Echo(Expr::Lit(_) | Expr::Var(_) | Expr::Neg(_)) => 6,
            Echo(Expr::BinOp(_) | Expr::Pair(_) | Expr::Call(_)) | Break => 7,
        })
    };
    let returned = [Some(num(1)), Some(Nil.into()), None, Some(var("v"))];
    assert_eq!(returned.map(|value| class(&Return(value).into())), [0, 1, 2, 3]);
    assert_eq!(class(&Echo(call("f", [])).into()), 7);
}

#[test]
fn a_struct_counts_in_a_field_of_its_own_type() {
    let node = Call { callee: Var { name: "f".into() }, args: Vec::new() };
    let name = ast_match!(match node {
        Call { callee: Var { name: "g" } } => String::new(),
        Call { callee: Var { name } } => name,
    });
    assert_eq!(name, "f");
}

#[test]
fn plain_values_are_covered_as_in_rust() {
    const EMPTY: &str = "";
    let class = |op: Op, flag: Box<bool>| {
        ast_match!(match (op, flag, String::new()) {
            (Op::Add, true, EMPTY) => 0,
            (Op::Add | Op::Mul, true, _) => 1,
            (Op::Concat, true, ..) => 2,
            (_, false, _) => 3,
        })
    };
    let cases = [(Op::Add, true), (Op::Mul, true), (Op::Concat, true), (Op::Add, false)];
    assert_eq!(cases.map(|(op, flag)| class(op, flag.into())), [0, 1, 2, 3]);
    let is_sum = ast_match!(match Op::Mul {
        Op::Add => true,
        Op::Mul | Op::Concat => false,
    });
    assert!(!is_sum);
}

/// A tree as a grammar in place has it: `ast_match!` knows nothing of these types.
enum Plain {
    Not(Box<Plain>),
    Both { left: Rc<Plain>, right: Rc<Plain> },
    Truth(bool),
}

#[test]
fn existing_enums_are_covered_through_their_pointers() {
    let class = |tree: &Plain| {
        ast_match!(match tree {
            Plain::Not(Plain::Truth(true)) => 0,
            Plain::Not(Plain::Truth(false)) => 1,
            Plain::Not(Plain::Not(_) | Plain::Both { .. }) => 2,
            Plain::Both { left: Plain::Truth(_), right: Plain::Truth(_) } => 3,
            Plain::Both | Plain::Truth(_) => 4,
        })
    };
    let truth = Rc::new(Plain::Truth(true));
    let both = Plain::Both { left: truth.clone(), right: truth };
    assert_eq!(class(&both), 3);
    assert_eq!([both, Plain::Truth(false)].map(|tree| class(&Plain::Not(tree.into()))), [2, 1]);
}

#[grammar(api(), meta(line: u32))]
mod routes {
    pub struct Name<'src>(&'src str);

    #[non_exhaustive]
    pub enum Value<'src, Ann> {
        Name(Name<'src>),
        Place(Place<'src>),
        Noted(Ann, #[ast(meta)] u8, bool),
        #[cfg(any())]
        Absent,
        #[cfg(test)]
        Present,
    }

    pub enum Place<'src> {
        Name(Name<'src>),
        Slot(u8),
    }
}

#[test]
fn generic_choices_with_several_routes_and_conditions() {
    use self::routes::*;

    fn class<Ann>(value: &Value<'_, Ann>) -> u32 {
        ast_match!(match value {
            Name(_) => 0,
            Slot(_, line) => *line,
            Noted(_, _, true) => 2,
            #[cfg(all())]
            Noted(_, _, false) => 3,
            #[cfg(any())]
            Absent => 4,
            #[cfg(all())]
            Present => 5,
        })
    }
    let values: [Value<'_, char>; 4] = [
        Value::Place(Name::new("n").into()),
        Slot::new(0).with_line(1).into(),
        Noted::new('a', false).into(),
        Present::new().into(),
    ];
    assert_eq!(values.each_ref().map(class), [0, 1, 3, 5]);
}

#[grammar(file = "tests/hooking/calls.asdl", api())]
mod calls {}

#[grammar(extends = super::calls, api())]
mod more_calls {
    pub enum Expr {
        Nothing,
    }
}

#[test]
fn grammar_files_and_extended_grammars() {
    let is_call = ast_match!(match calls::Expr::from(calls::ExprName::new("x")) {
        calls::ExprCall => true,
        calls::ExprName => false,
    });
    let is_nothing = ast_match!(match more_calls::Expr::from(more_calls::Nothing) {
        more_calls::ExprCall | more_calls::ExprName => false,
        more_calls::Nothing => true,
    });
    assert!(!is_call && is_nothing);
}

#[grammar(api())]
#[allow(private_interfaces, reason = "a member that is more private than its choice")]
mod unusual {
    pub enum Token {
        Secret(Secret),
        #[ast(member)]
        Opening(Bracket),
        #[ast(member)]
        Closing(Bracket),
        #[allow(clippy::upper_case_acronyms)]
        EOF,
    }

    pub(super) struct Secret(u8);
    pub struct Bracket(char);
}

#[test]
fn private_and_repeated_members_and_names_in_capitals() {
    use self::unusual::*;

    let class = |token: Token| {
        ast_match!(match token {
            Secret(n) => n,
            Token::Opening(_) => 1,
            Bracket(_) => 2,
            EOF => 3,
        })
    };
    let closing = Token::Closing(Bracket(')').into());
    assert_eq!(
        [Secret(0).into(), Bracket('(').into(), closing, EOF.into()].map(class),
        [0, 1, 2, 3]
    );
}
