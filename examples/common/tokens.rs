//! Joins a `logos` lexer to a `peg` parser.
//!
//! In a `grammar .. for Tokens<'s, Kind>`, `"while"` matches the token with that text, and
//! `[Token { kind: Kind::Name, text, .. }]` any token of a kind. `minic/parser.rs` shows the two
//! rules that give spans and limit nesting.

use std::cell::{Cell, OnceCell};

use logos::Logos;
use peg::error::ParseError;
use peg::{Parse, ParseElem, ParseLiteral, RuleResult};

use super::{Diagnostic, Source, Span};

/// A parser recurses on the plain stack, so it has a limit. A tree has none: `1 + 1 + ..` is read
/// in a loop, and may be as deep as the file is long.
pub const MAX_NESTING: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Token<'s, K> {
    pub kind: K,
    pub text: &'s str,
    pub span: Span,
}

/// The error type of a lexer. It may say what is wrong with a token: "is never closed".
pub trait LexError {
    fn predicate(self) -> Option<&'static str>;
}

impl LexError for () {
    fn predicate(self) -> Option<&'static str> {
        None
    }
}

impl LexError for Option<&'static str> {
    fn predicate(self) -> Self {
        self
    }
}

pub struct Tokens<'s, K> {
    pub list: Vec<Token<'s, K>>,
    ignores_case: bool,
    depth: Cell<usize>,
    progress: Cell<Progress>,
    /// Once there is one, nothing matches, so the parser stops without trying alternatives.
    refusal: OnceCell<Diagnostic>,
}

/// After a syntax error, `precedence!` retries the operand at each level around it, which takes
/// exponential time. So a parser that goes on reading and gets no further is stopped, and `peg`
/// reports the error that it had already found.
#[derive(Clone, Copy, Default)]
struct Progress {
    furthest: usize,
    reads_since: usize,
}

impl<'s, K: Logos<'s, Source = str, Extras: Default, Error: LexError>> Tokens<'s, K> {
    pub fn lex(source: &'s Source) -> Result<Self, Diagnostic> {
        let tokens = K::lexer(source.text()).spanned().map(|(kind, range)| {
            let text = &source.text()[range.clone()];
            let span = source.span(range);
            let kind = kind.map_err(|error| match error.predicate() {
                Some(predicate) => Diagnostic::new(span, format!("{} {predicate}", quoted(text))),
                None => Diagnostic::new(span, format!("unexpected {}", quoted(text))),
            })?;
            Ok(Token { kind, text, span })
        });
        let list = tokens.collect::<Result<_, Diagnostic>>()?;
        Ok(Tokens {
            list,
            ignores_case: false,
            depth: Cell::new(0),
            progress: Cell::default(),
            refusal: OnceCell::new(),
        })
    }
}

impl<'s, K> Tokens<'s, K> {
    /// Lets `"while"` match `WHILE`.
    pub fn ignoring_case(self) -> Self {
        Tokens { ignores_case: true, ..self }
    }

    /// Runs a rule of a grammar, and words its failure.
    pub fn parse<T>(
        &self,
        rule: impl FnOnce(&Self) -> Result<T, ParseError<usize>>,
    ) -> Result<T, Diagnostic> {
        let result = rule(self);
        match self.refusal.get() {
            Some(refusal) => Err(refusal.clone()),
            None => result.map_err(|error| self.syntax_error(&error)),
        }
    }

    /// The span of the tokens `start..end`. If there are none, that of the place between tokens.
    pub fn span(&self, start: usize, end: usize) -> Span {
        match (self.list.get(start), self.list[..end].last()) {
            (Some(first), Some(last)) if start < end => first.span.to(last.span),
            (Some(next), _) => Span { end: next.span.start, ..next.span },
            (None, Some(last)) => {
                let line = last.span.line + last.text.matches('\n').count() as u32;
                Span { start: last.span.end, end: last.span.end, line, ..last.span }
            }
            (None, None) => Span { line: 1, ..Span::default() },
        }
    }

