//! Every walk, view and comparison on a thread with a 32 KiB stack.
//!
//! The depth is in types that are no nodes, since a view reads all of those in one step.

use ast_core::{assert_content_eq, assert_tree_eq};

use crate::differences::failure;

const DEPTH: usize = 5_000;

fn on_tiny_stack(work: fn()) {
    std::thread::Builder::new().stack_size(32 << 10).spawn(work).unwrap().join().unwrap();
}

/// The tests of a grammar whose `chain(n, depth)` is a `Not` with `depth` links down to `Num(n)`.
macro_rules! tests {
    () => {
        fn tree(number: i64) -> Expr {
            chain(number, DEPTH)
        }

        struct Count(usize);

        impl Visit<'_> for Count {
            fn pre_expr(&mut self, _: &Expr) {
                self.0 += 1;
            }
        }

        impl VisitMut for Count {
            fn pre_expr(&mut self, _: &mut Expr) {
                self.0 += 1;
            }
        }

        impl Transform for Count {
            fn pre_expr(&mut self, expr: Expr) -> Expr {
                self.0 += 1;
                expr
            }
        }

        #[test]
        fn walks() {
            on_tiny_stack(|| {
                let mut count = Count(0);
                let mut tree = tree(1).transform(&mut count).rewrite(|expr: Expr| expr);
                tree.visit(&mut count);
                tree.visit_mut(&mut count);
                tree.for_each_mut(|_: &mut Expr| count.0 += 1);
                assert_eq!(count.0, 8);
                assert_eq!(tree.find_all::<Expr>().count(), 2);
                assert_eq!(tree.descendants().count(), 2);
                assert_eq!(tree.children().len(), 1);
                assert!(tree.cursor().goto_next());
            });
        }

        #[test]
        fn views() {
            on_tiny_stack(|| {
                let tree = tree(77);
                let dumps = [tree.dump(), tree.dump().compact(), tree.dump().sexp()];
                assert!(dumps.iter().all(|dump| dump.to_string().contains("77")));
                assert!(tree.dump().max_depth(0).to_string().ends_with(".."));
                assert!(tree.to_dot().to_string().contains("77"));
                assert!(tree.to_html().to_string().contains("77"));
                assert!(format!("{:?}", tree.node_ref()).contains("77"));
            });
        }

        #[test]
        fn comparisons() {
            on_tiny_stack(|| {
                assert_tree_eq!(tree(1), tree(1).clone());
                assert_content_eq!(tree(1), tree(1));
                assert!(failure(|| assert_tree_eq!(tree(1), tree(2))).contains("left: 1"));
                let short = chain(1, 2);
                assert!(failure(|| assert_content_eq!(tree(1), short)).contains("differ at"));
            });
        }
    };
}

mod module {
    use self::language::*;
    use super::*;

    #[ast_core::grammar]
    mod language {
        use ast_core::Subtree;

        pub enum Expr {
            Not(Link<Expr>),
            Num(i64),
        }
        #[derive(Clone, Debug, PartialEq)]
        pub struct Link<T>(pub Option<Subtree<Link<T>>>, pub Option<T>);
    }

    fn chain(number: i64, depth: usize) -> Expr {
        let end = Link(None, Some(Num(number).into()));
        Not((0..depth).fold(end, |inner, _| Link(Some(inner.into()), None))).into()
    }

    tests!();
}

mod in_place {
    use ast_core::{Node, Subtree};

    use self::grammar::*;
    use super::*;

    #[derive(Clone, Debug, PartialEq, Node)]
    #[ast(grammar = grammar)]
    pub enum Expr {
        Not(Subtree<Link>),
        Num(i64),
    }

    #[derive(Clone, Debug, PartialEq, Node)]
    #[ast(grammar = grammar)]
    pub struct Link(Option<Subtree<Link>>, Option<Expr>);

    #[ast_core::grammar(in_place, api(default, transform))]
    mod grammar {
        #[ast(node)]
        use super::Expr;
    }

    fn chain(number: i64, depth: usize) -> Expr {
        let end = Link(None, Some(Expr::Num(number)));
        Expr::Not((0..depth).fold(end, |inner, _| Link(Some(inner.into()), None)).into())
    }

    tests!();
}
