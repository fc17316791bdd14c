//! The kinds of container that reflection tells apart.

/// How a view of the tree shows a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Layout {
    /// A container of exactly one item, such as a `Box`. Views show the item in its place.
    Transparent,
    /// An `Option`. Views show the item in its place, or `None`.
    Optional,
    List,
    /// Items with keys, whose order does not count in a comparison.
    Map,
    Tuple,
    /// A wrapper, such as `Spanned { node, line }`: its name, and the names of its fields.
    Record(&'static str, &'static [&'static str]),
}

impl Layout {
    /// Whether a cursor or an observer reports an index for the container's items.
    #[inline(always)]
    pub const fn is_indexed(self) -> bool {
        matches!(self, Layout::List | Layout::Map)
    }
}
