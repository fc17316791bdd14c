//! Runs a program, sugar included, so that it can judge the passes.

use std::collections::HashMap;
use std::rc::Rc;

use ast_core::ensure_stack;

use crate::common::{Diagnostic, Effects, Op, Outcome, Span};
use crate::grammar::*;
use crate::value::Value;

pub fn run(program: &Program) -> Outcome {
    let mut machine = Machine::default();
    let result = machine.block(&program.body);
    machine.effects.finish(result)
}

#[derive(Default)]
struct Machine<'a> {
    variables: HashMap<&'a str, Value>,
    /// What `next()` last returned.
    counter: i64,
    effects: Effects,
}

/// A target, with its subscripts evaluated.
struct Place<'a> {
    variable: &'a Var,
    path: Vec<(Value, Span)>,
}

impl<'a> Machine<'a> {
    fn block(&mut self, body: &'a [Stmt]) -> Result<(), Diagnostic> {
        ensure_stack(|| body.iter().try_for_each(|stmt| self.execute(stmt)))
    }

    fn execute(&mut self, stmt: &'a Stmt) -> Result<(), Diagnostic> {
        match stmt {
            Stmt::Assign(node) => self.assign([&node.target], &node.value),
            Stmt::Chain(node) => self.assign(node.targets.iter().rev(), &node.value),
            Stmt::Compound(node) => {
                let place = self.place(&node.target)?;
                let old = self.load(&place)?;
                let operand = self.evaluate(&node.value)?;
                self.store(&place, operate(node.op, &old, &operand, node.span)?)
            }
            Stmt::Eval(node) => self.evaluate(&node.value).map(drop),
            Stmt::If(node) => {
                let holds = self.test(&node.cond)?;
                self.block(if holds { &node.then } else { &node.otherwise })
            }
            Stmt::While(node) => self.repeat(&node.cond, &node.body).map(drop),
            Stmt::DoWhile(node) => {
                self.block(&node.body)?;
                self.repeat(&node.cond, &node.body).map(drop)
            }
            Stmt::WhileElse(node) => match self.repeat(&node.cond, &node.body)? {
                0 => self.block(&node.otherwise),
                _ => Ok(()),
            },
        }
    }

    /// Returns the number of rounds.
    fn repeat(&mut self, cond: &'a Expr, body: &'a [Stmt]) -> Result<usize, Diagnostic> {
        let mut rounds = 0;
        while self.test(cond)? {
            self.block(body)?;
            rounds += 1;
        }
        Ok(rounds)
    }

    fn test(&mut self, cond: &'a Expr) -> Result<bool, Diagnostic> {
        Ok(self.evaluate(cond)?.int(*cond.span())? != 0)
    }

    fn assign(
        &mut self,
        targets: impl IntoIterator<Item = &'a Expr>,
        value: &'a Expr,
    ) -> Result<(), Diagnostic> {
        let value = self.evaluate(value)?;
        targets.into_iter().try_for_each(|target| {
            let place = self.place(target)?;
            self.store(&place, value.clone())
        })
    }

    fn place(&mut self, target: &'a Expr) -> Result<Place<'a>, Diagnostic> {
        self.effects.spend(1, *target.span())?;
        ensure_stack(|| match target {
            Expr::Var(variable) => Ok(Place { variable, path: Vec::new() }),
            Expr::Index(node) => {
                let mut place = self.place(&node.base)?;
                place.path.push((self.evaluate(&node.index)?, node.span));
                Ok(place)
            }
            Expr::Subscripts(node) => {
                let mut place = self.place(&node.base)?;
                for Subscript { index, span } in &node.subscripts {
                    place.path.push((self.evaluate(index)?, *span));
                }
                Ok(place)
            }
            _ => Err(Diagnostic::new(*target.span(), "this cannot be assigned to")),
        })
    }

    fn load(&self, Place { variable, path }: &Place<'a>) -> Result<Value, Diagnostic> {
        let whole = self.variables.get(&*variable.name).ok_or_else(|| unset(variable))?;
        path.iter().try_fold(whole, |list, (index, span)| list.item(index, *span)).cloned()
    }

    fn store(
        &mut self,
        Place { variable, path }: &Place<'a>,
        new: Value,
    ) -> Result<(), Diagnostic> {
        if path.is_empty() {
            self.variables.insert(&variable.name, new);
            return Ok(());
        }
        let mut old = self.variables.get_mut(&*variable.name).ok_or_else(|| unset(variable))?;
        for (index, span) in path {
            old = old.item_mut(index, *span, &mut self.effects)?;
        }
        *old = new;
        Ok(())
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Result<Value, Diagnostic> {
        self.effects.spend(1, *expr.span())?;
        ensure_stack(|| match expr {
            Expr::Num(node) => Ok(Value::Int(node.value)),
            Expr::Var(variable) => self.load(&Place { variable, path: Vec::new() }),
            Expr::List(node) => Ok(Value::List(Rc::new(self.evaluate_all(&node.items)?.into()))),
            Expr::Binary(node) => {
                let left = self.evaluate(&node.left)?;
                operate(node.op, &left, &self.evaluate(&node.right)?, node.span)
            }
            Expr::Call(node) => {
                let args = self.evaluate_all(&node.args)?;
                self.call(&node.function, &args, node.span)
            }
            Expr::Index(node) => {
                let list = self.evaluate(&node.base)?;
                list.item(&self.evaluate(&node.index)?, node.span).cloned()
            }
            Expr::Subscripts(node) => {
                let base = self.evaluate(&node.base)?;
                node.subscripts.iter().try_fold(base, |list, Subscript { index, span }| {
                    list.item(&self.evaluate(index)?, *span).cloned()
                })
            }
            Expr::Infix(node) => {
                let first = self.evaluate(&node.first)?;
                node.links.iter().try_fold(first, |left, Link { function, operand, span }| {
                    let right = self.evaluate(operand)?;
                    self.call(function, &[left, right], *span)
                })
            }
        })
    }

    fn evaluate_all(&mut self, exprs: &'a [Expr]) -> Result<Vec<Value>, Diagnostic> {
        exprs.iter().map(|expr| self.evaluate(expr)).collect()
    }

    fn call(&mut self, function: &str, args: &[Value], span: Span) -> Result<Value, Diagnostic> {
        match (function, args) {
            ("add", [left, right]) => operate(Op::Add, left, right, span),
            ("subtract", [left, right]) => operate(Op::Subtract, left, right, span),
            ("multiply", [left, right]) => operate(Op::Multiply, left, right, span),
            ("divide", [left, right]) => operate(Op::Divide, left, right, span),
            ("next", []) => {
                self.counter += 1;
                Ok(Value::Int(self.counter))
            }
            ("print", [value]) => {
                value.print(span, &mut self.effects)?;
                self.effects.print("\n", span)?;
                Ok(value.clone())
            }
            _ => {
                let known = "add(a, b), subtract(a, b), multiply(a, b), divide(a, b), \
                                   next() and print(a)";
                let message = format!("this call of `{function}` fits none of {known}");
                Err(Diagnostic::new(span, message))
            }
        }
    }
}

fn operate(op: Op, left: &Value, right: &Value, span: Span) -> Result<Value, Diagnostic> {
    op.apply(left.int(span)?, right.int(span)?, span).map(Value::Int)
}

fn unset(variable: &Var) -> Diagnostic {
    Diagnostic::new(variable.span, format!("`{}` has no value yet", variable.name))
}
