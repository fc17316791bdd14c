//! One new node beside its origin: which atoms they share, and how a new line is indented.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::Job;
use super::diff::push_matches;
use super::lexer::Lexemes;
use super::writer::Shift;
use crate::print::tokens::comment_at;
use crate::print::transcript::{Atom, NodeId};

/// What the source indents by, where the printer indents by `printed` characters.
#[derive(Clone, Copy)]
pub struct IndentUnit<'a> {
    printed: usize,
    pub written: &'a str,
}

impl<'a> IndentUnit<'a> {
    /// The first step of indentation that the source and the printer both make.
    pub fn of(job: &'a Job<'a>) -> Option<Self> {
        (0..job.old.nodes.len()).find_map(|node| {
            let base = job.source.indent(job.places[node].inner.start);
            lines(job, node).find_map(|(printed, indent)| {
                let written = indent.strip_prefix(base)?;
                (printed > 0 && !written.is_empty()).then_some(IndentUnit { printed, written })
            })
        })
    }
}

/// For each atom of an old node that starts a line both as printed and in the source: how much deeper
/// than the node it is printed, and its indentation in the source.
fn lines<'a>(job: &'a Job<'a>, node: NodeId) -> impl Iterator<Item = (usize, &'a str)> {
    let atoms = job.old.atoms(node);
    let places = atoms.iter().zip(&job.places[node].atoms).filter(|(atom, place)| {
        !place.is_empty() && job.old.starts_line(atom) && job.source.starts_line(place.start)
    });
    places.map(|(atom, place)| {
        (atom.indent.saturating_sub(atoms[0].indent), job.source.indent(place.start))
    })
}

/// The indentation of the lines that are added to one node.
pub struct Indents<'a> {
    /// The printer's indentation of the node's first line.
    printed_base: usize,
    /// The indentation to write, by how much deeper than that the printer goes. It has an entry for 0.
    known: BTreeMap<usize, String>,
    unit: Option<IndentUnit<'a>>,
}

impl<'a> Indents<'a> {
    pub fn new(first: Option<&Atom>, base: &str, unit: Option<IndentUnit<'a>>) -> Self {
        let printed_base = first.map_or(0, |first| first.indent);
        Indents { printed_base, known: BTreeMap::from([(0, base.into())]), unit }
    }

    pub fn depth(&self, atom: &Atom) -> usize {
        atom.indent.saturating_sub(self.printed_base)
    }

    /// The indentation for an atom that starts a line, and is printed after the white space `printed`.
    pub fn of(&self, atom: &Atom, printed: &str) -> String {
        let depth = self.depth(atom);
        let (known, indent) = self.known.range(..=depth).next_back().expect("0 is known");
        let more = depth - known;
        match self.unit {
            Some(unit) if more.is_multiple_of(unit.printed) => {
                indent.clone() + &unit.written.repeat(more / unit.printed)
            }
            _ => indent.clone() + printed.get(printed.len().saturating_sub(more)..).unwrap_or(""),
        }
    }
}

/// An atom of the old node, and where it is in the source.
pub struct Found<'a> {
    pub atom: &'a Atom,
    pub place: Lexemes,
}

/// Atoms of the old node that give way to atoms of the new one. Either run may be empty. The atoms
/// that follow the two runs are a pair, unless the node ends there.
#[derive(Clone)]
pub struct Hunk {
    pub removed: Range<usize>,
    pub added: Range<usize>,
}

pub struct Frame<'a> {
    pub job: &'a Job<'a>,
    pub is_file: bool,
    /// Whether the printer's tokens and line breaks are preferred to the source's.
    pub is_strict: bool,
    /// Whether each line that the printer starts has to start one here, unlike in `if x: pass`.
    pub breaks_lines: bool,
    pub inner: Lexemes,
    pub shift: Shift<'a>,
    pub indents: Indents<'a>,
    /// The atoms of the old node that the source has.
    pub before: Vec<Found<'a>>,
    /// The atoms of the new node, without the tokens that the source can go on lacking.
    pub after: Vec<&'a Atom>,
    pub hunks: Vec<Hunk>,
    old_base: usize,
}

impl<'a> Frame<'a> {
    pub fn new(
        job: &'a Job<'a>,
        (id, origin): (NodeId, NodeId),
        shift: Shift<'a>,
        unit: Option<IndentUnit<'a>>,
        is_strict: bool,
    ) -> Self {
        let (old, new, place) = (job.old.atoms(origin), job.new.atoms(id), &job.places[origin]);
        let mut indents = Indents::new(new.first(), &shift.to, unit);
        for (depth, indent) in lines(job, origin) {
            indents.known.entry(depth).or_insert_with(|| shift.indent(indent));
        }
        let mut frame = Frame {
            job,
            is_file: id == job.new.file(),
            is_strict,
            breaks_lines: is_strict,
            inner: place.inner.clone(),
            shift,
            indents,
            before: Vec::with_capacity(old.len()),
            after: Vec::with_capacity(new.len()),
            hunks: Vec::with_capacity(new.len() + 1),
            old_base: old.first().map_or(0, |first| first.indent),
        };

        let mut partners = vec![None; old.len()];
        frame.shared(id, origin).into_iter().for_each(|(was, is)| partners[was] = Some(is));
        let mut hunk = Hunk { removed: 0..0, added: 0..0 };
        let mut next = 0;
        for ((atom, place), partner) in old.iter().zip(&place.atoms).zip(partners) {
            if let Some(partner) = partner.filter(|_| !(place.is_empty() && is_strict)) {
                frame.after.extend(&new[next..partner]);
                next = partner + 1;
                if !place.is_empty() {
                    let (was, is) = (frame.before.len(), frame.after.len());
                    (hunk.removed.end, hunk.added.end) = (was, is);
                    frame.hunks.push(hunk);
                    hunk = Hunk { removed: was + 1..was + 1, added: is + 1..is + 1 };
                    frame.after.push(&new[partner]);
                }
            }
            if !place.is_empty() {
                frame.before.push(Found { atom, place: place.clone() });
            }
        }
        frame.after.extend(&new[next..]);
        (hunk.removed.end, hunk.added.end) = (frame.before.len(), frame.after.len());
        frame.hunks.push(hunk);
        frame.breaks_lines |= frame.hunks.iter().any(|hunk| frame.grows_inline_block(hunk));
        frame
    }

