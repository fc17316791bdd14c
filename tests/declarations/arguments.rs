//! Constants as generic arguments, associated types, and parameters under `cfg`, with every API.

use std::fmt::Debug;

use ast_core::pattern::WILDCARD;
use ast_core::{ast_match, grammar};

#[derive(Clone, Debug, PartialEq)]
pub struct Digits<const N: usize>([u8; N]);

#[derive(Clone, Debug, PartialEq)]
pub struct Row<T, const N: usize>([T; N]);

const IMPORTED: usize = 1;

#[test]
fn a_constant_can_be_an_argument() {
    #[grammar(
        api(visit, visit_mut, transform, try_transform, patterns, reflect, fold),
        values(Digits, Row)
    )]
    mod lang {
        use super::{Digits, IMPORTED, Row};
        pub const OWN: usize = 2;
        #[allow(non_upper_case_globals)]
        pub const Three: usize = 3;
        pub type Short<const N: usize = OWN> = Digits<N>;
        pub struct Own<const N: usize>(pub [u8; N]);
        pub enum Expr {
            Num(Digits<OWN>, Option<Digits<IMPORTED>>, Row<u8, Three>, Short, Own<OWN>),
            Both(Vec<(Expr, Digits<IMPORTED>)>, Vec<IF>),
            IF,
        }
    }
    use lang::*;
    let num = Num(Digits([1, 2]), None, Row([0; 3]), Digits([3, 4]), Own([5, 6]));
    let both = Both::new(vec![(num.into(), Digits([7]))], vec![IF]);
    assert_eq!(both.descendants().count(), 3);
    assert!(both.content_eq(&both.clone()));
}

#[test]
fn a_const_parameter_can_be_an_argument() {
    #[grammar(
        api(visit, visit_mut, transform, try_transform, patterns, reflect, fold),
        values(super::Digits)
    )]
    mod lang {
        pub enum Expr<const N: usize> {
            Neg(Expr<N>),
            Num(super::Digits<N>),
        }
    }
    use lang::*;
    assert_eq!(Neg::new(Num(Digits([1, 2]))).descendants().count(), 2);
}

pub trait Text<'a> {
    type Value: Clone + Debug + PartialEq;
}

impl<'a> Text<'a> for u8 {
    type Value = &'a str;
}

pub trait Phase {
    type Note: Clone + Debug + PartialEq;
}

impl Phase for u8 {
    type Note = i32;
}

macro_rules! with_associated_types {
    ($test:ident: $($head:tt)*) => {
        #[test]
        fn $test() {
            #[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold))]
            mod lang {
                use super::Text;
                pub enum Type $($head)* {
                    Named(T::Value),
                    Qualified { names: Vec<<T as Text<'a>>::Value> },
                    Record(Vec<(T::Value, Type<'a, T>)>),
                    Bare(T),
                }
            }
            use lang::*;
            struct Rename;
            impl<'a> VisitMut<'a, u8> for Rename {
                fn pre_named(&mut self, node: &mut Named<'a, u8>) {
                    node.0 = "new";
                }
            }
            let bare: Bare<u8> = Bare(1);
            let mut tree: Type<'_, u8> = Record(vec![
                ("a", Named("old").into()),
                ("b", Qualified { names: vec!["x"] }.into()),
                ("c", bare.into()),
            ])
            .into();
            let before = tree.clone();
            tree.visit_mut(&mut Rename);
            assert!(!tree.content_eq(&before));
            assert_eq!(tree.descendants().count(), 4);
            assert!(tree.matches(pat::record(WILDCARD)));
            assert_eq!(ast_match!(match &tree { Record([(_, Named(name)), ..]) => *name, _ => "" }), "new");
        }
    };
}

with_associated_types!(an_associated_type_keeps_its_bound: <'a, T: Text<'a> + Clone>);
with_associated_types!(an_associated_type_keeps_its_clause: <'a, T> where T: Clone + Text<'a>, T::Value: Eq);

#[test]
fn an_associated_type_takes_no_parameter_that_it_can_do_without() {
    #[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold))]
    mod lang {
        use super::{Phase, Text};
        pub enum Expr<'a, P: Phase + Text<'a>> {
            Noted(P::Note),
            Name(<P as Text<'a>>::Value, Option<Expr<'a, P>>),
        }
    }
    use lang::*;
    let noted: Noted<u8> = Noted(1);
    assert_eq!(Name::<u8>("x", Some(noted.into())).descendants().count(), 2);
}

#[test]
fn a_parameter_can_be_configured() {
    #[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold))]
    mod lang {
        pub type Many<#[cfg(any())] Gone, T> = Vec<T>;
        pub enum Expr<#[cfg(any())] 'gone, #[cfg(test)] T, #[cfg(any())] const N: usize> {
            List(Many<Expr<T>>),
            Leaf(T),
            #[cfg(any())]
            Text(&'gone [u8; N]),
        }
    }
    use lang::*;
    let tree: Expr<u8> = List(vec![Leaf(1).into()]).into();
    assert_eq!(tree.descendants().count(), 2);
}

pub trait Unbounded {
    type Value;
}

impl Unbounded for u8 {
    type Value = char;
}

#[test]
fn a_clause_can_give_an_associated_type_what_the_derives_need() {
    #[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold))]
    mod lang {
        pub enum Expr<T: super::Unbounded>
        where
            T::Value: Clone + std::fmt::Debug + PartialEq,
        {
            Neg(Expr<T>),
            Leaf(T::Value),
        }
    }
    use lang::*;
    let tree: Expr<u8> = Neg::new(Leaf::<u8>('x')).into();
    assert_eq!(tree.descendants().count(), 2);
}
