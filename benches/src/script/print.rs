//! Printing a tree as text, with the brackets that precedence needs. Both printers read the same tree.

use std::fmt::Write;

use ast_core::ast_match;
use ast_core::print::*;

use super::ours::flat::{self, *};
use super::tokens::{Op, Token, without_closures};
use crate::work::{Digest, Meter, Work};

pub static WORK: Work<Token> = Work {
    word: "print",
    title: "Print as text",
    source: without_closures,
    contenders: &[
        ("`match` and `push_str`", |tokens, meter| print(tokens, meter, ByHand::program)),
        ("**`template!`**", |tokens, meter| print(tokens, meter, |tree| Script.print(tree))),
    ],
};

fn print(tokens: &[Token], meter: Meter<'_>, printer: fn(&Program) -> String) -> u64 {
    let tree = flat::parse(tokens);
    Digest::of(meter.measure(|| printer(&tree)))
}

const CHOICE: i32 = 0;
const PREFIX: i32 = 4;
const POSTFIX: i32 = 5;

fn symbol_and_level(op: Op) -> (&'static str, i32) {
    match op {
        Op::Less => ("<", 1),
        Op::Add => ("+", 2),
        Op::Subtract => ("-", 2),
        Op::Multiply => ("*", 3),
    }
}

struct Script;

impl Style for Script {
    const TOKENS: &[&str] = &["--"];
    const COMMENTS: &[(&str, &str)] = &[("//", "\n")];
}

impl Print<Script> for Program {
    fn print(&self, out: &mut Printer<Script>) {
        template!(out, "$($functions\n)*", functions = self.functions)
    }
}

impl Print<Script> for Function {
    fn print(&self, out: &mut Printer<Script>) {
        let Function { name, params, body, .. } = self;
        let params = params.iter().map(|param| &param.name);
        template!(out, "fn $name($($params), *) {$(\n    $body)*\n}")
    }
}

impl Print<Script> for Stmt {
    fn print(&self, out: &mut Printer<Script>) {
        ast_match!(match self {
            Let { name, value } => template!(out, "let $name = $value;"),
            Assign { target, value } => template!(out, "$target = $value;"),
            Eval { value } => template!(out, "$value;"),
            If { cond, then, otherwise } => {
                template!(out, "if $cond {$(\n    $then)*\n}$( else {$(\n    $otherwise)*\n})?")
            }
            While { cond, body } => template!(out, "while $cond {$(\n    $body)*\n}"),
            Return { value } => template!(out, "return$( $value)?;"),
            Break => template!(out, "break;"),
        })
    }
}

impl Print<Script> for Expr {
    const BRACKETS: Brackets = Brackets::Operand("(", ")");

    fn print(&self, out: &mut Printer<Script>) {
        ast_match!(match self {
            Num { value } => out.token(value),
            Str { text } => out.token(format_args!("\"{text}\"")),
            Bool { value } => out.token(value),
            Var { name } => out.print(name),
            Negate { operand } => template!(out, Neither(PREFIX), "-$operand"),
            Binary { left, op, right } => {
                let (op, level) = symbol_and_level(*op);
                template!(out, Left(level), "$left $op $right")
            }
            Call { callee, args } => template!(out, Left(POSTFIX), "$callee($($args), *)"),
            Index { base, index } => template!(out, Left(POSTFIX), "$base[$index]"),
            Field { base, name } => template!(out, Left(POSTFIX), "$base.$name"),
            List { items } => template!(out, "[$($items), *]"),
            Choose { cond, then, otherwise } => {
                template!(out, Right(CHOICE), "$cond ? $then : $otherwise")
            }
        })
    }
}

/// It has no stack guard, and does not look whether tokens would fuse.
#[derive(Default)]
struct ByHand {
    text: String,
    depth: usize,
}

impl ByHand {
    fn program(program: &Program) -> String {
        let mut out = ByHand::default();
        for Function { name, params, body, .. } in &program.functions {
            out.put("fn ").put(name).put("(");
            for (index, param) in params.iter().enumerate() {
                out.put(if index > 0 { ", " } else { "" }).put(&param.name);
            }
            out.put(")").block(body).put("\n");
        }
        out.text
    }

    fn put(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    fn format(&mut self, value: impl std::fmt::Display) -> &mut Self {
        write!(self.text, "{value}").expect("a string takes any text");
        self
    }

    fn line(&mut self) -> &mut Self {
        self.put("\n");
        for _ in 0..self.depth {
            self.put("    ");
        }
        self
    }

    fn block(&mut self, body: &[Stmt]) -> &mut Self {
        self.put(" {").depth += 1;
        for stmt in body {
            self.line().stmt(stmt);
        }
        self.depth -= 1;
        self.line().put("}")
    }

    fn stmt(&mut self, stmt: &Stmt) -> &mut Self {
        ast_match!(match stmt {
            Let { name, value } => self.put("let ").put(name).put(" = ").expr(value, 0).put(";"),
            Assign { target, value } => self.expr(target, 0).put(" = ").expr(value, 0).put(";"),
            Eval { value } => self.expr(value, 0).put(";"),
            If { cond, then, otherwise } => {
                self.put("if ").expr(cond, 0).block(then);
                if otherwise.is_empty() { self } else { self.put(" else").block(otherwise) }
            }
            While { cond, body } => self.put("while ").expr(cond, 0).block(body),
            Return { value: Some(value) } => self.put("return ").expr(value, 0).put(";"),
            Return { value: None } => self.put("return;"),
            Break => self.put("break;"),
        })
    }

    fn list(&mut self, items: &[Expr]) -> &mut Self {
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.put(", ");
            }
            self.expr(item, 0);
        }
        self
    }

    fn bracketed_if(&mut self, is_loose: bool, print: impl FnOnce(&mut Self)) -> &mut Self {
        if is_loose {
            self.put("(");
        }
        print(self);
        if is_loose { self.put(")") } else { self }
    }

    fn expr(&mut self, expr: &Expr, need: i32) -> &mut Self {
        ast_match!(match expr {
            Num { value } => self.format(value),
            Str { text } => self.format(format_args!("\"{text}\"")),
            Bool { value } => self.format(value),
            Var { name } => self.put(name),
            Negate { operand } => self.bracketed_if(PREFIX < need, |out| {
                out.put("-").expr(operand, PREFIX + 1);
            }),
            Binary { left, op, right } => {
                let (op, level) = symbol_and_level(*op);
                self.bracketed_if(level < need, |out| {
                    out.expr(left, level).put(" ").put(op).put(" ").expr(right, level + 1);
                })
            }
            Call { callee, args } => self.expr(callee, POSTFIX).put("(").list(args).put(")"),
            Index { base, index } => self.expr(base, POSTFIX).put("[").expr(index, 0).put("]"),
            Field { base, name } => self.expr(base, POSTFIX).put(".").put(name),
            List { items } => self.put("[").list(items).put("]"),
            Choose { cond, then, otherwise } => self.bracketed_if(CHOICE < need, |out| {
                out.expr(cond, CHOICE + 1).put(" ? ").expr(then, CHOICE + 1);
                out.put(" : ").expr(otherwise, CHOICE);
            }),
        })
    }
}
