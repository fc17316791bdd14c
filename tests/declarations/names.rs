use ast_core::{WILDCARD, grammar};

#[derive(Clone, Debug, PartialEq)]
pub struct Ident(&'static str);

#[test]
fn a_variant_that_would_hide_a_type_is_prefixed() {
    #[grammar(values(Ident))]
    mod hiding {
        use super::Ident;
        pub enum Value {
            String(String),
            Ident(Ident),
            Typed(Type),
            None,
        }
        pub enum Type {
            Option(Box<Type>),
            Result(Box<Type>, Box<Type>),
            Box(Box<Type>),
            Fn,
        }
    }
    assert_eq!(
        format!("{:?}", hiding::Kind::ALL),
        "[ValueString, ValueIdent, Typed, ValueNone, TypeOption, TypeResult, TypeBox, TypeFn]"
    );
    assert_eq!(hiding::ValueIdent::new(Ident("x")).0, Ident("x"));
}

#[test]
fn keywords_and_the_names_of_generated_locals_are_free() {
    #[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold), meta(r#ref: u8))]
    mod keywords {
        pub enum Expr {
            If { r#type: Expr, node: Expr, visitor: Vec<Expr>, r#gen: u8 },
            Type,
            Super,
            Self_,
            Gen,
            Try,
            Crate,
            HTTPCall,
        }
    }
    use keywords::*;
    let tree = Expr::from(If::new(Type::new(), Super::new(), vec![], 1).with_ref(2));
    assert!(tree.matches(pat::if_(pat::type_(), pat::super_(), WILDCARD, 1)));
    assert!(!tree.matches(pat::either(pat::self_(), pat::either(pat::gen_(), pat::try_()))));
    assert!(!tree.matches(pat::either(pat::crate_(), pat::http_call())));
    assert_eq!(*tree.ref_(), 2);
    assert_eq!(Kind::If.fields(), ["type", "node", "visitor", "gen", "ref"]);
}

#[test]
fn a_node_may_be_named_after_the_prelude() {
    #[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold), meta(line: u8))]
    mod shadowed {
        pub struct Box(Vec<Option>);
        pub struct Option(std::option::Option<Result>);
        pub struct Result(std::boxed::Box<Some>);
        pub struct Some(std::collections::VecDeque<Ok>);
        pub struct Ok(Vec<Box>);
        pub struct Into;
        pub struct Default;
        pub struct Sized;
        pub struct Error;
        pub struct Output;
    }
    let result = shadowed::Result::new(shadowed::Some::new([].into()));
    let tree = shadowed::Box::new(vec![shadowed::Option::new(Some(result))]);
    assert_eq!(ast_core::Queryable::descendants(&tree).count(), 4);
}

#[test]
fn a_generated_item_moves_aside_for_the_users_own() {
    #[grammar(api(visit, visit_mut, transform, patterns, reflect, fold))]
    mod crowded {
        #[allow(clippy::enum_variant_names)]
        pub enum Node<'ast, R> {
            Visit(Node<'ast, R>),
            Transform(Kind, &'ast R),
            NodeRef,
            AstNodeRef,
        }
        pub enum Kind {
            Plain,
        }
        pub trait Fold {}
        impl Fold for Kind {}
        pub mod pat {}
        #[allow(non_upper_case_globals)]
        pub const node: u8 = 1;
    }
    use crowded::*;
    struct Count(u8);
    impl<'tree> AstVisit<'tree, 'static, u8> for Count {
        fn enter_node(&mut self, _: AstAstNodeRef<'tree, 'static, u8>) {
            self.0 += node;
        }
    }
    impl AstTransform<'_, u8> for Count {}
    let _: &dyn Fold = &Kind::Plain;
    let tree = Node::from(Visit::new(Transform::new(Kind::Plain, &1)));
    let mut count = Count(0);
    let tree = tree.transform(&mut count);
    tree.visit(&mut count);
    assert_eq!((count.0, tree.kind()), (2, AstKind::Visit));
    assert!(tree.matches(ast_pat::visit(WILDCARD)));
}

#[test]
fn what_the_user_implements_is_not_generated() {
    #[grammar]
    mod own {
        pub enum Expr {
            Num(i64),
            Neg(Expr),
            Block(Block),
        }
        pub struct Block(Vec<Expr>);
        impl Num {
            pub fn new(text: &str) -> Self {
                Num(text.parse().unwrap())
            }
        }
        impl Expr {
            pub fn as_num(&self) -> Option<i64> {
                if let Expr::Num(num) = self { Some(num.0) } else { None }
            }
        }
        impl std::fmt::Debug for Neg {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(out, "-{:?}", self.0)
            }
        }
        impl From<Block> for Expr {
            fn from(mut block: Block) -> Self {
                block.0.remove(0)
            }
        }
        impl From<&str> for Expr {
            fn from(text: &str) -> Self {
                Num::new(text).into()
            }
        }
    }
    use own::*;
    assert_eq!(Expr::from(Block(vec!["7".into()])).as_num(), Some(7));
    assert_eq!(format!("{:?}", Neg::new("7")), "-Num(Num(7))");
}

#[grammar(without(as_ref_mut))]
mod borrows {
    pub enum Expr {
        Ref(Expr),
        RefMut(Expr),
        #[ast(without(new))]
        Zero,
    }
}

impl borrows::Zero {
    fn new() -> Self {
        Self
    }
}

#[test]
fn without_makes_room_for_a_method_written_elsewhere() {
    use borrows::*;
    assert!(Expr::from(RefMut::new(Zero::new())).is_ref_mut());
}
