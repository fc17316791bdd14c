//! Which function a call means. PHP ignores case, and looks in the current namespace first.

use std::collections::HashMap;

use crate::language::*;

/// A function's name with its namespace, in lower case.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FullName(String);

impl FullName {
    pub fn new(namespace: Option<&str>, name: &str) -> Self {
        let full = match (name.strip_prefix('\\'), namespace) {
            (None, Some(namespace)) => format!("{namespace}\\{name}"),
            (absolute, _) => absolute.unwrap_or(name).to_owned(),
        };
        FullName(full.to_ascii_lowercase())
    }
}

pub fn last_segment(name: &str) -> &str {
    name.rsplit('\\').next().unwrap_or(name)
}

/// The functions that a script declares, and how often.
#[derive(Default)]
pub struct Functions(HashMap<FullName, usize>);

impl Functions {
    pub fn of(script: &Script) -> Self {
        let mut counts = HashMap::new();
        for statement in &script.statements {
            let namespace =
                statement.as_namespace().and_then(|namespace| namespace.name.as_deref());
            for function in statement.find_all::<Function>() {
                *counts.entry(FullName::new(namespace, &function.name)).or_default() += 1;
            }
        }
        Functions(counts)
    }

    pub fn declarations(&self, name: &FullName) -> usize {
        self.0.get(name).copied().unwrap_or(0)
    }

    /// The function that a call of `name` in `namespace` reaches.
    pub fn resolve(&self, namespace: Option<&str>, name: &str) -> FullName {
        let local = FullName::new(namespace, name);
        if name.contains('\\') || self.declarations(&local) > 0 {
            return local;
        }
        FullName::new(None, name)
    }
}
