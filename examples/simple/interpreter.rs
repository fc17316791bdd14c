//! Runs a checked program, so that it can judge the passes. It looks names up for itself.

use std::collections::HashMap;
use std::mem;

use ast_core::ensure_stack;

use crate::common::{Diagnostic, Effects, MAX_STEPS, Op, Outcome, Span};
use crate::grammar::*;
use crate::scopes::Scopes;

/// No call starts under more unfinished statements and expressions than this.
const MAX_DEPTH: usize = 100_000;

pub fn run(program: &Program) -> Outcome {
    run_within(program, MAX_STEPS)
}

pub fn run_within(program: &Program, max_steps: usize) -> Outcome {
    let mut machine = Machine {
        functions: program.find_all().map(|node: &Function| (&*node.name, node)).collect(),
        globals: (program.find_all::<Global>())
            .map(|node| (&*node.variable.name, node.value.as_ref().map_or(0, constant)))
            .collect(),
        locals: Scopes::new(),
        depth: 0,
        effects: Effects::within(max_steps),
    };
    let result = machine.call("main", Vec::new(), program.span);
    machine.effects.finish(result.map(drop))
}

/// A `bool` is 0 or 1.
struct Machine<'a> {
    functions: HashMap<&'a str, &'a Function>,
    globals: HashMap<&'a str, i64>,
    locals: Scopes<&'a str, i64>,
    depth: usize,
    effects: Effects,
}

/// How a statement ended early.
enum Jump {
    Break,
    Continue,
    Return(i64),
    Fault(Diagnostic),
}

impl From<Diagnostic> for Jump {
    fn from(fault: Diagnostic) -> Self {
        Jump::Fault(fault)
    }
}

impl<'a> Machine<'a> {
    fn call(&mut self, name: &str, args: Vec<i64>, span: Span) -> Result<i64, Diagnostic> {
        let Some(&function) = self.functions.get(name) else {
            return Err(Diagnostic::new(span, format!("there is no function `{name}` to run")));
        };
        if self.depth > MAX_DEPTH {
            return Err(Diagnostic::new(span, "the calls are nested too deeply"));
        }
        let caller = mem::replace(&mut self.locals, Scopes::new());
        for (parameter, value) in function.parameters.iter().zip(args) {
            self.locals.declare(&parameter.variable.name, value);
        }
        let end = self.chain(&function.body);
        self.locals = caller;
        match end {
            Err(Jump::Fault(fault)) => Err(fault),
            Err(Jump::Return(value)) => Ok(value),
            _ => Ok(0),
        }
    }

