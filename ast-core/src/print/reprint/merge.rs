//! Writes the new tree, with the source's text wherever the old tree has the same.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use super::carried::Above;
use super::frame::{Found, Frame, IndentUnit, Indents};
use super::lexer::Lexemes;
use super::places::Place;
use super::spans::Presence;
use super::writer::{Shift, Writer};
use super::{Edit, Job};
use crate::ensure_stack;
use crate::print::transcript::{Atom, NodeId};

/// How far a changed node follows the source.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// Only its changed atoms are written.
    Source,
    /// It also gets the tokens and line breaks that the source lacks, and loses its extras.
    Strict,
    /// All but its children is printed afresh, and its comments go to the ends of lines.
    Printer,
}

/// The start of a statement that stayed where it was, as an offset in each text. The edits between
/// two cuts can be tried without the others.
#[derive(Clone, Copy, Default)]
pub struct Cut {
    pub source: usize,
    pub merged: usize,
    pub old: usize,
    pub new: usize,
    /// How many of [`Merged::edited`] come before it.
    pub edited: usize,
}

pub struct Merged {
    pub text: String,
    pub edits: Vec<Edit>,
    /// The node that made each edit, in the order of the text.
    pub edited: Vec<NodeId>,
    /// The first is the start of the texts, and the last their end.
    pub cuts: Vec<Cut>,
}

pub fn merge<'a>(job: &'a Job<'a>, unit: Option<IndentUnit<'a>>, trust: &'a [Trust]) -> Merged {
    let mut merge = Merge {
        job,
        trust,
        unit,
        out: Writer::new(&job.source, job.language),
        edited: Vec::new(),
        cuts: Vec::from([Cut::default()]),
        may_cut: true,
    };
    merge.file();
    let Merge { out, edited, mut cuts, .. } = merge;
    let (text, edits) = out.finish();
    cuts.push(Cut {
        source: job.source.text.len(),
        merged: text.len(),
        old: job.old.text.len(),
        new: job.new.text.len(),
        edited: edited.len(),
    });
    Merged { text, edits, edited, cuts }
}

pub(super) struct Merge<'a> {
    pub job: &'a Job<'a>,
    trust: &'a [Trust],
    unit: Option<IndentUnit<'a>>,
    pub out: Writer<'a>,
    edited: Vec<NodeId>,
    cuts: Vec<Cut>,
    /// False below a strict node, which may put brackets round several statements.
    may_cut: bool,
}

impl<'a> Merge<'a> {
    fn file(&mut self) {
        let Job { source, old, new, places, pairing, .. } = self.job;
        let (id, origin) = (new.file(), old.file());
        if pairing.is_changed[id] && places[origin].presence == Presence::Plain {
            let first = places[origin].atoms.iter().find(|place| !place.is_empty());
            let indent = first.map_or("", |first| source.indent(first.start));
            return self.merge_atoms(id, origin, Shift { from: indent, to: indent.into() });
        }
        self.out.space(source.space_before(0), &Shift::default());
        self.node(id);
        self.out.space(source.space_before(source.all().end), &Shift::default());
    }

    fn node(&mut self, id: NodeId) {
        let Job { source, places, pairing, .. } = self.job;
        let Some(origin) = pairing.origins[id] else { return self.print_afresh(id) };
        let (place, is_changed) = (&places[origin], pairing.is_changed[id]);
        let from = source.indent(place.inner.start);
        let is_shifted = from != self.out.indent() && source.is_multi_line(&place.inner);
        if !(is_changed || is_shifted && place.presence == Presence::Plain) {
            self.out.copy(place.inner.clone());
        } else if place.presence == Presence::Plain && self.trust[id] < Trust::Printer {
            self.merge_atoms(id, origin, Shift { from, to: self.out.indent().into() });
        } else {
            self.edited.push(id);
            self.print_afresh(id);
            self.rescue_comments(origin);
        }
    }

    fn merge_atoms(&mut self, id: NodeId, origin: NodeId, shift: Shift<'a>) {
        let is_strict = self.trust[id] > Trust::Source;
        let frame = Frame::new(self.job, (id, origin), shift, self.unit, is_strict);
        let could_cut = self.may_cut;
        self.may_cut &= frame.is_file || !is_strict;
        for hunk in &frame.hunks {
            if !hunk.removed.is_empty() || !hunk.added.is_empty() || is_strict && frame.is_file {
                self.edited.push(id);
            }
            self.hunk(&frame, hunk);
            if let Some(found) = frame.before.get(hunk.removed.end) {
                self.kept_atom(id, &frame, found, frame.after[hunk.added.end]);
            }
        }
        self.may_cut = could_cut;
    }

