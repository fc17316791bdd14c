//! `#[prune]` changes nothing that a pass can see.

use std::rc::Rc;

use ast_core::{Splice, grammar, prune};

use crate::language::*;

/// Runs the same hooks with and without `#[prune]`, on every random program.
macro_rules! same_with_pruning {
    ($name:ident, $pass:path, $run:expr, { $($hooks:tt)* }) => {
        #[test]
        fn $name() {
            struct Plain(Vec<String>);
            struct Pruned(Vec<String>);
            impl $pass for Plain { $($hooks)* }
            #[prune]
            impl $pass for Pruned { $($hooks)* }
            let mut calls = 0;
            for program in programs() {
                let (mut plain, mut pruned) = (Plain(Vec::new()), Pruned(Vec::new()));
                let run_plain: fn(Program, &mut Plain) -> Program = $run;
                let run_pruned: fn(Program, &mut Pruned) -> Program = $run;
                assert_eq!(run_plain(program.clone(), &mut plain), run_pruned(program, &mut pruned));
                assert_eq!(plain.0, pruned.0);
                calls += plain.0.len();
            }
            assert!(calls > 100, "{calls}");
        }
    };
}

/// A pass for each node alone, which covers every way that one node can hold another.
macro_rules! each_node {
    ($($module:ident $pre:ident $children:ident $post:ident $node:ident)*) => {$(
        mod $module {
            use super::*;
            same_with_pruning!(visit, Visit<'_>, |tree, pass| { tree.visit(pass); tree }, {
                fn $children(&mut self, node: &$node) {
                    self.0.push(format!("{:?}", node.kind()));
                    node.visit_children(self);
                }
            });
            same_with_pruning!(visit_mut, VisitMut, |mut tree, pass| { tree.visit_mut(pass); tree }, {
                fn $post(&mut self, node: &mut $node) {
                    self.0.push(format!("{node:?}"));
                }
            });
        }
    )*};
}
each_node!(
    stmt pre_stmt children_stmt post_stmt Stmt
    var pre_var children_var post_var Var
    literal pre_literal children_literal post_literal Literal
    place pre_place children_place post_place Place
    hint pre_hint children_hint post_hint Hint
    element pre_element children_element post_element Element
    program pre_program children_program post_program Program
);

same_with_pruning!(new_nodes_are_walked, Transform, |tree, pass| tree.transform(pass), {
    fn pre_nil(&mut self, _: Box<Nil>) -> Expr {
        Closure(vec![Let::new(Var::new("new"), Some(Hint(1)), Num(0)).into()]).into()
    }

    fn post_hint(&mut self, node: Hint) -> Option<Hint> {
        self.0.push(node.0.to_string());
        None
    }
});

same_with_pruning!(
    results_are_packed,
    TryTransform,
    |tree, pass| tree.try_transform(pass).unwrap(),
    {
        type Error = ();

        fn post_print(&mut self, node: Box<Print>) -> Result<Splice<Stmt>, ()> {
            self.0.push(format!("{node:?}"));
            Ok(vec![node.into(); self.0.len() % 3].into())
        }
    }
);

same_with_pruning!(
    enter_node_sees_everything,
    Visit<'_>,
    |tree, pass| {
        tree.visit(pass);
        tree
    },
    {
        fn enter_node(&mut self, node: NodeRef<'_>) {
            self.0.push(node.kind().name().into());
        }
    }
);

#[test]
fn a_field_that_cannot_hold_a_hooked_node_is_not_entered() {
    #[grammar]
    mod shared {
        pub struct Top(Vec<Wanted>, std::rc::Rc<Other>);
        pub struct Wanted;
        pub struct Other;
    }
    struct Plain;
    struct Pruned;
    impl shared::VisitMut for Plain {
        fn pre_wanted(&mut self, _: &mut shared::Wanted) {}
    }
    #[prune]
    impl shared::VisitMut for Pruned {
        fn pre_wanted(&mut self, _: &mut shared::Wanted) {}
    }
    // Entering a shared `Rc` copies it.
    let other = Rc::new(shared::Other);
    let mut top = shared::Top(vec![shared::Wanted], other.clone());
    top.visit_mut(&mut Pruned);
    assert!(Rc::ptr_eq(&top.1, &other));
    top.visit_mut(&mut Plain);
    assert!(!Rc::ptr_eq(&top.1, &other));
}
