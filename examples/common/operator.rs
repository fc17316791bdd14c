//! The operators on 64-bit integers. A comparison gives 0 or 1.

use arbitrary::{Arbitrary, Unstructured};
use ast_core::print::{Print, Printer, Style};

use super::{Diagnostic, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Op {
    pub fn symbol(self) -> &'static str {
        match self {
            Op::Add => "+",
            Op::Subtract => "-",
            Op::Multiply => "*",
            Op::Divide => "/",
            Op::Remainder => "%",
            Op::Less => "<",
            Op::AtMost => "<=",
            Op::Greater => ">",
            Op::AtLeast => ">=",
            Op::Equal => "==",
            Op::Unequal => "!=",
        }
    }

    /// As in C: a higher one binds tighter. There is room below and above for a language's own.
    pub fn level(self) -> i32 {
        match self {
            Op::Equal | Op::Unequal => 10,
            Op::Less | Op::AtMost | Op::Greater | Op::AtLeast => 11,
            Op::Add | Op::Subtract => 12,
            Op::Multiply | Op::Divide | Op::Remainder => 13,
        }
    }

    pub fn apply(self, left: i64, right: i64, span: Span) -> Result<i64, Diagnostic> {
        let result = match self {
            Op::Divide | Op::Remainder if right == 0 => {
                return Err(Diagnostic::new(span, "division by zero"));
            }
            Op::Add => left.checked_add(right),
            Op::Subtract => left.checked_sub(right),
            Op::Multiply => left.checked_mul(right),
            Op::Divide => left.checked_div(right),
            Op::Remainder => Some(left.wrapping_rem(right)),
            Op::Less => Some((left < right).into()),
            Op::AtMost => Some((left <= right).into()),
            Op::Greater => Some((left > right).into()),
            Op::AtLeast => Some((left >= right).into()),
            Op::Equal => Some((left == right).into()),
            Op::Unequal => Some((left != right).into()),
        };
        result.ok_or_else(|| {
            let symbol = self.symbol();
            Diagnostic::new(span, format!("{left} {symbol} {right} does not fit in 64 bits"))
        })
    }
}

impl<S: Style> Print<S> for Op {
    fn print(&self, out: &mut Printer<S>) {
        out.token(self.symbol())
    }
}

impl Arbitrary<'_> for Op {
    fn arbitrary(input: &mut Unstructured) -> arbitrary::Result<Self> {
        use Op::*;
        let arithmetic = [Add, Subtract, Multiply, Divide, Remainder];
        let comparisons = [Less, AtMost, Greater, AtLeast, Equal, Unequal];
        input.choose(&[&arithmetic[..], &comparisons].concat()).copied()
    }
}