    /// Runs one statement or expression, within the limits and with room on the stack.
    fn step<T, E: From<Diagnostic>>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        self.effects.spend(1, span)?;
        self.depth += 1;
        let result = ensure_stack(|| work(self));
        self.depth -= 1;
        result
    }

    fn scoped(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Jump>) -> Result<(), Jump> {
        self.locals.enter();
        let end = work(self);
        self.locals.leave();
        end
    }

    fn chain(&mut self, body: &'a [Stmt]) -> Result<(), Jump> {
        self.scoped(|this| body.iter().try_for_each(|stmt| this.execute(stmt)))
    }

    fn execute(&mut self, stmt: &'a Stmt) -> Result<(), Jump> {
        self.step(*stmt.span(), |this| match stmt {
            Stmt::Declare(node) => this.declare(node),
            Stmt::Eval(node) => Ok(this.evaluate(&node.value).map(drop)?),
            Stmt::Print(node) => {
                let text = show(this.evaluate(&node.value)?, *node.value.ty());
                Ok(this.effects.print(&format!("{text}\n"), node.span)?)
            }
            Stmt::Trace(node) => {
                let text = show(*this.variable(&node.variable)?, node.variable.ty);
                Ok(this.effects.print(&format!("{} = {text}\n", node.label), node.span)?)
            }
            Stmt::Block(node) => this.chain(&node.body),
            Stmt::If(node) if this.evaluate(&node.cond)? != 0 => this.execute(&node.then),
            Stmt::If(node) => node.otherwise.iter().try_for_each(|stmt| this.execute(stmt)),
            Stmt::While(node) => breakable(this.repeat(Some(&node.cond), &node.body, None)),
            Stmt::DoWhile(node) => breakable(
                (this.round(&node.body))
                    .and_then(|()| this.repeat(Some(&node.cond), &node.body, None)),
            ),
            Stmt::For(node) => this.scoped(|this| {
                match &node.init {
                    Some(Init::Declare(declare)) => this.declare(declare)?,
                    Some(Init::Expr(value)) => _ = this.evaluate(value)?,
                    None => {}
                }
                breakable(this.repeat(node.cond.as_ref(), &node.body, node.step.as_ref()))
            }),
            Stmt::Switch(node) => breakable(this.switch(node)),
            Stmt::Break(_) => Err(Jump::Break),
            Stmt::Continue(_) => Err(Jump::Continue),
            Stmt::Return(node) => Err(Jump::Return(this.evaluate_or(node.value.as_ref(), 0)?)),
        })
    }

    fn declare(&mut self, node: &'a Declare) -> Result<(), Jump> {
        let value = self.evaluate_or(node.value.as_ref(), 0)?;
        self.locals.declare(&node.variable.name, value);
        Ok(())
    }

    fn repeat(
        &mut self,
        cond: Option<&'a Expr>,
        body: &'a Stmt,
        step: Option<&'a Expr>,
    ) -> Result<(), Jump> {
        while self.evaluate_or(cond, 1)? != 0 {
            self.round(body)?;
            self.evaluate_or(step, 0)?;
        }
        Ok(())
    }

    fn round(&mut self, body: &'a Stmt) -> Result<(), Jump> {
        match self.execute(body) {
            Err(Jump::Continue) => Ok(()),
            end => end,
        }
    }

    fn switch(&mut self, node: &'a Switch) -> Result<(), Jump> {
        let value = self.evaluate(&node.value)?;
        self.effects.spend(node.cases.len(), node.span)?;
        let find = |label: Option<i64>| node.cases.iter().position(|case| case.label == label);
        let first = find(Some(value)).or(find(None)).unwrap_or(node.cases.len());
        node.cases[first..].iter().try_for_each(|case| self.chain(&case.body))
    }

    fn evaluate_or(&mut self, expr: Option<&'a Expr>, absent: i64) -> Result<i64, Diagnostic> {
        expr.map_or(Ok(absent), |expr| self.evaluate(expr))
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Result<i64, Diagnostic> {
        self.step(*expr.span(), |this| match expr {
            Expr::Constant(node) => Ok(constant(node)),
            Expr::Var(node) => this.variable(node).copied(),
            Expr::Negate(node) => Op::Subtract.apply(0, this.evaluate(&node.operand)?, node.span),
            Expr::Not(node) => Ok(1 - this.evaluate(&node.operand)?),
            Expr::Binary(node) => {
                node.op.apply(this.evaluate(&node.left)?, this.evaluate(&node.right)?, node.span)
            }
            Expr::Logical(node) => match (node.op, this.evaluate(&node.left)?) {
                (Logic::And, 1) | (Logic::Or, 0) => this.evaluate(&node.right),
                (_, decided) => Ok(decided),
            },
            Expr::Assign(node) => {
                let value = this.evaluate(&node.value)?;
                *this.variable(&node.target)? = value;
                Ok(value)
            }
            Expr::Call(node) => {
                let args: Result<Vec<i64>, Diagnostic> =
                    node.args.iter().map(|argument| this.evaluate(argument)).collect();
                this.call(&node.function, args?, node.span)
            }
        })
    }

    fn variable(&mut self, Var { name, span, .. }: &'a Var) -> Result<&mut i64, Diagnostic> {
        (self.locals.find(&name.as_str()).or(self.globals.get_mut(name.as_str())))
            .ok_or_else(|| Diagnostic::new(*span, format!("`{name}` is not declared")))
    }
}

fn breakable(end: Result<(), Jump>) -> Result<(), Jump> {
    if matches!(end, Err(Jump::Break)) { Ok(()) } else { end }
}

fn constant(node: &Constant) -> i64 {
    match node {
        Constant::Num(node) => node.value,
        Constant::Bool(node) => node.value.into(),
    }
}

fn show(value: i64, ty: Type) -> String {
    if ty == Type::Bool { (value != 0).to_string() } else { value.to_string() }
}
