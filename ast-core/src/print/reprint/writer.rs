//! The edited text, as far as it has been written.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::lexer::{Lexemes, Source};
use super::{Edit, Language};
use crate::print::tokens::is_line_comment;

/// A change of indentation: a line that starts with `from` starts with `to` instead.
#[derive(Clone, Default)]
pub struct Shift<'a> {
    pub from: &'a str,
    pub to: String,
}

impl Shift<'_> {
    pub fn is_none(&self) -> bool {
        self.from == self.to
    }

    pub fn indent(&self, line: &str) -> String {
        line.strip_prefix(self.from).map_or(line.into(), |rest| format!("{}{rest}", self.to))
    }
}

pub struct Writer<'a> {
    source: &'a Source<'a>,
    language: Language,
    text: String,
    /// The white space that goes before the next token.
    space: String,
    /// The indentation of the last line of `text`.
    indent: String,
    /// Whether `text` ends in a comment that runs to the end of its line.
    is_in_comment: bool,
    /// The lexeme after the last that was copied, unless a new token has followed that.
    next_lexeme: Option<usize>,
    /// Comments that have lost their place, and go at the end of the line.
    homeless: Vec<usize>,
    /// Whether what is copied comes from elsewhere in the source, and so is part of an edit.
    pub is_moving: bool,
    /// Whether the white space before the next token is cut down to its last line break.
    pub drops_blank_lines: bool,
    /// Each range of the source that stayed, and where it starts in `text`.
    kept: Vec<(Range<usize>, usize)>,
}

impl<'a> Writer<'a> {
    pub fn new(source: &'a Source<'a>, language: Language) -> Self {
        Writer {
            source,
            language,
            text: source.mark.into(),
            space: String::new(),
            indent: source.indent(0).into(),
            is_in_comment: false,
            next_lexeme: None,
            homeless: Vec::new(),
            is_moving: false,
            drops_blank_lines: false,
            kept: Vec::from([(0..source.mark.len(), 0)]),
        }
    }

    /// The indentation of the line that the next token will be on.
    pub fn indent(&self) -> &str {
        self.space.rsplit_once('\n').map_or(&self.indent, |(_, indent)| indent)
    }

    /// Sets the white space before the next token. A line break that is already due stays due.
    pub fn space(&mut self, space: &str, shift: &Shift<'_>) {
        match space.rfind('\n') {
            Some(last) if !shift.is_none() => {
                self.space = format!("{}{}", &space[..=last], shift.indent(&space[last + 1..]));
            }
            None if space.is_empty() || self.space.contains('\n') => {}
            _ => self.space.replace_range(.., space),
        }
    }

    pub fn new_lines(&mut self, count: usize, indent: &str) {
        self.space = self.source.line_ending.repeat(count) + indent;
    }

    /// Writes a token that is not in the source.
    pub fn token(&mut self, token: &str) {
        self.next_lexeme = None;
        self.push(token, false);
        self.is_in_comment = is_line_comment(self.language.comments, token);
    }

    /// Copies lexemes, with the white space between them.
    pub fn copy(&mut self, run: Lexemes) {
        if run.is_empty() {
            return;
        }
        let (source, last) = (self.source, run.end - 1);
        let bytes = source.bytes(run.start).start..source.bytes(last).end;
        let touched =
            self.next_lexeme == Some(run.start) && source.space_before(run.start).is_empty();
        self.push(&source.text[bytes.clone()], touched);
        if source.is_multi_line(&run) {
            self.indent.replace_range(.., source.indent(last));
        }
        self.is_in_comment = source.needs_line_break(last);
        self.next_lexeme = Some(run.end);
        if !self.is_moving && self.kept.last().is_none_or(|(kept, _)| kept.end <= bytes.start) {
            self.kept.push((bytes.clone(), self.text.len() - bytes.len()));
        }
    }

    /// Copies one lexeme. The later lines of a comment move with its first.
    pub fn copy_shifted(&mut self, lexeme: usize, shift: &Shift<'_>) {
        let text = self.source.text_of(lexeme);
        match text.split_once('\n') {
            Some((first, rest)) if !shift.is_none() && self.source.is_comment(lexeme) => {
                let shifted = rest.split('\n').fold(String::from(first), |text, line| {
                    text + "\n"
                        + &if line.trim().is_empty() { line.into() } else { shift.indent(line) }
                });
                self.token(&shifted);
            }
            _ => self.copy(lexeme..lexeme + 1),
        }
    }

    pub fn is_in_comment(&self) -> bool {
        self.is_in_comment
    }

    /// Has a comment written at the end of the line.
    pub fn rescue(&mut self, comment: usize) {
        self.homeless.push(comment);
    }

    fn push(&mut self, text: &str, touched_in_source: bool) {
        self.flush();
        let body = &self.text[self.source.mark.len()..];
        if !touched_in_source && (self.language.fuses)(body, text) {
            self.text.push(' ');
        }
        self.text += text;
    }

    /// Writes the white space that is due, and returns where the next token will start.
    pub fn flush(&mut self) -> usize {
        // Deleting the first line must not leave its line break.
        if self.text.len() == self.source.mark.len() && self.source.space_before(0).is_empty() {
            self.space.clear();
        }
        if mem::take(&mut self.drops_blank_lines) && self.space.contains('\n') {
            self.space = format!("{}{}", self.source.line_ending, self.indent());
        }
        if self.is_in_comment && !self.space.contains('\n') {
            self.space = format!("{}{}", self.source.line_ending, self.indent);
        }
        if let Some(last) = self.space.rfind('\n') {
            self.write_homeless();
            self.indent.replace_range(.., &self.space[last + 1..]);
            self.is_in_comment = false;
        }
        self.text += &self.space;
        self.space.clear();
        self.text.len()
    }

    fn write_homeless(&mut self) {
        for comment in mem::take(&mut self.homeless) {
            let (space, comment) =
                (self.source.space_before(comment), self.source.text_of(comment));
            if self.is_in_comment {
                self.text.extend([self.source.line_ending, &self.indent]);
            } else {
                self.text += if space.is_empty() || space.contains('\n') { " " } else { space };
            }
            self.text += comment;
            self.is_in_comment = is_line_comment(self.language.comments, comment);
        }
    }

    /// The text, and the edits that make it of the source.
    pub fn finish(mut self) -> (String, Vec<Edit>) {
        self.write_homeless();
        self.text += &self.space;
        let source = self.source.text;
        self.kept.push((source.len()..source.len(), self.text.len()));
        let edits = self.kept.windows(2).filter_map(|pair| {
            let ((before, written), (after, end)) = (&pair[0], &pair[1]);
            edit(source, before.end..after.start, &self.text[written + before.len()..*end])
        });
        let edits = edits.collect();
        (self.text, edits)
    }
}

/// The edit that replaces `range` by `text`, less the white space that both start and end with.
fn edit(source: &str, mut range: Range<usize>, mut text: &str) -> Option<Edit> {
    if source[range.clone()] == *text {
        return None;
    }
    let is_shared =
        |(old, new): &(u8, u8)| old == new && matches!(old, b' ' | b'\t' | b'\r' | b'\n');
    let start = source[range.clone()].bytes().zip(text.bytes()).take_while(is_shared).count();
    (range.start, text) = (range.start + start, &text[start..]);
    let backwards = source[range.clone()].bytes().rev().zip(text.bytes().rev());
    let end = backwards.take_while(is_shared).count();
    Some(Edit { range: range.start..range.end - end, text: text[..text.len() - end].into() })
}
