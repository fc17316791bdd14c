//! Writes each kind of sugar in simpler terms. The rest of the tree is carried over by the defaults.

use ast_core::{Splice, lowering, walk_field};

use crate::common::FreshNames;
use crate::grammar::plain::*;
use crate::grammar::{plain, sweet};

pub fn desugar(program: sweet::Program) -> Program {
    let names = FreshNames::avoiding(program.find_all::<sweet::Var>().map(|var| &var.name));
    Desugar { names }.lower_program(program)
}

#[lowering(from = sweet, to = plain, inherit(span))]
trait SweetToPlain {}

struct Desugar {
    names: FreshNames,
}

impl SweetToPlain for Desugar {
    /// `9 subtract 3 multiply 3` becomes `multiply(subtract(9, 3), 3)`.
    fn lower_infix(&mut self, node: sweet::Infix) -> Expr {
        node.links.into_iter().fold(self.lower_expr(node.first), |left, link| {
            let args = vec![left, self.lower_expr(link.operand)];
            Call::new(link.function, args).with_span(link.span).into()
        })
    }

    /// `x[5][1][3]`, which the parser reads as one base and a list, becomes three nested `Index`es.
    fn lower_subscripts(&mut self, node: sweet::Subscripts) -> Expr {
        node.subscripts.into_iter().fold(self.lower_expr(node.base), |base, subscript| {
            Index::new(base, self.lower_expr(subscript.index)).with_span(subscript.span).into()
        })
    }

    /// `x += a` becomes `x = x + a`. That names the target twice, so its subscripts are saved first:
    /// `x[next()] += a` becomes `t1 = next(); x[t1] = x[t1] + a`.
    fn lower_compound(&mut self, node: sweet::Compound) -> Splice<Stmt> {
        let (target, value) = (self.lower_expr(node.target), self.lower_expr(node.value));
        let mut save = SaveSubscripts { names: &mut self.names, statements: Splice::empty() };
        let target = target.transform(&mut save);
        let value = Binary::new(target.clone(), node.op, value);
        save.statements.push(Assign::new(target, value).into());
        save.statements
    }

    /// `a = b = c = 42` becomes `c = 42; b = c; a = b;`. Only a variable can be read back: to read
    /// `x[next()]` would run `next()` again. A chain with subscripts keeps the value in a temporary.
    fn lower_chain(&mut self, node: sweet::Chain) -> Splice<Stmt> {
        let mut targets = self.lower_expr_list(node.targets);
        let reads_back = targets.iter().all(Expr::is_var);
        if !reads_back {
            targets.push(Var::new(self.names.make("t")).into());
        }
        let mut value = self.lower_expr(node.value);
        let mut statements = Splice::empty();
        for (step, target) in targets.into_iter().rev().enumerate() {
            let next = if reads_back || step == 0 { target.clone() } else { value.clone() };
            statements.push(Assign::new(target, value).into());
            value = next;
        }
        statements
    }

    /// `while c { a } else { b }` becomes `if c { do { a } while c; } else { b }`. A plain `while`
    /// inside the `if` would test `c` twice before the first round.
    fn lower_while_else(&mut self, node: sweet::WhileElse) -> Splice<Stmt> {
        let cond = self.lower_expr(node.cond);
        let repeat = DoWhile::new(self.lower_stmt_list(node.body), cond.clone());
        If::new(cond, vec![repeat.into()], self.lower_stmt_list(node.otherwise)).into()
    }
}

struct SaveSubscripts<'a> {
    names: &'a mut FreshNames,
    statements: Splice<Stmt>,
}

impl Transform for SaveSubscripts<'_> {
    /// Enters the base alone: a subscript is saved whole.
    fn children_index(&mut self, mut node: Box<Index>) -> Box<Index> {
        walk_field!(node.base.transform(self));
        if !node.index.is_num() {
            let saved = Var::new(self.names.make("t"));
            self.statements.push(Assign::new(saved.clone(), node.index).into());
            node.index = saved.into();
        }
        node
    }
}
