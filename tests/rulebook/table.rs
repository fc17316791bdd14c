//! Field types, with what both forms of grammar must do with each. `row.rs` explains a row.

use crate::row::Ability::{Change, Read};
use crate::row::{Row, refused, walked};

const SPANNED: &str = "pub struct Spanned<T> { pub node: T, #[ast(meta)] pub line: u32 }";
const LABELLED: &str = "pub struct Labelled<T>(pub Leaf, pub String, pub T);";
const CHAIN: &str = "pub struct Chain<T>(pub T, pub Option<Box<Chain<T>>>);";
const ROLE: &str = "#[ast(role = special)]";

pub fn rows() -> Vec<Row> {
    [containers(), wrappers(), values(), hooks(), roles(), refusals()].into_iter().flatten().collect()
}

#[rustfmt::skip]
fn containers() -> Vec<Row> {
    vec![
        walked("Vec<Option<Box<Leaf>>>", "vec![Some(leaf(1).into()), None, Some(leaf(2).into())]", "12"),
        walked("(Leaf, u8, [Subtree<Leaf>; 2])", "(leaf(1), 0, [leaf(2), leaf(3)].map(Subtree::new))", "123"),
        walked("VecDeque<LinkedList<Leaf>>", "[[leaf(1), leaf(2)].into()].into()", "12"),
        walked("BTreeMap<String, Box<[Leaf]>>", r#"[("b".into(), [leaf(2)].into()), ("a".into(), [leaf(1)].into())].into()"#, "12"),
        walked("Vec<Result<Leaf, Box<Leaf>>>", "vec![Ok(leaf(1)), Err(leaf(2).into())]", "12"),
        walked("(Rc<Leaf>, Arc<[Leaf]>)", "(leaf(1).into(), [leaf(2)].into())", "12"),
        walked("Cow<'static, [Leaf]>", "Cow::Borrowed(leak([leaf(1), leaf(2)]))", "12"),
        walked("(&'static Leaf, &'static [Leaf])", "(leak(leaf(1)), leak([leaf(2)]))", "12").only(Read),
        walked("(&'static mut Leaf, &'static mut [Leaf])", "(leak(leaf(1)), leak([leaf(2)]))", "12").only(Change),
        walked("List<Leaf>", "List(vec![leaf(1), leaf(2)])", "12").only(Change),
        walked(
            "bumpalo::collections::Vec<'static, bumpalo::boxed::Box<'static, Leaf>>",
            "bumpalo::vec![in arena(); bumpalo::boxed::Box::new_in(leaf(1), arena()), bumpalo::boxed::Box::new_in(leaf(2), arena())]",
            "12",
        ).only(Change),
    ]
}

#[rustfmt::skip]
fn wrappers() -> Vec<Row> {
    vec![
        walked("Vec<Spanned<Leaf>>", "vec![Spanned { node: leaf(1), line: 7 }]", "1").declaring(SPANNED),
        walked("Labelled<Option<Leaf>>", "Labelled(leaf(1), String::new(), Some(leaf(2)))", "12").declaring(LABELLED),
        walked("Chain<Leaf>", "Chain(leaf(1), Some(Chain(leaf(2), None).into()))", "12").declaring(CHAIN),
    ]
}

#[rustfmt::skip]
fn values() -> Vec<Row> {
    vec![
        walked("(Rc<Cell<u8>>, f64, std::ops::Range<u8>)", "(Cell::new(n).into(), f64::NAN, 0..1)", ""),
        walked("HashMap<Symbol, BTreeSet<Symbol>>", "[(Symbol(n), [Symbol(0)].into())].into()", "").values("Symbol"),
        walked("Vec<Idx<Leaf>>", "vec![Idx(n, PhantomData)]", "").values("Idx<_>"),
        walked("Vec<Leaf>", "vec![leaf(1)]", "").marked("#[ast(meta)]").ignored(),
        walked("BTreeSet<Leaf>", "[leaf(1)].into()", "").marked("#[ast(skip)]"),
    ]
}

#[rustfmt::skip]
fn hooks() -> Vec<Row> {
    vec![
        walked("Option<Vec<Leaf>>", "Some(vec![leaf(1), leaf(2)])", "<12>").hook("Vec<Leaf>"),
        walked("Vec<Leaf>", "vec![leaf(1), leaf(2)]", "<12>").hook("Vec<Leaf>"),
        walked("ThinVec<Leaf>", "[leaf(1)].into()", "<1>").hook("ThinVec<Leaf>"),
        walked("List<Leaf>", "List(vec![leaf(1)])", "<1>").hook("List<Leaf>").only(Change),
        walked("Vec<Rc<[Leaf]>>", "vec![[leaf(1)].into(), [leaf(2)].into()]", "<1><2>").hook("Rc<[Leaf]>"),
        walked("Vec<Spanned<Leaf>>", "vec![Spanned { node: leaf(1), line: 7 }]", "<1>").declaring(SPANNED).hook("Spanned<Leaf>"),
        walked("Chain<Leaf>", "Chain(leaf(1), Some(Chain(leaf(2), None).into()))", "<1<2>>").declaring(CHAIN).hook("Chain<Leaf>"),
        walked("Labelled<String>", "Labelled(leaf(1), String::new(), String::new())", "1<><>").declaring(LABELLED).hook("String"),
        walked("(Leaf, Option<&'static str>)", r#"(leaf(1), Some("x"))"#, "1<>").hook("&'static str").not_a_root(),
        walked("(Leaf, &'static str, Rc<str>)", r#"(leaf(1), "x", "y".into())"#, "1<>").hook("Rc<str>"),
        walked("Vec<(Leaf, Rc<str>)>", r#"vec![(leaf(1), "x".into())]"#, "1<>").hook("Rc<str>"),
        walked("Vec<Cow<'static, str>>", "vec![n.to_string().into()]", "<>").hook("Cow<'static, str>"),
        walked("Rc<Result<u8, Symbol>>", "Rc::new(Err(Symbol(n)))", "<>").values("Symbol").hook("Symbol"),
        walked("Vec<Idx<Leaf>>", "vec![Idx(n, PhantomData)]", "<>").values("Idx<_>").hook("Idx<Leaf>"),
        walked("BTreeMap<String, Leaf>", r#"[("key".into(), leaf(1))].into()"#, "1")
            .marked("#[ast(unhooked)]").hook("String").declaring("#[ast(node)] pub struct Other(pub String, pub Leaf);"),
    ]
}

#[rustfmt::skip]
fn roles() -> Vec<Row> {
    vec![
        walked("Vec<(u8, Leaf)>", "vec![(0, leaf(1)), (0, leaf(2))]", "(1)(2)").marked(ROLE).role("Leaf"),
        walked("Option<String>", "Some(n.to_string())", "(<>)").marked(ROLE).role("String").hook("String"),
        walked("Labelled<Leaf>", "Labelled(leaf(1), String::new(), leaf(2))", "(1)(2)").declaring(LABELLED).marked(ROLE).role("Leaf"),
    ]
}

#[rustfmt::skip]
fn refusals() -> Vec<Row> {
    vec![
        refused("Vec<(Leaf, Symbol)>", "Symbol)`"),
        refused("Idx<Leaf>", "Idx"),
        refused("BTreeMap<Leaf, u8>", "key"),
        refused("HashSet<Leaf>", "set"),
        refused("Rc<RefCell<Leaf>>", "cell"),
        refused("&'static Leaf", "behind `&`"),
        refused("BTreeMap<String, Leaf>", "#[ast(unhooked)]").hook("String"),
        refused("BTreeSet<Symbol>", "#[ast(unhooked)]").values("Symbol").hook("Symbol"),
        refused("Vec<Leaf>", "role").marked(ROLE).role("String"),
        refused("Vec<Leaf>", "no field").hook("String"),
        refused("Spanned<Incomparable>", "PartialEq").declaring(SPANNED).values("Incomparable"),
        refused("Unhashable", "Hash").values("Unhashable"),
    ]
}
