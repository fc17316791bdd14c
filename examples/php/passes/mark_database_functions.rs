//! Adds `_DB` to the name of every function that calls `dbx_*`, and to the calls of it.
//!
//! `pre_function` opens a question, the hooks below it answer, and `post_function` acts. Methods
//! keep their names, and a function's name inside a string is not followed.

use std::collections::HashMap;

use super::rename_calls::rename_calls;
use crate::common::Diagnostic;
use crate::functions::{FullName, Functions, last_segment};
use crate::language::*;

pub fn mark_database_functions(script: &mut Script) -> Result<(), Diagnostic> {
    let mut pass = Mark { functions: Functions::of(script), ..Mark::default() };
    script.visit_mut(&mut pass);
    if let Some(fault) = pass.faults.into_iter().next() {
        return Err(fault);
    }
    rename_calls(script, &pass.functions, &pass.new_names);
    Ok(())
}

#[derive(Default)]
struct Mark {
    /// For each function or class around the walk, whether it has called `dbx_*` so far.
    uses_database: Vec<bool>,
    namespace: Option<String>,
    functions: Functions,
    new_names: HashMap<FullName, String>,
    faults: Vec<Diagnostic>,
}

impl VisitMut for Mark {
    fn pre_function(&mut self, _: &mut Function) {
        self.uses_database.push(false);
    }

    fn pre_call(&mut self, node: &mut Call) {
        if let Some(innermost) = self.uses_database.last_mut() {
            *innermost |= last_segment(&node.name).to_ascii_lowercase().starts_with("dbx_");
        }
    }

    fn post_function(&mut self, node: &mut Function) {
        if self.uses_database.pop() == Some(true) {
            self.rename(node);
        }
    }

    // What a method calls is not called by the function that declares its class.
    fn pre_class(&mut self, _: &mut Class) {
        self.uses_database.push(false);
    }

    fn post_class(&mut self, _: &mut Class) {
        self.uses_database.pop();
    }

    fn pre_namespace(&mut self, node: &mut Namespace) {
        self.namespace.clone_from(&node.name);
    }
}

impl Mark {
    fn rename(&mut self, node: &mut Function) {
        let old = FullName::new(self.namespace.as_deref(), &node.name);
        let new_name = format!("{}_DB", node.name);
        let new = FullName::new(self.namespace.as_deref(), &new_name);
        if self.functions.declarations(&old) > 1 || self.functions.declarations(&new) > 0 {
            let message =
                format!("another function is called `{}` or `{new_name}`; rename it", node.name);
            self.faults.push(Diagnostic::new(node.span, message));
        }
        self.new_names.insert(old, new_name.clone());
        node.name = new_name;
    }
}
