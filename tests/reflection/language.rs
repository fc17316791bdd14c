//! A grammar with every shape of field, and trees in it.

use std::collections::BTreeMap;
use std::fmt;

use ast_core::grammar;
use fastrand::Rng;

#[grammar(api(visit, visit_mut, transform, patterns, reflect), meta(line: u32), values(Raw))]
mod nodes {
    use super::*;

    pub struct Script {
        body: Vec<Stmt>,
    }

    pub enum Stmt {
        Let { name: Var, value: Expr },
        Return(Option<Expr>),
        Block(Vec<Stmt>),
        Break,
    }

    pub enum Expr {
        BinOp { left: Expr, op: Op, right: Expr },
        Neg(Expr),
        Call { callee: Expr, args: Vec<Expr> },
        Array { items: Vec<Option<Expr>> },
        Record { fields: BTreeMap<Raw, Expr> },
        Switch { arms: Vec<(i64, Expr)> },
        Var { name: String },
        Literal(Literal),
    }

    #[ast(node)]
    pub enum Literal {
        Num(i64),
        Str(String),
        Verbatim(Raw),
    }

    pub enum Op {
        Add,
    }
}
pub use nodes::*;

/// Text whose `Debug` escapes nothing.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Raw(pub String);

impl fmt::Debug for Raw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

pub fn num(value: i64) -> Expr {
    Num::new(value).into()
}

pub fn var(name: &str) -> Expr {
    Var::new(name).into()
}

pub fn add(left: Expr, right: Expr) -> Expr {
    BinOp::new(left, Op::Add, right).into()
}

pub fn record<const N: usize>(fields: [(&str, Expr); N]) -> Expr {
    Record::new(fields.map(|(key, value)| (Raw(key.into()), value)).into()).into()
}

/// `let x = f(1, y); { break; } return x + 2;`
pub fn sample() -> Script {
    Script::new(vec![
        Let::new(Var::new("x"), Call::new(var("f"), vec![num(1), var("y")])).into(),
        Block::new(vec![Break::new().into()]).into(),
        Return::new(Some(add(var("x"), num(2)))).into(),
    ])
}

pub fn chain(leaf: Expr, depth: usize) -> Expr {
    (0..depth).fold(leaf, |inner, _| Neg::new(inner).into())
}

/// Text that means something in DOT, HTML, JSON or a terminal, and how a view has to show it.
pub const HOSTILE: &[(&str, &str)] = &[
    ("a\"]; n0 -> n0 [label=\"", "a\"]; n0 -> n0 [label=\""),
    ("back\\", "back\\"),
    ("\\N \\G \\l \\\"", "\\N \\G \\l \\\""),
    ("{a|<b> c}", "{a|<b> c}"),
    (
        "</script><script>document.title='x'</script>",
        "</script><script>document.title='x'</script>",
    ),
    ("<!-- <script>", "<!-- <script>"),
    ("<b>&amp;&#65;</b>", "<b>&amp;&#65;</b>"),
    ("one\ntwo\r\n\tthree", "one\\ntwo\\r\\n\\tthree"),
    ("\0\u{1b}[31m\u{2028}\u{202e}\u{ffff}", "\\0\\u{1b}[31m\\u{2028}\\u{202e}\\u{ffff}"),
    ("é 木 🌳", "é 木 🌳"),
];

/// For each hostile text, a record that has it as key and as value.
pub fn hostile() -> Vec<Expr> {
    let value = |text: &str| Verbatim::new(Raw(text.into())).into();
    HOSTILE.iter().map(|(text, _)| record([(text, value(text))])).collect()
}

pub fn random_expressions() -> impl Iterator<Item = Expr> {
    (0..300).map(|seed| expression(&mut Rng::with_seed(seed), 5))
}

fn expression(rng: &mut Rng, depth: u8) -> Expr {
    let (kind, length) = (rng.u8(if depth == 0 { 0..2 } else { 1..8 }), rng.i64(0..4));
    let number = rng.i64(0..10);
    let mut below = || expression(rng, depth - 1);
    match kind {
        0 => var(&format!("v{number}")),
        1 => num(number),
        2 => add(below(), below()),
        3 => Neg::new(below()).into(),
        4 => Call::new(below(), (0..length).map(|_| below()).collect()).into(),
        5 => Array::new((0..length).map(|index| (index != 1).then(&mut below)).collect()).into(),
        6 => record([("a", below()), ("b", below())]),
        _ => Switch::new((0..length).map(|case| (case, below())).collect()).into(),
    }
}

/// The same node in memory, which `==` on nodes would not show.
pub fn identity(node: NodeRef<'_>) -> *const u32 {
    node.line()
}
