//! Text to tree. The actions call the generated constructors.

use logos::Logos;

use crate::common::{Diagnostic, Source, Span, Token, Tokens};
use crate::grammar::*;

pub fn parse(source: &Source) -> Result<Program, Diagnostic> {
    Tokens::lex(source)?.parse(rules::program)
}

#[derive(Logos, Clone, Copy)]
#[logos(skip r"\s+")]
pub enum Lexeme {
    #[regex("[0-9]+")]
    Number,
    #[regex("[a-zA-Z_][a-zA-Z0-9_]*")]
    Name,
    #[regex("[-+=;()]")]
    Symbol,
}

peg::parser! {
    grammar rules<'s>() for Tokens<'s, Lexeme> {
        // Every action sees `span`, which covers what it matched.
        inject span(tokens, start, end) -> Span { tokens.span(start, end) }

        pub rule program() -> Program
            = statements:assign()* { Program::new(statements).with_span(span) }

        rule assign() -> Assign
            = name:name() "=" value:exp() ";" { Assign::new(name, value).with_span(span) }

        rule exp() -> Exp = precedence! {
            left:(@) "+" right:@ { Plus::new(left, right).with_span(span).into() }
            left:(@) "-" right:@ { Minus::new(left, right).with_span(span).into() }
            --
            value:number() { Num::new(value).with_span(span).into() }
            name:name() { Id::new(name).with_span(span).into() }
            "(" inner:nested(<exp()>) ")" { inner }
        }

        rule name() -> &'s str
            = quiet! { [Token { kind: Lexeme::Name, text, .. }] { text } }
            / expected!("a name")

        rule number() -> i64
            = token:quiet! { [Token { kind: Lexeme::Number, .. }] }
              value:#{|tokens, at| tokens.require(at, token.integer())} { value }
            / expected!("a number")

        rule nested<T>(inner: rule<T>) -> T
            = #{|tokens, at| tokens.enter(at)} parsed:inner()?
              parsed:#{|tokens, at| tokens.leave(at, parsed)} { parsed }
    }
}
