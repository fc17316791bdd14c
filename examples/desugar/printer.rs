//! Tree to text, with the brackets that precedence needs and no others.

use ast_core::ensure_stack;

use crate::common::Layout;
use crate::grammar::plain::*;

pub fn print(program: &Program) -> String {
    let mut out = Layout::default();
    for statement in &program.body {
        stmt(&mut out, statement);
        out.new_line();
    }
    out.text
}

fn stmt(out: &mut Layout, statement: &Stmt) {
    ensure_stack(|| match statement {
        Stmt::Assign(node) => {
            expr(out, &node.target, LOOSEST);
            ended(out, " = ", &node.value);
        }
        Stmt::Eval(node) => ended(out, "", &node.value),
        Stmt::If(node) => {
            headed(out, "if ", &node.cond, &node.then);
            if !node.otherwise.is_empty() {
                block(out, " else", &node.otherwise);
            }
        }
        Stmt::While(node) => headed(out, "while ", &node.cond, &node.body),
        Stmt::DoWhile(node) => {
            block(out, "do", &node.body);
            ended(out, " while ", &node.cond);
        }
    });
}

fn ended(out: &mut Layout, before: &str, value: &Expr) {
    out.write(before);
    expr(out, value, LOOSEST);
    out.write(";");
}

fn headed(out: &mut Layout, keyword: &str, cond: &Expr, body: &[Stmt]) {
    out.write(keyword);
    expr(out, cond, LOOSEST);
    block(out, "", body);
}

fn block(out: &mut Layout, keyword: &str, body: &[Stmt]) {
    out.write(format_args!("{keyword} {{"));
    out.depth += 1;
    for statement in body {
        out.new_line();
        stmt(out, statement);
    }
    out.depth -= 1;
    out.new_line();
    out.write("}");
}

const LOOSEST: u8 = 0;
const TIGHTEST: u8 = u8::MAX;

/// Prints `expression`, in brackets if its precedence is below `needed`.
fn expr(out: &mut Layout, expression: &Expr, needed: u8) {
    let precedence = match expression {
        Expr::Binary(node) => node.op.precedence(),
        _ => TIGHTEST,
    };
    ensure_stack(|| match expression {
        _ if precedence < needed => bracketed(out, "(", [expression], ")"),
        Expr::Num(node) => out.write(node.value),
        Expr::Var(node) => out.write(&node.name),
        Expr::List(node) => bracketed(out, "[", &node.items, "]"),
        Expr::Binary(node) => {
            expr(out, &node.left, precedence);
            out.write(format_args!(" {} ", node.op.symbol()));
            expr(out, &node.right, precedence + 1);
        }
        Expr::Call(node) => {
            out.write(&node.function);
            bracketed(out, "(", &node.args, ")");
        }
        Expr::Index(node) => {
            expr(out, &node.base, TIGHTEST);
            bracketed(out, "[", [&node.index], "]");
        }
    });
}

fn bracketed<'a>(
    out: &mut Layout,
    open: &str,
    items: impl IntoIterator<Item = &'a Expr>,
    close: &str,
) {
    out.write(open);
    for (position, item) in items.into_iter().enumerate() {
        out.write(if position == 0 { "" } else { ", " });
        expr(out, item, LOOSEST);
    }
    out.write(close);
}
