//! Lists each statement with the ones before and after it in its chain.
//!
//! Nodes have no links to their neighbours. A cursor knows them from the way it came.

use crate::grammar::*;

pub fn list(program: &Program) -> String {
    let mut lines = String::new();
    let mut cursor = program.cursor();
    while cursor.goto_next() {
        if Stmt::KINDS.contains(&cursor.node().kind()) {
            let [previous, next] = [cursor.previous_in_field(), cursor.next_in_field()]
                .map(|sibling| sibling.map_or("none".into(), |sibling| name(sibling.node)));
            lines += &format!("{:<20}previous: {previous:<20}next: {next}\n", name(cursor.node()));
        }
    }
    lines
}

fn name(node: NodeRef<'_>) -> String {
    format!("[{:03}] {}", node.span().line, node.kind().name())
}
