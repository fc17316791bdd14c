//! A position in a tree that knows its surroundings.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use super::children::{Child, push_children};
use crate::__private::Handle;

/// A position in a tree, from [`Inspect::cursor`](super::Inspect::cursor).
///
/// Siblings are the children of one production, across its fields. A `goto_*` method that has
/// nowhere to go returns `false` and stays where it is.
///
/// ```
/// # #[ast_core::grammar] mod calc { pub enum Expr { Call { callee: Expr, args: Vec<Expr> }, Var(String) } }
/// # use calc::*;
/// let call = Call::new(Var::new("f"), vec![Var::new("x").into()]);
/// let mut cursor = call.cursor();
/// let mut places = Vec::new();
/// while cursor.goto_next() {
///     places.push((cursor.field(), cursor.index()));
/// }
/// assert_eq!(places, [(Some("callee"), None), (Some("args"), Some(0))]);
/// ```
#[derive(Clone)]
pub struct Cursor<'a, R> {
    root: R,
    /// The children of every ancestor, outermost first. The current node's own children follow, if
    /// `listed` is set.
    children: Vec<Child<R>>,
    generations: Vec<Generation>,
    /// The range of `children` that holds the current node's own children, once they have been
    /// listed. Listing them anew each time would make a loop of `goto_child` and `goto_parent`
    /// quadratic.
    listed: Option<Range<usize>>,
    tree: PhantomData<&'a ()>,
}

/// The children of one ancestor, and which of them leads to the cursor, as indices into
/// `Cursor::children`.
#[derive(Clone)]
struct Generation {
    siblings: Range<usize>,
    current: usize,
}

impl<'a, R: Handle<'a>> Cursor<'a, R> {
    pub(super) fn new(root: R) -> Self {
        Cursor {
            root,
            children: Vec::new(),
            generations: Vec::new(),
            listed: None,
            tree: PhantomData,
        }
    }

    /// The production at the cursor.
    pub fn node(&self) -> R {
        self.place().map_or(self.root, |place| place.node)
    }

    /// The field of the parent that the node stands in; `None` at the root.
    pub fn field(&self) -> Option<&'static str> {
        self.place().map(|place| place.field)
    }

    /// The node's position in that field, if the field is a list or a map.
    pub fn index(&self) -> Option<usize> {
        self.place()?.index
    }

    /// The number of ancestors.
    pub fn depth(&self) -> usize {
        self.generations.len()
    }

    /// The production that holds this one.
    pub fn parent(&self) -> Option<R> {
        self.ancestors().next()
    }

    /// The parent, its parent, and so on to the root.
    pub fn ancestors(&self) -> impl Iterator<Item = R> {
        (0..self.depth()).rev().map(|depth| match depth.checked_sub(1) {
            Some(generation) => self.children[self.generations[generation].current].node,
            None => self.root,
        })
    }

    /// The parent's child before this one, in any field.
    pub fn previous_sibling(&self) -> Option<Child<R>> {
        self.sibling(-1).map(|index| self.children[index])
    }

    /// The parent's child after this one, in any field.
    pub fn next_sibling(&self) -> Option<Child<R>> {
        self.sibling(1).map(|index| self.children[index])
    }

    /// The child before this one in the same field, such as the previous statement of a block.
    pub fn previous_in_field(&self) -> Option<Child<R>> {
        self.in_field(self.previous_sibling()?)
    }

    /// The child after this one in the same field.
    ///
    /// ```
    /// # #[ast_core::grammar] mod calc { pub enum Expr { Call { callee: Expr, args: Vec<Expr> }, Var(String), Num(i64) } }
    /// # use calc::*;
    /// let call = Call::new(Var::new("f"), vec![Var::new("x").into(), Num(1).into()]);
    /// let mut cursor = call.cursor();
    /// let mut around = Vec::new();
    /// while cursor.goto_next() {
    ///     let siblings = [cursor.previous_in_field(), cursor.next_in_field()];
    ///     around.push(siblings.map(|sibling| Some(sibling?.node.kind())));
    /// }
    /// assert_eq!(around, [[None, None], [None, Some(Kind::Num)], [Some(Kind::Var), None]]);
    /// ```
    pub fn next_in_field(&self) -> Option<Child<R>> {
        self.in_field(self.next_sibling()?)
    }

    /// Moves to the parent.
    pub fn goto_parent(&mut self) -> bool {
        let Some(Generation { siblings, .. }) = self.generations.pop() else { return false };
        self.children.truncate(siblings.end);
        self.listed = Some(siblings);
        true
    }

    /// Moves to the child at `position`, counted across all fields.
    pub fn goto_child(&mut self, position: usize) -> bool {
        let siblings = self.listed.take().unwrap_or_else(|| {
            let start = self.children.len();
            push_children(self.node(), &mut self.children);
            start..self.children.len()
        });
        let exists = position < siblings.len();
        if exists {
            self.generations.push(Generation { current: siblings.start + position, siblings });
        } else {
            self.listed = Some(siblings);
        }
        exists
    }

    /// Moves to the previous sibling.
    pub fn goto_previous_sibling(&mut self) -> bool {
        self.goto_sibling(-1)
    }

    /// Moves to the next sibling.
    pub fn goto_next_sibling(&mut self) -> bool {
        self.goto_sibling(1)
    }

    /// Moves to the next production in pre-order.
    pub fn goto_next(&mut self) -> bool {
        if self.goto_child(0) {
            return true;
        }
        let Some(generation) = self
            .generations
            .iter()
            .rposition(|generation| generation.current + 1 < generation.siblings.end)
        else {
            return false;
        };
        self.generations.truncate(generation + 1);
        self.goto_sibling(1)
    }

    fn place(&self) -> Option<&Child<R>> {
        self.generations.last().map(|generation| &self.children[generation.current])
    }

    fn in_field(&self, sibling: Child<R>) -> Option<Child<R>> {
        (self.field() == Some(sibling.field)).then_some(sibling)
    }

    fn sibling(&self, offset: isize) -> Option<usize> {
        let generation = self.generations.last()?;
        generation
            .current
            .checked_add_signed(offset)
            .filter(|index| generation.siblings.contains(index))
    }

    fn goto_sibling(&mut self, offset: isize) -> bool {
        let Some((index, generation)) = self.sibling(offset).zip(self.generations.last_mut())
        else {
            return false;
        };
        generation.current = index;
        self.children.truncate(generation.siblings.end);
        self.listed = None;
        true
    }
}

/// Says where the cursor is, and leaves the tree out.
impl<'a, R: Handle<'a>> fmt::Debug for Cursor<'a, R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Cursor")
            .field("kind", &self.node().node_kind())
            .field("field", &self.field())
            .field("index", &self.index())
            .field("depth", &self.depth())
            .finish()
    }
}
