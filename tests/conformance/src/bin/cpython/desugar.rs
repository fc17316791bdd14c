//! A smaller Python, and the desugaring that `export.py` also runs.

use ast_core::{Splice, grammar, lowering};

use crate::python;

#[grammar(extends = crate::python, remove(Stmt::Assert, Stmt::AugAssign, Stmt::Pass), api())]
mod small {
    pub enum Stmt {
        Import { name: Alias },
    }
}

/// A column is not inherited, since 0 is both its initial value and a real one.
#[lowering(from = &python, to = small, inherit(lineno, end_lineno, end_col_offset))]
trait PythonToSmall {}

/// CPython's trees are read as the whole language, so the result goes back to that.
#[lowering(from = small, to = python)]
trait SmallToPython {}

/// Counts the statements that it replaces.
#[derive(Default)]
pub struct Desugar(pub [usize; 4]);

struct Embed;

impl Desugar {
    pub fn there_and_back(&mut self, tree: &python::Mod) -> python::Mod {
        Embed.lower_mod(self.lower_mod(tree))
    }
}

impl PythonToSmall for Desugar {
    fn lower_stmt_assert(&mut self, node: &python::StmtAssert) -> Splice<small::Stmt> {
        self.0[0] += 1;
        let fails = small::ExprUnaryOp::new(small::Unaryop::Not, self.lower_expr(&node.test));
        let class = small::ExprName::new("AssertionError", small::ExprContext::Load);
        let message = node.msg.iter().map(|message| self.lower_expr(message)).collect();
        let error = small::ExprCall::new(class, message, vec![]);
        let raise = small::StmtRaise::new(Some(error.into()), None);
        small::StmtIf::new(fails, vec![raise.into()], vec![]).into()
    }

    fn lower_stmt_aug_assign(&mut self, node: &python::StmtAugAssign) -> Splice<small::Stmt> {
        self.0[1] += 1;
        let target = self.lower_expr(&node.target);
        let value = small::ExprBinOp::new(target.clone(), node.op, self.lower_expr(&node.value));
        small::StmtAssign::new(vec![target], value, None).into()
    }

    fn lower_stmt_import(&mut self, node: &python::StmtImport) -> Splice<small::Stmt> {
        self.0[2] += usize::from(node.names.len() > 1);
        let names = self.lower_alias_list(&node.names).into_iter();
        names.map(|name| small::Stmt::from(small::StmtImport::new(name))).collect()
    }

    fn lower_stmt_pass(&mut self, _: &python::StmtPass) -> Splice<small::Stmt> {
        self.0[3] += 1;
        Splice::empty()
    }
}

impl SmallToPython for Embed {
    fn lower_stmt_import(&mut self, node: small::StmtImport) -> Splice<python::Stmt> {
        let small::StmtImport { name, lineno, col_offset, end_lineno, end_col_offset } = node;
        let names = self.lower_alias(name).into();
        python::StmtImport { names, lineno, col_offset, end_lineno, end_col_offset }.into()
    }
}
