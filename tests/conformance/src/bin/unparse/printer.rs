//! A printer for Python's statements and patterns.

use std::ops::Range;

use ast_core::ast_match;
use ast_core::print::*;

use crate::expressions::{TUPLE, YIELD};
use crate::python::*;

/// The span of a node, from its attributes.
macro_rules! span {
    ($python:expr, $node:expr) => {
        ($python.offset((*$node.lineno()).into(), (*$node.col_offset()).into()))
            .zip($python.offset((*$node.end_lineno()).into(), (*$node.end_col_offset()).into()))
            .map(|(start, end)| start..end)
    };
}
pub(crate) use span;

/// With a source, nodes have spans in it.
#[derive(Default)]
pub struct Python {
    line_starts: Vec<usize>,
}

impl Style for Python {
    const TOKENS: &[&str] = &["**", "->", ":="];
    const COMMENTS: &[(&str, &str)] = &[("#", "\n")];
    const OFFSIDE: bool = true;
}

impl Python {
    pub fn of(source: &str) -> Self {
        let first = source.len() - source.trim_start_matches('\u{feff}').len();
        let later = source.match_indices('\n').map(|(newline, _)| newline + 1);
        Python { line_starts: [first].into_iter().chain(later).collect() }
    }

    /// Makes each definition start at the `@` of its first decorator, which CPython leaves out.
    pub fn include_decorators(&self, source: &str, tree: &mut Mod) {
        tree.for_each_mut(|stmt: &mut Stmt| {
            let first = ast_match!(match &*stmt {
                StmtFunctionDef { decorator_list: [first, ..] }
                | StmtAsyncFunctionDef { decorator_list: [first, ..] }
                | StmtClassDef { decorator_list: [first, ..] } => span!(self, first),
                _ => None,
            });
            if let Some(at) = first.and_then(|first| source[..first.start].rfind('@')) {
                let line = self.line_starts.partition_point(|start| *start <= at);
                *stmt.lineno_mut() = line as i64;
                *stmt.col_offset_mut() = (at - self.line_starts[line - 1]) as i64;
            }
        });
    }

    /// CPython counts lines from 1, and columns in bytes. A new node is on line 0.
    pub fn offset(&self, line: Option<i64>, column: Option<i64>) -> Option<usize> {
        Some(self.line_starts.get((line? as usize).checked_sub(1)?)? + column? as usize)
    }
}

impl Print<Python> for Mod {
    fn print(&self, out: &mut Printer<Python>) {
        ast_match!(match self {
            ModModule { body } | ModInteractive { body } => template!(out, "$($body\n)*"),
            ModExpression { body } => out.print(body),
            ModFunctionType { argtypes, returns } =>
                template!(out, "($($argtypes), *) -> $returns"),
        })
    }
}

/// A colon and an indented block.
struct Suite<'a, T>(&'a [T]);

impl<T: Print<Python>> Print<Python> for Suite<'_, T> {
    fn print(&self, out: &mut Printer<Python>) {
        template!(out, ":$(\n    $body)*", body = self.0)
    }
}

/// A clause such as `else`, which is left out if its block is empty.
struct Clause<'a>(&'static str, &'a [Stmt]);

impl Print<Python> for Clause<'_> {
    fn print(&self, out: &mut Printer<Python>) {
        if let Clause(keyword, body @ [_, ..]) = self {
            template!(out, "\n$keyword$body", body = Suite(body))
        }
    }
}

impl Print<Python> for Stmt {
    fn print(&self, out: &mut Printer<Python>) {
        let is_async = self.is_stmt_async_function_def()
            || self.is_stmt_async_for()
            || self.is_stmt_async_with();
        ast_match!(match self {
            StmtFunctionDef { name, args, body, decorator_list, returns }
            | StmtAsyncFunctionDef { name, args, body, decorator_list, returns } => template!(
                out,
                "$(@$decorator_list\n)*$(${is_async}async )?def $name($args)$( -> $returns)?$body",
                body = Suite(body)
            ),
            StmtClassDef { name, bases, keywords, body, decorator_list } => template!(
                out,
                "$(@$decorator_list\n)*class $name$(($($bases), *$($keywords), *))?$body",
                body = Suite(body)
            ),
            StmtReturn { value } => template!(out, "return$( ${value:TUPLE})?"),
            StmtDelete { targets } => template!(out, "del $($targets), *"),
            StmtAssign { targets, value } =>
                template!(out, "$(${targets:TUPLE} = )*${value:YIELD}"),
            StmtAugAssign { target, op, value } => {
                template!(out, "$target $op ${value:YIELD}", op = format_args!("{}=", op.row().0))
            }
            StmtAnnAssign { target: target @ ExprName, annotation, value, simple: 0 } => {
                template!(out, "($target): $annotation$( = ${value:YIELD})?")
            }
            StmtAnnAssign { target, annotation, value } => {
                template!(out, "$target: $annotation$( = ${value:YIELD})?")
            }
            StmtFor { target, iter, body, orelse }
            | StmtAsyncFor { target, iter, body, orelse } => {
                let (body, orelse) = (Suite(body), Clause("else", orelse));
                template!(
                    out,
                    "$(${is_async}async )?for ${target:TUPLE} in ${iter:TUPLE}$body$orelse"
                )
            }
            StmtWhile { test, body, orelse } => {
                let (body, orelse) = (Suite(body), Clause("else", orelse));
                template!(out, "while $test$body$orelse")
            }
            Stmt::If(node) => out.print(&Branch("if", node, self)),
            // `with (a, b):` would have two items.
            StmtWith {
                items: [Withitem { context_expr: only @ ExprTuple, optional_vars: None }],
                body,
            }
            | StmtAsyncWith {
                items: [Withitem { context_expr: only @ ExprTuple, optional_vars: None }],
                body,
            } => {
                template!(out, "$(${is_async}async )?with ($only)$body", body = Suite(body))
            }
            StmtWith { items, body } | StmtAsyncWith { items, body } => {
                template!(out, "$(${is_async}async )?with $($items), *$body", body = Suite(body))
            }
            StmtMatch { subject, cases } =>
                template!(out, "match ${subject:TUPLE}$cases", cases = Suite(cases)),
            StmtRaise { exc, cause } => template!(out, "raise$( $exc)?$( from $cause)?"),
            StmtTry { body, handlers, orelse, finalbody }
            | StmtTryStar { body, handlers, orelse, finalbody } => {
                let handlers = handlers.iter().map(|node| Handler(node, self.is_stmt_try_star()));
                let (orelse, finally) = (Clause("else", orelse), Clause("finally", finalbody));
                template!(out, "try$body$(\n$handlers)*$orelse$finally", body = Suite(body))
            }
            StmtAssert { test, msg } => template!(out, "assert $test$(, $msg)?"),
            StmtImport { names } => template!(out, "import $($names), *"),
            StmtImportFrom { module, names, level } => {
                let dots = ".".repeat(level.unwrap_or(0) as usize);
                template!(out, "from $dots$($module)? import $($names), *")
            }
            StmtGlobal { names } => template!(out, "global $($names), *"),
            StmtNonlocal { names } => template!(out, "nonlocal $($names), *"),
            StmtExpr { value } => template!(out, "${value:YIELD}"),
            StmtPass => out.token("pass"),
            StmtBreak => out.token("break"),
            StmtContinue => out.token("continue"),
        })
    }

