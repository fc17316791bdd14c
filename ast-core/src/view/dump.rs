//! A tree as text.

use alloc::string::String;
use core::fmt::{self, Display};
use core::marker::PhantomData;

use super::one_line::{Inline, Notation};
use super::parts::{Part, Scope};
use super::text::printable;
use crate::__private::Show;

/// The deepest level that is indented. A deeper row starts with its depth, as in `<33>`, so that
/// the output stays linear in the size of the tree.
const MAX_INDENT: usize = 32;

/// A tree as text, from [`Queryable::dump`](crate::Queryable::dump). It has no final newline.
///
/// ```
/// # #[ast_core::grammar] mod calc { pub enum Expr { Add { left: Expr, right: Expr }, Num(i64) } }
/// # use calc::*;
/// let sum = Add::new(Num(1), Num(2));
/// assert_eq!(sum.dump().to_string(), "Add\n  left: Num(1)\n  right: Num(2)");
/// assert_eq!(sum.dump().compact().to_string(), "Add(Num(1), Num(2))");
/// assert_eq!(sum.dump().sexp().to_string(), "(Add (Num 1) (Num 2))");
/// ```
#[derive(Clone)]
#[must_use = "a dump does nothing until it is displayed"]
pub struct Dump<'a, R, P = fn(R) -> &'static str> {
    scope: Scope<R>,
    /// `None` for the indented form.
    notation: Option<Notation>,
    prefix: Option<P>,
    tree: PhantomData<&'a ()>,
}

impl<'a, R: Show<'a>> Dump<'a, R> {
    pub(crate) fn new(root: Part<R>) -> Self {
        Dump { scope: Scope::new(root), notation: None, prefix: None, tree: PhantomData }
    }
}

impl<'a, R, P> Dump<'a, R, P> {
    /// One line without field names: `Add(Num(1), Num(2))`.
    pub fn compact(mut self) -> Self {
        self.notation = Some(Notation::Compact);
        self
    }

    /// One S-expression: `(Add (Num 1) (Num 2))`.
    pub fn sexp(mut self) -> Self {
        self.notation = Some(Notation::Sexp);
        self
    }

    /// Stops `depth` productions below the root. A production at that depth that has children is
    /// printed as its name and `..`.
    pub fn max_depth(mut self, depth: usize) -> Self {
        self.scope.max_depth = depth;
        self
    }

    /// Shows metadata too.
    pub fn with_meta(mut self) -> Self {
        self.scope.with_meta = true;
        self
    }

    /// Prints `prefix(node)` before each production, for example to show its line number. In the
    /// indented form the prefixes line up in a column, so `prefix` runs twice for each node: once
    /// to measure the column, and once to print.
    pub fn prefix<Q: Fn(R) -> D, D: Display>(self, prefix: Q) -> Dump<'a, R, Q> {
        Dump { scope: self.scope, notation: self.notation, prefix: Some(prefix), tree: PhantomData }
    }
}

impl<'a, R: Show<'a>, P: Fn(R) -> D, D: Display> Display for Dump<'a, R, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = |node: R| match &self.prefix {
            Some(prefix) => printable(format_args!("{}", prefix(node))),
            None => String::new(),
        };
        if let Some(notation) = self.notation {
            return Inline { scope: &self.scope, notation, prefix: &prefix }.write(formatter);
        }
        let column = self.prefix.as_ref().map_or(0, |_| column_width(&self.scope, &prefix));
        write_indented(&self.scope, &prefix, column, formatter)
    }
}

/// Prints what `Display` prints, so that `dbg!(tree.dump())` is readable.
impl<R, P> fmt::Debug for Dump<'_, R, P>
where
    Self: Display,
{
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

/// The width of the widest prefix and a space, or zero if all are empty.
fn column_width<'a, R: Show<'a>>(scope: &Scope<R>, prefix: &dyn Fn(R) -> String) -> usize {
    let widths = scope.rows().filter_map(|row| row.node).map(|node| prefix(node).chars().count());
    widths.max().filter(|widest| *widest > 0).map_or(0, |widest| widest + 1)
}

fn write_indented<'a, R: Show<'a>>(
    scope: &Scope<R>,
    prefix: &dyn Fn(R) -> String,
    column: usize,
    out: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let spaces = " ".repeat(column + 2 * MAX_INDENT);
    let mut newline = "";
    for row in scope.rows() {
        let prefix = row.node.map(prefix).unwrap_or_default();
        let padding = column.saturating_sub(prefix.chars().count());
        let indent = &spaces[..padding + 2 * row.depth.min(MAX_INDENT)];
        write!(out, "{newline}{prefix}{indent}")?;
        if row.depth > MAX_INDENT {
            write!(out, "<{}> ", row.depth)?;
        }
        write!(out, "{}{}{}{}", row.label, row.colon(), row.name(), row.text)?;
        newline = "\n";
    }
    Ok(())
}