    /// The indices of the atoms that the two nodes share: most of their children, and then tokens
    /// between those.
    fn shared(&self, id: NodeId, origin: NodeId) -> Vec<(usize, usize)> {
        let Job { old, new, places, pairing, .. } = self.job;
        let (before, after) = (old.atoms(origin), new.atoms(id));
        // A new operand, such as `f(a)` for `a`, replaces an old one whole. Its brackets and commas are
        // not the node's. But where old operands lack spans too, only their tokens can be paired.
        let mut is_new = new.spanless_operand_mask(id);
        if old.spanless_operand_mask(origin).contains(&true) {
            is_new.fill(false);
        }
        let anchors = pairing.anchors(new, places, id).into_iter().filter(|(_, is)| !is_new[*is]);
        let is_same_token = |was: usize, is: usize| {
            let (is_new, was, is) = (is_new[is], &before[was], &after[is]);
            let is_one_word = was.child.is_none() && old.token(was) == new.token(is);
            is_one_word && !is_new && self.old_depth(was) == self.indents.depth(is)
        };
        let (mut pairs, mut from) = (Vec::with_capacity(after.len() + 1), (0, 0));
        for anchor in anchors.chain([(before.len(), after.len())]) {
            push_matches(&mut pairs, from.0..anchor.0, from.1..anchor.1, is_same_token);
            pairs.push(anchor);
            from = (anchor.0 + 1, anchor.1 + 1);
        }
        pairs.pop();
        pairs
    }

    /// Whether a hunk adds lines to a block that the source has on the line of its head.
    fn grows_inline_block(&self, Hunk { removed, added }: &Hunk) -> bool {
        let lines = self.after[added.clone()].iter().filter(|atom| self.job.new.starts_line(atom));
        lines.count() > removed.len()
            && (removed.start.saturating_sub(1)..=removed.start).any(|index| {
                self.starts_block(index)
                    && !self.job.source.starts_line(self.before[index].place.start)
                    && !self.is_comment(&self.job.old.text, self.before[index].atom)
            })
    }

    /// Whether an insertion starts where the old atom after it did, and puts that atom further in.
    pub fn wraps(&self, Hunk { removed, added }: &Hunk) -> bool {
        let (Some(was), Some(is)) = (self.before.get(removed.end), self.after.get(added.end))
        else {
            return false;
        };
        let (first, depth) = (self.after[added.start], self.old_depth(was.atom));
        self.job.new.starts_line(first)
            && self.indents.depth(first) == depth
            && self.indents.depth(is) > depth
    }

    /// Whether the printer indents an old atom more than the one before.
    pub fn starts_block(&self, index: usize) -> bool {
        (1..self.before.len()).contains(&index)
            && self.before[index].atom.indent > self.before[index - 1].atom.indent
    }

    /// Whether an atom is a comment, in a language whose trees hold some.
    pub fn is_comment(&self, printed: &str, atom: &Atom) -> bool {
        comment_at(self.job.language.comments, &printed[atom.printed.clone()]).is_some()
    }

    pub fn old_depth(&self, atom: &Atom) -> usize {
        atom.indent.saturating_sub(self.old_base)
    }

    /// The comments and extras before an old atom, or at the end of the node.
    pub fn gap(&self, index: usize) -> Lexemes {
        let start =
            index.checked_sub(1).map_or(self.inner.start, |last| self.before[last].place.end);
        start..self.before.get(index).map_or(self.inner.end, |next| next.place.start)
    }

    /// The white space before a lexeme, unless that belongs to the node's parent.
    pub fn space_before(&self, lexeme: usize) -> &'a str {
        let is_edge = lexeme == self.inner.start || lexeme == self.inner.end;
        if is_edge && !self.is_file { "" } else { self.job.source.space_before(lexeme) }
    }

    /// How to indent the gap before the old atom `was`, now that it precedes the new atom `is`.
    pub fn shift_of_gap(&self, was: usize, is: usize) -> Shift<'a> {
        let Job { source, old, new, .. } = self.job;
        if let (Some(was), Some(is)) = (self.before.get(was), self.after.get(is))
            && new.starts_line(is)
            && source.starts_line(was.place.start)
            && (!old.starts_line(was.atom) || self.old_depth(was.atom) != self.indents.depth(is))
        {
            let to = self.indents.of(is, new.space_before(is));
            return Shift { from: source.indent(was.place.start), to };
        }
        self.shift.clone()
    }
}
