//! Text to tree. Sugar is kept as it was written.

use logos::Logos;

use crate::common::{Diagnostic, Op, Source, Span, Token, Tokens};
use crate::grammar::sweet::*;

pub fn parse(source: &Source) -> Result<Program, Diagnostic> {
    Tokens::lex(source)?.parse(rules::program)
}

#[derive(Logos, Clone, Copy)]
#[logos(skip r"\s+", skip("//[^\r\n]*", allow_greedy = true))]
pub enum Lexeme {
    #[regex("[0-9]+")]
    Number,
    #[regex("if|else|while|do", priority = 10)]
    Keyword,
    #[regex("[a-zA-Z_][a-zA-Z0-9_]*")]
    Name,
    #[regex(r"[-+*/%<>=]=?|!=|[;,(){}\[\]]")]
    Symbol,
}

peg::parser! {
    grammar rules<'s>() for Tokens<'s, Lexeme> {
        inject span(tokens, start, end) -> Span { tokens.span(start, end) }

        pub rule program() -> Program = body:stmt()* { Program::new(body).with_span(span) }

        rule block() -> Vec<Stmt> = "{" body:nested(<stmt()*>) "}" { body }

        rule otherwise() -> Vec<Stmt> = "else" body:block() { body }

        rule stmt() -> Stmt = stmt:bare_stmt() { stmt.with_span(span) }

        rule bare_stmt() -> Stmt
            = "if" cond:expr() then:block() otherwise:otherwise()? {
                If::new(cond, then, otherwise.unwrap_or_default()).into()
            }
            / "while" cond:expr() body:block() otherwise:otherwise()? {
                match otherwise {
                    Some(otherwise) => WhileElse::new(cond, body, otherwise).into(),
                    None => While::new(cond, body).into(),
                }
            }
            / "do" body:block() "while" cond:expr() ";" { DoWhile::new(body, cond).into() }
            / target:target() op:compound() value:expr() ";" {
                Compound::new(target, op, value).into()
            }
            / targets:(target:target() "=" { target })* value:expr() ";" {
                match <[Expr; 1]>::try_from(targets) {
                    Ok([target]) => Assign::new(target, value).into(),
                    Err(targets) if targets.is_empty() => Eval::new(value).into(),
                    Err(targets) => Chain::new(targets, value).into(),
                }
            }

        rule target() -> Expr = subscripted(<variable()>)

        rule compound() -> Op = quiet! {
            "+=" { Op::Add } / "-=" { Op::Subtract } / "*=" { Op::Multiply } / "/=" { Op::Divide }
            / "%=" { Op::Remainder }
        } / expected!("an operator")

        rule expr() -> Expr = first:operation() links:link()* {
            if links.is_empty() { first } else { Infix::new(first, links).with_span(span).into() }
        }

        rule link() -> Link
            = function:quiet! { name() } operand:operation() {
                Link::new(function, operand).with_span(span)
            }

        rule operation() -> Expr = precedence! {
            left:(@) op:quiet! { "==" { Op::Equal } / "!=" { Op::Unequal } } right:@ {
                binary(left, op, right, span)
            }
            --
            left:(@) op:ordering() right:@ { binary(left, op, right, span) }
            --
            left:(@) op:quiet! { "+" { Op::Add } / "-" { Op::Subtract } } right:@ {
                binary(left, op, right, span)
            }
            --
            left:(@) op:product() right:@ { binary(left, op, right, span) }
            --
            operand:subscripted(<primary()>) { operand }
        }

        rule ordering() -> Op = quiet! {
            "<" { Op::Less } / "<=" { Op::AtMost } / ">" { Op::Greater } / ">=" { Op::AtLeast }
        }

        rule product() -> Op
            = quiet! { "*" { Op::Multiply } / "/" { Op::Divide } / "%" { Op::Remainder } }
            / expected!("an operator")

        rule subscripted(base: rule<Expr>) -> Expr = base:base() subscripts:subscript()* {
            if subscripts.is_empty() {
                base
            } else {
                Subscripts::new(base, subscripts).with_span(span).into()
            }
        }

        rule subscript() -> Subscript
            = "[" index:nested(<expr()>) "]" { Subscript::new(index).with_span(span) }

        rule primary() -> Expr
            = value:number() { Num::new(value).with_span(span).into() }
            / function:name() "(" args:exprs() ")" {
                Call::new(function, args).with_span(span).into()
            }
            / variable()
            / "[" items:exprs() "]" { List::new(items).with_span(span).into() }
            / "(" inner:nested(<expr()>) ")" { inner }

        rule exprs() -> Vec<Expr> = nested(<expr() ** ",">)

        rule variable() -> Expr = name:name() { Var::new(name).with_span(span).into() }

        rule name() -> &'s str
            = token:quiet! { [Token { kind: Lexeme::Name, .. }] }
              name:#{|tokens, at| tokens.require(at, token.name())} { name }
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

fn binary(left: Expr, op: Op, right: Expr, span: Span) -> Expr {
    Binary::new(left, op, right).with_span(span).into()
}
