//! References, arenas, `Cow`, `Result` and `LinkedList`: a container needs only what `api(..)` uses.

use std::borrow::Cow;
use std::collections::LinkedList;
use std::rc::Rc;

use ast_core::{WILDCARD, ast_match, grammar};
use bumpalo::Bump;

#[test]
fn a_grammar_that_only_reads_takes_references_and_an_rc_without_clone() {
    #[grammar(api(visit, patterns, reflect, observe, fold, content_hash), without(Clone))]
    mod lang {
        pub enum Expr<'a> {
            Neg(&'a Expr<'a>),
            Sum(&'a [Expr<'a>]),
            Shared(super::Rc<Expr<'a>>, super::Rc<[Expr<'a>]>),
            Num(i64),
        }
    }
    use lang::*;

    struct Total;
    impl<'a> Fold<'_, 'a> for Total {
        type Expr = i64;
        fn fold_neg(&mut self, _: &Neg<'a>, operand: i64) -> i64 {
            -operand
        }
        fn fold_sum(&mut self, _: &Sum<'a>, terms: Vec<i64>) -> i64 {
            terms.iter().sum()
        }
        fn fold_shared(&mut self, _: &Shared<'a>, first: i64, rest: Vec<i64>) -> i64 {
            first + rest.iter().sum::<i64>()
        }
        fn fold_num(&mut self, node: &Num) -> i64 {
            node.0
        }
    }

    let shared = Shared(Rc::new(Num(1).into()), [Num(2).into()].into());
    let terms = [shared.into(), Num(4).into()];
    let sum = Expr::from(Sum(&terms));
    assert_eq!(Neg(&sum).fold(&mut Total), -7);
    assert_eq!(sum.dump().compact().to_string(), "Sum([Shared(Num(1), [Num(2)]), Num(4)])");
    assert!(sum.matches(pat::sum(pat::list((WILDCARD, pat::num(4))))));
    assert_eq!(
        ast_match!(match &sum {
            Sum([_, Num(last)]) => *last,
            _ => 0,
        }),
        4
    );
    assert!(Sum(&terms[1..]).content_eq(&Sum(&[Num(4).into()])));
    assert!(!Sum(&terms[..1]).content_eq(&Sum(&terms)));
}

#[test]
fn a_mutable_reference_or_an_arena_is_changed_in_place() {
    #[grammar(without(Clone))]
    mod lang {
        use bumpalo::boxed::Box;
        use bumpalo::collections::Vec as List;

        pub enum Expr<'a> {
            Borrowed(&'a mut Expr<'a>, &'a mut [Expr<'a>]),
            Arena(Box<'a, Expr<'a>>, List<'a, Expr<'a>>, List<'a, u8>),
            Num(i64),
        }
    }
    use lang::*;

    let (bump, num) = (Bump::new(), |number| Expr::from(Num(number)));
    let borrowed = Borrowed(bump.alloc(num(1)), bump.alloc([num(2)])).into();
    let boxed = bumpalo::boxed::Box::new_in(borrowed, &bump);
    let mut tree = Arena(boxed, bumpalo::vec![in &bump; num(3)], bumpalo::vec![in &bump]);
    tree.for_each_mut(|num: &mut Num| num.0 *= 10);
    assert_eq!(Vec::from_iter(tree.find_all::<Num>().map(|num| num.0)), [10, 20, 30]);
}

#[grammar(api(default, try_transform, fold, content_hash))]
mod owned {
    use super::{Cow, LinkedList};

    pub enum Expr<'a> {
        Tried(Result<Expr<'a>, (String, Num)>, Result<f64, u8>),
        Copied(Cow<'a, [Num]>, Cow<'a, Num>),
        Linked(LinkedList<Expr<'a>>, bumpalo::collections::Vec<'a, Num>),
        Num(Num),
    }

    pub struct Num(pub i64);
}

#[test]
fn results_cows_and_linked_lists_are_walked_and_rebuilt() {
    use owned::*;
    struct Double;
    impl Transform<'_> for Double {
        fn post_num(&mut self, node: Num) -> Num {
            Num(node.0 * 2)
        }
    }
    let (bump, nums) = (Bump::new(), [Num(1), Num(2)]);
    let copied = Copied(Cow::Borrowed(&nums[..1]), Cow::Borrowed(&nums[1]));
    let tried =
        [Ok(copied.into()), Err((String::new(), Num(3)))].map(|it| Tried(it, Err(0)).into());
    let mut tree = Linked(tried.into(), bumpalo::vec![in &bump; Num(4)]).transform(&mut Double);
    tree.for_each_mut(|num: &mut Num| num.0 += 1);
    assert_eq!(Vec::from_iter(tree.find_all::<Num>().map(|num| num.0)), [3, 5, 7, 9]);
}

#[test]
fn both_sides_of_a_result_are_content() {
    use owned::*;
    let failed = |text: &str, real| Tried(Err((text.into(), Num(0))), Ok(real));
    assert!(failed("a", f64::NAN).content_eq(&failed("a", f64::NAN)));
    assert!(!failed("a", 0.0).content_eq(&failed("b", 0.0)));
    assert!(!failed("a", 0.0).content_eq(&Tried(Ok(Num(0).into()), Ok(0.0))));
}
