//! Tree to text, with the braces that the tree has and the brackets that precedence needs.

use std::ops::Range;

use ast_core::ast_match;
use ast_core::print::{self, Brackets, Left, NotStarting, Printer, Right, Style, template};

use crate::grammar::*;

pub struct Simple;

impl Style for Simple {
    const TOKENS: &[&str] = &["--", "++"];
    const COMMENTS: &[(&str, &str)] = &[("//", "\n")];
    // The parser limits nesting already.
    const MAX_INDENT: usize = usize::MAX;
}

pub fn print(program: &Program) -> String {
    Simple.print(program)
}

// The trait is written `print::Print`, because the grammar has a statement called `Print`.
impl print::Print<Simple> for Program {
    fn print(&self, out: &mut Printer<Simple>) {
        template!(out, "$($items\n)*", items = self.items)
    }
}

impl print::Print<Simple> for Item {
    fn print(&self, out: &mut Printer<Simple>) {
        ast_match!(match self {
            Function { result, name, parameters, body } => {
                template!(out, "$result $name($($parameters), *) {$(\n    $body)*\n}")
            }
            Global { type_, variable, value } => template!(out, "$type_ $variable$( = $value)?;"),
        })
    }

    fn span(&self, _: &Simple) -> Option<Range<usize>> {
        Some(self.span().range())
    }
}

impl print::Print<Simple> for Parameter {
    fn print(&self, out: &mut Printer<Simple>) {
        let Parameter { type_, variable, .. } = self;
        template!(out, "$type_ $variable")
    }
}

impl print::Print<Simple> for Stmt {
    const BRACKETS: Brackets = Brackets::Body("{\n    ", "\n}");

    fn print(&self, out: &mut Printer<Simple>) {
        ast_match!(match self {
            Stmt::Declare(declare) => template!(out, "$declare;"),
            Eval { value } => template!(out, "$value;"),
            Print { value } => template!(out, "print($value);"),
            Trace { variable, label } => {
                let label = (*label != variable.name).then_some(label);
                template!(out, "trace $variable$( as $label)?;")
            }
            Block { body } => template!(out, "{$(\n    $body)*\n}"),
            If { cond, then, otherwise } => template!(out, "if ($cond) $then$( else $otherwise)?"),
            While { cond, body } => template!(out, "while ($cond) $body"),
            DoWhile { body, cond } => template!(out, "do $body while ($cond);"),
            For { init, cond, step, body } => {
                template!(out, "for ($($init)?;$( $cond)?;$( $step)?) $body")
            }
            Switch { value, cases } => template!(out, "switch ($value) {$(\n$cases)*\n}"),
            Break => template!(out, "break;"),
            Continue => template!(out, "continue;"),
            Return { value } => template!(out, "return$( $value)?;"),
        })
    }

    fn span(&self, _: &Simple) -> Option<Range<usize>> {
        Some(self.span().range())
    }
}

impl print::Print<Simple> for Declare {
    fn print(&self, out: &mut Printer<Simple>) {
        let Declare { type_, variable, value, .. } = self;
        template!(out, "$type_ $variable$( = $value)?")
    }
}

impl print::Print<Simple> for Init {
    fn print(&self, out: &mut Printer<Simple>) {
        match self {
            Init::Declare(declare) => out.print(declare),
            Init::Expr(value) => out.print(value),
        }
    }
}

impl print::Print<Simple> for Case {
    fn print(&self, out: &mut Printer<Simple>) {
        let body = &self.body;
        match self.label {
            Some(label) => template!(out, "case $label:$(\n    $body)*"),
            None => template!(out, "default:$(\n    $body)*"),
        }
    }

    fn span(&self, _: &Simple) -> Option<Range<usize>> {
        Some(self.span.range())
    }
}

impl print::Print<Simple> for Expr {
    const BRACKETS: Brackets = Brackets::Operand("(", ")");

    fn print(&self, out: &mut Printer<Simple>) {
        ast_match!(match self {
            Assign { target, value } => template!(out, Right(0), "$target = $value"),
            Logical { left, op: Logic::Or, right } => template!(out, Left(1), "$left || $right"),
            Logical { left, op: Logic::And, right } => template!(out, Left(2), "$left && $right"),
            Binary { left, op, right } => template!(out, Left(op.level()), "$left $op $right"),
            // `-(-x)` is harder to misread than `- -x`.
            Negate { operand } => {
                template!(out, Right(20), "-$operand", operand = NotStarting(&["-"], operand))
            }
            Not { operand } => template!(out, Right(20), "!$operand"),
            Call { function, args } => template!(out, Left(30), "$function($($args), *)"),
            Var { name } => out.token(name),
            Expr::Constant(constant) => out.print(constant),
        })
    }

    fn span(&self, _: &Simple) -> Option<Range<usize>> {
        Some(self.span().range())
    }
}

impl print::Print<Simple> for Var {
    fn print(&self, out: &mut Printer<Simple>) {
        out.token(&self.name)
    }
}

impl print::Print<Simple> for Constant {
    fn print(&self, out: &mut Printer<Simple>) {
        ast_match!(match self {
            Num { value } => out.token(value),
            Bool { value } => out.token(value),
        })
    }
}

impl print::Print<Simple> for Type {
    fn print(&self, out: &mut Printer<Simple>) {
        out.token(self)
    }
}

/// For error messages too.
impl std::fmt::Display for Type {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}
