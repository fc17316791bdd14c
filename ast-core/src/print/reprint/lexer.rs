//! Cuts the source into lexemes, with no grammar but its comments and the old tree's spans.
//!
//! A lexeme is a comment, the span of a node that is one token, a quoted text, a word or a single
//! sign. None crosses the edge of a span. The rest of reprinting counts lexemes, and not bytes.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::Language;
use super::spans::Presence;
use crate::print::tokens::{comment_at, is_line_comment, is_word_byte, word_or_sign};
use crate::print::transcript::Transcript;

/// A run of lexemes, by their indices.
pub type Lexemes = Range<usize>;

struct Lexeme {
    bytes: Range<usize>,
    /// Its line. A line break inside a lexeme does not count.
    line: usize,
    /// How many comments there are up to this lexeme, and with it.
    comments: usize,
}

pub struct Source<'a> {
    pub text: &'a str,
    /// The byte-order mark, or nothing.
    pub mark: &'a str,
    /// How the first line ends.
    pub line_ending: &'static str,
    language: Language,
    /// The last is empty, and stands at the end of the text.
    lexemes: Vec<Lexeme>,
    /// The indentation of each line.
    indents: Vec<&'a str>,
}

impl<'a> Source<'a> {
    pub fn lex(
        text: &'a str,
        language: Language,
        tree: &Transcript,
        presences: &[Presence],
    ) -> Self {
        // For each byte, whether a span starts or ends there.
        let mut is_edge = vec![false; text.len() + 1];
        let mut tokens = Vec::new();
        for (node, presence) in
            tree.nodes.iter().zip(presences).filter(|(_, presence)| **presence != Presence::InSugar)
        {
            is_edge[node.span.start] = true;
            is_edge[node.span.end] = true;
            if *presence == Presence::Token {
                tokens.push(node.span.clone());
            }
        }
        tokens.sort_by_key(|span| span.start);
        let mut tokens = tokens.into_iter().peekable();

        let mark = if text.starts_with('\u{feff}') { &text[..'\u{feff}'.len_utf8()] } else { "" };
        let (mut lexemes, mut indents) = (Vec::new(), Vec::new());
        let (mut at, mut edge, mut comments) = (mark.len(), 0, 0);
        loop {
            let start = text.len() - text[at..].trim_start().len();
            match text[at..start].rsplit_once('\n') {
                Some((_, indent)) => indents.push(indent),
                None if indents.is_empty() => indents.push(&text[at..start]),
                None => {}
            }
            while edge < text.len() && (edge <= start || !is_edge[edge]) {
                edge += 1;
            }
            while tokens.next_if(|token| token.end <= start).is_some() {}
            let rest = &text[start..edge.max(start)];
            let length = if rest.is_empty() || tokens.peek().is_some_and(|it| it.start <= start) {
                rest.trim_end().len()
            } else if let Some(length) = comment_length(language, rest, &text[edge..]) {
                comments += 1;
                length
            } else {
                quoted_length(rest).unwrap_or_else(|| word_length(rest))
            };
            at = start + length;
            lexemes.push(Lexeme { bytes: start..at, line: indents.len() - 1, comments });
            if start == text.len() {
                break;
            }
        }
        let is_crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        let line_ending = if is_crlf { "\r\n" } else { "\n" };
        Source { text, mark, line_ending, language, lexemes, indents }
    }

    pub fn all(&self) -> Lexemes {
        0..self.lexemes.len() - 1
    }

    pub fn within(&self, span: &Range<usize>) -> Lexemes {
        let index = |byte| self.lexemes.partition_point(|lexeme| lexeme.bytes.start < byte);
        index(span.start)..index(span.end)
    }

    pub fn bytes(&self, lexeme: usize) -> Range<usize> {
        self.lexemes[lexeme].bytes.clone()
    }

