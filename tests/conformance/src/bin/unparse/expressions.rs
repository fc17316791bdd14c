//! A printer for Python's expressions.

use std::iter;
use std::ops::Range;

use ast_core::ast_match;
use ast_core::print::*;

use crate::literals::FString;
use crate::printer::{Python, span};
use crate::python::*;

// `:=` is allowed bare in too few places to have a level among the others.
const NAMED: i32 = -3;
pub const YIELD: i32 = -2;
pub const TUPLE: i32 = -1;
const LAMBDA: i32 = 0;
pub const CHOICE: i32 = 1;
const OR: i32 = 2;
const AND: i32 = 3;
const NOT: i32 = 4;
const COMPARE: i32 = 5;
const BIT_OR: i32 = 6;
const UNARY: i32 = 12;
const POWER: i32 = 13;
const AWAIT: i32 = 14;
const INTEGER: i32 = 15;
const POSTFIX: i32 = 16;

impl Operator {
    pub fn row(self) -> (&'static str, i32) {
        match self {
            Operator::BitOr => ("|", BIT_OR),
            Operator::BitXor => ("^", 7),
            Operator::BitAnd => ("&", 8),
            Operator::LShift => ("<<", 9),
            Operator::RShift => (">>", 9),
            Operator::Add => ("+", 10),
            Operator::Sub => ("-", 10),
            Operator::Mult => ("*", 11),
            Operator::MatMult => ("@", 11),
            Operator::Div => ("/", 11),
            Operator::FloorDiv => ("//", 11),
            Operator::Mod => ("%", 11),
            Operator::Pow => ("**", POWER),
        }
    }
}

impl Print<Python> for Cmpop {
    fn print(&self, out: &mut Printer<Python>) {
        match self {
            Cmpop::Eq => out.token("=="),
            Cmpop::NotEq => out.token("!="),
            Cmpop::Lt => out.token("<"),
            Cmpop::LtE => out.token("<="),
            Cmpop::Gt => out.token(">"),
            Cmpop::GtE => out.token(">="),
            Cmpop::Is => out.token("is"),
            Cmpop::In => out.token("in"),
            Cmpop::IsNot => template!(out, "is not"),
            Cmpop::NotIn => template!(out, "not in"),
        }
    }
}

impl Print<Python> for Expr {
    const BRACKETS: Brackets = Brackets::Operand("(", ")");

    fn print(&self, out: &mut Printer<Python>) {
        ast_match!(match self {
            ExprNamedExpr { target, value } =>
                template!(out, Neither(NAMED), "$target := ${value:0}"),
            ExprYield { value } => template!(out, Neither(YIELD), "yield$( ${value:TUPLE})?"),
            ExprYieldFrom { value } => template!(out, Neither(YIELD), "yield from ${value:0}"),
            ExprTuple { elts: [] } => template!(out, "()"),
            ExprTuple { elts: [only] } => template!(out, Neither(TUPLE), "$only,"),
            ExprTuple { elts } => template!(out, Neither(TUPLE), "$($elts), *"),
            ExprLambda { args, body } => {
                template!(out, Right(LAMBDA), "lambda$( ${args:0})?: $body", args = args.any())
            }
            ExprIfExp { test, body, orelse } => {
                template!(out, Right(CHOICE), "$body if $test else ${orelse:LAMBDA}")
            }
            ExprBoolOp { op: Boolop::Or, values } => template!(out, Neither(OR), "$($values) or *"),
            ExprBoolOp { op: Boolop::And, values } =>
                template!(out, Neither(AND), "$($values) and *"),
            ExprCompare { left, ops, comparators } => {
                template!(out, Neither(COMPARE), "$left$( $ops $comparators)*")
            }
            ExprBinOp { left, op: Operator::Pow, right } => {
                template!(out, Right(POWER), "$left ** ${right:UNARY}")
            }
            ExprBinOp { left, op, right } => {
                template!(out, Left(op.row().1), "$left $op $right", op = op.row().0)
            }
            ExprUnaryOp { op, operand } => match op {
                Unaryop::Not => template!(out, Right(NOT), "not $operand"),
                Unaryop::Invert => template!(out, Right(UNARY), "~$operand"),
                Unaryop::UAdd => template!(out, Right(UNARY), "+$operand"),
                Unaryop::USub => template!(out, Right(UNARY), "-$operand"),
            },
            ExprAwait { value } => template!(out, Neither(AWAIT), "await $value"),
            ExprCall { func, args, keywords } => {
                template!(out, Left(POSTFIX), "${func:INTEGER}($($args), *$($keywords), *)")
            }
            ExprAttribute { value, attr } => template!(out, Left(POSTFIX), "$value.$attr"),
            ExprSubscript { value, slice } =>
                template!(out, Left(POSTFIX), "${value:INTEGER}[${slice:TUPLE}]"),
            // These two stand only in lists, where any level from 0 up is bare.
            ExprStarred { value } => template!(out, Right(0), "*${value:BIT_OR}"),
            ExprSlice { lower, upper, step } => {
                template!(out, Neither(0), "$(${lower:0})?:$(${upper:0})?$(:${step:0})?")
            }
            ExprList { elts } => template!(out, "[$($elts), *]"),
            ExprSet { elts } => template!(out, "{$($elts), *}"),
            ExprDict { keys, values } => {
                template!(out, "{$($items), *}", items = iter::zip(keys, values).map(Entry))
            }
            ExprListComp { elt, generators } => template!(out, "[$elt$( $generators)*]"),
            ExprSetComp { elt, generators } => template!(out, "{$elt$( $generators)*}"),
            ExprDictComp { key, value, generators } =>
                template!(out, "{$key: $value$( $generators)*}"),
            ExprGeneratorExp { elt, generators } => template!(out, "($elt$( $generators)*)"),
            ExprJoinedStr | ExprFormattedValue => out.token(FString(self)),
            // `1.real` would start a float.
            ExprConstant { value: value @ Constant::Number(_) } => {
                template!(out, Neither(INTEGER), "$value", value = value.to_string())
            }
            ExprConstant { value, kind } => {
                out.token(format_args!("{}{value}", kind.as_deref().unwrap_or("")))
            }
            ExprName { id } => out.token(id),
        })
    }

