//! A position in a file's lexemes, with the operations that the `.tea` and `.asdl` parsers share.

use super::lexer::{Class, Lexed, Lexeme, lex};
use super::syntax::{Count, Format, Gaps, Word};
use crate::errors::file::Report;

/// The parser cannot go on with the current rule. The error is already reported.
pub struct Stuck;

pub struct Cursor<'a, 'r> {
    lexemes: Vec<Lexeme<'a>>,
    next: usize,
    pub gaps: Gaps<'a>,
    pub report: &'r mut Report,
}

impl<'a, 'r> Cursor<'a, 'r> {
    pub fn new(text: &'a str, format: Format, report: &'r mut Report) -> Self {
        let Lexed { lexemes, cut_short } = lex(text, format, report);
        Cursor { lexemes, next: 0, gaps: Gaps { cut_short, ..Gaps::default() }, report }
    }

    pub fn peek(&self, ahead: usize) -> Lexeme<'a> {
        self.lexemes[(self.next + ahead).min(self.lexemes.len() - 1)]
    }

    pub fn at(&self, class: Class) -> bool {
        self.peek(0).class == class
    }

    /// Whether a coming lexeme reads `text`. An `ahead` of 0 is the next one.
    pub fn sees(&self, ahead: usize, text: &str) -> bool {
        self.peek(ahead).word.text == text
    }

    pub fn advance(&mut self) -> Word<'a> {
        let word = self.peek(0).word;
        self.next += usize::from(!self.at(Class::End));
        word
    }

    pub fn take(&mut self, class: Class) -> Option<Word<'a>> {
        self.at(class).then(|| self.advance())
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.sees(0, text).then(|| self.advance()).is_some()
    }

    pub fn expect(&mut self, class: Class, wanted: &str) -> Result<Word<'a>, Stuck> {
        self.take(class).ok_or_else(|| self.expected(wanted))
    }

    /// Reports the next lexeme, unless an earlier report explains it.
    pub fn expected(&mut self, wanted: &str) -> Stuck {
        let Lexeme { class, word } = self.peek(0);
        match class {
            Class::Bad => {}
            Class::End if self.gaps.cut_short => {}
            Class::End => {
                self.report.add(word, &format!("expected {wanted}, but the grammar ends here"))
            }
            // A character that cannot be seen is named by its code.
            Class::Sign if !word.text.bytes().all(|byte| byte.is_ascii_graphic()) => {
                let found = word.text.escape_unicode();
                self.report.add(word, &format!("expected {wanted}, found the character `{found}`"));
            }
            _ => self.report.add(word, &format!("expected {wanted}, found `{word}`")),
        }
        Stuck
    }

    /// Reports that something, such as a `;`, is missing after the last lexeme read.
    pub fn missing(&mut self, message: &str) {
        if !(self.at(Class::End) && self.gaps.cut_short) {
            self.report.add(self.lexemes[self.next.saturating_sub(1)].word.end(), message);
        }
    }

    /// Passes over lexemes after a syntax error, until `resume` holds.
    pub fn skip_until(&mut self, resume: impl Fn(&Self) -> bool) {
        while !self.at(Class::End) && !resume(self) {
            let skipped = self.advance();
            self.gaps.skipped.insert(skipped.text);
        }
    }

    /// Whether `name ::=`, `name :=` or `name =` comes next. Any of the three counts, so that the
    /// wrong one gets a precise error.
    pub fn at_definition(&self) -> bool {
        self.at(Class::Name) && ["::=", ":=", "="].iter().any(|sign| self.sees(1, sign))
    }

    /// Reads a name and the sign after it, and reports that sign unless it is `sign`.
    pub fn definition(&mut self, sign: &str) -> Word<'a> {
        let name = self.advance();
        if !self.sees(0, sign) {
            self.expected(&format!("`{sign}`"));
        }
        self.advance();
        name
    }

    /// Reads the suffix of a symbol, such as `*` or `?`. With none, the count is `One`.
    pub fn count(&mut self) -> Count {
        let first = self.peek(0).word;
        let mut suffix = String::new();
        while ["?", "*", "+"].iter().any(|sign| self.sees(0, sign)) {
            suffix.push_str(self.advance().text);
        }
        Count::ALL.into_iter().find(|count| count.suffix() == suffix).unwrap_or_else(|| {
            let message = format!(
                "`{suffix}` is not a multiplicity; write `?`, `*`, `+`, `*?` (an optional list) or `?*` (a list with gaps)"
            );
            self.report.add(first, &message);
            Count::List
        })
    }
}
