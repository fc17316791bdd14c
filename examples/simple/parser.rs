//! Text to tree.

use logos::Logos;

use crate::common::{Diagnostic, Op, Source, Span, Token, Tokens};
use crate::grammar::*;

pub fn parse(source: &Source) -> Result<Program, Diagnostic> {
    Tokens::lex(source)?.parse(rules::program)
}

#[derive(Logos, Clone, Copy)]
#[logos(skip r"\s+", skip("//[^\r\n]*", allow_greedy = true))]
pub enum Lexeme {
    #[regex("0|[1-9][0-9]*")]
    Number,
    #[regex("int|bool|void|true|false|print|trace|if|else|while|do|for", priority = 10)]
    #[regex("switch|case|default|break|continue|return", priority = 10)]
    Keyword,
    #[regex("[a-zA-Z_][a-zA-Z0-9_]*")]
    Name,
    /// `--` and `++` are in no rule. As tokens they are errors, where `--x` would be `-(-x)`.
    #[regex(r"[<>=!]=?|&&|\|\||--|\+\+|[-+*/%;:,(){}]")]
    Symbol,
}

peg::parser! {
    grammar rules<'s>() for Tokens<'s, Lexeme> {
        inject span(tokens, start, end) -> Span { tokens.span(start, end) }

        pub rule program() -> Program = items:item()* { Program::new(items).with_span(span) }

        rule item() -> Item
            = result:(type_() / "void" { Type::Void }) name:name()
              "(" parameters:parameter() ** "," ")" "{" body:chain() "}" {
                Function::new(result, name, parameters, body).with_span(span).into()
            }
            / type_:type_() variable:variable() value:("=" value:initial() { value })? ";" {
                Global::new(type_, variable, value).with_span(span).into()
            }

        rule parameter() -> Parameter
            = type_:type_() variable:variable() { Parameter::new(type_, variable).with_span(span) }

        rule type_() -> Type = "int" { Type::Int } / "bool" { Type::Bool }

        rule initial() -> Constant
            = value:signed() { Num::new(value).with_span(span).into() } / constant()

        rule chain() -> Vec<Stmt> = (declare:declare() ";" { declare.with_span(span).into() } / body())*

        rule declare() -> Declare
            = type_:quiet! { type_() } variable:variable() value:("=" value:expr() { value })? {
                Declare::new(type_, variable, value).with_span(span)
            }

        // As in C, a declaration is no body.
        rule body() -> Stmt = stmt:nested(<stmt()>) { stmt.with_span(span) }

        // `quiet!` keeps first tokens out of errors, which say "a statement" instead.
        rule stmt() -> Stmt
            = quiet! { "{" } body:chain() "}" { Block::new(body).into() }
            / quiet! { ";" } { Block::new(Vec::new()).into() }
            / quiet! { "if" } cond:bracketed() then:body()
              otherwise:("else" body:body() { body })? { If::new(cond, then, otherwise).into() }
            / quiet! { "while" } cond:bracketed() body:body() { While::new(cond, body).into() }
            / quiet! { "do" } body:body() "while" cond:bracketed() ";" {
                DoWhile::new(body, cond).into()
            }
            / quiet! { "for" } "(" init:init()? ";" cond:expr()? ";" step:expr()? ")" body:body() {
                For::new(init, cond, step, body).into()
            }
            / quiet! { "switch" } value:bracketed() cases:cases() {
                Switch::new(value, cases).into()
            }
            / quiet! { "break" } ";" { Break::new().into() }
            / quiet! { "continue" } ";" { Continue::new().into() }
            / quiet! { "return" } value:expr()? ";" { Return::new(value).into() }
            / quiet! { "print" } value:bracketed() ";" { Print::new(value).into() }
            / quiet! { "trace" } variable:variable() label:("as" label:name() { label })? ";" {
                Trace::new(variable.clone(), label.unwrap_or(&variable.name)).into()
            }
            / starts_expr() value:expr() ";" { Eval::new(value).into() }
            / expected!("a statement")

        rule init() -> Init = declare:declare() { declare.into() } / value:expr() { value.into() }

        rule cases() -> Vec<Case>
            = "{" cases:case(<chain()>)* "}" { cases }
            / only:case(<body:body() { vec![body] }>) { vec![only] }

        rule case(statements: rule<Vec<Stmt>>) -> Case
            = label:("case" value:signed() { Some(value) } / "default" { None }) ":"
              body:statements() { Case::new(label, body).with_span(span) }

        rule bracketed() -> Expr = "(" inner:nested(<expr()>) ")" { inner }

        rule starts_expr() = quiet! { &(constant() {} / name() {} / "(" / "-" / "!") }

        rule expr() -> Expr
            = target:quiet! { target:variable() "=" { target } } value:nested(<expr()>) {
                Assign::new(target, value).with_span(span).into()
            }
            / operation()

        rule operation() -> Expr = precedence! {
            left:(@) quiet! { "||" } right:@ {
                Logical::new(left, Logic::Or, right).with_span(span).into()
            }
            --
            left:(@) quiet! { "&&" } right:@ {
                Logical::new(left, Logic::And, right).with_span(span).into()
            }
            --
            left:(@) op:equality() right:@ { Binary::new(left, op, right).with_span(span).into() }
            --
            left:(@) op:ordering() right:@ { Binary::new(left, op, right).with_span(span).into() }
            --
            left:(@) op:sum() right:@ { Binary::new(left, op, right).with_span(span).into() }
            --
            left:(@) op:product() right:@ { Binary::new(left, op, right).with_span(span).into() }
            --
            operand:unary() { operand }
        }

        rule equality() -> Op = quiet! { "==" { Op::Equal } / "!=" { Op::Unequal } }

        rule ordering() -> Op = quiet! {
            "<" { Op::Less } / "<=" { Op::AtMost } / ">" { Op::Greater } / ">=" { Op::AtLeast }
        }

        rule sum() -> Op = quiet! { "+" { Op::Add } / "-" { Op::Subtract } }

        rule product() -> Op
            = quiet! { "*" { Op::Multiply } / "/" { Op::Divide } / "%" { Op::Remainder } }
            / expected!("an operator")

        rule unary() -> Expr
            = starts_expr() expr:(
                "-" operand:nested(<unary()>) { Expr::from(Negate::new(operand)) }
                / "!" operand:nested(<unary()>) { Not::new(operand).into() }
                / function:name() quiet! { "(" } args:nested(<expr() ** ",">) ")" {
                    Call::new(function, args).into()
                }
                / variable:variable() { variable.into() }
                / constant:constant() { constant.into() }
            ) { expr.with_span(span) }
            / starts_expr() inner:bracketed() { inner }
            / expected!("an expression")

        rule variable() -> Var = name:name() { Var::new(name).with_span(span) }

        rule constant() -> Constant
            = value:number() { Num::new(value).with_span(span).into() }
            / "true" { Bool::new(true).with_span(span).into() }
            / "false" { Bool::new(false).with_span(span).into() }

        rule signed() -> i64 = "-" value:number() { -value } / number()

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
