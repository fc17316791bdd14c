//! Finds each token and child of the old tree in the source.
//!
//! The source need not match the printer. It may spell a token otherwise, lack one such as an optional
//! brace, or have *extras* such as a trailing comma.

use alloc::vec;
use alloc::vec::Vec;

use super::diff::{WINDOW, nearest_match};
use super::lexer::{Lexemes, Source, is_closer, is_opener, is_separator};
use super::spans::Presence;
use crate::print::transcript::{Atom, NodeId, Transcript};

#[derive(Clone)]
pub struct Place {
    pub presence: Presence,
    /// The node's text. A statement's includes the comment that ends its last line.
    pub inner: Lexemes,
    /// The node's text with the brackets that the source has round it.
    pub outer: Lexemes,
    /// The node's parent, and its index among the atoms of that.
    pub slot: (NodeId, usize),
    /// Where each atom of a plain node is. That of a token that the source lacks is empty.
    pub atoms: Vec<Lexemes>,
}

/// The place of each node of the old tree.
pub struct Places(Vec<Place>);

impl core::ops::Index<NodeId> for Places {
    type Output = Place;

    fn index(&self, node: NodeId) -> &Place {
        &self.0[node]
    }
}

impl Places {
    pub fn find(source: &Source<'_>, tree: &Transcript, presences: Vec<Presence>) -> Self {
        let mut places: Vec<Place> = Vec::with_capacity(presences.len());
        for (id, presence) in presences.into_iter().enumerate() {
            let is_file = id == tree.file();
            let span = if is_file { source.all() } else { source.within(&tree.nodes[id].span) };
            let (inner, outer) = (span.clone(), span.clone());
            let mut place = Place { presence, inner, outer, slot: (id, 0), atoms: Vec::new() };
            if matches!(presence, Presence::Plain | Presence::Reordered) {
                let mut finder = Finder { source, tree, id, span, children: &mut places };
                finder.find_atoms(&mut place);
                if !is_file {
                    finder.fit(&mut place);
                }
            }
            places.push(place);
        }
        Places(places)
    }
}

/// Finds the atoms of one node, whose children have their places.
struct Finder<'a> {
    source: &'a Source<'a>,
    tree: &'a Transcript,
    id: NodeId,
    span: Lexemes,
    children: &'a mut [Place],
}

