//! Splits a file of either format into lexemes.

use super::syntax::{Format, LONGEST_NAME, Word};
use crate::errors::file::Report;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Name,
    /// `"text"`, with its quotes.
    Quoted,
    /// `<C++ type>`, with its brackets.
    Angled,
    /// `::=`, `:=`, or any other single character.
    Sign,
    /// Text that could not be read, such as a quote that never ends. It is already reported.
    Bad,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub class: Class,
    pub word: Word<'a>,
}

pub struct Lexed<'a> {
    /// The lexemes in order. The last always has the class `End`.
    pub lexemes: Vec<Lexeme<'a>>,
    /// Whether a mistake hid the rest of the file.
    pub cut_short: bool,
}

pub fn lex<'a>(text: &'a str, format: Format, report: &mut Report) -> Lexed<'a> {
    let mut lexer = Lexer { text, at: 0, format, lexemes: Vec::new(), cut_short: false };
    while lexer.step(report) {}
    let end = lexer.lexemes.last().map_or(Word { text: "", at: 0 }, |last| last.word.end());
    lexer.lexemes.push(Lexeme { class: Class::End, word: end });
    Lexed { lexemes: lexer.lexemes, cut_short: lexer.cut_short }
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    format: Format,
    lexemes: Vec<Lexeme<'a>>,
    cut_short: bool,
}

impl<'a> Lexer<'a> {
    /// Reads one lexeme or comment. Returns whether there may be more to read.
    fn step(&mut self, report: &mut Report) -> bool {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        let Some(first) = rest.chars().next() else { return false };
        let tea = self.format == Format::Tea;
        match first {
            '-' if rest.starts_with("--") => self.at += line_length(rest),
            '{' if tea && rest.starts_with("{-") => return self.nested_comment(report),
            '#' | 'c' if tea && self.starts_cpp(rest) => return self.cpp(first, report),
            '#' | '/' if first == '#' || rest.starts_with("//") => {
                let sign = self.peek(if first == '#' { 1 } else { 2 });
                report.add(sign, &format!("`{sign}` does not start a comment; write `--`"));
                self.at += line_length(rest);
            }
            // A `%` before a name is a dialect of ASDL, which the parser explains.
            '%' if !rest[1..].starts_with(in_name) => {
                report.add(self.peek(1), "`%` does not start a comment; write `--`");
                self.at += line_length(rest);
            }
            // In `module M {-- note`, the brace is no part of the comment.
            '{' if rest.starts_with("{-") && !rest.starts_with("{--") => {
                report.add(
                    self.peek(2),
                    "`{-` does not start a comment; write `--` before each line",
                );
                let Some(length) = rest.find("-}") else { return self.give_up() };
                self.at += length + 2;
            }
            '/' if rest.starts_with("/*") => {
                let fix = if tea { "`{- ... -}`" } else { "`--` before each line" };
                report.add(self.peek(2), &format!("`/*` does not start a comment; write {fix}"));
                let Some(length) = rest.find("*/") else { return self.give_up() };
                self.at += length + 2;
            }
            '\0' | char::REPLACEMENT_CHARACTER => {
                report.add(
                    self.peek(first.len_utf8()),
                    "this is not UTF-8 text; save the file as UTF-8",
                );
                return self.give_up();
            }
            '"' => self.quoted(rest, report),
            '<' if tea => self.angled(rest, report),
            ':' if rest.starts_with("::=") => self.push(Class::Sign, 3),
            ':' if rest.starts_with(":=") => self.push(Class::Sign, 2),
            _ if in_name(first) => self.name(rest, report),
            _ => self.push(Class::Sign, first.len_utf8()),
        }
        true
    }

