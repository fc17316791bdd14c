//! From the source to SIMPLE. All operations of a statement but the last move to temporaries,
//! declared just before it. The braces come from the grammar's `pack`:
//!
//! ```text
//! if (c) x = a * b + f(a);   if (c) { int t1 = a * b; int t2 = f(a); x = t1 + t2; }
//! ```
//!
//! A loop's test and step become statements of its body, so that theirs have a place too. `continue`
//! must still reach them, so they go at the top, and a flag skips them the first time:
//!
//! ```text
//! do body while (c);   bool again1;
//!                      while (true) { if (again1) if (!c) break; again1 = true; body }
//! ```

use std::collections::HashSet;
use std::mem;

use ast_core::{Splice, lowering};

use crate::common::FreshNames;
use crate::grammar::simple::*;
use crate::grammar::{simple, source};

pub fn lower(program: source::Program) -> Program {
    let names = FreshNames::avoiding(program.find_all::<source::Var>().map(|var| &var.name));
    Flatten { names, before: Vec::new(), assigned: HashSet::new(), calls: false }
        .lower_program(program)
}

#[lowering(from = source, to = simple, inherit(span))]
trait SourceToSimple {}

struct Flatten {
    names: FreshNames,
    before: Vec<Stmt>,
    /// What a statement's operands can change: these variables, and any global if there are calls.
    assigned: HashSet<String>,
    calls: bool,
}

impl SourceToSimple for Flatten {
    fn lower_stmt(&mut self, node: source::Stmt) -> Splice<Stmt> {
        let outer = mem::take(&mut self.before);
        let own = self.rebuild_stmt(node);
        mem::replace(&mut self.before, outer).into_iter().chain(own).collect()
    }

    /// A statement's whole value. The hooks for its parts call `rebuild_expr`.
    fn lower_expr(&mut self, node: source::Expr) -> Expr {
        let value = node.as_assign().map_or(&node, |assign| &assign.value);
        let assignments = value.find_all::<source::Assign>();
        self.assigned = assignments.map(|assign| assign.target.name.clone()).collect();
        self.calls = value.descendants().skip(1).any(|part| part.kind() == source::Kind::Call);
        self.rebuild_expr(node)
    }

    fn lower_expr_to_atom(&mut self, node: source::Expr) -> Atom {
        // In `x + (x = 1)`, the first `x` has to be read before the assignment.
        let may_change = |this: &Self, variable: &Var| {
            this.assigned.contains(&variable.name) || variable.is_global && this.calls
        };
        match self.rebuild_expr(node) {
            Expr::Atom(atom) if !atom.as_var().is_some_and(|var| may_change(self, var)) => atom,
            value => self.temporary(value).into(),
        }
    }

    fn lower_assign(&mut self, node: source::Assign) -> Expr {
        let (target, value) = (self.lower_var(node.target), self.rebuild_expr(node.value));
        self.before.push(Assign::new(target.clone(), value).into());
        target.into()
    }

    fn lower_eval(&mut self, node: source::Eval) -> Splice<Stmt> {
        let is_assignment = node.value.is_assign();
        let eval = self.rebuild_eval(node);
        if is_assignment { Splice::empty() } else { eval.into() }
    }

    /// `a && b` becomes `bool t = a; if (t) t = b;`, with the work for `b` inside the `if`.
    fn lower_logical(&mut self, node: source::Logical) -> Expr {
        let left = self.rebuild_expr(node.left);
        let result = self.temporary(left);

        let start = self.before.len();
        let right = self.rebuild_expr(node.right);
        self.before.push(Assign::new(result.clone(), right).into());
        let then = Block::new(self.before.split_off(start));

        let undecided: Expr = match node.op {
            source::Logic::And => result.clone().into(),
            source::Logic::Or => Not::new(result.clone()).with_ty(Type::Bool).into(),
        };
        self.before.push(If::new(undecided, then, None).into());
        result.into()
    }

    fn lower_while(&mut self, node: source::While) -> Splice<Stmt> {
        let test = Some(node.cond).filter(|cond| !cond.matches(source::pat::bool(true)));
        self.repeat(None, test, node.body)
    }

    fn lower_do_while(&mut self, node: source::DoWhile) -> Splice<Stmt> {
        self.repeat(Some(break_unless(node.cond)), None, node.body)
    }

    fn lower_for(&mut self, node: source::For) -> Splice<Stmt> {
        let eval = |value| source::Stmt::from(source::Eval::new(value));
        let init = node.init.map(|init| match init {
            source::Init::Declare(declare) => declare.into(),
            source::Init::Expr(value) => eval(value),
        });
        let mut scope = self.lower_stmt_list(Vec::from_iter(init));
        scope.extend(self.repeat(node.step.map(eval), node.cond, node.body));
        Block::new(scope).into()
    }
}

impl Flatten {
    fn temporary(&mut self, value: Expr) -> Var {
        let saved = Var::new(self.names.make("t")).with_ty(*value.ty());
        self.before.push(Declare::of(&saved, Some(value)));
        saved
    }

    /// A loop that runs `between` before every round but the first.
    fn repeat(
        &mut self,
        between: Option<source::Stmt>,
        test: Option<source::Expr>,
        body: source::Stmt,
    ) -> Splice<Stmt> {
        let (mut statements, mut round) = (Splice::empty(), Vec::new());
        if let Some(between) = between {
            let again = source::Var::new(self.names.make("again")).with_ty(Type::Bool);
            round =
                self.lower_stmt_list(vec![source::If::new(again.clone(), between, None).into()]);
            let again = self.lower_var(again);
            statements.push(Declare::of(&again, None));
            round.push(Assign::new(again, Bool::new(true)).into());
        }
        round.extend(
            self.lower_stmt_list(test.map(break_unless).into_iter().chain([body]).collect()),
        );
        statements.push(Loop::new(Block::new(round)).into());
        statements
    }
}

fn break_unless(cond: source::Expr) -> source::Stmt {
    source::If::new(source::Not::new(cond).with_ty(Type::Bool), source::Break::new(), None).into()
}