impl Finder<'_> {
    fn find_atoms(&mut self, place: &mut Place) {
        let atoms = self.tree.atoms(self.id);
        place.atoms = vec![0..0; atoms.len()];
        // The first atom that has no place yet, and the first lexeme that no atom has.
        let (mut next, mut free) = (0, self.span.start);
        for (index, atom) in atoms.iter().enumerate() {
            let Some(child) = atom.child else { continue };
            self.children[child].slot = (self.id, index);
            let start = self.children[child].inner.start;
            if index > 0 && start < free {
                place.presence = Presence::Reordered;
            }
            free = self.find_tokens(&atoms[next..index], free..start, &mut place.atoms[next..]);
            // A span often lacks the brackets of a first or last child: `a + b) * c`.
            let floor = if index == 0 { 0 } else { free };
            let is_last = index + 1 == atoms.len();
            let ceiling = if is_last { self.source.all().end } else { self.span.end };
            self.take_last_comment(child, atom);
            self.take_brackets(child, floor..ceiling);
            place.atoms[index] = self.children[child].outer.clone();
            (next, free) = (index + 1, place.atoms[index].end);
        }
        self.find_tokens(&atoms[next..], free..self.span.end, &mut place.atoms[next..]);
    }

    /// Finds `tokens` in `run`, and returns the lexeme after the last that it found.
    fn find_tokens(&self, tokens: &[Atom], run: Lexemes, places: &mut [Lexemes]) -> usize {
        if tokens.is_empty() {
            return run.start;
        }
        let code: Vec<usize> = self.source.code(run.clone()).collect();
        let (mut token, mut lexeme) = (0, 0);
        while token < tokens.len() && lexeme < code.len() {
            let (tokens_left, code_left) = (&tokens[token..], &code[lexeme..]);
            let length = |a: usize, b: usize| self.length_of(&tokens_left[a], &code_left[b..]);
            let found = nearest_match(tokens_left.len(), code_left.len(), |a, b| length(a, b) > 0);
            let is_all_seen = tokens_left.len() + code_left.len() <= WINDOW;
            let rest = if is_all_seen { (tokens_left.len(), code_left.len()) } else { (1, 1) };
            let (a, b) = found.unwrap_or(rest);
            self.find_respelled(&tokens_left[..a], &code_left[..b], &mut places[token..]);
            (token, lexeme) = (token + a, lexeme + b);
            if found.is_some() {
                places[token] = code[lexeme]..code[lexeme] + length(a, b);
                (token, lexeme) = (token + 1, lexeme + length(a, b));
            }
        }
        places[..tokens.len()].iter().map(|place| place.end).fold(run.start, usize::max)
    }

    /// How many of the first lexemes in `code` spell the token, or 0 if they do not.
    fn length_of(&self, token: &Atom, code: &[usize]) -> usize {
        let (text, start) =
            (&self.tree.text[token.printed.clone()], self.source.bytes(code[0]).start);
        if !self.source.text[start..].starts_with(text) {
            return 0;
        }
        let end = start + text.len();
        let last = code.iter().position(|lexeme| self.source.bytes(*lexeme).end >= end);
        last.filter(|last| self.source.bytes(code[*last]).end == end).map_or(0, |last| last + 1)
    }

    /// Takes lexemes that match no token for other spellings of tokens that match no lexeme: `ECHO` for
    /// `echo`, or `else if` for `elseif`.
    fn find_respelled(&self, tokens: &[Atom], code: &[usize], places: &mut [Lexemes]) {
        let is_wordlike = |text: &str| !(is_opener(text) || is_closer(text) || is_separator(text));
        let is_wanted = |index: &usize| self.tree.token(&tokens[*index]).is_some_and(is_wordlike);
        let wanted: Vec<usize> = (0..tokens.len()).filter(is_wanted).collect();
        let spare: Vec<usize> =
            code.iter().copied().filter(|it| is_wordlike(self.source.text_of(*it))).collect();
        match (&wanted[..], &spare[..]) {
            _ if wanted.len() == spare.len() => {
                wanted.iter().zip(spare).for_each(|(token, at)| places[*token] = at..at + 1);
            }
            (&[token], &[first, .., last]) if last - first + 1 == spare.len() => {
                places[token] = first..last + 1;
            }
            _ => {}
        }
    }

    /// Gives a statement, which the printer puts on lines of its own, the comments that end its last.
    fn take_last_comment(&mut self, child: NodeId, atom: &Atom) {
        let after = self.tree.text[atom.printed.end..].bytes().next();
        let is_alone = self.tree.starts_line(atom) && after.is_none_or(|byte| byte == b'\n');
        let place = &mut self.children[child];
        let is_comment =
            |lexeme: &usize| self.source.is_comment(*lexeme) && !self.source.starts_line(*lexeme);
        if is_alone
            && !self.tree.nodes[child].is_operand()
            && let Some(last) =
                (place.inner.end..self.source.all().end).take_while(is_comment).last()
            && self.source.ends_line(last)
        {
            place.inner.end = last + 1;
            place.outer.end = last + 1;
        }
    }

    /// Gives a child each pair of its brackets that stands round it in `room`.
    fn take_brackets(&mut self, child: NodeId, room: Lexemes) {
        let Some(brackets) = self.tree.nodes[child].bracket_tokens() else { return };
        let (source, outer) = (self.source, &mut self.children[child].outer);
        while let Some(open) = source.code(room.start..outer.start).next_back()
            && source.text_of(open) == brackets.0
            && let Some(close) = source.code(outer.end..room.end).next()
            && source.text_of(close) == brackets.1
            && (self.span.contains(&open) || self.span.contains(&close))
        {
            *outer = open..close + 1;
        }
    }

    /// Widens a node to hold its children, and narrows it to leave out its own brackets, which its
    /// parent then finds.
    fn fit(&self, place: &mut Place) {
        let found = || place.atoms.iter().filter(|atom| !atom.is_empty());
        let Some(start) = found().map(|atom| atom.start).min() else { return };
        let end = found().map(|atom| atom.end).fold(start, usize::max);
        let mut inner = start.min(self.span.start)..end.max(self.span.end);
        let source = self.source;
        while let Some(open) = source.code(inner.start..start).next()
            && let Some(close) = source.code(end..inner.end).next_back()
            && self.tree.nodes[self.id].bracket_tokens()
                == Some((source.text_of(open), source.text_of(close)))
        {
            let first = source.code(open + 1..start).next().unwrap_or(start);
            inner = first..source.code(end..close).next_back().map_or(end, |last| last + 1);
        }
        place.outer = inner.clone();
        place.inner = inner;
    }
}
