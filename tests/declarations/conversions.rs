use ast_core::{Subtree, grammar};

#[grammar]
mod routes {
    pub enum Expr {
        Target(Target),
        Literal(Literal),
        Var(Var),
        Pair { left: Box<Expr>, right: super::Subtree<Expr>, name: Box<str>, first: Box<Var> },
    }
    pub enum Target {
        Var(Var),
        Num(Num),
    }
    #[ast(node)]
    pub enum Literal {
        Num(i64),
        Text(String),
    }
    pub struct Var(String);
}
use routes::*;

#[test]
fn from_takes_the_shortest_route_and_then_the_first() {
    assert!(matches!(Var::new("x").into(), Expr::Var(_)));
    assert!(matches!(Num(1).into(), Expr::Target(Target::Num(_))));
    assert!(matches!(Box::new(Text::new("x")).into(), Expr::Literal(Literal::Text(_))));
    assert!(matches!(Subtree::new(Num(1)).into(), Literal::Num(_)));
    assert!(matches!(Box::new(Literal::from(Num(1))).into(), Expr::Literal(_)));
}

#[test]
fn a_box_keeps_its_allocation_on_the_way_up() {
    let boxed = Box::new(Num(1));
    let address = &raw const *boxed;
    let expr = Expr::from(boxed);
    assert_eq!(&raw const *expr.as_num().unwrap(), address);
}

#[test]
fn every_route_leads_back() {
    for mut expr in [Expr::Literal(Num(1).into()), Expr::Target(Num(1).into())] {
        assert!(expr.is_num() && !expr.is_var());
        expr.as_num_mut().unwrap().0 += 1;
        assert_eq!(expr.as_num(), Some(&Num(2)));
        assert_eq!(Literal::try_from(expr.clone()), Ok(Num(2).into()));
        assert_eq!(Var::try_from(expr.clone()), Err(expr.clone()));
        assert_eq!(Num::try_from(expr), Ok(Num(2)));
    }
}

#[test]
fn a_constructor_converts_children_and_strings() {
    let pair = Pair::new(Num(1), Box::new(Expr::from(Num(2))), "name", Box::new(Var::new("x")));
    assert_eq!((*pair.left, &*pair.right), (Num(1).into(), &Num(2).into()));
    assert_eq!((&*pair.name, *pair.first), ("name", Var(String::from("x"))));
}
