//! Checks the spans of the old tree, and tells from them how each node stands in the source.

use alloc::vec;
use alloc::vec::Vec;

use super::{ReprintError, ReprintErrorKind};
use crate::print::transcript::{NodeId, Transcript};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// Its tokens and children stand in the source in the order in which they are printed.
    Plain,
    /// It prints one token, so all of its span is that token, however it is spelled.
    Token,
    /// Its children stand in another order, as in Python's `f(key=1, *rest)`.
    Reordered,
    /// The parser made it out of other syntax, as PHP's `"a" . $b` out of `"a$b"`. The sign of that
    /// is a child that has siblings or tokens beside it, and yet the whole span.
    Sugar,
    /// It is a part of sugar, and has no text of its own.
    InSugar,
}

/// The presence of each node.
pub fn check(tree: &Transcript, source: &str) -> Result<Vec<Presence>, ReprintError> {
    for (id, node) in tree.nodes.iter().enumerate() {
        let (start, end) = (node.span.start, node.span.end);
        let kind = if start > end {
            ReprintErrorKind::SpanReversed
        } else if end > source.len() {
            ReprintErrorKind::SpanPastEnd
        } else if !source.is_char_boundary(start) || !source.is_char_boundary(end) {
            ReprintErrorKind::SpanInsideCharacter
        } else {
            continue;
        };
        return Err(ReprintError::new(kind, tree, id));
    }

    let mut presences = vec![Presence::Plain; tree.nodes.len()];
    let mut children = Vec::new();
    for id in (0..tree.nodes.len()).rev() {
        children.clear();
        children.extend(tree.children(id));
        if presences[id] != Presence::InSugar {
            presences[id] = presence(tree, id, &mut children, source)?;
        }
        if matches!(presences[id], Presence::Sugar | Presence::InSugar) {
            children.iter().for_each(|child| presences[*child] = Presence::InSugar);
        }
    }
    Ok(presences)
}

fn presence(
    tree: &Transcript,
    id: NodeId,
    children: &mut [NodeId],
    source: &str,
) -> Result<Presence, ReprintError> {
    let span = |node: &NodeId| &tree.nodes[*node].span;
    if id != tree.file() {
        let own = span(&id);
        let is_outside =
            |child: &&NodeId| span(child).start < own.start || span(child).end > own.end;
        if let Some(child) = children.iter().find(is_outside) {
            return Err(ReprintError::new(ReprintErrorKind::SpanOutsideParent, tree, *child));
        }
        match tree.atoms(id) {
            [only] if only.child.is_none() => {
                // Some parsers count the brackets of `(x)` into the span of `x`.
                let is_in_brackets = tree.nodes[id].bracket_tokens().is_some_and(|(open, _)| {
                    source[own.clone()].starts_with(open) && !tree.text_of(id).starts_with(open)
                });
                return Ok(if is_in_brackets { Presence::Plain } else { Presence::Token });
            }
            [_, _, ..] if children.iter().any(|child| span(child) == own) => {
                return Ok(Presence::Sugar);
            }
            _ => {}
        }
    }
    let is_in_order = children.is_sorted_by_key(|child| span(child).start);
    children.sort_by_key(|child| span(child).start);
    match children.windows(2).find(|pair| span(&pair[0]).end > span(&pair[1]).start) {
        Some(pair) => Err(ReprintError::new(ReprintErrorKind::SpanOverlapsSibling, tree, pair[1])),
        None => Ok(if is_in_order { Presence::Plain } else { Presence::Reordered }),
    }
}
