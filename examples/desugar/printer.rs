//! Tree to text, with the brackets that precedence needs and no others.

use ast_core::ensure_stack;

use crate::common::Layout;
use crate::grammar::*;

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
        Stmt::Assign(node) => assignment(out, [&node.target], "=", &node.value),
        Stmt::Chain(node) => assignment(out, &node.targets, "=", &node.value),
        Stmt::Compound(node) => {
            assignment(out, [&node.target], &format!("{}=", node.op.symbol()), &node.value);
        }
        Stmt::Eval(node) => assignment(out, [], "", &node.value),
        Stmt::If(node) => {
            headed(out, "if ", &node.cond, &node.then);
            if !node.otherwise.is_empty() {
                block(out, " else", &node.otherwise);
            }
        }
        Stmt::While(node) => headed(out, "while ", &node.cond, &node.body),
        Stmt::WhileElse(node) => {
            headed(out, "while ", &node.cond, &node.body);
            block(out, " else", &node.otherwise);
        }
        Stmt::DoWhile(node) => {
            block(out, "do", &node.body);
            out.write(" while ");
            expr(out, &node.cond, LOOSEST);
            out.write(";");
        }
    });
}

fn assignment<'a>(
    out: &mut Layout,
    targets: impl IntoIterator<Item = &'a Expr>,
    sign: &str,
    value: &Expr,
) {
    for target in targets {
        expr(out, target, LOOSEST);
        out.write(format_args!(" {sign} "));
    }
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
        Expr::Infix(_) => LOOSEST,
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
        Expr::Subscripts(node) => {
            expr(out, &node.base, TIGHTEST);
            for subscript in &node.subscripts {
                bracketed(out, "[", [&subscript.index], "]");
            }
        }
        Expr::Infix(node) => {
            expr(out, &node.first, LOOSEST + 1);
            for link in &node.links {
                out.write(format_args!(" {} ", link.function));
                expr(out, &link.operand, LOOSEST + 1);
            }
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
