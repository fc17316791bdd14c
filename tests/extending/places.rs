//! Where a base and the grammar that extends it may stand.

use ast_core::grammar;

use self::base::*;
use crate::kinds;

// Each comes before its base, and sees a glob import of another grammar.
#[grammar(extends = super::by_glob)]
mod early {
    #[allow(unused_imports)]
    use super::*;
}

#[grammar(extends = base, remove(Zero))]
mod by_glob {
    use super::*;
}

#[grammar(extends = renamed, remove(One))]
mod by_import {
    use super::base as renamed;
}

#[grammar]
mod base {
    pub enum Expr {
        Neg(Expr),
        Zero,
        One,
    }
}

#[test]
fn a_base_is_found_as_any_module_is() {
    assert!(Expr::from(Zero::new()).is_zero());
    assert_eq!(
        [kinds!(early), kinds!(by_glob), kinds!(by_import)],
        ["Neg One", "Neg One", "Neg Zero"]
    );
}

macro_rules! pair {
    ($home:ident, $ty:ty, $gone:ident) => {
        mod $home {
            #[ast_core::grammar(meta(id: $crate::places::Id), values($crate::places::Id))]
            pub mod first {
                pub enum Expr {
                    Neg(Expr),
                    Leaf($ty),
                    Zero,
                }
            }

            #[ast_core::grammar(extends = $crate::places::$home::first, remove($gone))]
            pub mod second {}
        }
    };
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Id;

pair!(bytes, Vec<u8>, Zero);
pair!(ids, Option<crate::places::Id>, Neg);

#[test]
fn a_macro_may_write_both() {
    assert_eq!(bytes::second::Leaf::new(vec![1]).0, [1]);
    assert_eq!(ids::second::Leaf::new(Some(Id)).id(), &Id);
}

#[test]
fn a_derived_grammar_may_stand_in_a_function() {
    #[grammar(extends = super::base, remove(One))]
    mod local {}

    assert_eq!(kinds!(local), "Neg Zero");
}

mod outside {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct Digits<const N: usize>;

    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct Two<A, B = u8>(pub A, pub B);

    #[deprecated]
    pub(crate) type Old = u8;

    pub(crate) const MAX: usize = 3;
}

#[grammar(values(Digits, Two))]
mod unusual {
    use super::outside::*;

    #[allow(deprecated)]
    type Byte = Old;

    pub(crate) enum Expr {
        Neg(Expr, #[ast(skip)] Option<Byte>),
        Sized(Digits<MAX>, Digits<2>),
        Pairs(Two<u8>, Two<u8, char>),
    }
}

#[grammar(extends = super::unusual, remove(Neg))]
mod as_unusual {}

#[test]
fn outside_types_may_take_constants_and_defaults() {
    use outside::{Digits, Two};
    let _: (Digits<3>, Digits<2>) = {
        let as_unusual::ExprSized(first, second) = as_unusual::ExprSized::new(Digits, Digits);
        (first, second)
    };
    assert_eq!(as_unusual::Pairs::new(Two(1, 2), Two(3, 'x')).1.1, 'x');
}
