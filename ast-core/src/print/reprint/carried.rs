//! The comments that go along with a moved node, although they are outside its text.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;

use super::lexer::{Lexemes, Source, is_separator};
use super::pairing::Pairing;
use super::places::Places;
use crate::print::transcript::{NodeId, Transcript};

/// The comments on the lines above a statement.
pub struct Above {
    pub comments: Lexemes,
    /// Whether the statement before it came along too, so that the blank lines between them stay.
    pub has_neighbour: bool,
}

#[derive(Default)]
pub struct Carried {
    /// For a new statement that has left its parent together with the one before it, or that has
    /// outlived its parent.
    pub above: BTreeMap<NodeId, Above>,
    /// For a new item that has moved within its list, the comment that ended its line.
    pub beside: BTreeMap<NodeId, usize>,
    /// All those comments. They are not written where they were.
    pub comments: BTreeSet<usize>,
}

impl Carried {
    pub fn find(source: &Source<'_>, new: &Transcript, places: &Places, pairing: &Pairing) -> Self {
        let mut carried = Carried::default();
        for parent in (0..new.nodes.len()).filter(|id| pairing.is_edited[*id]) {
            let atoms = new.atoms(parent);
            let mut stays = vec![false; atoms.len()];
            pairing.anchors(new, places, parent).iter().for_each(|(_, index)| stays[*index] = true);
            let is_in_operand = new.spanless_operand_mask(parent);
            let mut last_slot = None;
            for (index, atom) in atoms.iter().enumerate() {
                let place = atom.child.and_then(|it| pairing.origins[it]).map(|it| &places[it]);
                let previous = core::mem::replace(&mut last_slot, place.map(|place| place.slot));
                let (Some(child), Some(place)) = (atom.child, place) else { continue };
                let (old_parent, old_index) = place.slot;
                if stays[index] || is_in_operand[index] || !source.starts_line(place.outer.start) {
                    continue;
                }
                if pairing.origins[parent] == Some(old_parent) {
                    if let Some(comment) = comment_after_item(source, &place.outer) {
                        carried.beside.insert(child, comment);
                        carried.comments.insert(comment);
                    }
                } else if new.starts_line(atom) && !new.nodes[child].is_operand() {
                    let has_neighbour = previous
                        .is_some_and(|(it, index)| (it, index + 1) == (old_parent, old_index));
                    if has_neighbour || !pairing.is_reused[old_parent] {
                        let comments = comments_above(source, place.outer.start);
                        carried.comments.extend(comments.clone());
                        carried.above.insert(child, Above { comments, has_neighbour });
                    }
                }
            }
        }
        carried
    }
}

fn comments_above(source: &Source<'_>, start: usize) -> Lexemes {
    let is_own_line = |lexeme: &usize| source.is_comment(*lexeme) && source.starts_line(*lexeme);
    (0..start).rev().take_while(is_own_line).last().unwrap_or(start)..start
}

/// The comment that ends an item's line, with at most a separator between them.
fn comment_after_item(source: &Source<'_>, item: &Lexemes) -> Option<usize> {
    let comment =
        (item.end..source.all().end).take(2).find(|it| !is_separator(source.text_of(*it)))?;
    let is_on_its_line = !source.is_multi_line(&(item.end - 1..comment + 1));
    (source.is_comment(comment) && is_on_its_line && source.ends_line(comment)).then_some(comment)
}
