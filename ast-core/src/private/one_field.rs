//! What `walk_field!` calls.
//!
//! The code that walks a production's fields has a const parameter `ONLY`. It is [`ALL_FIELDS`], or
//! the hash of the name of the one field to walk. So `walk_field!` adds no function to a grammar.

use super::transform::boxing::MaybeBoxed;
use super::transform::node_hooks::children_of;
use super::{
    Changing, ChildrenMutOf, ChildrenOf, Fallible, Plain, Step, Visiting, Walk, WalkMut, guarded,
};
use crate::{Flow, Node};

/// The `ONLY` of a walk of every field. No name has this hash.
pub const ALL_FIELDS: u64 = 0;

/// Walks one field of a node, as the default `children` hook would.
///
/// Use it to do something between one field and the next:
///
/// ```
/// use ast_core::{grammar, walk_field};
///
/// #[grammar]
/// mod calc {
///     pub enum Expr { Let { name: String, value: Expr, body: Expr }, Var(String) }
/// }
/// use calc::*;
///
/// #[derive(Default)]
/// struct Free { bound: Vec<String>, free: Vec<String> }
///
/// impl Visit<'_> for Free {
///     fn children_let(&mut self, node: &Let) {
///         walk_field!(node.value.visit(self));
///         self.bound.push(node.name.clone());
///         walk_field!(node.body.visit(self));
///         self.bound.pop();
///     }
///
///     fn pre_var(&mut self, node: &Var) {
///         if !self.bound.contains(&node.0) {
///             self.free.push(node.0.clone());
///         }
///     }
/// }
///
/// let mut pass = Free::default();
/// Let::new("x", Var::new("y"), Var::new("x")).visit(&mut pass);
/// assert_eq!(pass.free, ["y"]);
/// ```
///
/// A plain `node.value.visit(self)` does not know which field it walks. The macro does, so it runs
/// the hooks of the field's role, and puts the field in the pass's [`NodePath`](crate::NodePath).
///
/// | Form | Does |
/// |---|---|
/// | `walk_field!(node.value.visit(self))` | Gives what the visit returns. |
/// | `walk_field!(node.value.visit_mut(self))` | Gives what the visit returns. |
/// | `walk_field!(node.value.transform(self))` | Puts the result back in the field. `node` has to be `mut`. |
/// | `walk_field!(node.value.try_transform(self)?)` | Puts the result back, or returns the error from the hook. |
#[macro_export]
macro_rules! walk_field {
    ($($input:tt)*) => {
        $crate::__private::expand_walk_field! { $crate $($input)* }
    };
}

pub trait VisitsField: Node {
    #[inline]
    fn visit_field_of_node<'ast, const ONLY: u64, G, V: ?Sized, R: Flow>(
        &'ast self,
        visitor: &mut V,
    ) -> R
    where
        Self: Walk<'ast, Visiting<G>, V, R>,
        Self::Origin: ChildrenOf<'ast, Self, Visiting<G>, V, R, ONLY>,
    {
        guarded(Self::Origin::WALK, self, visitor)
    }

    #[inline]
    fn visit_mut_field_of_node<const ONLY: u64, G, V: ?Sized, R: Flow>(
        &mut self,
        visitor: &mut V,
    ) -> R
    where
        Self: WalkMut<Changing<G>, V, R>,
        Self::Origin: ChildrenMutOf<Self, Changing<G>, V, R, ONLY>,
    {
        guarded(Self::Origin::WALK, self, visitor)
    }
}

impl<N: Node> VisitsField for N {}

pub trait TransformsField<Via>: MaybeBoxed<Via> {
    #[inline]
    #[must_use]
    fn transform_field_of_node<const ONLY: u64, G, T, V: ?Sized>(self, transformer: &mut V) -> Self
    where
        Self::Node: Step<G, T, V, Plain>,
    {
        let Ok(node) = children_of::<ONLY, _, Via, G, T, V, Plain>(self, transformer);
        node
    }

    #[inline]
    fn try_transform_field_of_node<const ONLY: u64, G, T, V: ?Sized, E>(
        self,
        transformer: &mut V,
    ) -> Result<Self, E>
    where
        Self::Node: Step<G, T, V, Fallible<E>>,
    {
        children_of::<ONLY, _, Via, G, T, V, Fallible<E>>(self, transformer)
    }
}

impl<Via, H: MaybeBoxed<Via>> TransformsField<Via> for H {}
