//! Tokens to tree. The actions call the generated constructors.

#![allow(clippy::too_many_arguments, reason = "`peg` adds four to those of each rule")]

use ast_core::{ast_match, nodes};

use super::lexer::{Lexeme, OUTSIDE, is_keyword, is_reserved};
use super::operators::Level;
use super::*;
use crate::common::{Diagnostic, Source, Span, Token, Tokens};

pub fn parse(source: &Source) -> Result<Script, Diagnostic> {
    if source.text().is_empty() {
        return Ok(Script::new(Vec::new()));
    }
    let start = source.text().len() - source.text().trim_ascii_start().len();
    if !starts_with_open_tag(&source.text()[start..]) {
        return Err(Diagnostic::new(source.span(start..start), "start the file with `<?php`"));
    }
    let mut tokens = Tokens::lex(source)?.ignoring_case();
    let comments: Vec<Token<'_, Lexeme>> =
        tokens.list.extract_if(.., |token| token.kind == Lexeme::Comment).collect();
    tokens.parse(|tokens| rules::script(tokens, source, &comments))
}

peg::parser! {
    grammar rules<'s>(source: &Source, comments: &[Token<'s, Lexeme>]) for Tokens<'s, Lexeme> {
        // Every action sees `span`, which covers what it matched.
        inject span(tokens, start, end) -> Span { tokens.span(start, end) }

        pub rule script() -> Script
            = open:token(Lexeme::Open) body:(namespaces() / statements()) close:close()? {
                Script::new(with_outer_space(source, open, body, close)).with_span(span)
            }

        rule namespaces() -> Vec<Statement>
            = &"namespace" all:commented(<namespace(<block()>)>) &(close() / ![_]) { all }
            / &"namespace" first:comments() all:namespace(<";" body:statements() { body }>)+ {
                nodes![..first, ..all]
            }

        rule namespace(body: rule<Vec<Statement>>) -> Statement
            = "namespace" name:name()? body:body() {
                // Without braces, the body may end in comments, which are no tokens.
                let end = body.last().map_or(span.end, |last| last.span().end.max(span.end));
                Namespace::new(name.map(String::from), body).with_span(Span { end, ..span }).into()
            }

        rule statements() -> Vec<Statement> = commented(<statement()>)

        rule statement() -> Statement
            = &starts_statement() statement:bare_statement() { statement.with_span(span) }
            / expected!("a statement")

        // Looking ahead lets an error say "a statement", and not list every token that starts one.
        rule starts_statement()
            = "echo" / "if" / "while" / "return" / "include" / "function" / "class" / starts_expr()

        rule bare_statement() -> Statement
            = "echo" values:(expr() ++ ",") end() { Echo::new(values).into() }
            / if_statement()
            / "while" cond:condition() body:body() { While::new(cond, body).into() }
            / "return" value:expr()? end() { Return::new(value).into() }
            / "include" path:expr() end() { Include::new(path).into() }
            / "function" name:plain_name() params:params() body:block() {
                Function::new(name, params, body).into()
            }
            / "class" name:plain_name() parent:("extends" name:name() { name.into() })?
              "{" members:commented(<member()>) "}" { Class::new(name, parent, members).into() }
            / expr:expr() end() { Eval::new(expr).into() }

        // A chain of `elseif` is read in a loop, so it does not count as nesting.
        rule if_statement() -> Statement
            = "if" first:branch() rest:(("elseif" / "else" "if") next:branch() { next })*
              !("elseif" / "else" "if") last:("else" body:body() { body } / !"else" { vec![] }) {
                let rest = rest.into_iter().rev();
                let otherwise = rest.fold(last, |otherwise, branch| {
                    nodes![If { otherwise, span: branch.span.to(span), ..branch }]
                });
                If { otherwise, ..first }.into()
            }

        rule branch() -> If
            = cond:condition() then:body() { If::new(cond, then, vec![]).with_span(span) }

        rule condition() -> Expr = "(" cond:expr() ")" { cond }

        rule body() -> Vec<Statement> = block() / only:nested(<statement()>) { vec![only] }

        rule block() -> Vec<Statement> = "{" body:nested(<statements()>) "}" { body }

        rule end() = ";" / &close()

        rule member() -> Member
            = visibility:visibility() name:variable() initial:("=" value:expr() { value })? ";" {
                Property::new(visibility, name, initial).with_span(span).into()
            }
            / visibility:visibility()? "function" name:word() params:params() body:block() {
                let visibility = visibility.unwrap_or(Visibility::Public);
                Method::new(visibility, name, params, body).with_span(span).into()
            }

        rule visibility() -> Visibility
            = "public" { Visibility::Public }
            / "protected" { Visibility::Protected }
            / "private" { Visibility::Private }

        rule params() -> Vec<String> = list(<name:variable() { name.into() }>)

        rule expr() -> Expr = &starts_expr() expr:or() { expr } / expected!("an expression")

        rule starts_expr()
            = "(" / "!" / "-" / "new" / name()
            / [Token { kind: Lexeme::Variable | Lexeme::Number, .. }]
            / [Token { kind: Lexeme::SingleQuoted | Lexeme::DoubleQuoted, .. }]

        rule or() -> Expr = chain(Level::Or, <and()>)
        rule and() -> Expr = chain(Level::And, <equality()>)
        rule equality() -> Expr = chain(Level::Equality, <order()>)
        rule order() -> Expr = chain(Level::Order, <concat()>)
        rule concat() -> Expr = chain(Level::Concat, <sum()>)
        rule sum() -> Expr = chain(Level::Sum, <product()>)
        rule product() -> Expr = chain(Level::Product, <operand()>)

        rule chain(level: Level, operand: rule<Expr>) -> Expr
            = first:operand() rest:(op:operator(level) right:operand() unchained(level) {
                (op, right)
            })* !operator(level) {
                rest.into_iter().fold(first, |left, (op, right)| {
                    let span = left.span().to(*right.span());
                    BinOp::new(left, op, right).with_span(span).into()
                })
            }

        rule unchained(level: Level)
            = !operator(level) / #{|tokens, at| {
                if level.chains() {
                    return peg::RuleResult::Matched(at, ());
                }
                let span = tokens.span(at, at + 1);
                tokens.refuse(Diagnostic::new(span, "comparisons do not chain; add parentheses"))
            }}

        rule operator(level: Level) -> Op
            = quiet! { [token] {? Op::from_symbol(token.text, level).ok_or("") } }
            / expected!("an operator")

        rule operand() -> Expr
            = &starts_expr() expr:bare_operand() { expr } / expected!("an expression")

        // As in PHP, `!$a = f()` is `!($a = f())`: only a place can stand before `=`.
        rule bare_operand() -> Expr
            = "!" operand:nested(<operand()>) { Not::new(operand).with_span(span).into() }
            / "-" operand:nested(<operand()>) { Negate::new(operand).with_span(span).into() }
            / target:postfix() value:(quiet! { "=" } value:nested(<expr()>) { value })?
              expr:#{|tokens, at| tokens.require(at, assignment(target, value))} { expr }

        rule postfix() -> Expr
            = first:atom() rest:selector()* {
                rest.into_iter().fold(first, |object, (name, args, end)| {
                    let span = object.span().to(end);
                    match args {
                        Some(args) => MethodCall::new(object, name, args).with_span(span).into(),
                        None => Access::new(object, name).with_span(span).into(),
                    }
                })
            }

        rule selector() -> (&'s str, Option<Vec<Expr>>, Span)
            = quiet! { "->" } name:word() args:args()? { (name, args, span) }

        rule atom() -> Expr
            = "(" inner:nested(<expr()>) ")" { inner }
            / "new" class:name() args:args()? {
                New::new(class, args.unwrap_or_default()).with_span(span).into()
            }
            / name:name() args:args()? {
                match args {
                    Some(args) => Call::new(name, args).with_span(span).into(),
                    None => Constant::new(name).with_span(span).into(),
                }
            }
            / name:variable() { Var::new(name).with_span(span).into() }
            / token(Lexeme::SingleQuoted) { strings::single_quoted(source, span) }
            / checked(Lexeme::DoubleQuoted, &|token| strings::double_quoted(source, token.span))
            / checked(Lexeme::Number, &integer)

        rule args() -> Vec<Expr> = &"(" args:list(<nested(<expr()>)>) { args }

        rule variable() -> &'s str
            = token:token(Lexeme::Variable) { &token.text[1..] } / expected!("a variable")

        // A name that may have a namespace.
        rule name() -> &'s str
            = !([token if is_keyword(token.text)]) name:checked(Lexeme::Name, &unreserved) { name }
            / expected!("a name")

        rule plain_name() -> &'s str = &word() name:name() { name } / expected!("a name")

        // After `->` and in a class, a keyword is a name like any other.
        rule word() -> &'s str
            = quiet! { [Token { kind: Lexeme::Name, text, .. } if !text.contains('\\')] { text } }
            / expected!("a name")

        rule close() -> Token<'s, Lexeme> = token(Lexeme::Close)

        rule token(kind: Lexeme) -> Token<'s, Lexeme> = quiet! { [token if token.kind == kind] }

        // A token's value. If `read` refuses the token, that ends the parse.
        rule checked<T>(kind: Lexeme, read: &dyn Fn(Token<'s, Lexeme>) -> Result<T, Diagnostic>)
            -> T
            = token:token(kind) value:#{|tokens, at| tokens.require(at, read(token))} { value }

        rule list<T>(item: rule<T>) -> Vec<T>
            = "(" items:(items:(item() ++ ",") ","? { items })? ")" { items.unwrap_or_default() }

        // Items, and the comments around them.
        rule commented<T: From<Comment>>(item: rule<T>) -> Vec<T>
            = items:(before:comments() item:item() { (before, item) })* last:comments() {
                let items = items.into_iter().flat_map(|(before, item)| {
                    before.into_iter().map(T::from).chain([item])
                });
                items.chain(last.into_iter().map(T::from)).collect()
            }

        rule comments() -> Vec<Comment>
            = #{|tokens, at| peg::RuleResult::Matched(at, comments_before(tokens, at, comments))}

        rule nested<T>(inner: rule<T>) -> T
            = #{|tokens, at| tokens.enter(at)} parsed:inner()?
              parsed:#{|tokens, at| tokens.leave(at, parsed)} { parsed }
    }
}

fn starts_with_open_tag(text: &str) -> bool {
    let first_word = text.split([' ', '\t', '\r', '\n']).next();
    first_word.is_some_and(|word| word.eq_ignore_ascii_case("<?php"))
}

/// The comments between the token at `position` and the one before it.
fn comments_before(
    tokens: &Tokens<'_, Lexeme>,
    position: usize,
    comments: &[Token<'_, Lexeme>],
) -> Vec<Comment> {
    let count_before = |position: usize| match tokens.list.get(position) {
        Some(token) => comments.partition_point(|comment| comment.span < token.span),
        None => comments.len(),
    };
    let between = comments[count_before(position - 1)..count_before(position)].iter();
    between.map(|token| Comment::new(token.text.trim_end()).with_span(token.span)).collect()
}

/// PHP prints the white space outside its tags, except one newline after `?>`.
fn with_outer_space(
    source: &Source,
    open: Token<'_, Lexeme>,
    mut body: Vec<Statement>,
    close: Option<Token<'_, Lexeme>>,
) -> Vec<Statement> {
    let echo = |text: &str, span: Span| -> Option<Statement> {
        let value = Str::new(text).with_span(span);
        (!text.is_empty()).then(|| Echo::new(nodes![value]).with_span(span).into())
    };
    body.splice(0..0, echo(&source.text()[..open.span.start as usize], open.span));
    if let Some(close) = close {
        let after = &close.text["?>".len()..];
        let after = after.strip_prefix(['\n', '\r']).unwrap_or(after);
        match body.last_mut() {
            Some(Statement::Namespace(last)) if !after.is_empty() => {
                last.body.extend(echo(after, close.span));
                last.span = last.span.to(close.span);
            }
            _ => body.extend(echo(after, close.span)),
        }
    }
    body
}

fn assignment(target: Expr, value: Option<Expr>) -> Result<Expr, Diagnostic> {
    let Some(value) = value else { return Ok(target) };
    let span = target.span().to(*value.span());
    ast_match!(match target {
        Expr::Place(place) => Ok(Assign::new(place, value).with_span(span).into()),
        other => Err(Diagnostic::new(*other.span(), "assign to a variable or a property")),
    })
}

fn unreserved<'s>(token: Token<'s, Lexeme>) -> Result<&'s str, Diagnostic> {
    if is_reserved(token.text) {
        return Err(Diagnostic::new(token.span, format!("`{}` {OUTSIDE}", token.text)));
    }
    Ok(token.text)
}

fn integer(Token { text, span, .. }: Token<'_, Lexeme>) -> Result<Expr, Diagnostic> {
    match text.parse::<i64>() {
        // A leading zero means octal.
        Ok(value) if value.to_string() == text => Ok(Int::new(value).with_span(span).into()),
        _ => {
            let message = format!("this number {OUTSIDE}; write a 64-bit decimal integer");
            Err(Diagnostic::new(span, message))
        }
    }
}