    fn kept_atom(&mut self, id: NodeId, frame: &Frame<'a>, found: &Found<'_>, atom: &Atom) {
        let Job { old, new, places, pairing, .. } = self.job;
        let (Some(origin), Some(child)) = (found.atom.child, atom.child) else {
            return self.out.copy(found.place.clone());
        };
        self.cut(found, atom);
        let (needed, needs) = (old.nodes[origin].is_bracketed, new.nodes[child].is_bracketed);
        if needed != needs || frame.old_depth(found.atom) != frame.indents.depth(atom) {
            self.edited.push(id);
        }
        if places[origin].outer != places[origin].inner {
            if needs || !needed || self.carries_brackets(origin) {
                return self.in_source_brackets(child, origin);
            }
        } else if needed && !pairing.is_edited[child] && !frame.is_strict {
            // The source did without the brackets that the printer wants.
            return self.child(child, false);
        }
        self.child(child, needs || frame.is_strict && self.may_need_brackets(child));
    }

    fn cut(&mut self, found: &Found<'_>, atom: &Atom) {
        let Job { source, old, new, .. } = self.job;
        let start = found.place.start;
        if self.may_cut
            && !self.out.is_moving
            && old.starts_line(found.atom)
            && new.starts_line(atom)
            && found.atom.indent == atom.indent
            && source.starts_line(start)
            && source.indent(start) == self.out.indent()
        {
            self.cuts.push(Cut {
                source: source.bytes(start).start,
                merged: self.out.flush(),
                old: found.atom.printed.start,
                new: atom.printed.start,
                edited: self.edited.len(),
            });
        }
    }

    /// Writes a token or a child that the old node did not have in this place.
    fn added_atom(&mut self, atom: &Atom, is_strict: bool) {
        let Job { new, pairing, carried, .. } = self.job;
        let Some(child) = atom.child else {
            return self.out.token(&new.text[atom.printed.clone()]);
        };
        let was_moving = mem::replace(&mut self.out.is_moving, true);
        if let Some(above) = carried.above.get(&child) {
            self.comments_above(above);
        }
        match pairing.origins[child].filter(|origin| self.carries_brackets(*origin)) {
            Some(origin) => self.in_source_brackets(child, origin),
            None => {
                let needs = new.nodes[child].is_bracketed;
                self.child(child, needs || is_strict && self.may_need_brackets(child));
            }
        }
        if let Some(comment) = carried.beside.get(&child) {
            self.out.rescue(*comment);
        }
        self.out.is_moving = was_moving;
    }

    /// Writes the comments above a moved statement, and sets the white space before that.
    fn comments_above(&mut self, Above { comments, has_neighbour }: &Above) {
        let source = &self.job.source;
        let shift = Shift { from: source.indent(comments.end), to: self.out.indent().into() };
        if *has_neighbour {
            self.out.space(source.space_before(comments.start), &shift);
        }
        for comment in comments.clone() {
            self.out.copy_shifted(comment, &shift);
            self.out.space(source.space_before(comment + 1), &shift);
        }
    }

    /// Whether a lexeme is a comment that is written where it was.
    pub fn is_staying_comment(&self, lexeme: usize) -> bool {
        self.job.source.is_comment(lexeme) && !self.job.carried.comments.contains(&lexeme)
    }

    /// Whether the source's brackets round an old node go wherever it goes. They do if they hold a
    /// comment, or a line break that may rely on them.
    pub fn carries_brackets(&self, origin: NodeId) -> bool {
        let (source, place) = (&self.job.source, &self.job.places[origin]);
        place.outer != place.inner
            && (source.is_multi_line(&place.outer) || source.has_comments(&place.outer))
    }

    /// Whether a child has line breaks that would end a statement outside brackets.
    fn may_need_brackets(&self, child: NodeId) -> bool {
        let Job { language, source, new, places, pairing, .. } = self.job;
        language.is_offside
            && new.nodes[child].is_operand()
            && pairing.origins[child].is_some_and(|it| source.has_line_break(&places[it].inner))
    }

