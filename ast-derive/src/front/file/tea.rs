//! Parses maketea's `.tea` format.

use std::collections::HashMap;

use super::cursor::{Cursor, Stuck};
use super::lexer::{Class, is_valid_name};
use super::syntax::{
    Content, Count, Format, ParsedFile, Rule, RuleBody, Term, Word, is_token, spell, type_key,
};
use crate::errors::file::Report;

/// The settings that a file may have, as in `use list "List";`. They concern only C++, and are
/// ignored.
const SETTINGS: [&str; 8] = [
    "prefix",
    "output_dir",
    "external class",
    "use list",
    "use string",
    "use namespace",
    "use root",
    "use none",
];

pub fn parse<'a>(text: &'a str, report: &mut Report) -> ParsedFile<'a> {
    let mut parser = Parser {
        cursor: Cursor::new(text, Format::Tea, report),
        rules: Vec::new(),
        tokens: Vec::new(),
        token_types: HashMap::new(),
    };
    while !parser.cursor.at(Class::End) {
        if parser.statement().is_err() {
            parser.cursor.skip_until(|cursor| cursor.sees(0, ";") || at_rule(cursor));
            parser.cursor.eat(";");
        }
    }
    let Parser { cursor, mut rules, tokens, token_types } = parser;
    if rules.is_empty() && !cursor.report.has_mistakes_in_file() {
        let start = Word { text: "", at: 0 };
        cursor.report.add(start, "this file has no rules; write one such as `Script ::= NAME* ;`");
    }
    rules.extend(tokens.into_iter().map(|name| {
        let written = token_types[name.text].as_ref().map(|(word, _)| *word);
        Rule { name, body: RuleBody::Token(written), attributes: Vec::new() }
    }));
    ParsedFile { rules, gaps: cursor.gaps }
}

/// Whether the next rule starts here. Only `name ::=` counts, since inside a rule `name =` is more
/// likely a mistyped label.
fn at_rule(cursor: &Cursor<'_, '_>) -> bool {
    cursor.at(Class::Name) && cursor.sees(1, "::=")
}

struct Parser<'a, 'r> {
    cursor: Cursor<'a, 'r>,
    rules: Vec<Rule<'a>>,
    /// The first use of each token.
    tokens: Vec<Word<'a>>,
    /// For each token, the first type given to it, as in `INT<long>`, and that type's `type_key`.
    token_types: HashMap<&'a str, Option<(Word<'a>, String)>>,
}

