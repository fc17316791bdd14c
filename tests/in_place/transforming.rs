use crate::grammar::*;
use crate::language::*;

#[test]
fn a_transform_runs_the_hooks_of_nodes_types_and_roles() {
    struct Tidy;
    impl Transform for Tidy {
        fn post_block(&mut self, block: Vec<Stmt>) -> Vec<Stmt> {
            block.into_iter().filter(|stmt| matches!(stmt, Stmt::Drop { .. })).collect()
        }

        fn pre_table(&mut self, table: Name) -> Name {
            name(&format!("old_{}", table.text))
        }

        fn post_text(&mut self, text: String) -> String {
            text.replace('_', ".")
        }
    }
    assert_eq!(sample().transform(&mut Tidy), Stmt::Begin(vec![drop_table("old.u", 2)]));
}

#[test]
fn the_first_error_ends_a_transform() {
    struct Check(usize);
    impl TryTransform for Check {
        type Error = String;

        fn pre_table(&mut self, table: Name) -> Result<Name, String> {
            self.0 += 1;
            Err(table.text)
        }
    }
    let mut check = Check(0);
    assert_eq!((sample().try_transform(&mut check), check.0), (Err("t".to_owned()), 1));
}

#[test]
fn a_rewrite_goes_children_first() {
    let sum = add(add(Expr::Num(1.0), Expr::Num(2.0)), Expr::Num(3.0));
    let folded = vec![select(column("a"), Filter::Test(sum))].rewrite(|expr: Expr| match &expr {
        Expr::Binary { left, right, .. } => match (&**left, &**right) {
            (Expr::Num(left), Expr::Num(right)) => Expr::Num(left + right),
            _ => expr,
        },
        _ => expr,
    });
    assert_eq!(folded, [select(column("a"), Filter::Test(Expr::Num(6.0)))]);
}
