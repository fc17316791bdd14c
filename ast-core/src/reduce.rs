//! Shrinking a tree on which a test fails.

use crate::__private::in_place::Reduces;
use crate::__private::reduce::reduce_root;
use crate::__private::roots::{Roots, Whole};

/// Shrinks a node, or anything else that a field can be, in a grammar with `api(reduce)`.
///
/// The type parameters are always inferred.
pub trait Reducible<G, Via>: Roots<Via> {
    /// Makes the tree as small as it can while `still_fails` stays true of it.
    ///
    /// It deletes items of lists, empties options, and replaces nodes by their descendants. It ends
    /// when no one such edit keeps `still_fails` true. If `still_fails` panics, the tree is left as the
    /// last one for which it was true.
    ///
    /// ```
    /// #[ast_core::grammar(api(default, reduce))]
    /// mod calc {
    ///     pub enum Expr { Sum(Vec<Expr>), Div(Expr, Expr), Num(i64) }
    /// }
    /// use calc::*;
    ///
    /// let by_zero = Div::new(Sum(vec![Num(1).into(), Num(2).into()]), Num(0));
    /// let mut tree: Expr = Sum(vec![Num(3).into(), by_zero.into()]).into();
    /// tree.reduce_while(|tree| tree.find_all::<Div>().any(|div| div.1 == Num(0).into()));
    /// assert_eq!(tree, Div::new(Num(1), Num(0)).into());
    /// ```
    ///
    /// # Panics
    ///
    /// If `still_fails` is false of the tree as given.
    #[track_caller]
    fn reduce_while(&mut self, still_fails: impl FnMut(&Self) -> bool)
    where
        Self: Roots<Via, Grammar = G>,
        Whole<Self, Via>: Reduces<G, Self>,
    {
        assert!(
            reduce_root(self, Whole::<Self, Via>::REDUCE, still_fails),
            "`reduce_while` has nothing to keep: its closure is false of the tree as given; \
             it has to return `true` for a tree that still shows the fault"
        );
    }
}

impl<G, Via, T: Roots<Via> + ?Sized> Reducible<G, Via> for T {}
