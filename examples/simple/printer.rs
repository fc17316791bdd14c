//! Tree to text, with the braces that the tree has and the brackets that precedence needs.

use std::fmt::{self, Display, Formatter};

use ast_core::{ast_match, ensure_stack};

use crate::common::Layout;
use crate::grammar::*;

pub fn print(program: &Program) -> String {
    let mut out = Layout::default();
    for item in &program.items {
        match item {
            Item::Function(node) => {
                let parameters: Vec<String> = (node.parameters.iter())
                    .map(|parameter| format!("{} {}", parameter.type_, parameter.variable.name))
                    .collect();
                out.write(format_args!(
                    "{} {}({}) ",
                    node.result,
                    node.name,
                    parameters.join(", ")
                ));
                block(&mut out, &node.body);
            }
            Item::Global(node) => {
                out.write(declaration(node.type_, &node.variable, &node.value) + ";");
            }
        }
        out.new_line();
    }
    out.text
}

fn stmt(out: &mut Layout, statement: &Stmt) {
    ensure_stack(|| match statement {
        Stmt::Declare(node) => {
            out.write(declaration(node.type_, &node.variable, &node.value) + ";")
        }
        Stmt::Eval(node) => out.write(format_args!("{};", node.value)),
        Stmt::Print(node) => out.write(format_args!("print({});", node.value)),
        Stmt::Trace(node) => {
            let label = Some(&node.label).filter(|l| **l != node.variable.name);
            out.write(format_args!("trace {}{};", node.variable.name, after(" as ", &label)));
        }
        Stmt::Block(node) => block(out, &node.body),
        Stmt::If(node) => {
            out.write(format_args!("if ({}) ", node.cond));
            let Some(otherwise) = &node.otherwise else { return stmt(out, &node.then) };
            if would_take_else(&node.then) {
                block(out, std::slice::from_ref(&node.then));
            } else {
                stmt(out, &node.then);
            }
            out.write(" else ");
            stmt(out, otherwise);
        }
        Stmt::While(node) => {
            out.write(format_args!("while ({}) ", node.cond));
            stmt(out, &node.body);
        }
        Stmt::DoWhile(node) => {
            out.write("do ");
            stmt(out, &node.body);
            out.write(format_args!(" while ({});", node.cond));
        }
        Stmt::For(node) => {
            let init = node.init.as_ref().map_or(String::new(), |init| match init {
                Init::Declare(node) => declaration(node.type_, &node.variable, &node.value),
                Init::Expr(value) => value.to_string(),
            });
            let cond = after(" ", &node.cond);
            let step = after(" ", &node.step);
            out.write(format_args!("for ({init};{cond};{step}) "));
            stmt(out, &node.body);
        }
        Stmt::Switch(node) => {
            out.write(format_args!("switch ({}) {{", node.value));
            for case in &node.cases {
                out.new_line();
                out.write(case.label.map_or("default:".into(), |label| format!("case {label}:")));
                indented(out, &case.body);
            }
            out.new_line();
            out.write("}");
        }
        Stmt::Break(_) => out.write("break;"),
        Stmt::Continue(_) => out.write("continue;"),
        Stmt::Return(node) => out.write(format_args!("return{};", after(" ", &node.value))),
    });
}

/// Whether the statement ends in an `if` with no `else`. Only a pass puts one before an `else`.
fn would_take_else(mut statement: &Stmt) -> bool {
    loop {
        statement = ast_match!(match statement {
            If { otherwise: Some(last) } | While { body: last } | For { body: last } => last,
            other => return other.is_if(),
        });
    }
}

fn block(out: &mut Layout, body: &[Stmt]) {
    out.write("{");
    indented(out, body);
    out.new_line();
    out.write("}");
}

fn indented(out: &mut Layout, body: &[Stmt]) {
    out.depth += 1;
    for statement in body {
        out.new_line();
        stmt(out, statement);
    }
    out.depth -= 1;
}

fn declaration(type_: Type, variable: &Var, value: &Option<impl Display>) -> String {
    format!("{type_} {}{}", variable.name, after(" = ", value))
}

fn after(prefix: &str, part: &Option<impl Display>) -> String {
    part.as_ref().map_or(String::new(), |part| format!("{prefix}{part}"))
}

/// An expression, in brackets if its precedence is below the number.
struct Operand<'a>(&'a Expr, u8);

impl Display for Operand<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Operand(expr, needed) = *self;
        if precedence(expr) < needed { write!(out, "({expr})") } else { expr.fmt(out) }
    }
}

fn precedence(expr: &Expr) -> u8 {
    ast_match!(match expr {
        Assign => 0,
        Logical { op: Logic::Or } => 1,
        Logical { op: Logic::And } => 2,
        Binary { op } => op.precedence(),
        Negate | Not => 20,
        _ => 21,
    })
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let own = precedence(self);
        let infix = |out: &mut Formatter<'_>, left: &Expr, symbol: &str, right: &Expr| {
            write!(out, "{} {symbol} {}", Operand(left, own), Operand(right, own + 1))
        };
        ensure_stack(|| match self {
            Expr::Constant(node) => node.fmt(out),
            Expr::Var(node) => out.write_str(&node.name),
            Expr::Negate(node) => write!(out, "-{}", Operand(&node.operand, own + 1)),
            Expr::Not(node) => write!(out, "!{}", Operand(&node.operand, own)),
            Expr::Binary(node) => infix(out, &node.left, node.op.symbol(), &node.right),
            Expr::Logical(node) => {
                infix(out, &node.left, if node.op == Logic::And { "&&" } else { "||" }, &node.right)
            }
            Expr::Assign(node) => write!(out, "{} = {}", node.target.name, node.value),
            Expr::Call(node) => {
                let args: Vec<String> = node.args.iter().map(Expr::to_string).collect();
                write!(out, "{}({})", node.function, args.join(", "))
            }
        })
    }
}

impl Display for Constant {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Constant::Num(node) => node.value.fmt(out),
            Constant::Bool(node) => node.value.fmt(out),
        }
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}
