//! Edits a tree's source to fit a changed tree.
//!
//! It is a three-way merge of the source, the old tree as printed, and the new tree as printed:
//!
//! 1. `spans` checks the old tree's spans, and `lexer` cuts the source into lexemes.
//! 2. `places` finds each token and child of the old tree among those lexemes.
//! 3. `pairing` finds the old node that each new one comes from, and `carried` the comments that
//!    move with it.
//! 4. `merge` copies what did not change, and writes the rest. `gaps` keeps the comments between.
//! 5. `search` has the result parsed. If it is wrong, it finds the edits at fault, and has them
//!    merged again with less trust in the source.

mod carried;
mod diff;
mod error;
mod frame;
mod gaps;
mod lexer;
mod merge;
mod pairing;
mod places;
mod search;
mod spans;
mod writer;

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use self::carried::Carried;
pub use self::error::{ReprintError, ReprintErrorKind};
use self::lexer::Source;
use self::pairing::Pairing;
use self::places::Places;
use super::transcript::Transcript;
use super::{Style, tokens};

/// The result of [`Style::reprint`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reprinted {
    /// The edited source.
    pub text: String,
    /// The edits that turn the source into `text`. They are in order, and do not overlap.
    pub edits: Vec<Edit>,
    /// The span of each changed node whose smallest edit was not accepted. It, or a node round it,
    /// has lost some of its layout, though no comment.
    pub fallbacks: Vec<Range<usize>>,
}

/// One replacement in a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The bytes to remove from the source as it was before any edit.
    pub range: Range<usize>,
    /// What takes their place.
    pub text: String,
}

/// What reprinting asks of a [`Style`]. As plain data, it lets all of this module be compiled once.
#[derive(Clone, Copy)]
pub(super) struct Language {
    comments: &'static [(&'static str, &'static str)],
    is_offside: bool,
    fuses: fn(&str, &str) -> bool,
}

impl Language {
    pub(super) fn of<S: Style>() -> Self {
        Language { comments: S::COMMENTS, is_offside: S::OFFSIDE, fuses: tokens::fuses::<S> }
    }
}

/// All that is known before a merge.
struct Job<'a> {
    language: Language,
    source: Source<'a>,
    old: Transcript,
    new: Transcript,
    places: Places,
    pairing: Pairing,
    carried: Carried,
}

/// Parses a text and prints it, or gives `None` if it does not parse.
type Normalize<'a> = dyn FnMut(&str) -> Option<String> + 'a;

pub(super) fn reprint(
    language: Language,
    text: &str,
    mut old: Transcript,
    mut new: Transcript,
    normalize: &mut Normalize<'_>,
) -> Result<Reprinted, ReprintError> {
    let mut presences = spans::check(&old, text)?;
    // A root that was replaced by one of its descendants stays a node, and moves as any other.
    let new_span = new.root().map(|root| &new.nodes[root].span);
    let is_same_root = |root: usize| new_span.is_none_or(|span| *span == old.nodes[root].span);
    if old
        .root()
        .is_some_and(|root| presences[root] == spans::Presence::Plain && is_same_root(root))
    {
        old.dissolve_root();
        new.dissolve_root();
        presences.truncate(old.nodes.len());
    }
    let source = Source::lex(text, language, &old, &presences);
    let places = Places::find(&source, &old, presences);
    let pairing = Pairing::of(&old, &new, &places);
    let carried = Carried::find(&source, &new, &places, &pairing);
    search::run(&Job { language, source, old, new, places, pairing, carried }, normalize)
}
