//! Tree to text, with the brackets that precedence needs and no others.

use std::ops::Range;

use ast_core::ast_match;
use ast_core::print::*;

use crate::grammar::plain::*;

pub struct Plain;

impl Style for Plain {
    const COMMENTS: &[(&str, &str)] = &[("//", "\n")];
    // The parser limits nesting already.
    const MAX_INDENT: usize = usize::MAX;
}

pub fn print(program: &Program) -> String {
    Plain.print(program)
}

impl Print<Plain> for Program {
    fn print(&self, out: &mut Printer<Plain>) {
        template!(out, "$($body\n)*", body = self.body)
    }
}

impl Print<Plain> for Stmt {
    fn print(&self, out: &mut Printer<Plain>) {
        ast_match!(match self {
            Assign { target, value } => template!(out, "$target = $value;"),
            Eval { value } => template!(out, "$value;"),
            If { cond, then, otherwise } => {
                template!(out, "if $cond {$(\n    $then)*\n}$( else {$(\n    $otherwise)*\n})?")
            }
            While { cond, body } => template!(out, "while $cond {$(\n    $body)*\n}"),
            DoWhile { body, cond } => template!(out, "do {$(\n    $body)*\n} while $cond;"),
        })
    }

    fn span(&self, _: &Plain) -> Option<Range<usize>> {
        Some(self.span().range())
    }
}

impl Print<Plain> for Expr {
    const BRACKETS: Brackets = Brackets::Operand("(", ")");

    fn print(&self, out: &mut Printer<Plain>) {
        ast_match!(match self {
            Num { value } => out.token(value),
            Var { name } => out.token(name),
            List { items } => template!(out, "[$($items), *]"),
            Binary { left, op, right } => template!(out, Left(op.level()), "$left $op $right"),
            Call { function, args } => template!(out, Left(30), "$function($($args), *)"),
            Index { base, index } => template!(out, Left(30), "$base[$index]"),
        })
    }

    fn span(&self, _: &Plain) -> Option<Range<usize>> {
        Some(self.span().range())
    }
}
