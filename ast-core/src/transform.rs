//! Starting a transform.

use crate::__private::roots::{Start, Transforms};
use crate::__private::transform::node_hooks::{Fallible, Out, Plain};
use crate::__private::{Arity, Counted, Grammar, Rewritable, Rewriter, rewriter};
use crate::{Rewrite, Unsettled, ensure_stack};

/// Starts a transform on a node, or on anything else that a field can be, such as a list of nodes.
///
/// On a node, `Self::Output` is what that node's hooks return. Only the hooks from that node down
/// run: transforming an `Add` does not call `pre_expr` for the `Add` itself. On a list or any other
/// container, `Self::Output` is `Self`. The type parameters are always inferred.
pub trait Transformable<T, Via>: Start<T, Via> {
    /// Rebuilds the tree with an implementation of the grammar's `Transform`.
    #[inline]
    #[must_use = "a transform takes the tree and returns the new one"]
    fn transform<G, V: ?Sized>(self, transformer: &mut V) -> Self::Output
    where
        Self: Transforms<G, T, Via, V, Plain>,
    {
        let Ok(tree) = ensure_stack(|| self.run(transformer));
        tree
    }

    /// Rebuilds the tree with an implementation of the grammar's `TryTransform`.
    ///
    /// # Errors
    ///
    /// The first error of a hook. The tree is then dropped.
    #[inline]
    fn try_transform<G, V: ?Sized, E>(self, transformer: &mut V) -> Result<Self::Output, E>
    where
        Self: Transforms<G, T, Via, V, Fallible<E>>,
    {
        ensure_stack(|| self.run(transformer))
    }

    /// Runs `rule` once on every `N`, children first, as that node's `post` hook.
    ///
    /// `N` is the type that `rule` takes. It is a choice such as `Expr`, or a production that only
    /// its own type can replace. To rewrite a variant such as `Add`, take the choice and pick the
    /// variant out with [`ast_match!`](crate::ast_match).
    #[must_use = "a rewrite takes the tree and returns the new one"]
    fn rewrite<G: Grammar, U, N, F>(self, rule: F) -> Self::Output
    where
        F: FnMut(N) -> Out<N, U>,
        N: Rewritable<G, U, F>,
        Self: Transforms<G, T, Via, Rewriter<F, N::Action>, Plain>,
    {
        self.transform(&mut rewriter::<G, U, F, N>(rule, |rule, node| rule(node), false))
    }

    /// Runs `rule` on every `N`, parents first, as that node's `pre` hook. The children of what it
    /// returns are rewritten in turn.
    #[must_use = "a rewrite takes the tree and returns the new one"]
    fn rewrite_top_down<G: Grammar, U, N, F>(self, rule: F) -> Self::Output
    where
        F: FnMut(N) -> Out<N, U>,
        N: Rewritable<G, U, F>,
        Self: Transforms<G, T, Via, Rewriter<F, N::Action>, Plain>,
    {
        self.transform(&mut rewriter::<G, U, F, N>(rule, |rule, node| rule(node), true))
    }

    /// Repeats [`rewrite`](Self::rewrite) until a whole pass changes nothing.
    ///
    /// # Errors
    ///
    /// [`Unsettled`], with the tree, once `rule` has made more than `limit` changes. The limit
    /// bounds the changes, not the tree: a rule that clones its argument can double the tree with
    /// each change, and run out of memory first.
    fn rewrite_to_fixed_point<G: Grammar, U, N, F>(
        self,
        limit: usize,
        rule: F,
    ) -> Result<Self, Unsettled<Self>>
    where
        Self: Start<T, Via, Output = Self>,
        F: FnMut(N) -> Rewrite<N, Out<N, U>>,
        N: Rewritable<G, U, Counted<F>> + Into<U>,
        Self: Transforms<G, T, Via, Rewriter<Counted<F>, N::Action>, Plain>,
    {
        let apply = |counted: &mut Counted<F>, node: N| {
            if counted.changes > counted.limit {
                return N::Arity::unit::<U>(node.into());
            }
            match (counted.rule)(node) {
                Rewrite::Unchanged(node) => N::Arity::unit::<U>(node.into()),
                Rewrite::Changed(results) => {
                    counted.changes += 1;
                    results
                }
            }
        };
        let mut pass = rewriter::<G, U, _, N>(Counted { rule, changes: 0, limit }, apply, false);
        let mut tree = self;
        loop {
            let before = pass.closure.changes;
            tree = tree.transform(&mut pass);
            if pass.closure.changes == before {
                return Ok(tree);
            }
            if pass.closure.changes > limit {
                return Err(Unsettled { tree, limit });
            }
        }
    }
}

impl<T, Via, S: Start<T, Via>> Transformable<T, Via> for S {}

/// Transforms a tree that you have only a `&mut` to, such as a list or an option in a field. Its
/// type needs `Default`, and the transform has to return that same type.
///
/// If a hook panics, `place` is left with its default.
///
/// ```
/// # #[ast_core::grammar] mod lang { pub enum Stmt { Block(Vec<Stmt>), Nop } }
/// # use lang::*;
/// struct Tidy;
///
/// impl Transform for Tidy {
///     fn post_nop(&mut self, _: Box<Nop>) -> ast_core::Splice<Stmt> {
///         Default::default()
///     }
/// }
///
/// let mut block = Block(vec![Nop.into()]);
/// ast_core::transform_in_place(&mut block.0, &mut Tidy);
/// assert_eq!(block.0, []);
/// ```
#[inline]
pub fn transform_in_place<P, T, Via, G, V: ?Sized>(place: &mut P, transformer: &mut V)
where
    P: Default + Transformable<T, Via, Output = P>,
    P: Transforms<G, T, Via, V, Plain>,
{
    *place = core::mem::take(place).transform(transformer);
}
