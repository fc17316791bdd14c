//! A crate that passes `ast-core` on to its users.

pub use ast_core as trees;

mod private {
    /// A place in the source.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Span(pub u32);

    /// What is named only by its path.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Mark;
}

/// What a name in a grammar needs.
pub trait Word: Clone + std::fmt::Debug + PartialEq {}

impl Word for char {}

/// A grammar that other crates extend.
#[trees::grammar(export, meta(span: Span = Span(4)), values(super::private::Mark))]
pub mod exported {
    use super::Word;
    use crate::private::Span;

    /// A term.
    pub enum Term<W: Word> {
        /// A name.
        Name(W, Case),
        /// Several.
        Row(Vec<Self>, super::private::Mark),
        /// Sugar.
        Twice(Box<Self>),
    }

    /// How a name is written.
    pub enum Case {
        /// In small letters.
        Lower,
    }
}
