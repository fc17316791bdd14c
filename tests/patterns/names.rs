//! Names in a grammar that meet those of `pat`.

use ast_core::{Capture, WILDCARD, grammar, pattern};

use self::logic::*;
use crate::lang::fits;

#[derive(Clone, Debug, PartialEq)]
pub struct Symbol(u8);

#[grammar(values(super::Symbol))]
mod logic {
    pub enum Term {
        Not(Term),
        List(Vec<Term>),
        Type { r#type: super::Symbol, list: Option<Term>, node: self::Sign },
    }

    pub enum Sign {
        Plus,
        Minus,
    }

    pub fn some(sign: Sign) -> Term {
        Type { r#type: super::Symbol(1), list: None, node: sign }.into()
    }
}

#[test]
fn a_production_takes_the_name_of_a_combinator() {
    let tree: Term = Not::new(List(vec![some(Sign::Plus)])).into();
    assert!(tree.matches(pat::not(pat::list(pattern::list((WILDCARD,))))));
    assert!(tree.matches(pattern::not(pat::list(WILDCARD))));
    assert!(fits!(tree, Not(List([Type { r#type, list: None }])) if r#type == Symbol(1)));
}

#[test]
fn a_function_of_the_grammar_leaves_the_combinator_alone() {
    let (tree, symbol) = (some(Sign::Minus), Capture::<Symbol>::new());
    assert!(tree.matches(pat::type_(&symbol, pat::none(), Sign::Minus)));
    assert_eq!(symbol.get(), Some(&Symbol(1)));
    assert!(!tree.matches(pat::type_(Symbol(1), pat::some(WILDCARD), WILDCARD)));
}
