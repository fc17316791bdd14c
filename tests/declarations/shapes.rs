use ast_core::grammar;

#[test]
fn an_enum_with_its_own_boxes_keeps_them() {
    #[grammar]
    mod pasted {
        #[derive(Debug, Clone, PartialEq)]
        pub enum Expr {
            Neg(Box<Expr>),
            Add(Box<Expr>, Box<Expr>),
            Return(Option<Expr>),
            Break,
            Empty {},
        }
    }
    use pasted::*;
    let tree = Expr::from(Add::new(Neg::new(Break), Return::new(Some(Empty {}.into()))));
    let kinds: Vec<_> = tree.descendants().map(Inspect::kind).collect();
    assert_eq!(kinds, [Kind::Add, Kind::Neg, Kind::Break, Kind::Return, Kind::Empty]);
    let _: Box<Expr> = Add::try_from(tree).unwrap().0;
    assert_eq!(size_of::<Expr>(), 2 * size_of::<usize>());
    use ast_core::Inspect;
}

#[test]
fn a_struct_around_a_kind_is_a_production_around_a_choice() {
    #[grammar]
    mod rustc_style {
        pub struct Expr {
            pub kind: ExprKind,
            pub span: std::ops::Range<u32>,
        }
        pub enum ExprKind {
            Neg(Box<Expr>),
            Lit(Literal),
        }
        pub enum Literal {
            Int(i64),
            Null,
        }
    }
    use rustc_style::*;
    let tree = Expr::new(Neg::new(Expr::new(Lit(Literal::Int(1)), 1..2)), 0..2);
    assert_eq!(tree.find_all::<Expr>().map(|expr| expr.span.start).collect::<Vec<_>>(), [0, 1]);
    assert_eq!(Kind::ALL, [Kind::Expr, Kind::Neg, Kind::Lit]);
    assert_ne!(Literal::Null, Literal::Int(0));
}

#[test]
fn an_enum_is_a_choice_only_if_it_mentions_a_node_or_is_marked() {
    #[grammar]
    mod mixed {
        pub enum Only {
            Wrap(Leaf),
        }
        #[ast(node)]
        pub enum Leaf {
            Zero,
            One,
        }
        pub enum Later {
            Holds(Zero),
        }
        pub enum Ping {
            ToPong(Pong),
        }
        pub enum Pong {
            ToPing(Option<Ping>),
        }
        pub enum Op {
            Add,
            Shift(u8),
        }
        #[repr(u8)]
        pub enum Flag {
            Low = 1 << 0,
            High = 1 << 1,
        }
        #[ast(value)]
        pub struct Symbol {
            pub definition: Option<Box<Only>>,
        }
    }
    use mixed::*;
    let names: Vec<_> = Kind::ALL.iter().map(|kind| kind.name()).collect();
    assert_eq!(names, ["Wrap", "Zero", "One", "Holds", "ToPong", "ToPing"]);
    assert_ne!(Op::Shift(1).clone(), Op::Add);
    assert!(std::collections::HashSet::from([Flag::Low, Flag::High]).contains(&Flag::High));
    assert_eq!(Flag::High as u8, 2);
    assert_eq!(Symbol { definition: None }.definition, None);
}

#[test]
fn a_variant_named_after_its_node_is_a_member() {
    #[grammar]
    mod members {
        pub enum Expr {
            Block(Block),
            If(Box<ExprIf>),
            Bin(BinExpr),
            #[ast(member)]
            Other(Literal),
            Paren(Block),
        }
        pub struct Block(Vec<Expr>);
        pub struct ExprIf(Expr);
        pub struct BinExpr(Expr, Expr);
        #[ast(node)]
        pub enum Literal {
            Int(i64),
        }
        pub enum Pattern {
            Int(Int),
        }
    }
    use members::*;
    assert_eq!(Expr::KINDS, [Kind::Paren, Kind::Block, Kind::ExprIf, Kind::BinExpr, Kind::Int]);
    assert!(matches!(Int(1).into(), Expr::Other(Literal::Int(_))));
    assert!(matches!(Int(1).into(), Pattern::Int(_)));
}

