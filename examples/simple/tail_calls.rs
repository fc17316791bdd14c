//! Lists the calls that are the last thing that their function does.
//!
//! That depends on where a call stands and not on what it holds, so the pass reads its path.

use ast_core::NodePath;

use crate::grammar::*;

pub fn list(program: &Program) -> String {
    let mut pass = TailCalls::default();
    program.visit(&mut pass);
    pass.lines
}

#[derive(Default)]
struct TailCalls {
    path: NodePath<Kind>,
    lines: String,
}

impl Visit<'_> for TailCalls {
    fn tracked_path(&mut self) -> Option<&mut NodePath<Kind>> {
        Some(&mut self.path)
    }

    fn pre_call(&mut self, node: &Call) {
        if is_tail(&self.path) {
            self.lines += &format!("[{:03}] {}\n", node.span.line, node.function);
        }
    }
}

fn is_tail(path: &NodePath<Kind>) -> bool {
    // Once `a && f()` gets to `f`, its value is that of `f`.
    let mut steps = (path.ancestors())
        .skip_while(|step| step.kind() == Kind::Logical && step.field() == Some("right"));
    match steps.next().map(|step| step.kind()) {
        Some(Kind::Return) => true,
        Some(Kind::Eval) => steps.all(|step| match step.kind() {
            Kind::Block | Kind::Function => step.index().map(|index| index + 1) == step.list_len(),
            Kind::If | Kind::Program => true,
            _ => false,
        }),
        _ => false,
    }
}
