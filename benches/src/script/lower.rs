//! Lowering a whole tree to a grammar with one more production, by defaults alone.

use ast_core::{Queryable, lowering};

use super::ours::{flat, nested};
use super::tokens::{Token, without_closures};
use crate::work::{Digest, Meter, Work};

pub static WORK: Work<Token> = Work {
    word: "lower",
    title: "Lower to another grammar",
    source: without_closures,
    contenders: &[
        ("hand-written `match`", |tokens, meter| measure(tokens, meter, program)),
        ("**`#[lowering]`**", |tokens, meter| {
            measure(tokens, meter, |tree| Defaults.lower_program(tree))
        }),
    ],
};

#[lowering(from = flat, to = nested)]
trait FlatToNested {}

struct Defaults;

impl FlatToNested for Defaults {}

fn measure(tokens: &[Token], meter: Meter<'_>, pass: fn(flat::Program) -> nested::Program) -> u64 {
    let tree = flat::parse(tokens);
    let (lowered, mut digest) = (meter.measure(|| pass(tree)), Digest::default());
    for expr in lowered.find_all::<nested::Expr>() {
        digest.add((std::mem::discriminant(expr), expr.span(), expr.as_var().map(|var| &var.name)));
    }
    digest.add(lowered.descendants().count());
    digest.finish()
}

fn list<A, B>(items: Vec<A>, lower: impl Fn(A) -> B) -> Vec<B> {
    items.into_iter().map(lower).collect()
}

fn program(flat::Program { functions, span }: flat::Program) -> nested::Program {
    nested::Program { functions: list(functions, function), span }
}

fn function(flat::Function { name, params, body, span }: flat::Function) -> nested::Function {
    let params = list(params, |flat::Param { name, span }| nested::Param { name, span });
    nested::Function { name, params, body: list(body, stmt), span }
}

/// A `match` that takes each production apart, and builds its namesake from the given fields.
macro_rules! by_hand {
    ($node:ident: $choice:ident { $($name:ident { $($field:ident $(: $value:expr)?),* })* }) => {
        match $node {
            $(flat::$choice::$name(node) => {
                let flat::$name { $($field,)* span } = node.into_inner();
                nested::$name { $($field $(: $value)?,)* span }.into()
            })*
        }
    };
}

fn stmt(node: flat::Stmt) -> nested::Stmt {
    by_hand!(node: Stmt {
        Let { name, value: expr(value) }
        Assign { target: expr(target), value: expr(value) }
        Eval { value: expr(value) }
        If { cond: expr(cond), then: list(then, stmt), otherwise: list(otherwise, stmt) }
        While { cond: expr(cond), body: list(body, stmt) }
        Return { value: value.map(expr) }
        Break {}
    })
}

fn expr(node: flat::Expr) -> nested::Expr {
    by_hand!(node: Expr {
        Num { value }
        Str { text }
        Bool { value }
        Var { name }
        Negate { operand: expr(operand) }
        Binary { left: expr(left), op, right: expr(right) }
        Call { callee: expr(callee), args: list(args, expr) }
        Index { base: expr(base), index: expr(index) }
        Field { base: expr(base), name }
        List { items: list(items, expr) }
        Choose { cond: expr(cond), then: expr(then), otherwise: expr(otherwise) }
    })
}
