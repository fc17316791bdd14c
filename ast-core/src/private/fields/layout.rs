//! What kind of thing holds some parts of a tree.

/// How a view of the tree shows a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Layout {
    /// The one item stands for the container.
    Transparent,
    /// The item stands for the container, or is absent.
    Optional,
    List,
    /// Items with keys, whose order does not count in a comparison.
    Map,
    Tuple,
    /// A wrapper's name, and the names of the fields that follow.
    Record(&'static str, &'static [&'static str]),
}

impl Layout {
    /// Whether its items have positions.
    #[inline(always)]
    pub const fn is_indexed(self) -> bool {
        matches!(self, Layout::List | Layout::Map)
    }
}
