use ast_core::grammar;

#[grammar(meta(span: Span, id: u32 = u32::MAX))]
mod noted {
    #[derive(Default, Copy)]
    pub struct Span(pub u32, pub Offset);
    #[derive(Default, Copy)]
    pub struct Offset(pub u32);

    #[ast(meta(ty: Option<Type>))]
    pub enum Expr {
        Neg(Expr),
        Var {
            name: String,
            #[ast(meta)]
            definition: Option<Box<Expr>>,
            #[ast(meta = Vec::<(u8, u8)>::from([(1, 2)]))]
            notes: Vec<(u8, u8)>,
        },
        Cast {
            value: Expr,
            to: Type,
        },
        Hole,
    }

    pub enum Type {
        Int,
        Pointer(Box<Type>),
    }

    pub enum Stmt {
        Expr(Expr),
        #[ast(meta(reachable: bool = true))]
        Halt,
    }
}
use noted::*;

const SPAN: Span = Span(3, Offset(4));

#[test]
fn metadata_starts_as_its_default_or_as_written() {
    let var = Var::new("x");
    assert_eq!((var.span, var.id, &var.ty), (Span::default(), u32::MAX, &None));
    assert_eq!((var.definition, var.notes), (None, vec![(1, 2)]));
    assert!(*Halt::new().reachable());
}

#[test]
fn shared_fields_come_last_in_every_style() {
    assert_eq!(Kind::Var.fields(), ["name", "definition", "notes", "ty", "span", "id"]);
    assert_eq!(Neg::new(Hole::new()).with_span(SPAN).2, SPAN);
    assert_eq!(Hole { ty: None, span: SPAN, id: u32::MAX }, Hole::new().with_span(SPAN));
}

#[test]
fn a_choice_has_the_accessors_that_all_its_productions_have() {
    let mut expr = Expr::from(Neg::new(Hole::new())).with_ty(Some(Type::Int));
    *expr.span_mut() = SPAN;
    assert_eq!((expr.ty(), expr.span()), (&Some(Type::Int), &SPAN));
    let stmt = Stmt::from(expr).with_id(9);
    assert_eq!((*stmt.id(), *stmt.span(), *stmt.node_ref().id()), (9, SPAN, 9));
}

#[test]
fn only_equality_compares_metadata() {
    let plain = Expr::from(Neg::new(Var::new("x")));
    let placed = Expr::from(Neg::new(Var::new("x").with_span(SPAN)));
    assert_ne!(plain, placed);
    assert!(plain.content_eq(&placed) && placed.matches(&plain));
    assert!(placed.matches(pat::neg(pat::var("x"))));
    assert!(!plain.content_eq(&Neg::new(Var::new("y")).into()));
    assert!(!plain.content_eq(&Neg::new(Hole::new()).into()));
    let (boxed, list) = (Box::new(plain.clone()), vec![Some(plain.clone())]);
    assert!(boxed.content_eq(&placed) && list.content_eq(&[Some(placed.clone())]));
    assert!(!list.content_eq(&[]) && !Some(plain).content_eq(&None));
}

#[test]
fn metadata_is_never_walked() {
    let var = Var { definition: Some(Box::new(Hole::new().into())), ..Var::new("x") };
    assert_eq!(var.descendants().count(), 1);
}

#[test]
fn a_type_used_as_metadata_is_a_value_with_its_parts() {
    assert_eq!(format!("{:?}", Kind::ALL), "[Neg, Var, Cast, Hole, Halt]");
    assert_eq!(Cast::new(Hole::new(), Type::Pointer(Type::Int.into())).descendants().count(), 2);
}

#[test]
fn with_meta_of_carries_the_grammars_fields_between_any_nodes() {
    let old = Box::new(Var::new("x").with_span(SPAN).with_id(1).with_ty(Some(Type::Int)));
    let new = Expr::from(Hole::new()).with_meta_of(&old);
    assert_eq!((*new.span(), *new.id(), new.ty()), (SPAN, 1, &None));
    assert_eq!(Halt::new().with_meta_of(&new).span, SPAN);
}
