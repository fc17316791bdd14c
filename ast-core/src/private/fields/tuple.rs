//! A production's fields as a tuple, over which patterns and reflection are written once.

/// Implemented by each production. For `Call { callee: Expr, args: Vec<Expr> }`, `F` holds `&Expr`
/// and `&Vec<Expr>`, and `Categories` holds `NodeField` and `ListField`. More than twelve fields
/// are grouped in nested tuples.
///
/// Both are parameters, not associated types, because a field's type may be more private than its
/// node.
#[doc(hidden)]
pub trait Fields<'a, F, Categories> {
    fn fields(&'a self) -> F;
}
