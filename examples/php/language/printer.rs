//! Tree to text: `Display` for a [`Script`].
//!
//! A printer acts before, between and after children, so plain recursion suits it better than a
//! visitor. `ensure_stack` makes that recursion safe at any depth.

use std::fmt::{self, Display, Formatter};

use ast_core::ensure_stack;

use super::operators::Level;
use super::strings::quoted;
use super::*;

/// Deeper blocks are indented no further, so that the text grows no faster than the tree.
const MAX_INDENT: usize = 32;

impl Display for Script {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "<?php")?;
        self.statements.iter().try_for_each(|each| line(out, each, 0, statement))
    }
}

type Print<N> = fn(&mut Formatter<'_>, &N, usize) -> fmt::Result;

fn line<N>(out: &mut Formatter<'_>, node: &N, depth: usize, print: Print<N>) -> fmt::Result {
    indent(out, depth)?;
    ensure_stack(|| print(out, node, depth))?;
    writeln!(out)
}

fn block<N>(out: &mut Formatter<'_>, nodes: &[N], depth: usize, print: Print<N>) -> fmt::Result {
    writeln!(out, " {{")?;
    nodes.iter().try_for_each(|node| line(out, node, depth + 1, print))?;
    indent(out, depth)?;
    write!(out, "}}")
}

fn indent(out: &mut Formatter<'_>, depth: usize) -> fmt::Result {
    write!(out, "{:1$}", "", 4 * depth.min(MAX_INDENT))
}

fn statement(out: &mut Formatter<'_>, node: &Statement, depth: usize) -> fmt::Result {
    match node {
        Statement::Eval(node) => write!(out, "{};", node.expr),
        Statement::Echo(node) => write!(out, "echo {};", Commas("", &node.values)),
        Statement::If(node) => if_chain(out, node, depth),
        Statement::While(node) => {
            write!(out, "while ({})", node.cond)?;
            block(out, &node.body, depth, statement)
        }
        Statement::Return(node) => write!(out, "return{};", Optional(" ", &node.value)),
        Statement::Include(node) => write!(out, "include {};", node.path),
        Statement::Function(node) => {
            write!(out, "function {}({})", node.name, Commas("$", &node.params))?;
            block(out, &node.body, depth, statement)
        }
        Statement::Class(node) => {
            write!(out, "class {}{}", node.name, Optional(" extends ", &node.parent))?;
            block(out, &node.members, depth, member)
        }
        Statement::Namespace(node) => {
            write!(out, "namespace{}", Optional(" ", &node.name))?;
            block(out, &node.body, depth, statement)
        }
        Statement::Comment(node) => out.write_str(&node.text),
    }
}

fn if_chain(out: &mut Formatter<'_>, mut node: &If, depth: usize) -> fmt::Result {
    loop {
        write!(out, "if ({})", node.cond)?;
        block(out, &node.then, depth, statement)?;
        if node.otherwise.is_empty() {
            return Ok(());
        }
        write!(out, " else")?;
        match node.otherwise.as_slice() {
            [Statement::If(next)] => node = next,
            otherwise => return block(out, otherwise, depth, statement),
        }
    }
}

fn member(out: &mut Formatter<'_>, node: &Member, depth: usize) -> fmt::Result {
    match node {
        Member::Property(node) => {
            write!(out, "{} ${}{};", node.visibility, node.name, Optional(" = ", &node.initial))
        }
        Member::Method(node) => {
            let params = Commas("$", &node.params);
            write!(out, "{} function {}({params})", node.visibility, node.name)?;
            block(out, &node.body, depth, statement)
        }
        Member::Comment(node) => out.write_str(&node.text),
    }
}

impl Display for Visibility {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Visibility::Public => "public",
            Visibility::Protected => "protected",
            Visibility::Private => "private",
        })
    }
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        ensure_stack(|| match self {
            Expr::Assign(node) => write!(out, "{} = {}", node.target, node.value),
            Expr::BinOp(node) => {
                let (symbol, own) = node.op.symbol_and_level();
                let left = operand(&node.left, |left| left > own || left == own && own.chains());
                write!(out, "{left} {symbol} {}", operand(&node.right, |right| right > own))
            }
            Expr::Not(node) => write!(out, "!{}", operand(&node.operand, |it| it >= Level::Prefix)),
            // `--$a` would be a decrement.
            Expr::Negate(node) => {
                write!(out, "-{}", operand(&node.operand, |it| it > Level::Prefix))
            }
            Expr::Call(node) => write!(out, "{}({})", node.name, Commas("", &node.args)),
            Expr::MethodCall(node) => {
                write!(out, "{}->{}({})", object(&node.object), node.name, Commas("", &node.args))
            }
            Expr::New(node) => write!(out, "new {}({})", node.class, Commas("", &node.args)),
            Expr::Place(node) => node.fmt(out),
            Expr::Constant(node) => out.write_str(&node.name),
            Expr::Int(node) => node.0.fmt(out),
            Expr::Str(node) => out.write_str(&quoted(&node.0)),
        })
    }
}

impl Display for Place {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Place::Var(node) => write!(out, "${}", node.name),
            Place::Access(node) => write!(out, "{}->{}", object(&node.object), node.name),
        }
    }
}

struct Operand<'a> {
    expr: &'a Expr,
    is_bare: bool,
}

/// `expr`, in parentheses unless its level `is_tight_enough`.
fn operand(expr: &Expr, is_tight_enough: impl Fn(Level) -> bool) -> Operand<'_> {
    let level = match expr {
        Expr::Assign(_) => Level::Assignment,
        Expr::BinOp(node) => node.op.symbol_and_level().1,
        Expr::Not(_) | Expr::Negate(_) => Level::Prefix,
        Expr::Int(node) if node.0 < 0 => Level::Prefix,
        Expr::New(_) | Expr::Constant(_) | Expr::Int(_) | Expr::Str(_) => Level::Atom,
        Expr::Call(_) | Expr::MethodCall(_) | Expr::Place(_) => Level::Postfix,
    };
    Operand { expr, is_bare: is_tight_enough(level) }
}

fn object(expr: &Expr) -> Operand<'_> {
    operand(expr, |level| level == Level::Postfix)
}

impl Display for Operand<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.is_bare { self.expr.fmt(out) } else { write!(out, "({})", self.expr) }
    }
}

/// Each item after a prefix, with commas between.
struct Commas<'a, T>(&'static str, &'a [T]);

impl<T: Display> Display for Commas<'_, T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.1.iter().enumerate().try_for_each(|(index, item)| {
            write!(out, "{}{}{item}", if index == 0 { "" } else { ", " }, self.0)
        })
    }
}

/// The item after a prefix, or nothing.
struct Optional<'a, T>(&'static str, &'a Option<T>);

impl<T: Display> Display for Optional<'_, T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.1.iter().try_for_each(|item| write!(out, "{}{item}", self.0))
    }
}
