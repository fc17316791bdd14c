//! Puts a numbered comment at the head of each branch of an `if`.
//!
//! The numbers follow the text, so an `else` gets its own only after the branches inside `then`.
//! `pre_if` is too early for that and `post_if` too late: `children_if` can act between children.

use ast_core::walk_field;

use crate::language::*;

pub fn comment_branches(script: &mut Script) {
    script.visit_mut(&mut CommentBranches { count: 0 });
}

struct CommentBranches {
    count: usize,
}

impl VisitMut for CommentBranches {
    fn children_if(&mut self, node: &mut If) {
        walk_field!(node.cond.visit_mut(self));

        self.comment(&mut node.then, "holds");
        walk_field!(node.then.visit_mut(self));

        // A missing `else` is no branch, and an `elseif` has branches of its own.
        if !matches!(node.otherwise[..], [] | [Statement::If(_)]) {
            self.comment(&mut node.otherwise, "fails");
        }
        walk_field!(node.otherwise.visit_mut(self));
    }
}

impl CommentBranches {
    fn comment(&mut self, branch: &mut Vec<Statement>, outcome: &str) {
        self.count += 1;
        let text = format!("// Branch {}: the condition {outcome}", self.count);
        branch.insert(0, Comment::new(text).into());
    }
}
