//! Makes the calls of a function call another. `VisitMut` changes a tree in place.

use std::collections::HashMap;

use crate::functions::{FullName, Functions, last_segment};
use crate::language::*;

/// A new name has no namespace: it stays in that of the old one.
pub fn rename_calls(
    script: &mut Script,
    functions: &Functions,
    new_names: &HashMap<FullName, String>,
) {
    script.visit_mut(&mut RenameCalls { functions, new_names, namespace: None });
}

struct RenameCalls<'a> {
    functions: &'a Functions,
    new_names: &'a HashMap<FullName, String>,
    namespace: Option<String>,
}

impl VisitMut for RenameCalls<'_> {
    fn pre_namespace(&mut self, node: &mut Namespace) {
        self.namespace.clone_from(&node.name);
    }

    fn pre_call(&mut self, node: &mut Call) {
        let callee = self.functions.resolve(self.namespace.as_deref(), &node.name);
        if let Some(new_name) = self.new_names.get(&callee) {
            let start = node.name.len() - last_segment(&node.name).len();
            node.name.replace_range(start.., new_name);
        }
    }
}
