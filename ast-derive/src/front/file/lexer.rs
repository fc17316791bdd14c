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
    /// A mistake that is already reported.
    Bad,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub class: Class,
    pub word: Word<'a>,
}

pub struct Lexed<'a> {
    /// The last one is `End`.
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
    /// Reads one lexeme or comment, and tells whether to go on.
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

    /// `class` may also name a rule, so it starts the C++ only where it cannot be a term.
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

    /// A bad name still counts as a name, so that the rule around it is understood.
    fn name(&mut self, rest: &str, report: &mut Report) {
        let name = self.peek(rest.len() - rest.trim_start_matches(in_name).len());
        self.push(Class::Name, name.text.len());
        if !is_valid_name(name.text) {
            report.add_with(name, |_| {
                if name.text.len() > LONGEST_NAME && name.text.is_ascii() {
                    return format!("a name has at most {LONGEST_NAME} characters; shorten this one");
                }
                format!("`{name}` cannot be a name; use ASCII letters, digits and `_`, with a letter before any digit")
            });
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
