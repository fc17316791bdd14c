//! Gives each variable the type of its declaration.
//!
//! A scope opens and closes around `visit_children_mut`, in a `children_*` hook.

use ast_core::walk_field;

use crate::common::Diagnostic;
use crate::grammar::*;
use crate::scopes::Scopes;

pub fn resolve(program: &mut Program) -> Vec<Diagnostic> {
    let mut names = Names { scopes: Scopes::new(), faults: Vec::new() };
    program.for_each_mut(|global: &mut Global| {
        global.variable.is_global = true;
        names.declare(&mut global.variable, global.type_);
    });
    program.visit_mut(&mut names);
    names.faults
}

struct Names {
    /// The type of each variable, and whether it is global.
    scopes: Scopes<String, (Type, bool)>,
    faults: Vec<Diagnostic>,
}

impl Names {
    fn declare(&mut self, variable: &mut Var, ty: Type) {
        variable.ty = ty;
        if !self.scopes.declare(variable.name.clone(), (ty, variable.is_global)) {
            let message = format!("`{}` is already declared in this scope", variable.name);
            self.faults.push(Diagnostic::new(variable.span, message));
        }
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        self.scopes.enter();
        walk(self);
        self.scopes.leave();
    }
}

impl VisitMut for Names {
    fn children_function(&mut self, node: &mut Function) {
        self.scoped(|names| node.visit_children_mut(names));
    }

    fn children_block(&mut self, node: &mut Block) {
        self.scoped(|names| node.visit_children_mut(names));
    }

    fn children_for(&mut self, node: &mut For) {
        self.scoped(|names| node.visit_children_mut(names));
    }

    fn children_case(&mut self, node: &mut Case) {
        self.scoped(|names| node.visit_children_mut(names));
    }

    fn children_parameter(&mut self, node: &mut Parameter) {
        self.declare(&mut node.variable, node.type_);
    }

    fn children_declare(&mut self, node: &mut Declare) {
        walk_field!(node.value.visit_mut(self));
        self.declare(&mut node.variable, node.type_);
    }

    fn pre_var(&mut self, node: &mut Var) {
        if let Some(declared) = self.scopes.find(&node.name) {
            (node.ty, node.is_global) = *declared;
        } else {
            self.faults
                .push(Diagnostic::new(node.span, format!("`{}` is not declared", node.name)));
        }
    }
}
