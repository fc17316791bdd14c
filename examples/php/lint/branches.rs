//! Parts of an `if` that repeat each other. They differ in their spans, so `==` would not do:
//! `content_eq` and `ByContent` ignore those.

use std::collections::HashSet;
use std::iter;

use ast_core::ByContent;

use crate::common::Diagnostic;
use crate::language::*;

#[derive(Default)]
pub struct IdenticalBranches {
    pub findings: Vec<Diagnostic>,
}

#[ast_core::prune]
impl Observe<'_> for IdenticalBranches {
    fn pre_if(&mut self, node: &If, _: &At<'_, '_>) {
        if !node.then.is_empty() && node.then.content_eq(&node.otherwise) {
            let message = "the branches are the same whether this holds or not";
            self.findings.push(Diagnostic::new(*node.cond.span(), message));
        }
    }
}

#[derive(Default)]
pub struct RepeatedCondition {
    pub findings: Vec<Diagnostic>,
}

#[ast_core::prune]
impl Observe<'_> for RepeatedCondition {
    fn pre_if(&mut self, node: &If, at: &At<'_, '_>) {
        // The first `if` of a chain checks all of it.
        let parent = at.parent().and_then(|parent| parent.downcast::<If>());
        if at.field() == Some("otherwise") && parent.and_then(elseif).is_some() {
            return;
        }
        let mut failed: HashSet<ByContent<&Expr>> = HashSet::new();
        for If { cond, .. } in iter::successors(Some(node), |node| elseif(node)) {
            if has_effects(cond) {
                failed.clear();
            } else if !failed.insert(ByContent(cond)) {
                let message = "this never holds, since an earlier branch has the same condition";
                self.findings.push(Diagnostic::new(*cond.span(), message));
            }
        }
    }
}

fn elseif(node: &If) -> Option<&If> {
    match &node.otherwise[..] {
        [only] => only.as_if(),
        _ => None,
    }
}

/// Whether evaluating it may change what a condition gives next time.
fn has_effects(expr: &Expr) -> bool {
    expr.descendants()
        .any(|node| matches!(node.kind(), Kind::Assign | Kind::Call | Kind::MethodCall | Kind::New))
}
