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

/// 256 routes lead from `L0` to `Leaf`.
#[grammar(meta(line: u8))]
#[rustfmt::skip]
mod ladder {
    pub enum L0 { A0(A0), B0(B0) } pub enum A0 { L1(L1) } pub enum B0 { L1(L1), Side }
    pub enum L1 { A1(A1), B1(B1) } pub enum A1 { L2(L2) } pub enum B1 { L2(L2) }
    pub enum L2 { A2(A2), B2(B2) } pub enum A2 { L3(L3) } pub enum B2 { L3(L3) }
    pub enum L3 { A3(A3), B3(B3) } pub enum A3 { L4(L4) } pub enum B3 { L4(L4) }
    pub enum L4 { A4(A4), B4(B4) } pub enum A4 { L5(L5) } pub enum B4 { L5(L5) }
    pub enum L5 { A5(A5), B5(B5) } pub enum A5 { L6(L6) } pub enum B5 { L6(L6) }
    pub enum L6 { A6(A6), B6(B6) } pub enum A6 { L7(L7) } pub enum B6 { L7(L7) }
    pub enum L7 { A7(A7), B7(B7) } pub enum A7 { L8(L8) } pub enum B7 { L8(L8) }
    pub enum L8 { Leaf(u8), Again(L0) }
}

#[test]
fn a_node_is_found_by_whichever_of_many_routes_it_took() {
    use ladder::*;
    let by_second = |leaf: Leaf| L0::B0(B0::from(L5::B5(B5::from(leaf))));
    let mut tree = by_second(Leaf::new(1)).with_line(7);
    assert_eq!(tree.as_leaf(), Some(&Leaf::new(1).with_line(7)));
    assert!(tree.is_b5() && !tree.is_a5() && !tree.is_side());
    tree.as_leaf_mut().unwrap().0 += *tree.line();
    assert_eq!(tree, by_second(Leaf::new(8).with_line(7)));
    assert_eq!(A5::try_from(tree.clone()), Ok(Leaf::new(8).with_line(7).into()));
    assert_eq!(Again::try_from(tree.clone()), Err(tree.clone()));

    struct Same;
    impl Transform for Same {}
    assert_eq!(tree.clone().transform(&mut Same), tree);
}