    fn span(&self, python: &Python) -> Option<Range<usize>> {
        span!(python, self)
    }
}

/// An item of a dictionary.
struct Entry<'a>((&'a Option<Expr>, &'a Expr));

impl Print<Python> for Entry<'_> {
    fn print(&self, out: &mut Printer<Python>) {
        match self.0 {
            (Some(key), value) => template!(out, "$key: $value"),
            (None, value) => template!(out, "**${value:BIT_OR}"),
        }
    }
}

impl Print<Python> for Comprehension {
    fn print(&self, out: &mut Printer<Python>) {
        let Comprehension { target, iter, ifs, is_async } = self;
        let is_async = *is_async != 0;
        template!(out, "$(${is_async}async )?for ${target:TUPLE} in ${iter:OR}$( if ${ifs:OR})*")
    }
}

impl Print<Python> for Keyword {
    fn print(&self, out: &mut Printer<Python>) {
        match (&self.arg, &self.value) {
            (Some(name), value) => template!(out, "$name=$value"),
            (None, value) => template!(out, "**$value"),
        }
    }

    fn span(&self, python: &Python) -> Option<Range<usize>> {
        let start = python.offset(Some(self.lineno), Some(self.col_offset))?;
        Some(start..python.offset(self.end_lineno, self.end_col_offset)?)
    }
}

impl Arguments {
    fn any(&self) -> Option<&Self> {
        let named = self.posonlyargs.len() + self.args.len() + self.kwonlyargs.len();
        (named > 0 || self.vararg.is_some() || self.kwarg.is_some()).then_some(self)
    }
}

impl Print<Python> for Arguments {
    fn print(&self, out: &mut Printer<Python>) {
        let Arguments { posonlyargs, args, vararg, kwonlyargs, kw_defaults, kwarg, defaults } =
            self;
        let required = posonlyargs.len() + args.len() - defaults.len();
        let defaults = iter::repeat_n(None, required).chain(defaults.iter().map(Some));
        template!(
            out,
            "$($posonlyargs$(=$early)?), *$($has_slash/), ?$($args$(=$late)?), *$(*$vararg), ?\
             $(*$has_star), ?$($kwonlyargs$(=$kw_defaults)?), *$(**$kwarg), ?",
            early = defaults.clone().take(posonlyargs.len()),
            late = defaults.clone().skip(posonlyargs.len()),
            has_slash = !posonlyargs.is_empty(),
            has_star = vararg.is_none() && !kwonlyargs.is_empty(),
        )
    }
}

impl Print<Python> for Arg {
    fn print(&self, out: &mut Printer<Python>) {
        template!(out, "$name$(: $annotation)?", name = self.arg, annotation = self.annotation)
    }
}
