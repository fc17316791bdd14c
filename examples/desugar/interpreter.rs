//! Runs a program. Its type says that it has no sugar.

use std::rc::Rc;

use ast_core::ensure_stack;

use crate::common::{Diagnostic, Outcome};
use crate::grammar::plain::*;
use crate::machine::{Machine, Place, operate};
use crate::value::Value;

pub fn run(program: &Program) -> Outcome {
    let mut machine = Machine::default();
    let result = machine.block(&program.body);
    machine.effects.finish(result)
}

impl<'a> Machine<'a> {
    fn block(&mut self, body: &'a [Stmt]) -> Result<(), Diagnostic> {
        ensure_stack(|| body.iter().try_for_each(|stmt| self.execute(stmt)))
    }

    fn execute(&mut self, stmt: &'a Stmt) -> Result<(), Diagnostic> {
        match stmt {
            Stmt::Assign(node) => {
                let value = self.evaluate(&node.value)?;
                let place = self.place(&node.target)?;
                self.store(&place, value)
            }
            Stmt::Eval(node) => self.evaluate(&node.value).map(drop),
            Stmt::If(node) => {
                let holds = self.test(&node.cond)?;
                self.block(if holds { &node.then } else { &node.otherwise })
            }
            Stmt::While(node) => self.repeat(&node.cond, &node.body),
            Stmt::DoWhile(node) => {
                self.block(&node.body)?;
                self.repeat(&node.cond, &node.body)
            }
        }
    }

    fn repeat(&mut self, cond: &'a Expr, body: &'a [Stmt]) -> Result<(), Diagnostic> {
        while self.test(cond)? {
            self.block(body)?;
        }
        Ok(())
    }

    fn test(&mut self, cond: &'a Expr) -> Result<bool, Diagnostic> {
        Ok(self.evaluate(cond)?.int(*cond.span())? != 0)
    }

    fn place(&mut self, target: &'a Expr) -> Result<Place<'a>, Diagnostic> {
        self.effects.spend(1, *target.span())?;
        ensure_stack(|| match target {
            Expr::Var(node) => Ok(Place::variable(&node.name, node.span)),
            Expr::Index(node) => {
                let mut place = self.place(&node.base)?;
                place.path.push((self.evaluate(&node.index)?, node.span));
                Ok(place)
            }
            _ => Err(Diagnostic::new(*target.span(), "this cannot be assigned to")),
        })
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Result<Value, Diagnostic> {
        self.effects.spend(1, *expr.span())?;
        ensure_stack(|| match expr {
            Expr::Num(node) => Ok(Value::Int(node.value)),
            Expr::Var(node) => self.load(&Place::variable(&node.name, node.span)),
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
        })
    }

    fn evaluate_all(&mut self, exprs: &'a [Expr]) -> Result<Vec<Value>, Diagnostic> {
        exprs.iter().map(|expr| self.evaluate(expr)).collect()
    }
}
