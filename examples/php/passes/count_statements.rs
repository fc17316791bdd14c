//! Counts statements. A hook on a choice runs for every production of that choice.

use crate::language::*;

pub fn count_statements(script: &Script) -> usize {
    let mut counter = CountStatements { count: 0 };
    script.visit(&mut counter);
    counter.count
}

struct CountStatements {
    count: usize,
}

// No expression can hold a statement, so with `prune` the walk enters none.
#[ast_core::prune]
impl Visit<'_> for CountStatements {
    fn pre_statement(&mut self, node: &Statement) {
        if !node.is_comment() {
            self.count += 1;
        }
    }
}
