//! Why a source could not be edited.

use alloc::string::String;
use core::fmt;
use core::ops::Range;

use crate::print::transcript::{NodeId, Transcript};

/// An error shows this many characters of its node.
const MAX_EXCERPT: usize = 60;

/// The error of [`Style::reprint`](crate::print::Style::reprint): a node that it could not place.
///
/// Its message also has the node's type and the start of its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReprintError {
    /// Why it could not.
    pub kind: ReprintErrorKind,
    /// The node's span.
    pub span: Range<usize>,
    /// The name of the node's Rust type.
    type_name: &'static str,
    /// The start of the node, as printed.
    excerpt: String,
}

/// Why a node could not be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReprintErrorKind {
    /// Its span ends before it starts.
    SpanReversed,
    /// Its span ends after the source.
    SpanPastEnd,
    /// Its span starts or ends inside a character.
    SpanInsideCharacter,
    /// Its span overlaps that of a sibling.
    SpanOverlapsSibling,
    /// Its span is not within that of its parent.
    SpanOutsideParent,
    /// The source itself does not parse as the old tree.
    SourceDiffers,
    /// The source does not parse once the node is edited, even with the node printed afresh.
    DoesNotParse,
    /// The source parses as another tree once the node is edited, even with the node printed afresh.
    ParsesDifferently,
}

impl ReprintError {
    pub(super) fn new(kind: ReprintErrorKind, tree: &Transcript, node: NodeId) -> Self {
        let text = tree.text_of(node);
        let mut excerpt: String =
            text.chars().take_while(|letter| *letter != '\n').take(MAX_EXCERPT).collect();
        if excerpt.len() < text.len() {
            excerpt.push('…');
        }
        let node = &tree.nodes[node];
        ReprintError { kind, span: node.span.clone(), type_name: node.type_name, excerpt }
    }
}

impl fmt::Display for ReprintError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ReprintError { kind, span, type_name, excerpt } = self;
        let without_arguments = type_name.split('<').next().unwrap_or_default();
        let name = without_arguments.rsplit("::").next().unwrap_or_default();
        write!(formatter, "cannot place the {name} `{excerpt}` at bytes {span:?}: {kind}")
    }
}

impl fmt::Display for ReprintErrorKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::SpanReversed => "its span ends before it starts",
            Self::SpanPastEnd => "its span ends after the source",
            Self::SpanInsideCharacter => "its span starts or ends inside a character; count bytes",
            Self::SpanOverlapsSibling => "its span overlaps that of a sibling",
            Self::SpanOutsideParent => "its span is not within that of its parent",
            Self::SourceDiffers => "the source does not parse as the old tree",
            Self::DoesNotParse => "the text does not parse, even with this node printed afresh",
            Self::ParsesDifferently => {
                "the text parses as another tree, even with this node printed afresh"
            }
        })
    }
}

impl core::error::Error for ReprintError {}