impl<'a> Parser<'a, '_> {
    fn statement(&mut self) -> Result<(), Stuck> {
        if self.cursor.at_definition() {
            return self.rule();
        }
        if !self.cursor.at(Class::Name) {
            return Err(self.cursor.expected("a rule, such as `Name ::= terms ;`"));
        }
        self.setting()
    }

    fn setting(&mut self) -> Result<(), Stuck> {
        let first = self.cursor.advance();
        let known = SETTINGS.iter().any(|words| words.split(' ').next() == Some(first.text));
        let has_form = self.cursor.at(Class::Quoted) && self.cursor.sees(1, ";");
        if !known && !has_form {
            self.cursor.gaps.skipped.insert(first.text);
            return Err(self.cursor.expected(&format!("`::=` after `{first}`")));
        }
        let mut words = first.text.to_owned();
        if !SETTINGS.contains(&first.text) {
            words.extend(self.cursor.take(Class::Name).map(|second| format!(" {second}")));
        }
        if !SETTINGS.contains(&words.as_str()) {
            let message =
                format!("`{words}` is not a setting; write one of `{}`", SETTINGS.join("`, `"));
            self.cursor.report.add(first, &message);
            return Err(Stuck);
        }
        self.cursor.expect(Class::Quoted, &format!("quoted text, as in `{words} \"text\";`"))?;
        if !self.cursor.eat(";") {
            self.cursor.missing("this setting has no end; write `;`");
        }
        Ok(())
    }

    /// Parses `Name ::= .. ;`. A rule with a syntax error is kept as far as it was read, so that
    /// its uses are not reported as undefined.
    fn rule(&mut self) -> Result<(), Stuck> {
        let name = self.cursor.definition("::=");
        if is_token(name.text) && is_valid_name(name.text) {
            let message = format!(
                "`{name}` is a token, because its letters are all capitals, and a token has no rule; write `{}`",
                name.text.to_lowercase()
            );
            self.cursor.report.add(name, &message);
        }
        let mut alternatives = vec![Vec::new()];
        let outcome = self.alternatives(name, &mut alternatives);
        let body = match <[Vec<Term<'a>>; 1]>::try_from(alternatives) {
            Ok([fields]) => RuleBody::Product(fields),
            Err(alternatives) => RuleBody::Choice(
                alternatives.iter().filter_map(|terms| self.member(terms)).collect(),
            ),
        };
        if !is_token(name.text) {
            self.rules.push(Rule { name, body, attributes: Vec::new() });
        }
        outcome
    }

    fn alternatives(
        &mut self,
        rule: Word<'a>,
        found: &mut Vec<Vec<Term<'a>>>,
    ) -> Result<(), Stuck> {
        loop {
            let last = found.len() - 1;
            let ended = self.cursor.at(Class::End) || at_rule(&self.cursor);
            let bar = self.cursor.sees(0, "|");
            if ended {
                self.cursor.missing(&format!("the rule for `{rule}` has no end; write `;`"));
                return Ok(());
            }
            if found[last].is_empty() && (bar || (last > 0 && self.cursor.sees(0, ";"))) {
                self.cursor.expected("a symbol on each side of `|`");
            }
            if self.cursor.eat(";") {
                return Ok(());
            } else if self.cursor.eat("|") {
                found.push(Vec::new());
            } else {
                found[last].push(self.term()?);
            }
        }
    }

    fn member(&mut self, terms: &[Term<'a>]) -> Option<Word<'a>> {
        let first = terms.first()?;
        if let [Term { label: None, content: Content::Symbol(symbol, Count::One) }] = terms {
            return Some(*symbol);
        }
        let message = format!(
            "an alternative is one bare symbol; add a rule `Name ::= {} ;` and write `Name` here",
            spell(terms, Format::Tea)
        );
        self.cursor.report.add(first.origin(), &message);
        None
    }

    fn term(&mut self) -> Result<Term<'a>, Stuck> {
        let mut label: Option<Word<'a>> = None;
        if self.cursor.at(Class::Name) && [":", "="].iter().any(|sign| self.cursor.sees(1, sign)) {
            label = Some(self.cursor.definition(":"));
        }
        if let Some(text) = self.cursor.take(Class::Quoted) {
            if self.cursor.count() != Count::Optional {
                let message =
                    format!("a marker is either there or not; write `{text}?`, or leave it out");
                self.cursor.report.add(text, &message);
            }
            return Ok(Term { label, content: Content::Marker(text) });
        }
        let wanted = match label {
            Some(_) => "a symbol or a `\"marker\"?` after the label",
            None => "a symbol, a `\"marker\"?`, `|` or `;`",
        };
        let symbol = self.cursor.expect(Class::Name, wanted)?;
        let brackets = self.cursor.take(Class::Angled);
        if is_token(symbol.text) {
            self.token(symbol, brackets);
        } else if let Some(brackets) = brackets {
            let message = format!(
                "only a token holds a value; write `{}{brackets}`, or `{symbol}` alone",
                symbol.text.to_uppercase()
            );
            self.cursor.report.add(brackets, &message);
        }
        Ok(Term { label, content: Content::Symbol(symbol, self.cursor.count()) })
    }

    fn token(&mut self, name: Word<'a>, brackets: Option<Word<'a>>) {
        let known = self.token_types.entry(name.text).or_insert_with(|| {
            self.tokens.push(name);
            None
        });
        let Some(Word { text, at }) = brackets else { return };
        let given = Word { text: &text[1..text.len() - 1], at: at + 1 };
        let key = type_key(given.text);
        let (first, first_key) = known.get_or_insert_with(|| (given, key.clone()));
        if *first_key != key {
            self.cursor.report.add_with(given, |report| {
                let place = report.place(*first);
                format!("this token is `{name}<{first}>` at {place}; write that, or `{name}` alone")
            });
        }
    }
}
