//! Two functions of one name. A function's ancestors say whether it is always declared, and in
//! which namespace.

use std::collections::HashSet;

use crate::common::Diagnostic;
use crate::functions::FullName;
use crate::language::*;

#[derive(Default)]
pub struct RedeclaredFunction {
    pub findings: Vec<Diagnostic>,
    declared: HashSet<FullName>,
}

#[ast_core::prune]
impl Observe<'_> for RedeclaredFunction {
    fn pre_function(&mut self, node: &Function, at: &At<'_, '_>) {
        // One in a branch or in another function is declared only if that runs.
        if !at.ancestors().all(|above| matches!(above.kind(), Kind::Script | Kind::Namespace)) {
            return;
        }
        let namespace = at.ancestors().find_map(|above| above.downcast::<Namespace>());
        let name = FullName::new(namespace.and_then(|node| node.name.as_deref()), &node.name);
        if !self.declared.insert(name) {
            let message = format!("the function `{}` is already declared", node.name);
            self.findings.push(Diagnostic::new(node.span, message));
        }
    }
}
