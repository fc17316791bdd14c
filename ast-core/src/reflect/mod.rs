//! Searching and showing any tree, through its grammar's `NodeRef`.

mod at;
mod children;
mod cursor;
pub(crate) mod query_roots;
mod search;

use alloc::vec::Vec;

pub use self::at::{Ancestor, At};
pub use self::children::{Child, NoSuchField};
pub use self::cursor::Cursor;
use self::query_roots::{AsHandle, Top, Tops};
pub use self::search::{Descendants, FindAll};
use crate::__private::compare::repeats::repeats;
use crate::__private::{ContentEq, ContentHash, Handle, Reflect, Show};
use crate::Pattern;
pub use crate::view::{Dot, Dump, Html};

/// The `NodeRef` of any grammar whose values are `Debug`. Use it as a bound to write one function
/// for the trees of several grammars.
///
/// ```
/// use ast_core::Queryable;
/// use ast_core::reflect::AnyNodeRef;
///
/// fn on_one_line<'a, R: AnyNodeRef<'a>, Via>(tree: impl Queryable<'a, R, Via>) -> String {
///     tree.dump().compact().to_string()
/// }
///
/// #[ast_core::grammar]
/// mod calc {
///     pub enum Expr { Neg(Expr), Num(i64) }
/// }
/// assert_eq!(on_one_line(&calc::Neg::new(calc::Num(1))), "Neg(Num(1))");
/// ```
pub trait AnyNodeRef<'a>: Show<'a> {}

impl<'a, R: Show<'a>> AnyNodeRef<'a> for R {}

/// Queries on a node, on [containers](crate::Container) of nodes, and on a `NodeRef`.
///
/// `R` is the grammar's `NodeRef<'a>`. The trait's parameters are always inferred.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a tree of a grammar with `reflect`")]
pub trait Queryable<'a, R: Handle<'a>, Via>: Tops<'a, R, Via> {
    /// Every production in pre-order, this one first.
    fn descendants(self) -> Descendants<'a, R> {
        Descendants::new(self)
    }

    /// Every `N` in pre-order, where `N` is a production, a choice or a type of `hooks(..)`. No
    /// field is entered that cannot contain one.
    fn find_all<N: Reflect<'a, R>>(self) -> FindAll<'a, R, N> {
        FindAll::new(self)
    }

    /// Every `N` that matches `pattern`, in pre-order. The pattern's captures hold the parts of the
    /// node that was yielded last, so read them before asking for the next.
    fn find_matches<N: Reflect<'a, R>>(
        self,
        pattern: impl Pattern<'a, N>,
    ) -> impl Iterator<Item = &'a N> {
        self.find_all::<N>().filter(move |node| {
            pattern.clear();
            pattern.test(node, &mut || true)
        })
    }

    /// The groups of two or more `N`s that have equal content, in a grammar with `api(content_hash)`.
    /// It takes time in proportion to the size of the tree.
    ///
    /// The members of a group are in pre-order, and the groups in the order of their first members. So
    /// a repeated subtree comes before the repeats inside it.
    ///
    /// ```
    /// #[ast_core::grammar(api(default, content_hash))]
    /// mod calc {
    ///     pub enum Expr { Add(Expr, Expr), Neg(Expr), Num(i64) }
    /// }
    /// use calc::*;
    ///
    /// let sum = Add::new(Neg::new(Num(1)), Add::new(Num(1), Neg::new(Num(1))));
    /// let repeats = sum.repeats::<Expr>();
    /// let counts = repeats.iter().map(|group| (group[0].kind(), group.len()));
    /// assert_eq!(Vec::from_iter(counts), [(Kind::Neg, 2), (Kind::Num, 3)]);
    /// ```
    fn repeats<N>(self) -> Vec<Vec<&'a N>>
    where
        N: Reflect<'a, R> + ContentHash + ContentEq,
    {
        repeats(self.find_all().collect())
    }

    /// The tree as indented text with field names. [`Dump`] has options for other forms.
    fn dump(self) -> Dump<'a, R>
    where
        R: Show<'a>,
    {
        Dump::new(self.part())
    }

    /// The tree as a Graphviz graph.
    fn to_dot(self) -> Dot<'a, R>
    where
        R: Show<'a>,
    {
        Dot::new(self.part())
    }

    /// The tree as one self-contained web page, whose nodes open and close.
    fn to_html(self) -> Html<'a, R>
    where
        R: Show<'a>,
    {
        Html::new(self.part())
    }
}

impl<'a, R: Handle<'a>, Via, T: Tops<'a, R, Via>> Queryable<'a, R, Via> for T {}

/// Queries about one production, on a node or on a `NodeRef`.
///
/// `R` is the grammar's `NodeRef<'a>`. The trait's parameters are always inferred.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a node of a grammar with `reflect`")]
pub trait Inspect<'a, R: Handle<'a>, Via>: Top<'a, R, Via> {
    /// The production as a `NodeRef`. For an `Expr` that holds an `Add`, it is `NodeRef::Add`.
    #[inline]
    fn node_ref(self) -> R {
        self.top()
    }

    /// Which production this is.
    #[inline]
    fn kind(self) -> R::Kind {
        self.node_ref().node_kind()
    }

    /// The node, if it is an `N`.
    ///
    /// On a `NodeRef`, `N` has to be a production. A `NodeRef` does not know which choice its
    /// production stands in, so asking for a choice fails to build. Write
    /// `Expr::KINDS.contains(&node.kind())` instead.
    ///
    /// ```compile_fail,E0080
    /// # #[ast_core::grammar] mod calc { pub enum Expr { Neg(Expr), Num(i64) } }
    /// # use calc::*;
    /// Num(1).node_ref().downcast::<Expr>();
    /// ```
    #[inline]
    fn downcast<N: Reflect<'a, R>>(self) -> Option<&'a N> {
        const {
            assert!(
                Self::KNOWS_CHOICES || !N::IS_CHOICE,
                "a `NodeRef` is never a choice; write `Choice::KINDS.contains(&node.kind())`"
            );
        }
        self.narrow_to()
    }

    /// The children in declaration order, each with its field and index.
    fn children(self) -> Vec<Child<R>> {
        let mut children = Vec::new();
        children::push_children(self.node_ref(), &mut children);
        children
    }

    /// The child at `position`, counted across all fields. This takes as long as `children`.
    fn child(self, position: usize) -> Option<Child<R>> {
        self.children().get(position).copied()
    }

    /// The children in the field called `name`.
    ///
    /// # Errors
    ///
    /// If the production has no such field.
    fn children_in(self, name: &str) -> Result<Vec<Child<R>>, NoSuchField> {
        let node = self.node_ref();
        children::check_field(node, name)?;
        let mut children = Inspect::<R, AsHandle>::children(node);
        children.retain(|child| child.field == name);
        Ok(children)
    }

    /// A cursor that starts at this production, and cannot move above it.
    fn cursor(self) -> Cursor<'a, R> {
        Cursor::new(self.node_ref())
    }
}

impl<'a, R: Handle<'a>, Via, T: Top<'a, R, Via>> Inspect<'a, R, Via> for T {}