    fn peek(&self, length: usize) -> Word<'a> {
        Word { text: &self.text[self.at..self.at + length], at: self.at }
    }

    fn push(&mut self, class: Class, length: usize) {
        self.lexemes.push(Lexeme { class, word: self.peek(length) });
        self.at += length;
    }

    fn give_up(&mut self) -> bool {
        self.cut_short = true;
        false
    }

    /// Stops at the C++ that may follow the rules of a `.tea` file. It is a mistake if no rule came
    /// first.
    fn cpp(&mut self, first: char, report: &mut Report) -> bool {
        if self.lexemes.iter().all(|lexeme| lexeme.word.text != "::=")
            && !report.has_mistakes_in_file()
        {
            report.add(
                self.peek(if first == '#' { 1 } else { "class".len() }),
                "everything from the first `#include` or `class` on is C++ and is ignored, and no rule comes before this one; move it below the rules, or remove it",
            );
            self.cut_short = true;
        }
        false
    }

    /// Whether `rest` starts the C++ part: `#include`, or a `class`. A rule may be called `class`
    /// too, so that word counts only after a `;`, at the start, or as `class Name {`.
    fn starts_cpp(&self, rest: &str) -> bool {
        if let Some(directive) = rest.strip_prefix('#') {
            return directive.trim_start_matches([' ', '\t']).starts_with("include");
        }
        let Some(after) = rest.strip_prefix("class") else { return false };
        if after.starts_with(in_name) || !after.trim_start().starts_with(in_name) {
            return false;
        }
        let body = after.trim_start().trim_start_matches(in_name).trim_start();
        self.lexemes.last().is_none_or(|last| last.word.text == ";")
            || (body.starts_with('{') && !body.starts_with("{-"))
    }

    fn nested_comment(&mut self, report: &mut Report) -> bool {
        let bytes = self.text.as_bytes();
        let mut depth = 0;
        let mut at = self.at;
        while let Some(pair) = bytes.get(at..at + 2) {
            match pair {
                b"{-" => (depth, at) = (depth + 1, at + 2),
                b"-}" => (depth, at) = (depth - 1, at + 2),
                _ => at += 1,
            }
            if depth == 0 {
                self.at = at;
                return true;
            }
        }
        report.add(
            self.peek(2),
            "this comment never ends; write a `-}` for it, and for each `{-` in it",
        );
        self.give_up()
    }

    fn quoted(&mut self, rest: &str, report: &mut Report) {
        match rest[1..].find(['"', '\n']).filter(|end| rest[1 + end..].starts_with('"')) {
            Some(end) => self.push(Class::Quoted, end + 2),
            None => {
                report.add(
                    self.peek(1),
                    "this text never ends; write a closing `\"` on the same line",
                );
                self.push(Class::Bad, line_length(rest));
            }
        }
    }

    fn angled(&mut self, rest: &str, report: &mut Report) {
        let mut depth = 0;
        let mut length = rest.len();
        for (at, letter) in rest.char_indices() {
            match letter {
                '<' => depth += 1,
                '>' if depth == 1 => return self.push(Class::Angled, at + 1),
                '>' => depth -= 1,
                '\n' | ';' | '|' => {
                    length = at;
                    break;
                }
                _ => {}
            }
        }
        report.add(self.peek(1), "this type never ends; write a closing `>` on the same line");
        self.push(Class::Bad, length);
    }

    /// Reads a name. An invalid one is reported but still counts as a name, so that the rule around
    /// it is understood.
    fn name(&mut self, rest: &str, report: &mut Report) {
        let name = self.peek(rest.len() - rest.trim_start_matches(in_name).len());
        self.push(Class::Name, name.text.len());
        if !is_valid_name(name.text) {
            let message = if name.text.len() > LONGEST_NAME && name.text.is_ascii() {
                format!("a name has at most {LONGEST_NAME} characters; shorten this one")
            } else {
                // The message leaves out the name, so that all such names share one error.
                "this cannot be a name; use ASCII letters, digits and `_`, with a letter before any digit".to_owned()
            };
            report.add(name, &message);
        }
    }
}

pub fn is_valid_name(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.is_ascii()
        && name.trim_start_matches('_').starts_with(char::is_alphabetic)
}

fn in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}
