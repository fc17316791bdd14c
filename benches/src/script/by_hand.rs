//! The baselines: a `match` that works in place, and a syn-style `Fold`.

use super::usual::{Expr, Function, Program, Stmt};
use crate::work::Digest;

/// A recursive `match`. A pass's methods are inlined into its arms, so each pass compiles to the
/// functions that one would write for it alone.
macro_rules! walk {
    ($pass:ident<$($tree:lifetime)?> $($mutable:ident)?) => {
        pub trait $pass<$($tree)?> {
            const ENTERS_EXPRESSIONS: bool = true;

            fn at_stmt(&mut self, _: &Stmt) {}
            fn at_expr(&mut self, _: &$($tree)? Expr) {}
            fn at_return(&mut self) {}
            fn at_var(&mut self, _: &$($mutable)? String) {}
            fn after_operator(&mut self, _: &$($mutable)? Expr) {}

            fn program(&mut self, program: &$($tree)? $($mutable)? Program) {
                for function in &$($mutable)? program.functions {
                    self.block(&$($mutable)? function.body);
                }
            }

            fn block(&mut self, block: &$($tree)? $($mutable)? [Stmt]) {
                for stmt in block {
                    self.at_stmt(stmt);
                    match stmt {
                        Stmt::Let { value, .. } | Stmt::Eval { value, .. } => self.expr(value),
                        Stmt::Assign { target, value, .. } => {
                            self.expr(target);
                            self.expr(value);
                        }
                        Stmt::If { cond, then, otherwise, .. } => {
                            self.expr(cond);
                            self.block(then);
                            self.block(otherwise);
                        }
                        Stmt::While { cond, body, .. } => {
                            self.expr(cond);
                            self.block(body);
                        }
                        Stmt::Return { value, .. } => {
                            self.at_return();
                            if let Some(value) = value {
                                self.expr(value);
                            }
                        }
                        Stmt::Break { .. } => {}
                    }
                }
            }

            fn expr(&mut self, expr: &$($tree)? $($mutable)? Expr) {
                if !Self::ENTERS_EXPRESSIONS {
                    return;
                }
                self.at_expr(expr);
                match expr {
                    Expr::Num { .. } | Expr::Str { .. } | Expr::Bool { .. } => {}
                    Expr::Var { name, .. } => self.at_var(name),
                    Expr::Negate { operand, .. } => {
                        self.expr(operand);
                        self.after_operator(expr);
                    }
                    Expr::Binary { left, right, .. } => {
                        self.expr(left);
                        self.expr(right);
                        self.after_operator(expr);
                    }
                    Expr::Call { callee, args, .. } => {
                        self.expr(callee);
                        for arg in args {
                            self.expr(arg);
                        }
                    }
                    Expr::Index { base, index, .. } => {
                        self.expr(base);
                        self.expr(index);
                    }
                    Expr::Field { base, .. } => self.expr(base),
                    Expr::List { items, .. } => {
                        for item in items {
                            self.expr(item);
                        }
                    }
                    Expr::Choose { cond, then, otherwise, .. } => {
                        self.expr(cond);
                        self.expr(then);
                        self.expr(otherwise);
                    }
                    Expr::Closure { body, .. } => self.block(body),
                }
            }
        }
    };
}

walk!(Match<'tree>);
walk!(MatchMut<> mut);

/// Takes each node out of its box and boxes the result, as `syn::fold` does.
pub trait Fold: Sized {
    fn expr(&mut self, expr: Expr) -> Expr {
        fold_children(self, expr)
    }

    fn program(&mut self, program: Program) -> Program {
        let functions = program.functions.into_iter();
        let functions = functions.map(|old| Function { body: self.block(old.body), ..old });
        Program { functions: functions.collect() }
    }

    fn block(&mut self, block: Vec<Stmt>) -> Vec<Stmt> {
        block.into_iter().map(|stmt| self.stmt(stmt)).collect()
    }

    fn stmt(&mut self, stmt: Stmt) -> Stmt {
        match stmt {
            Stmt::Let { name, value, span } => Stmt::Let { name, value: self.expr(value), span },
            Stmt::Assign { target, value, span } => {
                Stmt::Assign { target: self.expr(target), value: self.expr(value), span }
            }
            Stmt::Eval { value, span } => Stmt::Eval { value: self.expr(value), span },
            Stmt::If { cond, then, otherwise, span } => Stmt::If {
                cond: self.expr(cond),
                then: self.block(then),
                otherwise: self.block(otherwise),
                span,
            },
            Stmt::While { cond, body, span } => {
                Stmt::While { cond: self.expr(cond), body: self.block(body), span }
            }
            Stmt::Return { value, span } => {
                Stmt::Return { value: value.map(|value| self.expr(value)), span }
            }
            Stmt::Break { .. } => stmt,
        }
    }
}

pub fn fold_children(fold: &mut impl Fold, expr: Expr) -> Expr {
    let mut boxed = |child: Box<Expr>| Box::new(fold.expr(*child));
    match expr {
        Expr::Num { .. } | Expr::Str { .. } | Expr::Bool { .. } | Expr::Var { .. } => expr,
        Expr::Negate { operand, span } => Expr::Negate { operand: boxed(operand), span },
        Expr::Binary { left, op, right, span } => {
            Expr::Binary { left: boxed(left), op, right: boxed(right), span }
        }
        Expr::Call { callee, args, span } => Expr::Call {
            callee: boxed(callee),
            args: args.into_iter().map(|arg| fold.expr(arg)).collect(),
            span,
        },
        Expr::Index { base, index, span } => {
            Expr::Index { base: boxed(base), index: boxed(index), span }
        }
        Expr::Field { base, name, span } => Expr::Field { base: boxed(base), name, span },
        Expr::List { items, span } => {
            Expr::List { items: items.into_iter().map(|item| fold.expr(item)).collect(), span }
        }
        Expr::Choose { cond, then, otherwise, span } => {
            Expr::Choose { cond: boxed(cond), then: boxed(then), otherwise: boxed(otherwise), span }
        }
        Expr::Closure { body, span } => Expr::Closure { body: fold.block(body), span },
    }
}

/// The order of statements and expressions, and each number and variable with its span.
impl Match<'_> for Digest {
    fn at_stmt(&mut self, _: &Stmt) {
        self.add(0_u8);
    }

    fn at_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Num { value, span } => self.add((value, span)),
            Expr::Var { name, span } => self.add((name, span)),
            _ => {}
        }
        self.add(1_u8);
    }
}

pub fn digest(program: &Program) -> u64 {
    let mut digest = Digest::default();
    digest.program(program);
    digest.finish()
}