    pub fn text_of(&self, lexeme: usize) -> &'a str {
        &self.text[self.bytes(lexeme)]
    }

    pub fn space_before(&self, lexeme: usize) -> &'a str {
        let start = lexeme.checked_sub(1).map_or(self.mark.len(), |last| self.bytes(last).end);
        &self.text[start..self.bytes(lexeme).start]
    }

    /// The indentation of the line that a lexeme is on.
    pub fn indent(&self, lexeme: usize) -> &'a str {
        self.indents[self.lexemes[lexeme].line]
    }

    pub fn starts_line(&self, lexeme: usize) -> bool {
        lexeme == 0 || self.lexemes[lexeme - 1].line < self.lexemes[lexeme].line
    }

    /// The lexeme that starts the line of this one.
    pub fn first_of_line(&self, lexeme: usize) -> usize {
        self.lexemes.partition_point(|other| other.line < self.lexemes[lexeme].line)
    }

    pub fn ends_line(&self, lexeme: usize) -> bool {
        lexeme + 1 >= self.all().end || self.starts_line(lexeme + 1)
    }

    /// Whether anything that is put after the lexeme has to go on a new line.
    pub fn needs_line_break(&self, lexeme: usize) -> bool {
        self.ends_line(lexeme) && is_line_comment(self.language.comments, self.text_of(lexeme))
    }

    pub fn is_multi_line(&self, run: &Lexemes) -> bool {
        !run.is_empty() && self.lexemes[run.start].line < self.lexemes[run.end - 1].line
    }

    /// Unlike [`is_multi_line`](Self::is_multi_line), this also looks inside lexemes. Python's adjacent
    /// strings are one lexeme, and need their brackets.
    pub fn has_line_break(&self, run: &Lexemes) -> bool {
        self.is_multi_line(run) || run.clone().any(|lexeme| self.text_of(lexeme).contains('\n'))
    }

    pub fn is_comment(&self, lexeme: usize) -> bool {
        self.has_comments(&(lexeme..lexeme + 1))
    }

    pub fn has_comments(&self, run: &Lexemes) -> bool {
        let before = |end: usize| end.checked_sub(1).map_or(0, |last| self.lexemes[last].comments);
        before(run.start) < before(run.end)
    }

    /// The lexemes of `run` that are not comments.
    pub fn code(&self, run: Lexemes) -> impl DoubleEndedIterator<Item = usize> {
        run.filter(|lexeme| !self.is_comment(*lexeme))
    }
}

/// The length of the comment that `text` starts with. `text` runs to the edge of a span, and `after`
/// on from there. What would run over that edge is no comment.
fn comment_length(language: Language, text: &str, after: &str) -> Option<usize> {
    let (open, close) = comment_at(language.comments, text)?;
    let found = text[open.len()..].find(close).map(|inside| open.len() + inside);
    if close != "\n" {
        return found.map(|end| end + close.len());
    }
    let ends_line = after.is_empty() || after.starts_with(['\r', '\n']);
    found.or(ends_line.then_some(text.len())).map(|end| text[..end].trim_end_matches('\r').len())
}

/// The length of the string literal that `text` starts with, which may hold what looks like a comment.
fn quoted_length(text: &str) -> Option<usize> {
    let quote = text.bytes().next().filter(|byte| b"\"'".contains(byte))?;
    let mut is_escaped = false;
    let inside = text.bytes().skip(1).position(|byte| {
        let ends = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    })?;
    // In `<'a, 'b>`, the second quote starts a name and ends nothing.
    let starts_name = text.as_bytes().get(inside + 2).is_some_and(|byte| is_word_byte(*byte));
    (quote == b'"' || !starts_name).then_some(inside + 2)
}

/// White space outside ASCII ends a word too.
fn word_length(text: &str) -> usize {
    let word = &text[..word_or_sign(text)];
    word.find(char::is_whitespace).unwrap_or(word.len())
}

pub fn is_opener(token: &str) -> bool {
    matches!(token, "(" | "[" | "{")
}

pub fn is_closer(token: &str) -> bool {
    matches!(token, ")" | "]" | "}")
}

pub fn is_separator(token: &str) -> bool {
    matches!(token, "," | ";")
}
