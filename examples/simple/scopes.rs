//! Nested scopes of names, for the checker and the interpreter.

use std::collections::HashMap;
use std::hash::Hash;

pub struct Scopes<K, V> {
    /// For each name, innermost last, with the depth of its scope.
    bindings: HashMap<K, Vec<(usize, V)>>,
    /// The names of each open scope.
    open: Vec<Vec<K>>,
}

impl<K: Clone + Eq + Hash, V> Scopes<K, V> {
    /// With one scope open.
    pub fn new() -> Self {
        Scopes { bindings: HashMap::new(), open: vec![Vec::new()] }
    }

    pub fn enter(&mut self) {
        self.open.push(Vec::new());
    }

    pub fn leave(&mut self) {
        for name in self.open.pop().into_iter().flatten() {
            self.bindings.get_mut(&name).and_then(Vec::pop);
        }
    }

    /// Returns whether the name is new to the innermost scope.
    pub fn declare(&mut self, name: K, value: V) -> bool {
        let depth = self.open.len() - 1;
        self.open[depth].push(name.clone());
        let bindings = self.bindings.entry(name).or_default();
        let is_new = bindings.last().is_none_or(|(scope, _)| *scope < depth);
        bindings.push((depth, value));
        is_new
    }

    pub fn find(&mut self, name: &K) -> Option<&mut V> {
        self.bindings.get_mut(name)?.last_mut().map(|(_, value)| value)
    }
}
