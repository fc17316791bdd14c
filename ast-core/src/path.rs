//! Where a visit or a transform is in the tree.

use core::fmt;
use core::marker::PhantomData;

use crate::__private::path::{Crumb, HasPathInItsApi, Trail};

/// The way from the root of a walk down to the node that a hook is given.
///
/// In a grammar with `api(path)`, a pass keeps one of these and returns it from `tracked_path`. The
/// walk then keeps it up to date. `K` is the grammar's `Kind`.
///
/// ```
/// use ast_core::NodePath;
///
/// #[ast_core::grammar(api(visit, path))]
/// mod calc {
///     pub enum Expr { Call { callee: Expr, args: Vec<Expr> }, Var(String) }
/// }
/// use calc::*;
///
/// #[derive(Default)]
/// struct Callees { path: NodePath<Kind>, names: Vec<String> }
///
/// impl Visit<'_> for Callees {
///     fn tracked_path(&mut self) -> Option<&mut NodePath<Kind>> {
///         Some(&mut self.path)
///     }
///
///     fn pre_var(&mut self, node: &Var) {
///         if self.path.parent().is_some_and(|step| step.field() == Some("callee")) {
///             self.names.push(node.0.clone());
///         }
///     }
/// }
///
/// let mut pass = Callees::default();
/// Call::new(Var::new("f"), vec![Var::new("x").into()]).visit(&mut pass);
/// assert_eq!(pass.names, ["f"]);
/// ```
///
/// The path is empty again when the walk ends, also if it ends by an error or a panic.
#[derive(Clone)]
pub struct NodePath<K> {
    pub(crate) trail: Trail,
    kinds: PhantomData<K>,
}

/// A production above the current node, and the way down from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathStep<K> {
    kind: K,
    field: Option<&'static str>,
    index: Option<usize>,
    list_len: Option<usize>,
}

impl<K> Default for NodePath<K> {
    fn default() -> Self {
        NodePath { trail: Trail::default(), kinds: PhantomData }
    }
}

impl<K: HasPathInItsApi> NodePath<K> {
    /// The step from the production that holds the current node; `None` at the root.
    #[inline]
    pub fn parent(&self) -> Option<PathStep<K>> {
        self.ancestors().next()
    }

    /// The steps from the parent, from its parent, and so on to the root.
    #[inline]
    pub fn ancestors(&self) -> impl DoubleEndedIterator<Item = PathStep<K>> + ExactSizeIterator {
        self.trail.crumbs().iter().rev().map(|&Crumb { kind, field, index, list_len }| PathStep {
            kind: K::ALL[kind],
            field,
            index,
            list_len,
        })
    }
}

/// Lists the steps, innermost first.
impl<K: HasPathInItsApi + fmt::Debug> fmt::Debug for NodePath<K> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.ancestors()).finish()
    }
}

impl<K: Copy> PathStep<K> {
    /// Which production the ancestor is.
    pub fn kind(&self) -> K {
        self.kind
    }

    /// The ancestor's field that leads to the current node: a name, or `"0"` for the first field of
    /// a tuple.
    ///
    /// It is `None` if the ancestor's `children` hook started a walk of its own, as with
    /// `node.body.visit(self)`. With [`walk_field!`](crate::walk_field), the field is known.
    pub fn field(&self) -> Option<&'static str> {
        self.field
    }

    /// The position in the field's outermost list or map, if it has one. A transform counts the
    /// items that the list had when the walk entered it, so a splice shifts no index.
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    /// How many items that list or map had when the walk entered it.
    pub fn list_len(&self) -> Option<usize> {
        self.list_len
    }
}
