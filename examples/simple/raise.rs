//! SIMPLE is a subset of the source, and goes back to it to be printed or run.

use ast_core::lowering;

use crate::grammar::*;

pub fn raise(program: simple::Program) -> Program {
    Raise.lower_program(program)
}

#[lowering(from = simple, to = source, inherit(span))]
trait SimpleToSource {}

struct Raise;

impl SimpleToSource for Raise {
    fn lower_atom_to_expr(&mut self, node: simple::Atom) -> Expr {
        self.lower_atom(node)
    }

    fn lower_assign(&mut self, node: simple::Assign) -> Stmt {
        let ty = node.target.ty;
        Eval::new(Assign::new(self.lower_var(node.target), self.lower_expr(node.value)).with_ty(ty))
            .into()
    }

    fn lower_loop(&mut self, node: simple::Loop) -> Stmt {
        While::new(Bool::new(true), self.lower_stmt(node.body)).into()
    }
}
