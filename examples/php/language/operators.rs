//! How operators are written and how tightly they bind, for the parser and the printer alike.

use super::Op;

/// Loosest first. Since PHP 8, `.` is looser than `+`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Or,
    And,
    Equality,
    Order,
    Concat,
    Sum,
    Product,
    Prefix,
    /// A literal, a constant or `new`, which need parentheses before `->`.
    Atom,
    Postfix,
}

impl Level {
    /// Whether `a op b op c` is allowed. It then means `(a op b) op c`.
    pub fn chains(self) -> bool {
        !matches!(self, Level::Equality | Level::Order)
    }
}

const OPERATORS: [(Op, &str, Level); 16] = [
    (Op::Or, "||", Level::Or),
    (Op::And, "&&", Level::And),
    (Op::Equal, "==", Level::Equality),
    (Op::NotEqual, "!=", Level::Equality),
    (Op::Identical, "===", Level::Equality),
    (Op::NotIdentical, "!==", Level::Equality),
    (Op::Less, "<", Level::Order),
    (Op::LessOrEqual, "<=", Level::Order),
    (Op::Greater, ">", Level::Order),
    (Op::GreaterOrEqual, ">=", Level::Order),
    (Op::Concat, ".", Level::Concat),
    (Op::Add, "+", Level::Sum),
    (Op::Subtract, "-", Level::Sum),
    (Op::Multiply, "*", Level::Product),
    (Op::Divide, "/", Level::Product),
    (Op::Remainder, "%", Level::Product),
];

impl Op {
    pub fn from_symbol(symbol: &str, level: Level) -> Option<Op> {
        OPERATORS.iter().find(|row| row.2 == level && row.1 == symbol).map(|row| row.0)
    }

    pub fn symbol_and_level(self) -> (&'static str, Level) {
        let row = OPERATORS.iter().find(|row| row.0 == self).expect("every operator has a row");
        (row.1, row.2)
    }
}