#[test]
fn prefix_and_name_tell_two_variants_apart() {
    #[grammar]
    mod on_enum {
        pub enum Expr {
            If(Stmt),
            #[ast(name = Looped)]
            Loop(Stmt),
        }
        #[ast(prefix)]
        pub enum Stmt {
            If(Expr),
            Loop,
        }
    }
    #[grammar(prefix)]
    mod on_grammar {
        pub enum Expr {
            If(Stmt),
        }
        pub enum Stmt {
            If(Option<Expr>),
        }
    }
    assert_eq!(format!("{:?}", on_enum::Kind::ALL), "[If, Looped, StmtIf, StmtLoop]");
    assert_eq!(format!("{:?}", on_grammar::Kind::ALL), "[ExprIf, StmtIf]");
    assert!(matches!(on_enum::StmtLoop.into(), on_enum::Stmt::Loop(_)));
}

#[test]
fn two_grammars_share_a_scope() {
    #[grammar]
    mod high {
        pub enum High {
            Double(High),
            Unit,
        }
    }
    #[grammar]
    mod low {
        pub struct Low {
            #[ast(skip)]
            origin: super::Origin,
            next: Vec<Low>,
        }
    }
    use high::*;
    use low::*;
    assert_eq!(High::from(Double::new(Unit)).descendants().count(), 2);
    assert_eq!(Low::new(outer::Leaf.into(), vec![]).descendants().count(), 1);
}

#[grammar]
mod outer {
    #[ast(node)]
    pub enum Tree {
        Leaf,
    }
}
type Origin = outer::Tree;

#[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold), meta(at: Place), values(super::Private))]
pub mod restricted {
    pub(crate) struct Root {
        pub(crate) hidden: Vec<Shown>,
        items: std::collections::BTreeMap<Key, Shown>,
    }
    pub(crate) enum Shown {
        Nest(Option<Shown>),
    }
    enum Secret {
        Deep(Box<Secret>, super::Private),
        End,
    }
    #[derive(PartialOrd, Ord)]
    pub(crate) enum Key {
        Only,
    }
    #[derive(Default)]
    pub(crate) struct Place;

    pub fn count_secrets() -> usize {
        Secret::from(Deep::new(End::new(), super::Private)).descendants().count()
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Private;

#[test]
fn private_items_are_nodes_too() {
    use restricted::*;
    let root =
        Root::new(vec![Nest::new(None).into()], [(Key::Only, Nest::new(None).into())].into());
    assert_eq!((root.descendants().count(), count_secrets()), (3, 2));
}

#[test]
fn a_grammar_can_come_from_a_macro() {
    macro_rules! language {
        ($name:ident, $payload:ty, $vis:vis, $extra:item) => {
            #[grammar]
            mod $name {
                $vis enum Term { Pair(Term, $payload), Nil }
                pub enum Unused { Again(Unused), Done }
                $extra
            }
        };
    }
    language!(lists, Option<Term>, pub, pub struct Top(Term););
    use lists::*;
    assert_eq!(Top::new(Pair::new(Nil, Some(Nil.into()))).descendants().count(), 4);
}

#[test]
fn other_items_pass_through() {
    #[grammar]
    mod with_code {
        //! Inner docs.
        use std::fmt::{self, Display};

        macro_rules! number {
            () => {
                u8
            };
        }
        pub enum Expr {
            Succ(Expr),
            Num(number!()),
            Phantom(std::marker::PhantomData<Expr>),
        }
        pub const TABLE: [u8; 2] = [1, 2];
        pub static LIMIT: u8 = if TABLE[0] < 2 { 3 } else { 4 };
        pub const fn sized() -> Fixed<{ 1 + 1 }> {
            Fixed(TABLE)
        }
        #[ast(value)]
        pub struct Fixed<const N: usize>(pub [u8; N]);
        impl Display for Expr {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(out, "{}", self.descendants().count())
            }
        }
    }
    use with_code::*;
    assert_eq!(Expr::from(Succ::new(Num(LIMIT + sized().0[1]))).to_string(), "2");
}
