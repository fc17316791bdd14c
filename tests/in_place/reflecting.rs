use std::panic::catch_unwind;

use crate::grammar::*;
use crate::language::*;

#[test]
fn searches_look_through_what_is_not_listed() {
    let mut tree = sample();
    tree.for_each_mut(|name: &mut Name| name.text.make_ascii_uppercase());
    tree.for_each_mut(|text: &mut String| text.push('!'));
    let names: Vec<&str> = tree.find_all::<Name>().map(|name| &*name.text).collect();
    assert_eq!(names, ["A!", "T!", "B!", "U!", "OLD!"]);
    assert_eq!(Vec::from_iter(tree.find_all::<String>()), names);
    assert_eq!(tree.descendants().filter(|node| node.kind() == Kind::Expr).count(), 4);
}

#[test]
fn a_child_stands_in_a_field_of_the_nearest_listed_type() {
    let places = |tree: &Stmt| -> Vec<_> {
        tree.children().iter().map(|child| (child.node.kind(), child.field, child.index)).collect()
    };
    assert_eq!(
        places(&drop_table("u", 1)),
        [(Kind::Name, "tables", Some(0)), (Kind::Name, "reason", None)]
    );
    assert_eq!(
        places(&select(column("a"), Filter::Test(column("b")))),
        [(Kind::Expr, "0", Some(0)), (Kind::Name, "0", None), (Kind::Expr, "0", None)]
    );
}

#[test]
fn a_view_shows_every_derived_type() {
    let sum = add(Expr::Money(Cents(5)), Expr::Record([("k".into(), Expr::Num(1.0))].into()));
    assert_eq!(
        select(sum, Filter::Always).dump().compact().to_string(),
        r#"Stmt::Select(Select([(Expr::Binary(Expr::Money(Cents(5)), Add, Expr::Record({"k": Expr::Num(1.0)})), None)], Name("t"), Filter::Always))"#
    );
    assert_eq!(
        drop_table("u", 7).dump().with_meta().compact().to_string(),
        r#"Stmt::Drop([Spanned(Name("u"), 7)], Name("old"))"#
    );
}

#[test]
fn an_assertion_tells_variants_apart() {
    let failure = catch_unwind(|| {
        ast_core::assert_tree_eq!(add(column("a"), Expr::Num(1.0)), add(column("a"), column("b")));
    });
    let message = failure.unwrap_err().downcast::<String>().unwrap();
    assert!(message.starts_with("the trees differ at `right`, in `Expr::Binary`"), "{message}");
}

#[test]
fn content_leaves_out_metadata_and_nothing_else() {
    ast_core::assert_content_eq!(drop_table("u", 1), drop_table("u", 2));
    assert!(Expr::Num(f64::NAN).content_eq(&Expr::Num(f64::NAN)));
    let hinted = |text| Expr::Hinted(Box::new(column(text)));
    let exprs =
        [hinted("a"), hinted("b"), column("a"), Expr::Money(Cents(1)), Expr::Money(Cents(2))];
    for left in &exprs {
        assert_eq!(exprs.iter().filter(|right| left.content_eq(right)).count(), 1);
    }
    assert!(Stmt::Commit.content_eq(&Stmt::Commit) && !Stmt::Commit.content_eq(&sample()));
}