    fn span(&self, python: &Python) -> Option<Range<usize>> {
        span!(python, self)
    }
}

/// An `if` or an `elif`.
struct Branch<'a>(&'static str, &'a StmtIf, &'a Stmt);

impl Print<Python> for Branch<'_> {
    fn print(&self, out: &mut Printer<Python>) {
        let Branch(keyword, StmtIf { test, body, orelse, .. }, _) = self;
        let body = Suite(body);
        match &orelse[..] {
            [stmt @ Stmt::If(next)] => {
                template!(out, "$keyword $test$body\n$next", next = Branch("elif", next, stmt))
            }
            _ => template!(out, "$keyword $test$body$orelse", orelse = Clause("else", orelse)),
        }
    }

    fn span(&self, python: &Python) -> Option<Range<usize>> {
        span!(python, self.2).filter(|_| self.0 == "elif")
    }
}

/// An `except` clause, and whether it has a star.
struct Handler<'a>(&'a Excepthandler, bool);

impl Print<Python> for Handler<'_> {
    fn print(&self, out: &mut Printer<Python>) {
        let Handler(Excepthandler::ExceptHandler(node), has_star) = self;
        let ExcepthandlerExceptHandler { type_, name, body, .. } = &**node;
        template!(out, "except$($has_star*)?$( $type_)?$( as $name)?$body", body = Suite(body))
    }

    fn span(&self, python: &Python) -> Option<Range<usize>> {
        span!(python, self.0)
    }
}

impl Print<Python> for Alias {
    fn print(&self, out: &mut Printer<Python>) {
        template!(out, "$name$( as $asname)?", name = self.name, asname = self.asname)
    }
}

impl Print<Python> for Withitem {
    fn print(&self, out: &mut Printer<Python>) {
        template!(out, "$value$( as $name)?", value = self.context_expr, name = self.optional_vars)
    }
}

impl Print<Python> for MatchCase {
    fn print(&self, out: &mut Printer<Python>) {
        let MatchCase { pattern, guard, body } = self;
        template!(out, "case $pattern$( if $guard)?$body", body = Suite(body))
    }
}

impl Print<Python> for crate::python::Pattern {
    const BRACKETS: Brackets = Brackets::Operand("(", ")");

    fn print(&self, out: &mut Printer<Python>) {
        ast_match!(match self {
            PatternMatchValue { value } => template!(out, "$value"),
            PatternMatchSingleton { value } => out.token(value),
            PatternMatchSequence { patterns } => template!(out, "[$($patterns), *]"),
            PatternMatchMapping { keys, patterns, rest } => {
                template!(out, "{$($keys: $patterns), *$(**$rest), ?}")
            }
            PatternMatchClass { cls, patterns, kwd_attrs, kwd_patterns } => {
                template!(out, Left(2), "$cls($($patterns), *$($kwd_attrs=$kwd_patterns), *)")
            }
            PatternMatchStar { name } =>
                template!(out, Right(2), "*$name", name = name.as_deref().unwrap_or("_")),
            PatternMatchAs { pattern: Some(pattern), name: Some(name) } => {
                template!(out, Neither(0), "$pattern as $name")
            }
            PatternMatchAs { name } => out.token(name.as_deref().unwrap_or("_")),
            PatternMatchOr { patterns } => template!(out, Neither(1), "$($patterns) | *"),
        })
    }

    fn span(&self, python: &Python) -> Option<Range<usize>> {
        span!(python, self)
    }
}
