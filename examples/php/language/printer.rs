//! Tree to text.

use std::ops::Range;

use ast_core::ast_match;
use ast_core::print::*;

use super::operators::Level;
use super::strings::quoted;
use super::*;
use crate::common::{Source, Span};

#[derive(Default)]
pub struct Php<'a> {
    /// The file that is being edited, if one is.
    pub source: Option<&'a Source>,
}

impl Style for Php<'_> {
    const TOKENS: &'static [&'static str] = &["--", "->"];
    const COMMENTS: &'static [(&'static str, &'static str)] =
        &[("//", "\n"), ("#", "\n"), ("/*", "*/")];
}

impl Php<'_> {
    /// A node of an included file has no place in the file that is being edited.
    fn place(&self, span: &Span) -> Option<Range<usize>> {
        let source = self.source.filter(|source| source.file == span.file)?;
        Some(source.saved_range(*span))
    }
}

impl Print<Php<'_>> for Script {
    fn print(&self, out: &mut Printer<Php>) {
        template!(out, "<?php\n$($statements\n)*", statements = self.statements)
    }
}

impl Print<Php<'_>> for Statement {
    fn print(&self, out: &mut Printer<Php>) {
        ast_match!(match self {
            Eval { expr } => template!(out, "$expr;"),
            Echo { values } => template!(out, "echo $($values), *;"),
            Statement::If(node) => template!(out, "if $rest", rest = Branches { node, span: None }),
            While { cond, body } => template!(out, "while ($cond) $body", body = Block(body)),
            Return { value } => template!(out, "return$( $value)?;"),
            Include { path } => template!(out, "include $path;"),
            Function { name, params, body } => {
                template!(out, "function $name($($$$params), *) $body", body = Block(body))
            }
            Class { name, parent, members } => {
                template!(out, "class $name$( extends $parent)? $body", body = Block(members))
            }
            Namespace { name, body } => {
                template!(out, "namespace$( $name)? $body", body = Block(body))
            }
            Comment { text } => out.token(text),
        })
    }

    fn span(&self, php: &Php) -> Option<Range<usize>> {
        php.place(self.span())
    }
}

struct Block<'a, T>(&'a [T]);

impl<'s, T: Print<Php<'s>>> Print<Php<'s>> for Block<'_, T> {
    fn print(&self, out: &mut Printer<Php<'s>>) {
        template!(out, "{$(\n    $items)*\n}", items = self.0)
    }
}

/// What follows `if` or `elseif`. Only after `elseif` is it a node of its own, with a span.
struct Branches<'a> {
    node: &'a If,
    span: Option<Span>,
}

impl Print<Php<'_>> for Branches<'_> {
    fn print(&self, out: &mut Printer<Php>) {
        let If { cond, then, otherwise, .. } = self.node;
        let (next, last) = match &otherwise[..] {
            [] => (None, None),
            [Statement::If(node)] => (Some(Branches { node, span: Some(node.span) }), None),
            _ => (None, Some(Block(otherwise))),
        };
        template!(out, "($cond) $then$( elseif $next)?$( else $last)?", then = Block(then))
    }

    fn span(&self, php: &Php) -> Option<Range<usize>> {
        php.place(self.span.as_ref()?)
    }
}

impl Print<Php<'_>> for Member {
    fn print(&self, out: &mut Printer<Php>) {
        ast_match!(match self {
            Property { visibility, name, initial } => {
                template!(out, "$visibility $$$name$( = $initial)?;")
            }
            Method { visibility, name, params, body } => template!(
                out,
                "$visibility function $name($($$$params), *) $body",
                body = Block(body)
            ),
            Comment { text } => out.token(text),
        })
    }

    fn span(&self, php: &Php) -> Option<Range<usize>> {
        php.place(self.span())
    }
}

impl Print<Php<'_>> for Visibility {
    fn print(&self, out: &mut Printer<Php>) {
        out.token(match self {
            Visibility::Public => "public",
            Visibility::Protected => "protected",
            Visibility::Private => "private",
        })
    }
}

const PREFIX: Binds = Right(Level::Prefix as i32);
const ATOM: Binds = Neither(Level::Atom as i32);
const POSTFIX: Binds = Left(Level::Postfix as i32);

impl Print<Php<'_>> for Expr {
    const BRACKETS: Brackets = Brackets::Operand("(", ")");

    fn print(&self, out: &mut Printer<Php>) {
        ast_match!(match self {
            // PHP reads `!$a = 1 + 2` as `!($a = (1 + 2))`: `$a =` is like a prefix operator that takes
            // any expression.
            Assign { target, value } => template!(out, PREFIX, "$target = ${value:0}"),
            BinOp { left, op, right } => {
                let (symbol, level) = op.symbol_and_level();
                let binds = if level.chains() { Left } else { Neither };
                template!(out, binds(level as i32), "$left $symbol $right")
            }
            Not { operand } => template!(out, PREFIX, "!$operand"),
            // `-(-$a)` is harder to misread than `- -$a`.
            Negate { operand: operand @ (Negate | Int(..0)) } => {
                template!(out, PREFIX, "-($operand)")
            }
            Negate { operand } => template!(out, PREFIX, "-$operand"),
            Call { name, args } => template!(out, POSTFIX, "$name($($args), *)"),
            MethodCall { object, name, args } => {
                template!(out, POSTFIX, "$object->$name($($args), *)")
            }
            New { class, args } => template!(out, ATOM, "new $class($($args), *)"),
            Expr::Place(place) => out.print(place),
            Constant { name } => template!(out, ATOM, "$name"),
            Int(value) => template!(out, if *value < 0 { PREFIX } else { ATOM }, "$value"),
            Str(text) => template!(out, ATOM, "$text", text = quoted(text)),
        })
    }

    fn span(&self, php: &Php) -> Option<Range<usize>> {
        php.place(self.span())
    }
}

impl Print<Php<'_>> for Place {
    const BRACKETS: Brackets = Brackets::Operand("(", ")");

    fn print(&self, out: &mut Printer<Php>) {
        ast_match!(match self {
            Var { name } => out.token(format_args!("${name}")),
            Access { object, name } => template!(out, POSTFIX, "$object->$name"),
        })
    }

    fn span(&self, php: &Php) -> Option<Range<usize>> {
        php.place(self.span())
    }
}
