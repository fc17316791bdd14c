//! A small language like C, with a printer and a parser.

use std::ops::Range;

use ast_core::print::*;
use ast_core::{ast_match, ensure_stack, grammar};

pub use self::tree::*;

#[grammar(meta(span: (usize, usize)))]
mod tree {
    pub struct Program {
        body: Vec<Stmt>,
    }

    pub enum Stmt {
        Eval { value: Expr },
        Block { body: Vec<Stmt> },
        If { cond: Expr, then: Stmt, otherwise: Option<Stmt> },
    }

    pub enum Expr {
        /// A name, a number, or a string in backticks.
        Atom {
            text: String,
        },
        Negate {
            operand: Expr,
        },
        Binary {
            left: Expr,
            op: char,
            right: Expr,
        },
        Call {
            function: Expr,
            args: Vec<Expr>,
        },
    }
}

pub struct C;

impl Style for C {
    const TOKENS: &[&str] = &["--"];
    const COMMENTS: &[(&str, &str)] = &[("//", "\n"), ("/*", "*/")];
}

fn level(op: char) -> Option<i32> {
    ["+-", "*/"].iter().position(|ops| ops.contains(op)).map(|level| level as i32)
}

impl Print<C> for Program {
    fn print(&self, out: &mut Printer<C>) {
        template!(out, "$($body\n)*", body = self.body)
    }

    fn span(&self, _: &C) -> Option<Range<usize>> {
        Some(self.span.0..self.span.1)
    }
}

impl Print<C> for Stmt {
    const BRACKETS: Brackets = Brackets::Body("{\n    ", "\n}");

    fn print(&self, out: &mut Printer<C>) {
        ast_match!(match self {
            Eval { value } => template!(out, "$value;"),
            Block { body } => template!(out, "{$(\n    $body)*\n}"),
            If { cond, then, otherwise } => template!(out, "if ($cond) $then$( else $otherwise)?"),
        })
    }

    fn span(&self, _: &C) -> Option<Range<usize>> {
        Some(self.span().0..self.span().1)
    }
}

impl Print<C> for Expr {
    const BRACKETS: Brackets = Brackets::Operand("(", ")");

    fn print(&self, out: &mut Printer<C>) {
        ast_match!(match self {
            Atom { text } => out.token(text),
            Negate { operand } => template!(out, Right(2), "-$operand"),
            Binary { left, op, right } =>
                template!(out, Left(level(*op).unwrap()), "$left $op $right"),
            Call { function, args } => template!(out, Left(3), "$function($($args), *)"),
        })
    }

    fn span(&self, _: &C) -> Option<Range<usize>> {
        Some(self.span().0..self.span().1)
    }
}

pub fn parse(text: &str) -> Option<Program> {
    let mut parser =
        Parser { text, at: text.len() - text.trim_start_matches('\u{feff}').len(), end: 0 };
    parser.skip();
    let start = parser.at;
    let body = parser.statements()?;
    (parser.at == text.len()).then(|| Program::new(body).with_span((start, parser.end.max(start))))
}

struct Parser<'a> {
    text: &'a str,
    /// The start of the next token, and the end of the last.
    at: usize,
    end: usize,
}

impl<'a> Parser<'a> {
    fn skip(&mut self) {
        loop {
            let rest = self.text[self.at..].trim_start();
            self.at = self.text.len() - rest.len();
            let Some((_, close)) = C::COMMENTS.iter().find(|(open, _)| rest.starts_with(open))
            else {
                return;
            };
            self.at += rest.find(close).map_or(rest.len(), |end| end + close.len());
        }
    }

    fn peek(&self) -> &'a str {
        let rest = &self.text[self.at..];
        let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        &rest[..match rest.as_bytes() {
            [b'`', ..] => rest[1..].find('`').map_or(1, |inside| inside + 2),
            [b'-', b'-', ..] => 2,
            _ => word.max(rest.len().min(1)),
        }]
    }

    fn eat(&mut self, token: &str) -> Option<()> {
        (self.peek() == token).then(|| {
            self.at += token.len();
            self.end = self.at;
            self.skip();
        })
    }

    fn statements(&mut self) -> Option<Vec<Stmt>> {
        let mut body = Vec::new();
        while !matches!(self.peek(), "" | "}") {
            body.push(self.statement()?);
        }
        Some(body)
    }

    fn statement(&mut self) -> Option<Stmt> {
        let start = self.at;
        let statement: Stmt = if self.eat("{").is_some() {
            let body = ensure_stack(|| self.statements())?;
            self.eat("}").map(|()| Block::new(body).into())?
        } else if self.eat("if").is_some() {
            self.eat("(")?;
            let cond = self.expr(0)?;
            self.eat(")")?;
            let then = self.statement()?;
            let otherwise = if self.eat("else").is_some() { Some(self.statement()?) } else { None };
            If::new(cond, then, otherwise).into()
        } else {
            let value = self.expr(0)?;
            self.eat(";").map(|()| Eval::new(value).into())?
        };
        Some(statement.with_span((start, self.end)))
    }

    /// As in many parsers, the span of `(a) + (b)` runs from `a` to `b`.
    fn expr(&mut self, least: i32) -> Option<Expr> {
        let mut left = ensure_stack(|| self.operand())?;
        loop {
            let (token, start) = (self.peek(), left.span().0);
            let op = token.parse().unwrap_or(' ');
            if self.eat("(").is_some() {
                let mut args = Vec::new();
                while self.eat(")").is_none() {
                    args.push(self.expr(0)?);
                    self.eat(",").or((self.peek() == ")").then_some(()))?;
                }
                left = Call::new(left, args).with_span((start, self.end)).into();
            } else if let Some(level) = level(op).filter(|level| *level >= least) {
                self.eat(token);
                let right = self.expr(level + 1)?;
                let span = (start, right.span().1);
                left = Binary::new(left, op, right).with_span(span).into();
            } else {
                return Some(left);
            }
        }
    }

    fn operand(&mut self) -> Option<Expr> {
        let (start, token) = (self.at, self.peek());
        self.eat(token);
        let operand: Expr = match token {
            "(" => return self.expr(0).filter(|_| self.eat(")").is_some()),
            "-" => Negate::new(self.expr(2)?).into(),
            "if" | "else" => return None,
            _ if token.starts_with(|c: char| c.is_alphanumeric() || c == '`') => {
                Atom::new(token).into()
            }
            _ => return None,
        };
        Some(operand.with_span((start, self.end)))
    }
}
