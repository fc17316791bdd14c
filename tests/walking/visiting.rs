use std::ops::ControlFlow;

use crate::language::*;

/// Logs its hooks, and stops after `limit` of them.
struct Log {
    hooks: Vec<&'static str>,
    limit: usize,
}

macro_rules! log {
    ($($hook:ident $node:ident)*) => {
        impl Visit<'_, ControlFlow<&'static str>> for Log {$(
            fn $hook(&mut self, _: &$node) -> ControlFlow<&'static str> {
                self.hooks.push(stringify!($hook));
                if self.hooks.len() == self.limit { ControlFlow::Break(stringify!($hook)) } else { ControlFlow::Continue(()) }
            }
        )*}
        impl VisitMut<Result<(), &'static str>> for Log {$(
            fn $hook(&mut self, _: &mut $node) -> Result<(), &'static str> {
                self.hooks.push(stringify!($hook));
                if self.hooks.len() == self.limit { Err(stringify!($hook)) } else { Ok(()) }
            }
        )*}
    };
}
log!(
    pre_stmt Stmt post_stmt Stmt pre_let Let post_let Let pre_var Var post_var Var pre_hint Hint
    pre_expr Expr post_expr Expr pre_literal Literal post_literal Literal pre_num Num post_num Num
);

const ORDER: &str = "pre_stmt pre_let pre_var post_var pre_hint pre_expr pre_literal pre_num \
                     post_num post_literal post_expr post_let post_stmt";

fn declaration() -> Vec<Stmt> {
    vec![Let::new(Var::new("x"), Some(Hint(1)), Num(1)).into()]
}

#[test]
fn hooks_nest_and_a_choice_runs_only_where_it_stands() {
    let mut log = Log { hooks: Vec::new(), limit: 0 };
    assert!(declaration().visit(&mut log).is_continue());
    assert_eq!(declaration().visit_mut(&mut log), Ok(()));
    assert_eq!(log.hooks.join(" "), format!("{ORDER} {ORDER}"));
}

#[test]
fn no_hook_runs_after_the_first_break_or_error() {
    let mut twice = [declaration(), declaration()];
    for (index, hook) in ORDER.split(' ').enumerate() {
        let mut logs = [(); 2].map(|()| Log { hooks: Vec::new(), limit: index + 1 });
        assert_eq!(twice.visit(&mut logs[0]), ControlFlow::Break(hook));
        assert_eq!(twice.visit_mut(&mut logs[1]), Err(hook));
        assert_eq!(logs.map(|log| log.hooks.len()), [index + 1; 2]);
    }
}

#[test]
fn children_hooks_skip_and_reorder() {
    #[derive(Default)]
    struct Backwards<'ast>(Vec<&'ast i64>, usize);
    impl<'ast> Visit<'ast> for Backwards<'ast> {
        fn children_add(&mut self, node: &'ast Add) {
            node.right.visit(self);
            node.left.visit(self);
        }

        fn children_deref(&mut self, _: &Deref) {}

        fn post_deref(&mut self, _: &Deref) {
            self.1 += 1;
        }

        fn children_print(&mut self, node: &'ast Print) {
            node.visit_children(self);
            node.visit_children(self);
        }

        fn pre_num(&mut self, node: &'ast Num) {
            self.0.push(&node.0);
        }
    }
    let tree = Print::new(Add::new(Num(1), Add::new(Deref::new(Num(2)), Num(3))));
    let mut pass = Backwards::default();
    tree.visit(&mut pass);
    assert_eq!((pass.0, pass.1), (vec![&3, &1, &3, &1], 2));
}

#[test]
fn every_trait_works_as_dyn() {
    struct Bump(i64);
    impl Visit<'_> for Bump {
        fn pre_num(&mut self, node: &Num) {
            self.0 = node.0;
        }
    }
    impl VisitMut for Bump {
        fn pre_num(&mut self, node: &mut Num) {
            node.0 += 1;
        }
    }
    impl Transform for Bump {
        fn pre_num(&mut self, node: Box<Num>) -> Expr {
            Num(node.0 + 10).into()
        }
    }
    impl TryTransform for Bump {
        type Error = ();

        fn pre_num(&mut self, node: Box<Num>) -> Result<Expr, ()> {
            Ok(Num(node.0 + 100).into())
        }
    }
    let mut pass = Bump(0);
    let mut tree = Program::new(vec![print(0)]);
    tree.visit_mut(&mut pass as &mut dyn VisitMut);
    let tree = tree.transform(&mut pass as &mut dyn Transform);
    let tree = tree.try_transform(&mut pass as &mut dyn TryTransform<Error = ()>).unwrap();
    tree.visit(&mut pass as &mut dyn Visit);
    assert_eq!(pass.0, 111);
}
