//! The traits that a printer implements.

use alloc::string::String;
use core::ops::Range;

use super::printer::Context;
use super::{Printer, ReprintError, Reprinted, reprint};

/// A language, or one way to print it. Its options are its fields, which a node reads through
/// [`Printer::style`].
pub trait Style: Sized {
    /// The tokens of several signs, such as `--`. Two pieces that would form one get a space between
    /// them, as two words do.
    const TOKENS: &[&str] = &[];

    /// How each kind of comment opens and closes: `[("//", "\n"), ("/*", "*/")]`.
    const COMMENTS: &[(&str, &str)] = &[];

    /// Whether indentation ends a block, as in Python. No `else` dangles then, and minifying keeps
    /// the lines.
    const OFFSIDE: bool = false;

    /// Lines are indented by at most this many characters, so that the text of a very deep tree
    /// grows no faster than the tree.
    const MAX_INDENT: usize = if Self::OFFSIDE { usize::MAX } else { 128 };

    /// Whether to leave out the white space of templates, wherever tokens can touch.
    fn minify(&self) -> bool {
        false
    }

    /// The tree as text.
    fn print<T: Print<Self> + ?Sized>(&self, tree: &T) -> String {
        Printer::run(self, tree, None).0
    }

    /// Edits `source`, which parses as `old`, so that it parses as `new`. Comments and layout stay
    /// wherever the trees agree.
    ///
    /// Nodes are paired by their [`span`](Print::span). Every result is checked: what `parse` makes
    /// of it has to print the same as `new`. In [the manual](crate#the-manual), `codemods.md` has
    /// the rules.
    ///
    /// # Errors
    ///
    /// If a span of `old` does not fit the source, or if no edit that was tried parses as `new`.
    fn reprint<T: Print<Self>>(
        &self,
        source: &str,
        old: &T,
        new: &T,
        mut parse: impl FnMut(&str) -> Option<T>,
    ) -> Result<Reprinted, ReprintError> {
        let [old, new] = [old, new].map(|tree| Printer::transcript(self, tree));
        let mut normalize = |text: &str| parse(text).map(|tree| self.print(&tree));
        reprint::reprint(reprint::Language::of::<Self>(), source, old, new, &mut normalize)
    }
}

/// A node or a value that can be printed in the style `S`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be printed in the style `{S}`",
    label = "this needs `impl Print<{S}>`",
    note = "in a template, a list goes in a group such as `$($items), *`, and an `Option` in one such as `$( = $value)?`",
    note = "for a value that has `Display`, pass `name = format_args!(\"{{value}}\")` after the text"
)]
pub trait Print<S: Style> {
    /// What a template of this type puts round itself where it would be misread.
    const BRACKETS: Brackets = Brackets::None;

    /// Writes the node, with [`template!`](crate::template) or the methods of `out`.
    fn print(&self, out: &mut Printer<'_, S>);

    /// The bytes of the source that the node was parsed from, for [`Style::reprint`]. A node that no
    /// parser made has `None` or an empty range.
    fn span(&self, _style: &S) -> Option<Range<usize>> {
        None
    }

    /// Prints the node in a hole. Values and pointers replace this, to skip what only nodes need.
    #[doc(hidden)]
    #[inline]
    fn print_in(&self, out: &mut Printer<'_, S>, context: Context) {
        out.context = Context { brackets: const { &Self::BRACKETS }, ..context };
        out.write_node(self);
    }
}

/// The brackets of a type, as the texts that open and close them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Brackets {
    /// The type is never bracketed.
    None,
    /// The type is an expression, a pattern or the like, whose templates have levels.
    Operand(&'static str, &'static str),
    /// The type is a statement, which is bracketed only where an `else` would dangle:
    /// `Body("{\n    ", "\n}")`.
    Body(&'static str, &'static str),
}

impl Brackets {
    pub(super) fn texts(self) -> Option<(&'static str, &'static str)> {
        match self {
            Brackets::None => None,
            Brackets::Operand(open, close) | Brackets::Body(open, close) => Some((open, close)),
        }
    }
}

/// The level of an operator, and the side that it groups to. A higher level binds tighter.
///
/// An operator of level 0 or more stands bare as an argument. Give a comma or `yield` a negative one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binds {
    /// `a - b - c` is `(a - b) - c`. Also for a call, or another postfix operator.
    Left(i32),
    /// `a = b = c` is `a = (b = c)`. Also for a prefix operator.
    Right(i32),
    /// `a < b < c` is not allowed.
    Neither(i32),
}

impl Binds {
    #[inline]
    pub(crate) fn level(self) -> i32 {
        let (Binds::Left(level) | Binds::Right(level) | Binds::Neither(level)) = self;
        level
    }

    /// The level that a hole needs, by whether it is the first or the last piece of its template.
    #[inline]
    pub(crate) fn need(self, is_first: bool, is_last: bool) -> i32 {
        match self {
            Binds::Left(level) if is_first => level,
            Binds::Right(level) if is_last => level,
            _ => self.level().saturating_add(1),
        }
    }
}
