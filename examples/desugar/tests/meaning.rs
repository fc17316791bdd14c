//! What a program with sugar means, for judging the passes. Random programs are shallow.

use std::rc::Rc;

use crate::common::{Diagnostic, Effects, Outcome};
use crate::grammar::sweet::*;
use crate::machine::{Machine, Place, operate};
use crate::value::Value;

type Ran<T> = Result<T, Diagnostic>;

/// Every random program ends within this many steps. Shrinking one can make a loop endless.
const STEPS: usize = 10_000;

pub fn of(program: &Program) -> Outcome {
    let mut machine = Machine::default();
    machine.effects = Effects::within(STEPS);
    let result = block(&mut machine, &program.body);
    machine.effects.finish(result)
}

fn block<'a>(machine: &mut Machine<'a>, body: &'a [Stmt]) -> Ran<()> {
    body.iter().try_for_each(|stmt| match stmt {
        Stmt::Assign(node) => assign(machine, std::slice::from_ref(&node.target), &node.value),
        Stmt::Chain(node) => assign(machine, &node.targets, &node.value),
        Stmt::Eval(node) => assign(machine, &[], &node.value),
        Stmt::Compound(node) => {
            let place = place(machine, &node.target)?;
            let (old, operand) = (machine.load(&place)?, value(machine, &node.value)?);
            machine.store(&place, operate(node.op, &old, &operand, node.span)?)
        }
        Stmt::If(node) if holds(machine, &node.cond)? => block(machine, &node.then),
        Stmt::If(node) => block(machine, &node.otherwise),
        Stmt::While(node) => repeat(machine, &node.cond, &node.body, &[]),
        Stmt::WhileElse(node) => repeat(machine, &node.cond, &node.body, &node.otherwise),
        Stmt::DoWhile(node) => {
            block(machine, &node.body).and_then(|()| repeat(machine, &node.cond, &node.body, &[]))
        }
    })
}

fn repeat<'a>(
    machine: &mut Machine<'a>,
    cond: &'a Expr,
    body: &'a [Stmt],
    mut otherwise: &'a [Stmt],
) -> Ran<()> {
    while holds(machine, cond)? {
        machine.effects.spend(1, *cond.span())?;
        block(machine, body)?;
        otherwise = &[];
    }
    block(machine, otherwise)
}

fn holds<'a>(machine: &mut Machine<'a>, cond: &'a Expr) -> Ran<bool> {
    Ok(value(machine, cond)?.int(*cond.span())? != 0)
}

fn assign<'a>(machine: &mut Machine<'a>, targets: &'a [Expr], source: &'a Expr) -> Ran<()> {
    let new = value(machine, source)?;
    targets.iter().rev().try_for_each(|target| {
        place(machine, target).and_then(|place| machine.store(&place, new.clone()))
    })
}

fn place<'a>(machine: &mut Machine<'a>, target: &'a Expr) -> Ran<Place<'a>> {
    let (base, subscripts) = match target.as_subscripts() {
        Some(node) => (&node.base, &node.subscripts[..]),
        None => (target, &[][..]),
    };
    let mut place = Place::variable(&base.as_var().unwrap().name, *base.span());
    for Subscript { index, span } in subscripts {
        place.path.push((value(machine, index)?, *span));
    }
    Ok(place)
}

fn value<'a>(machine: &mut Machine<'a>, expr: &'a Expr) -> Ran<Value> {
    let mut all = |exprs: &'a [Expr]| -> Ran<Vec<Value>> {
        exprs.iter().map(|expr| value(machine, expr)).collect()
    };
    match expr {
        Expr::Num(node) => Ok(Value::Int(node.value)),
        Expr::Var(node) => machine.load(&Place::variable(&node.name, node.span)),
        Expr::List(node) => Ok(Value::List(Rc::new(all(&node.items)?.into()))),
        Expr::Call(node) => {
            all(&node.args).and_then(|args| machine.call(&node.function, &args, node.span))
        }
        Expr::Binary(node) => {
            operate(node.op, &value(machine, &node.left)?, &value(machine, &node.right)?, node.span)
        }
        Expr::Subscripts(node) => {
            node.subscripts.iter().try_fold(value(machine, &node.base)?, |list, subscript| {
                list.item(&value(machine, &subscript.index)?, subscript.span).cloned()
            })
        }
        Expr::Infix(node) => {
            node.links.iter().try_fold(value(machine, &node.first)?, |left, link| {
                let args = [left, value(machine, &link.operand)?];
                machine.call(&link.function, &args, link.span)
            })
        }
    }
}
