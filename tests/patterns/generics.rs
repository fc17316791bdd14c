//! Patterns in a grammar with a lifetime and a type parameter.

use ast_core::{Capture, WILDCARD, ast_match, grammar};

use self::typed::*;

#[grammar]
mod typed {
    pub enum Expr<'src, Ann> {
        Apply { function: Expr<'src, Ann>, args: Vec<Expr<'src, Ann>>, ann: Ann },
        Var(&'src str),
        Num(i64),
    }
}

fn apply<Ann>(name: &str, arg: i64, ann: Ann) -> Expr<'_, Ann> {
    Apply { function: Var(name).into(), args: vec![Num(arg).into()], ann }.into()
}

#[test]
fn a_borrowed_name_outlives_the_tree() {
    fn callee<'src, Ann>(tree: &Expr<'src, Ann>) -> Option<&'src str> {
        ast_match!(match tree {
            Apply { function: Var(name), args: [Num(1)] } => Some(*name),
            _ => None,
        })
    }
    let source = String::from("f");
    let name = callee(&apply(&source, 1, ()));
    assert_eq!(name, Some("f"));
}

#[test]
fn a_parameter_is_bound_by_value_or_matched() {
    fn annotation<Ann: PartialEq>(tree: Expr<'_, Ann>, unwanted: &Ann) -> Option<Ann> {
        ast_match!(match tree {
            Apply { function: Var("f"), ann } if ann != *unwanted => Some(ann),
            _ => None,
        })
    }
    assert_eq!([1, 2].map(|ann| annotation(apply("f", 0, ann), &1)), [None, Some(2)]);
    assert!(crate::lang::fits!(apply("f", 0, Some('a')), Apply { ann: Some('a') }));
}

#[test]
fn value_patterns_infer_the_parameters() {
    let source = String::from("f");
    let tree = apply(&source, 1, 'a');
    let (function, ann) = (Capture::<Var>::new(), Capture::<char>::new());
    assert!(tree.matches(pat::apply(pat::var("f"), pat::list((pat::num(1),)), 'a')));
    assert!(!tree.matches(pat::apply(WILDCARD, WILDCARD, 'b')));
    assert!(tree.matches(pat::apply(&function, WILDCARD, &ann)));
    assert_eq!((function.get(), ann.get()), (Some(&Var("f")), Some(&'a')));
}

#[test]
fn value_patterns_ask_nothing_of_a_parameter_they_skip() {
    fn calls_f<Ann>(tree: &Expr<'_, Ann>) -> bool {
        tree.matches(pat::apply(pat::var("f"), WILDCARD, WILDCARD))
    }
    struct Opaque;
    assert!(calls_f(&apply("f", 1, Opaque)) && !calls_f(&apply("g", 1, Opaque)));
}

#[grammar(api(visit, patterns))]
mod arena {
    pub enum Term<'a> {
        Wrap(&'a Term<'a>),
        Many(Vec<&'a Term<'a>>),
        Leaf(u8),
    }
}

#[test]
fn children_behind_references() {
    use self::arena::{Leaf, Many, Term, Wrap, pat};

    let one: Term = Leaf(1).into();
    let many: Term = Many(vec![&one]).into();
    let tree: Term = Wrap(&many).into();
    assert!(tree.matches(pat::wrap(pat::many(pat::list((pat::leaf(1),))))));
    let leaf: Option<&u8> = ast_match!(match tree {
        Wrap(Many([Leaf(n)])) => Some(n),
        _ => None,
    });
    assert_eq!(leaf, Some(&1));
}
