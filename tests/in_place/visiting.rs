use std::ops::ControlFlow;

use crate::grammar::*;
use crate::language::*;

#[derive(Default)]
struct Log(Vec<String>);

impl<'ast> Visit<'ast> for Log {
    fn pre_names(&mut self, _: &'ast Vec<Spanned<Name>>) {
        self.0.push("names(".into());
    }

    fn pre_table(&mut self, _: &'ast Name) {
        self.0.push("table(".into());
    }

    fn pre_name(&mut self, _: &'ast Name) {
        self.0.push("name(".into());
    }

    fn pre_text(&mut self, text: &'ast String) {
        self.0.push(text.clone());
    }

    fn post_name(&mut self, _: &'ast Name) {
        self.0.push(")name".into());
    }

    fn post_table(&mut self, _: &'ast Name) {
        self.0.push(")table".into());
    }

    fn post_names(&mut self, _: &'ast Vec<Spanned<Name>>) {
        self.0.push(")names".into());
    }
}

#[test]
fn hooks_nest_from_outside_in_and_a_role_reaches_into_a_wrapper() {
    let mut log = Log::default();
    drop_table("u", 1).visit(&mut log);
    assert_eq!(log.0.join(" "), "names( table( name( u )name )table )names name( old )name");
}

#[test]
fn a_hook_ends_the_walk() {
    struct First(Vec<String>);
    impl<'ast> Visit<'ast, ControlFlow<&'ast str>> for First {
        fn pre_name(&mut self, name: &'ast Name) -> ControlFlow<&'ast str> {
            self.0.push(name.text.clone());
            if name.text == "b" {
                ControlFlow::Break(&name.text)
            } else {
                ControlFlow::Continue(())
            }
        }
    }
    let (tree, mut first) = (sample(), First(Vec::new()));
    assert_eq!(tree.visit(&mut first), ControlFlow::Break("b"));
    assert_eq!(first.0, ["a", "t", "b"]);
}

#[test]
fn a_children_hook_decides_what_is_entered() {
    struct Outside(Vec<String>);
    impl Visit<'_> for Outside {
        fn children_expr(&mut self, expr: &Expr) {
            if !matches!(expr, Expr::Binary { .. }) {
                expr.visit_children(self);
            }
        }

        fn pre_name(&mut self, name: &Name) {
            self.0.push(name.text.clone());
        }
    }
    let mut outside = Outside(Vec::new());
    [sample(), select(Expr::Hinted(Box::new(column("x"))), Filter::Always)].visit(&mut outside);
    assert_eq!(outside.0, ["t", "b", "u", "old", "t"]);
}

#[test]
fn a_mutable_visit_finds_a_hooks_type_behind_an_alias() {
    struct Edit;
    #[ast_core::prune]
    impl VisitMut for Edit {
        fn post_block(&mut self, block: &mut Vec<Stmt>) {
            block.retain(|stmt| matches!(stmt, Stmt::Drop { .. }));
        }

        fn pre_table(&mut self, table: &mut Name) {
            table.text.push('2');
        }
    }
    let mut tree = sample();
    tree.visit_mut(&mut Edit);
    assert_eq!(tree, Stmt::Begin(vec![drop_table("u2", 2)]));
}

#[test]
fn pruning_enters_only_what_leads_to_a_hook() {
    struct Blocks;
    #[ast_core::prune]
    impl Visit<'_> for Blocks {
        fn pre_block(&mut self, _: &Vec<Stmt>) {}
    }
    struct Exprs;
    #[ast_core::prune]
    impl Visit<'_> for Exprs {
        fn pre_expr(&mut self, _: &Expr) {}
    }
    let entered = |pass: &dyn Visit<'_>| -> Vec<Kind> {
        Kind::ALL.iter().copied().filter(|kind| pass.__enters(*kind as usize)).collect()
    };
    assert_eq!(entered(&Blocks), [Kind::Stmt]);
    assert_eq!(entered(&Exprs), [Kind::Expr, Kind::Stmt]);
}

#[test]
fn an_observer_is_where_the_cursor_is() {
    type Place = (Kind, Option<&'static str>, Option<usize>, usize);
    struct Places(Vec<Place>);
    impl<'ast> Observe<'ast> for Places {
        fn enter_node(&mut self, node: NodeRef<'ast>, at: &At<'_, 'ast>) {
            self.0.push((node.kind(), at.field(), at.index(), at.ancestors().count()));
        }
    }
    struct Tables(Vec<Option<usize>>);
    impl<'ast> Observe<'ast> for Tables {
        fn pre_table(&mut self, _: &'ast Name, at: &At<'_, 'ast>) {
            self.0.push(at.index());
        }
    }
    let (tree, mut places, mut tables) = (sample(), Places(Vec::new()), Tables(Vec::new()));
    tree.observe(&mut (&mut places, &mut tables));
    let (mut cursor, mut expected) = (tree.cursor(), vec![(Kind::Stmt, None, None, 0)]);
    while cursor.goto_next() {
        expected.push((cursor.node().kind(), cursor.field(), cursor.index(), cursor.depth()));
    }
    assert_eq!(places.0, expected);
    assert_eq!(tables.0, [None, Some(0)]);
}
