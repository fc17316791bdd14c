//! Deletes and replaces statements. A hook returns none, one or several, wherever it stands.

use ast_core::{Splice, ast_match};

use crate::grammar::simple::*;

pub fn tidy(program: Program) -> Program {
    program.transform(&mut Tidy)
}

struct Tidy;

impl Transform for Tidy {
    fn post_stmt(&mut self, node: Stmt) -> Splice<Stmt> {
        ast_match!(match node {
            Eval { value: Var | Num | Bool } => Splice::empty(),
            // A branch that was a list has been packed, and is unpacked again.
            If { cond: Bool { value: true }, then } => self.post_stmt(then),
            If { cond: Bool { value: false }, otherwise } => {
                otherwise.map_or_else(Splice::empty, |branch| self.post_stmt(branch))
            }
            // Braces matter only to what is declared in them.
            Block { body } if !body.iter().any(Stmt::is_declare) => body.into(),
            other => other.into(),
        })
    }

    fn post_block(&mut self, mut node: Box<Block>) -> Splice<Stmt> {
        delete_unreachable(&mut node.body);
        node.into()
    }

    fn post_case(&mut self, mut node: Case) -> Splice<Case> {
        delete_unreachable(&mut node.body);
        node.into()
    }

    fn post_function(&mut self, mut node: Box<Function>) -> Splice<Item> {
        delete_unreachable(&mut node.body);
        node.into()
    }
}

fn delete_unreachable(chain: &mut Vec<Stmt>) {
    let is_jump = |stmt: &Stmt| stmt.is_break() || stmt.is_continue() || stmt.is_return();
    if let Some(jump) = chain.iter().position(is_jump) {
        chain.truncate(jump + 1);
    }
}