    /// Ends the parse with a message of the grammar's own.
    pub fn refuse<T>(&self, diagnostic: Diagnostic) -> RuleResult<T> {
        self.refusal.get_or_init(|| diagnostic);
        RuleResult::Failed
    }

    /// Goes on with a value, or ends the parse with the reason that there is none.
    pub fn require<T>(&self, position: usize, value: Result<T, Diagnostic>) -> RuleResult<T> {
        value.map_or_else(|fault| self.refuse(fault), |value| RuleResult::Matched(position, value))
    }

    /// Counts a level of nesting. Every cycle of rules has to pass through this.
    pub fn enter(&self, position: usize) -> RuleResult<()> {
        if self.depth.get() == MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} deep");
            return self.refuse(Diagnostic::new(self.span(position, position), message));
        }
        self.depth.set(self.depth.get() + 1);
        RuleResult::Matched(position, ())
    }

    /// Undoes [`enter`](Self::enter), and passes on what was parsed since.
    pub fn leave<T>(&self, position: usize, parsed: Option<T>) -> RuleResult<T> {
        self.depth.set(self.depth.get() - 1);
        parsed.map_or(RuleResult::Failed, |parsed| RuleResult::Matched(position, parsed))
    }

    fn get(&self, position: usize) -> Option<&Token<'s, K>> {
        let Progress { furthest, reads_since } = self.progress.get();
        let is_stuck = reads_since > 2_000_000 + 50 * self.list.len();
        if is_stuck || self.refusal.get().is_some() {
            return None;
        }
        let reads_since = if position > furthest { 0 } else { reads_since + 1 };
        self.progress.set(Progress { furthest: furthest.max(position), reads_since });
        self.list.get(position)
    }

    fn syntax_error(&self, error: &ParseError<usize>) -> Diagnostic {
        let mut expected: Vec<String> = (error.expected.tokens())
            .map(|name| if name == "EOF" { END.to_owned() } else { name.replace('"', "`") })
            .collect();
        let last = expected.pop().unwrap_or_else(|| "something else".to_owned());
        let expected =
            if expected.is_empty() { last } else { format!("{} or {last}", expected.join(", ")) };
        let (span, found) = match self.list.get(error.location) {
            Some(token) => (token.span, quoted(token.text)),
            None => (self.span(error.location, error.location), END.to_owned()),
        };
        Diagnostic::new(span, format!("expected {expected}, found {found}"))
    }
}

const END: &str = "the end of the file";

/// The start of a token, with anything invisible spelled out.
fn quoted(text: &str) -> String {
    let mut quoted = String::from("`");
    for c in text.chars().take(20) {
        if c.is_ascii_graphic() { quoted.push(c) } else { quoted.extend(c.escape_debug()) }
    }
    quoted + if text.chars().nth(20).is_some() { "…`" } else { "`" }
}

impl<K> Parse for Tokens<'_, K> {
    type PositionRepr = usize;

    /// `peg` starts again after a failure, to collect what it expected.
    fn start(&self) -> usize {
        self.progress.take();
        0
    }

    fn is_eof(&self, position: usize) -> bool {
        position >= self.list.len()
    }

    fn position_repr(&self, position: usize) -> usize {
        position
    }
}

impl<'s, K: Copy> ParseElem<'_> for Tokens<'s, K> {
    type Element = Token<'s, K>;

    fn parse_elem(&self, position: usize) -> RuleResult<Token<'s, K>> {
        self.get(position)
            .map_or(RuleResult::Failed, |token| RuleResult::Matched(position + 1, *token))
    }
}

impl<K> ParseLiteral for Tokens<'_, K> {
    fn parse_string_literal(&self, position: usize, literal: &str) -> RuleResult<()> {
        let is_literal = |token: &&Token<'_, K>| {
            token.text == literal || self.ignores_case && token.text.eq_ignore_ascii_case(literal)
        };
        (self.get(position).filter(is_literal))
            .map_or(RuleResult::Failed, |_| RuleResult::Matched(position + 1, ()))
    }
}
