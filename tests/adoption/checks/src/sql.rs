use std::ops::ControlFlow;
use std::ptr;

use sqlparser::ast::{
    self, BinaryOperator, Expr, Ident, ObjectName, Select, Statement, Value, ValueWithSpan,
};
use sqlparser::dialect::GenericDialect;
use sqlparser::grammar::*;
use sqlparser::parser::Parser;

/// The name of each hook that ran, and the address of its node.
#[derive(Default)]
struct Calls(Vec<(&'static str, usize)>);

macro_rules! hooks {
    ($($ours:ident $theirs:ident $ty:ty;)*) => {
        #[ast_core::prune]
        impl Visit<'_> for Calls {$(
            fn $ours(&mut self, node: &$ty) {
                self.0.push((stringify!($ours), ptr::from_ref(node).addr()));
            }
        )*}

        impl VisitMut for Calls {$(
            fn $ours(&mut self, node: &mut $ty) {
                Visit::$ours(self, node);
            }
        )*}

        impl ast::Visitor for Calls {
            type Break = ();

            $(fn $theirs(&mut self, node: &$ty) -> ControlFlow<()> {
                Visit::$ours(self, node);
                ControlFlow::Continue(())
            })*
        }
    };
}

hooks! {
    pre_expr pre_visit_expr Expr;
    post_expr post_visit_expr Expr;
    pre_statement pre_visit_statement Statement;
    post_statement post_visit_statement Statement;
    pre_table pre_visit_relation ObjectName;
    post_table post_visit_relation ObjectName;
    pre_ident pre_visit_ident Ident;
}

#[test]
fn the_hooks_run_as_those_of_its_own_visitor_do() {
    let mut all = Vec::new();
    for mut statement in crate::corpus::statements() {
        let [mut theirs, mut shared, mut mutable] = <[Calls; 3]>::default();
        let _ = ast::Visit::visit(&statement, &mut theirs);
        statement.visit(&mut shared);
        statement.visit_mut(&mut mutable);
        assert_eq!(shared.0, theirs.0, "{statement}");
        assert_eq!(mutable.0, theirs.0, "{statement}");
        let exprs = theirs.0.iter().filter(|(hook, _)| *hook == "pre_expr").map(|(_, node)| *node);
        assert!(
            statement.find_all::<Expr>().map(|node| ptr::from_ref(node).addr()).eq(exprs),
            "{statement}"
        );
        assert!(statement.content_eq(&statement.clone()), "{statement}");
        assert!(statement.dump().to_string().starts_with("Statement::"), "{statement}");
        all.extend(theirs.0);
    }
    for hook in ["pre_statement", "pre_expr", "pre_table"] {
        let count = all.iter().filter(|(own, _)| *own == hook).count();
        println!("{hook}: {count}");
        assert!(count >= 100, "the SQL was not found");
    }
}

fn parse(sql: &str) -> Vec<Statement> {
    Parser::parse_sql(&GenericDialect, sql).unwrap()
}

fn after(sql: &str, pass: impl FnOnce(&mut Vec<Statement>)) -> String {
    let mut statements = parse(sql);
    pass(&mut statements);
    statements[0].to_string()
}

#[test]
fn list_tables() {
    struct Tables<'ast>(Vec<&'ast ObjectName>);
    impl<'ast> Visit<'ast> for Tables<'ast> {
        fn pre_table(&mut self, name: &'ast ObjectName) {
            self.0.push(name);
        }
    }
    let (statements, mut tables) =
        (parse("SELECT f(x) FROM s.a JOIN b ON x IN (SELECT y FROM c)"), Tables(Vec::new()));
    statements.visit(&mut tables);
    assert_eq!(Vec::from_iter(tables.0.iter().map(ToString::to_string)), ["s.a", "b", "c"]);
}

#[test]
fn rename_a_column() {
    let rename = |expr: &mut Expr| {
        let column = match expr {
            Expr::Identifier(column) => Some(column),
            Expr::CompoundIdentifier(path) => path.last_mut(),
            _ => None,
        };
        if let Some(column) = column.filter(|column| column.value == "a") {
            column.value = "b".into();
        }
    };
    assert_eq!(
        after("SELECT a, a.a FROM a ORDER BY a", |tree| tree.for_each_mut(rename)),
        "SELECT b, a.b FROM a ORDER BY b"
    );
}

#[test]
fn bind_placeholders() {
    struct Bind(std::vec::IntoIter<u32>);
    impl VisitMut<Result<(), &'static str>> for Bind {
        fn pre_value_with_span(&mut self, node: &mut ValueWithSpan) -> Result<(), &'static str> {
            if let Value::Placeholder(_) = node.value {
                node.value = Value::Number(self.0.next().ok_or("too few")?.to_string(), false);
            }
            Ok(())
        }
    }
    let (sql, bind) =
        ("SELECT ? FROM t WHERE a > ? LIMIT ?", |values: Vec<u32>| Bind(values.into_iter()));
    assert_eq!(
        after(sql, |tree| tree.visit_mut(&mut bind(vec![1, 2, 3])).unwrap()),
        "SELECT 1 FROM t WHERE a > 2 LIMIT 3"
    );
    assert_eq!(parse(sql).visit_mut(&mut bind(vec![1])), Err("too few"));
}

#[test]
fn add_a_where() {
    let restrict = |select: &mut Select| {
        let live = Expr::Identifier(Ident::new("live"));
        select.selection = Some(match select.selection.take() {
            Some(old) => {
                let left = Box::new(Expr::Nested(Box::new(old)));
                Expr::BinaryOp { left, op: BinaryOperator::And, right: Box::new(live) }
            }
            None => live,
        });
    };
    assert_eq!(
        after("SELECT * FROM (SELECT a FROM t) WHERE a OR b", |tree| tree.for_each_mut(restrict)),
        "SELECT * FROM (SELECT a FROM t WHERE live) WHERE (a OR b) AND live"
    );
}

#[test]
fn remove_a_join() {
    let remove = |select: &mut Select| {
        for from in &mut select.from {
            from.joins
                .retain(|join| join.relation.find_all::<Ident>().all(|name| name.value != "audit"));
        }
    };
    assert_eq!(
        after("WITH w AS (SELECT 1 FROM a JOIN audit ON x JOIN b ON y) SELECT 2", |tree| {
            tree.for_each_mut(remove);
        }),
        "WITH w AS (SELECT 1 FROM a JOIN b ON y) SELECT 2"
    );
}
