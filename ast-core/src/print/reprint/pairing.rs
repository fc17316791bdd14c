//! Finds the old node that each new node comes from, and whether it has changed.

use alloc::vec;
use alloc::vec::Vec;

use super::diff::longest_increasing;
use super::places::Places;
use super::spans::Presence;
use crate::print::transcript::{Atom, NodeId, Transcript};

pub struct Pairing {
    /// For each new node, the old node whose text it takes over.
    pub origins: Vec<Option<NodeId>>,
    /// For each new node, whether its own tokens or its list of children differ from its origin's.
    pub is_edited: Vec<bool>,
    /// For each new node, whether it or any node below it is edited.
    pub is_changed: Vec<bool>,
    /// For each new node, its parent. The file is its own.
    pub parents: Vec<NodeId>,
    /// For each old node, whether it is the origin of any new one.
    pub is_reused: Vec<bool>,
}

impl Pairing {
    pub fn of(old: &Transcript, new: &Transcript, places: &Places) -> Self {
        let mut trees = Trees { old, new, places, origins: by_span(old, new, places) };
        trees.settle_claims();
        let count = new.nodes.len();
        let is_edited: Vec<bool> = (0..count).map(|id| !trees.is_unedited(id)).collect();
        let mut is_changed = is_edited.clone();
        let mut parents = vec![new.file(); count];
        for id in 0..count {
            // The children of sugar have no origin, though its whole text may be the same.
            let is_sugar =
                trees.origins[id].is_some_and(|it| places[it].presence == Presence::Sugar);
            for child in new.children(id) {
                is_changed[id] |= is_changed[child] && !is_sugar;
                parents[child] = id;
            }
        }
        let mut is_reused = vec![false; old.nodes.len()];
        trees.origins.iter().flatten().for_each(|origin| is_reused[*origin] = true);
        Pairing { origins: trees.origins, is_edited, is_changed, parents, is_reused }
    }

    /// The children of a new node that stay where its origin has them, as indices of the old node's
    /// atoms and of its own.
    pub fn anchors(&self, new: &Transcript, places: &Places, id: NodeId) -> Vec<(usize, usize)> {
        let children = new.atoms(id).iter().enumerate().filter_map(|(index, atom)| {
            let (parent, old_index) = places[self.origins[atom.child?]?].slot;
            (Some(parent) == self.origins[id]).then_some((old_index, index))
        });
        longest_increasing(&children.collect::<Vec<_>>())
    }
}

/// For each new node, an old one of the same span, and if possible of the same type.
fn by_span(old: &Transcript, new: &Transcript, places: &Places) -> Vec<Option<NodeId>> {
    let span = |tree: &Transcript, id: NodeId| (tree.nodes[id].span.start, tree.nodes[id].span.end);
    let mut sorted: Vec<((usize, usize), NodeId)> = (0..old.file())
        .filter(|id| places[*id].presence != Presence::InSugar)
        .map(|id| (span(old, id), id))
        .collect();
    sorted.sort_unstable();
    let origin = |id: NodeId| {
        let (node, wanted) = (&new.nodes[id], span(new, id));
        let first = sorted.partition_point(|(span, _)| *span < wanted);
        let candidates = sorted[first..].iter().take_while(|(span, _)| *span == wanted);
        (candidates.map(|(_, candidate)| *candidate))
            .filter(|candidate| old.nodes[*candidate].is_operand() == node.is_operand())
            .max_by_key(|candidate| old.nodes[*candidate].type_name == node.type_name)
    };
    (0..new.file()).map(origin).chain([Some(old.file())]).collect()
}

struct Trees<'a> {
    old: &'a Transcript,
    new: &'a Transcript,
    places: &'a Places,
    origins: Vec<Option<NodeId>>,
}

impl Trees<'_> {
    /// A pass that turns `a + b` into `f(a + b)` often gives the call the span of the sum. So of several
    /// claims to one origin, only exact copies stand, or else the node that has most of its children.
    fn settle_claims(&mut self) {
        let scores: Vec<(bool, usize, NodeId)> = (0..self.origins.len())
            .map(|id| (self.is_unedited(id), self.shared_children(id), id))
            .collect();
        let mut best = vec![(false, 0, 0); self.old.nodes.len()];
        for (origin, score) in self.origins.iter().zip(&scores) {
            if let Some(origin) = *origin {
                best[origin] = best[origin].max(*score);
            }
        }
        for (origin, score @ (is_exact, ..)) in self.origins.iter_mut().zip(scores) {
            *origin = origin.filter(|origin| is_exact || best[*origin] == score);
        }
    }

    fn shared_children(&self, id: NodeId) -> usize {
        let origins = self.new.children(id).filter_map(|child| self.origins[child]);
        origins.filter(|child| Some(self.places[*child].slot.0) == self.origins[id]).count()
    }

    fn is_unedited(&self, id: NodeId) -> bool {
        let Some(origin) = self.origins[id] else { return false };
        if self.places[origin].presence == Presence::Sugar {
            return self.old.text_of(origin) == self.new.text_of(id);
        }
        let (before, after) = (self.old.atoms(origin), self.new.atoms(id));
        let depth =
            |atoms: &[Atom], index: usize| atoms[index].indent.saturating_sub(atoms[0].indent);
        before.len() == after.len()
            && (0..after.len()).all(|index| {
                let (was, is) = (&before[index], &after[index]);
                self.is_same_atom(was, is)
                    && (!self.new.starts_line(is) || depth(before, index) == depth(after, index))
            })
    }

    fn is_same_atom(&self, was: &Atom, is: &Atom) -> bool {
        match (was.child, is.child) {
            (Some(was), Some(is)) => {
                self.origins[is] == Some(was)
                    && self.old.nodes[was].is_bracketed == self.new.nodes[is].is_bracketed
            }
            _ => self.old.token(was) == self.new.token(is),
        }
    }
}
