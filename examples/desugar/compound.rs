//! `x += a` becomes `x = x + a`.
//!
//! That names the target twice, so its subscripts are saved first: `x[next()] += a` becomes
//! `t1 = next(); x[t1] = x[t1] + a`. They have to be nested already.

use ast_core::Splice;

use crate::common::FreshNames;
use crate::grammar::*;

pub fn expand(program: Program) -> Program {
    let names = program.fresh_names();
    program.transform(&mut Expand { names })
}

struct Expand {
    names: FreshNames,
}

impl Transform for Expand {
    fn post_compound(&mut self, node: Box<Compound>) -> Splice<Stmt> {
        let Compound { target, op, value, span } = *node;
        let mut save = SaveSubscripts { names: &mut self.names, statements: Splice::empty() };
        let target = target.transform(&mut save);
        let value = Binary::new(target.clone(), op, value).with_span(span);
        save.statements.push(Assign::new(target, value).with_span(span).into());
        save.statements
    }
}

struct SaveSubscripts<'a> {
    names: &'a mut FreshNames,
    statements: Splice<Stmt>,
}

impl Transform for SaveSubscripts<'_> {
    /// Enters the base alone: a subscript is saved whole.
    fn children_index(&mut self, mut node: Box<Index>) -> Box<Index> {
        node.base = node.base.transform(self);
        if !node.index.is_num() {
            let saved = Var::new(self.names.make("t")).with_meta_of(&node.index);
            let save = Assign::new(saved.clone(), node.index).with_meta_of(&saved);
            self.statements.push(save.into());
            node.index = saved.into();
        }
        node
    }
}