    fn in_source_brackets(&mut self, child: NodeId, origin: NodeId) {
        let (source, place) = (&self.job.source, &self.job.places[origin]);
        let shift = Shift { from: source.indent(place.outer.start), to: self.out.indent().into() };
        self.between_brackets_of(origin, &shift, |merge| merge.child(child, false));
    }

    /// Copies the brackets that the source has round an old node, with what `inside` writes in its place.
    pub fn between_brackets_of(
        &mut self,
        origin: NodeId,
        shift: &Shift<'_>,
        inside: impl FnOnce(&mut Self),
    ) {
        let Place { inner, outer, .. } = &self.job.places[origin];
        self.out.copy(outer.start..outer.start + 1);
        self.copy_spaced(outer.start + 1..inner.start, shift);
        self.out.space(self.job.source.space_before(inner.start), shift);
        inside(self);
        self.copy_spaced(inner.end..outer.end, shift);
    }

    /// Copies lexemes, each after the white space that it has in the source.
    fn copy_spaced(&mut self, run: Lexemes, shift: &Shift<'_>) {
        for lexeme in run.filter(|lexeme| !self.job.carried.comments.contains(lexeme)) {
            self.out.space(self.job.source.space_before(lexeme), shift);
            self.out.copy_shifted(lexeme, shift);
        }
    }

    fn child(&mut self, child: NodeId, is_bracketed: bool) {
        let node = &self.job.new.nodes[child];
        let Some((open, close)) = node.brackets.texts().filter(|_| is_bracketed) else {
            return ensure_stack(|| self.node(child));
        };
        let base = Shift { from: "", to: self.out.indent().into() };
        self.out.token(open.trim_ascii());
        self.bracket_space(&open[open.trim_ascii_end().len()..], &base);
        ensure_stack(|| self.node(child));
        self.bracket_space(&close[..close.len() - close.trim_ascii_start().len()], &base);
        self.out.token(close.trim_ascii());
    }

    /// Writes the white space inside a bracket such as `"{\n    "`.
    fn bracket_space(&mut self, space: &str, base: &Shift<'_>) {
        match space.rsplit_once('\n') {
            Some((_, "")) => self.out.new_lines(1, &base.to),
            Some((_, indent)) => {
                let step = self.unit.map_or(indent, |unit| unit.written);
                self.out.new_lines(1, &base.indent(step));
            }
            None => self.out.space(space, base),
        }
    }

    fn print_afresh(&mut self, id: NodeId) {
        self.print_atoms(self.job.new.atoms(id), self.trust[id] > Trust::Source);
    }

    /// Writes atoms as the printer laid them out, indented from the line that they start on.
    pub fn print_atoms(&mut self, atoms: impl IntoIterator<Item = &'a Atom>, is_strict: bool) {
        let mut atoms = atoms.into_iter().peekable();
        let Some(first) = atoms.next() else { return };
        // Most added atoms come alone, and `Indents` allocates.
        if atoms.peek().is_none() {
            return self.added_atom(first, is_strict);
        }
        let indents = Indents::new(Some(first), self.out.indent(), self.unit);
        self.added_atom(first, is_strict);
        for atom in atoms {
            self.printed_space(atom, &indents);
            self.added_atom(atom, is_strict);
        }
    }

    /// Sets the white space that the printer has before `atom`, in the manner of the source.
    pub fn printed_space(&mut self, atom: &Atom, indents: &Indents<'_>) {
        let space = self.job.new.space_before(atom);
        match space.bytes().filter(|byte| *byte == b'\n').count() {
            0 => self.out.space(space, &Shift::default()),
            breaks => self.out.new_lines(breaks, &indents.of(atom, space)),
        }
    }

    /// Saves the comments of an old node that are in none of its children.
    fn rescue_comments(&mut self, origin: NodeId) {
        let Job { old, places, pairing, .. } = self.job;
        let inner = &places[origin].inner;
        let mut taken: Vec<&Lexemes> = (old.children(origin))
            .filter(|child| places[*child].presence != Presence::InSugar)
            .map(|child| {
                let has_moved = pairing.is_reused[child] && self.carries_brackets(child);
                if has_moved { &places[child].outer } else { &places[child].inner }
            })
            .collect();
        taken.sort_by_key(|run| run.start);
        let mut start = inner.start;
        for run in taken.into_iter().chain([&(inner.end..inner.end)]) {
            for lexeme in start..run.start {
                if self.is_staying_comment(lexeme) {
                    self.out.rescue(lexeme);
                }
            }
            start = run.end;
        }
    }
}
