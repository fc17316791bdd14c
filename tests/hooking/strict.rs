//! What `strict` lets through. What it refuses is in `tests/ui`.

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
fn a_strict_grammar_is_walked_like_any_other() {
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
