//! The types that a grammar knows. Those that it refuses are in `tests/ui`.

use ast_core::grammar;

mod outside {
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Span;
    #[derive(Clone, Debug, PartialEq)]
    pub struct Interned<T>(pub T);
    #[derive(Clone, Debug, PartialEq)]
    pub struct Unlisted;
    pub type Names = Vec<(String, u8)>;
}

#[grammar(strict, values(outside::Span, Interned, Option<fn(Unlisted)>), without(PartialEq), api(visit))]
#[allow(dead_code, reason = "most of it only has to compile")]
mod lang {
    use std::borrow::Cow;
    use std::collections::{BTreeSet, HashMap};
    use std::marker::PhantomData;
    use std::num::NonZero;

    use super::outside::{self, Interned, Names, Span, Unlisted};

    const WIDTH: usize = 2;

    pub enum Expr<'a, T> {
        Standard(Cow<'a, str>, NonZero<u8>, HashMap<String, BTreeSet<char>>, [f32; WIDTH], Names),
        Listed(Vec<(Span, outside::Span)>, Interned<Op>, Option<fn(Unlisted)>),
        Own(Op, Payload, Vec<T>, PhantomData<Unlisted>, smallvec::SmallVec<[Op; 2]>),
        Unwalked(#[ast(skip)] Unlisted, #[ast(meta)] Option<Unlisted>),
        Nested(HashMap<String, Spanned<Expr<'a, T>>>),
    }

    pub enum Op {
        Plus,
    }

    #[ast(value)]
    pub enum Payload {
        Any(Unlisted),
    }

    pub struct Spanned<N>(pub N, pub Span);
}

#[test]
fn a_grammar_of_known_types_is_walked() {
    use lang::{Expr, Nested, Spanned, Unwalked, Visit};
    struct Count(usize);
    impl Visit<'_, '_, u8> for Count {
        fn pre_expr(&mut self, _: &Expr<'_, u8>) {
            self.0 += 1;
        }
    }
    let inner = Spanned(Unwalked::new(outside::Unlisted).into(), outside::Span);
    let (tree, mut count) = (Nested([(String::new(), inner)].into()), Count(0));
    ast_core::Visitable::visit(&tree, &mut count);
    assert_eq!(count.0, 1);
}

/// An index, which holds no `T`. Two are equal if their numbers differ by a multiple of ten.
#[derive(Clone, Debug)]
pub struct Idx<T>(u8, std::marker::PhantomData<fn() -> T>);

impl<T> PartialEq for Idx<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 % 10 == other.0 % 10
    }
}

#[grammar(values(Idx, Interned<_>), hooks(text: String))]
mod indexed {
    use super::Idx;
    use super::outside::Interned;

    pub enum Expr {
        Neg(Idx<Expr>),
        Name(String, Interned<String>),
        Real(Interned<f64>),
    }
}

#[grammar(extends = super::indexed)]
mod extended {
    pub enum Expr {
        Sum(Vec<Idx<Expr>>),
    }
}

#[test]
fn a_listed_value_is_opaque_whatever_its_arguments() {
    use indexed::*;
    use outside::Interned;
    let neg = |number| Neg(Idx(number, std::marker::PhantomData));
    assert_eq!(neg(1).descendants().count(), 1);
    assert!(neg(1).content_eq(&neg(11)) && !neg(1).content_eq(&neg(2)));
    assert!(Real(Interned(0.0)).content_eq(&Real(Interned(-0.0))));
    let name = Name::new("seen", Interned("unseen".to_owned()));
    assert_eq!(Vec::from_iter(name.find_all::<String>()), ["seen"]);
}

#[test]
fn a_derived_grammar_inherits_the_list() {
    use extended::*;
    assert_eq!(Sum(vec![Idx(0, std::marker::PhantomData)]).descendants().count(), 1);
}

#[test]
fn a_container_of_values_needs_no_entry() {
    #[grammar]
    mod lang {
        pub struct Sizes(pub crate::hashing::Two<u8, true>, pub Name);
        pub struct Name(pub String);
    }
    assert_eq!(lang::Kind::ALL.len(), 2);
}
