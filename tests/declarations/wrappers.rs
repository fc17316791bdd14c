//! The module's own generic types are walked by their fields.

use std::convert::Infallible;

use ast_core::{Capture, Container, WILDCARD, grammar};

#[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold))]
mod lang {
    use std::marker::PhantomData;

    use ast_core::Subtree;

    pub enum Expr {
        Num(i64),
        Paren(Spanned<Expr>),
        Call(Separated<Spanned<Expr>, Comma>),
        Forall(Binder<Expr>),
        Guarded(Binder<u8>),
        Pick(Vec<Either<Expr, Name>>),
        Chain(List<Expr>),
        Refer(Id<Expr>),
    }

    pub struct Comma;
    pub struct Name(String);

    /// It leads back to its wrapper, and so is a node.
    pub struct Bound(Expr);

    pub struct Spanned<T> {
        pub node: T,
        pub style: u8,
        #[ast(meta)]
        pub line: Line,
    }

    pub struct Line(pub u32);

    pub struct Separated<T, P>(pub Vec<(T, Option<P>)>);

    pub struct Binder<T> {
        pub bounds: Vec<Bound>,
        pub body: T,
    }

    pub enum Either<L, R> {
        Left(L),
        Right { right: R },
        Neither,
    }

    pub enum List<T> {
        Nil,
        Cons(T, Subtree<List<T>>),
    }

    pub struct Id<T>(pub u32, pub PhantomData<T>);
}
use lang::*;

fn spanned<T>(node: T) -> Spanned<T> {
    Spanned { node, style: 0, line: Line(1) }
}

fn list(items: impl DoubleEndedIterator<Item = Expr>) -> List<Expr> {
    items.rfold(List::Nil, |rest, item| List::Cons(item, rest.into()))
}

const COUNT: i64 = 9;

/// The numbers `first..first + COUNT` in declaration order.
fn tree(first: i64) -> Expr {
    let num = |offset: i64| Expr::from(Num(first + offset));
    let parts: Vec<Expr> = vec![
        Paren(spanned(num(0))).into(),
        Call(Separated(vec![(spanned(num(1)), Some(Comma)), (spanned(num(2)), None)])).into(),
        Forall(Binder { bounds: vec![Bound(num(3))], body: num(4) }).into(),
        Guarded(Binder { bounds: vec![Bound(num(5))], body: 7 }).into(),
        Pick(vec![Either::Neither, Either::Left(num(6)), Either::Right { right: Name::new("x") }])
            .into(),
        Refer(Id(3, std::marker::PhantomData)).into(),
        num(7),
        num(8),
    ];
    Chain(list(parts.into_iter())).into()
}

#[derive(Default)]
struct Numbers(Vec<i64>);

impl Visit<'_> for Numbers {
    fn pre_num(&mut self, node: &Num) {
        self.0.push(node.0);
    }
}

#[ast_core::prune]
impl VisitMut for Numbers {
    fn pre_num(&mut self, node: &mut Num) {
        self.0.push(node.0);
        node.0 += 100;
    }
}

impl Transform for Numbers {
    fn post_num(&mut self, node: Box<Num>) -> Expr {
        self.0.push(node.0);
        Num(node.0 + 100).into()
    }
}

impl TryTransform for Numbers {
    type Error = Infallible;

    fn post_num(&mut self, node: Box<Num>) -> Result<Expr, Infallible> {
        Ok(Transform::post_num(self, node))
    }
}

#[test]
fn every_api_walks_every_wrapper_in_order() {
    let expected = Vec::from_iter(0..COUNT);
    let mut passes: [Numbers; 4] = Default::default();
    let mut changed = tree(0);
    tree(0).visit(&mut passes[0]);
    changed.visit_mut(&mut passes[1]);
    assert_eq!(changed, tree(100));
    assert_eq!(tree(0).transform(&mut passes[2]), tree(100));
    assert_eq!(tree(0).try_transform(&mut passes[3]), Ok(tree(100)));
    for pass in passes {
        assert_eq!(pass.0, expected);
    }
    assert_eq!(Vec::from_iter(tree(0).find_all::<Num>().map(|num| num.0)), expected);
    assert_eq!((tree(0).find_all::<Comma>().count(), tree(0).find_all::<Name>().count()), (1, 1));
}

#[test]
fn a_wrapper_is_no_node() {
    let names = Kind::ALL.iter().map(|kind| kind.name());
    assert_eq!(
        names.collect::<Vec<_>>().join(" "),
        "Num Paren Call Forall Guarded Pick Chain Refer Comma Name Bound"
    );
}

#[test]
fn content_is_all_but_a_wrappers_metadata() {
    for number in 0..COUNT {
        let mut changed = tree(0);
        changed.for_each_mut(|num: &mut Num| num.0 += i64::from(num.0 == number));
        assert!(!changed.content_eq(&tree(0)), "{number}");
    }
    let paren = |style, line| Paren(Spanned { node: Num(1).into(), style, line: Line(line) });
    assert!(paren(0, 1).content_eq(&paren(0, 2)));
    assert!(!paren(0, 1).content_eq(&paren(1, 1)));
    assert!(!Pick(vec![Either::Neither]).content_eq(&Pick(vec![Either::Left(tree(0))])));
}

#[test]
fn a_node_beside_the_parameters_is_spliced_where_its_list_allows() {
    struct Unbind;
    impl Transform for Unbind {
        fn post_bound(&mut self, _: Bound) -> ast_core::Splice<Bound> {
            ast_core::Splice::empty()
        }
    }
    assert_eq!(tree(0).transform(&mut Unbind).find_all::<Num>().count(), 7);
}

#[test]
fn patterns_see_what_stands_for_the_first_parameter() {
    let (tree, found) = (tree(0), Capture::<Num>::new());
    assert_eq!(tree.find_matches::<Paren>(pat::paren(pat::num(0))).count(), 1);
    assert_eq!(tree.find_matches::<Paren>(pat::paren(pat::num(1))).count(), 0);
    assert!(tree.matches(pat::chain(pat::contains(pat::call(pat::list((WILDCARD, &found)))))));
    assert_eq!(found.get(), Some(&Num(2)));
}

#[test]
fn views_show_a_wrapper_and_the_cursor_looks_through_it() {
    let pick = Pick(vec![Either::Neither, Either::Left(Paren(spanned(Num(1).into())).into())]);
    assert_eq!(
        pick.dump().compact().to_string(),
        "Pick([Either::Neither, Either::Left(Paren(Spanned(Num(1), 0)))])"
    );
    assert!(pick.dump().with_meta().to_string().contains("line: Line(1)"));
    let places = Vec::from_iter(pick.children().iter().map(|child| (child.field, child.index)));
    assert_eq!(places, [("0", Some(1))]);
}

#[test]
fn a_fold_gets_a_list_for_each_argument_and_each_node_beside_them() {
    struct Flatten;
    type Found = Vec<i64>;
    #[rustfmt::skip]
    impl Fold<'_> for Flatten {
        type Expr = Found;
        type Comma = ();
        type Name = ();
        type Bound = Found;

        fn fold_num(&mut self, node: &Num) -> Found { vec![node.0] }
        fn fold_paren(&mut self, _: &Paren, inner: Vec<Found>) -> Found { inner.concat() }
        fn fold_call(&mut self, _: &Call, (items, _): (Vec<Vec<Found>>, Vec<()>)) -> Found { items.concat().concat() }
        fn fold_forall(&mut self, _: &Forall, (body, bounds): (Vec<Found>, Vec<Found>)) -> Found { [bounds, body].concat().concat() }
        fn fold_guarded(&mut self, _: &Guarded, bounds: Vec<Found>) -> Found { bounds.concat() }
        fn fold_pick(&mut self, _: &Pick, items: Vec<(Vec<Found>, Vec<()>)>) -> Found { items.into_iter().flat_map(|item| item.0.concat()).collect() }
        fn fold_chain(&mut self, _: &Chain, items: Vec<Found>) -> Found { items.concat() }
        fn fold_refer(&mut self, _: &Refer) -> Found { Vec::new() }
        fn fold_comma(&mut self, _: &Comma) {}
        fn fold_name(&mut self, _: &Name) {}
        fn fold_bound(&mut self, _: &Bound, inner: Found) -> Found { inner }
    }
    assert_eq!(tree(0).fold(&mut Flatten), Vec::from_iter(0..COUNT));
}

#[test]
fn a_wrapper_that_holds_itself_is_walked_at_any_depth() {
    const LENGTH: i64 = 200_000;
    let work = || {
        let chain = Expr::from(Chain(list((0..LENGTH).map(|number| Num(number).into()))));
        let mut pass = Numbers::default();
        let mut chain = chain.transform(&mut pass);
        chain.visit_mut(&mut pass);
        chain.visit(&mut pass);
        assert_eq!(pass.0.len() as i64, 3 * LENGTH);
        assert!(chain.content_eq(&chain.clone()));
        assert!(chain.matches(pat::chain(pat::contains(pat::num(LENGTH)))));
        assert_eq!(chain.dump().to_string().matches("Num").count() as i64, LENGTH);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

/// No container: only the wrapper around it knows how to walk it.
#[derive(Clone, Debug, PartialEq)]
pub struct Closed<T>(Vec<T>);

#[grammar]
mod contained {
    pub enum Term {
        Leaf(i64),
        Group(Scope<Term>, Label),
    }

    pub struct Label(i64);

    pub struct Scope<T> {
        pub before: Option<Label>,
        pub items: super::Closed<T>,
        pub after: Vec<Label>,
        pub line: u32,
    }

    /// Its items are walked last to first, so that a walk by its fields would show.
    impl<T> super::Container for Scope<T> {
        type Item = T;

        fn items(&self) -> impl Iterator<Item = &T> + Clone {
            self.items.0.iter().rev()
        }

        fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
            self.items.0.iter_mut().rev()
        }

        fn try_map_items<E>(mut self, map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
            self.items.0 = self.items.0.into_iter().rev().map(map).collect::<Result<_, E>>()?;
            self.items.0.reverse();
            Ok(self)
        }
    }
}

#[test]
fn a_container_has_the_say_about_its_items_and_the_nodes_beside_its_items_are_walked() {
    use contained::{Group, Label, Leaf, Scope, Term};
    struct Order(Vec<i64>);
    impl contained::Transform for Order {
        fn pre_leaf(&mut self, node: Box<Leaf>) -> Term {
            self.0.push(node.0);
            node.into()
        }

        fn pre_label(&mut self, node: Label) -> Label {
            self.0.push(node.0);
            node
        }
    }
    let group = |after, line| {
        let items = Closed(vec![Leaf(2).into(), Leaf(1).into()]);
        Group(Scope { before: Some(Label(0)), items, after: vec![Label(after)], line }, Label(4))
    };
    let mut order = Order(Vec::new());
    assert_eq!(group(3, 1).transform(&mut order), group(3, 1).into());
    assert_eq!(order.0, [0, 1, 2, 3, 4]);
    assert_eq!(Vec::from_iter(group(3, 1).find_all::<Leaf>().map(|leaf| leaf.0)), [1, 2]);
    assert!(group(3, 1).content_eq(&group(3, 2)) && !group(3, 1).content_eq(&group(9, 1)));
    assert!(
        group(3, 1).matches(contained::pat::group(
            pat::list((contained::pat::leaf(1), WILDCARD)),
            WILDCARD
        ))
    );
}

#[test]
fn a_generic_grammar_has_wrappers_too() {
    #[grammar(api(visit, visit_mut, transform, patterns, reflect, fold))]
    mod typed {
        pub enum Term<'src, Ann> {
            Name(&'src str),
            Noted(Tagged<'src, Term<'src, Ann>, Ann>),
        }

        pub struct Tagged<'a, T, Note>(pub &'a str, pub std::rc::Rc<T>, pub Note);
    }
    use typed::{Name, Noted, Tagged, Term};
    let noted = |note: f64| Noted(Tagged("tag", Term::from(Name("x")).into(), note));
    let mut renamed = noted(0.0);
    renamed.for_each_mut(|name: &mut Name| name.0 = "y");
    assert_eq!(renamed.dump().compact().to_string(), r#"Noted(Tagged("tag", Name("y"), 0.0))"#);
    assert!(noted(f64::NAN).content_eq(&noted(f64::NAN)) && !noted(0.0).content_eq(&noted(-0.0)));
}

#[test]
fn a_container_of_pairs_is_walked_and_its_other_values_are_metadata() {
    #[grammar]
    mod lang {
        pub enum Expr {
            Call(Named<Expr>),
            Num(i64),
        }

        pub struct Named<T>(pub Vec<(char, T)>, pub u32);

        impl<T> ast_core::Container for Named<T> {
            type Item = (char, T);

            fn items(&self) -> impl Iterator<Item = &(char, T)> + Clone {
                self.0.iter()
            }

            fn items_mut(&mut self) -> impl Iterator<Item = &mut (char, T)> {
                self.0.iter_mut()
            }
        }
    }
    let call = |name, line| lang::Call(lang::Named(vec![(name, lang::Num(1).into())], line));
    assert_eq!(call('a', 1).find_all::<lang::Num>().count(), 1);
    assert!(call('a', 1).content_eq(&call('a', 2)) && !call('a', 1).content_eq(&call('b', 1)));
}

#[test]
fn a_value_needs_no_partial_eq_where_code_of_the_users_compares() {
    #[grammar(without(PartialEq))]
    mod cached {
        pub struct Call(pub Cached<Name>, pub Hint);
        pub struct Name(pub char);
        pub struct Hint(pub Cache);
        pub struct Cached<T>(pub T, pub Cache);

        #[ast(value)]
        pub struct Cache;

        impl PartialEq for Cached<Name> {
            fn eq(&self, other: &Self) -> bool {
                self.0.0 == other.0.0
            }
        }

        impl Hint {
            pub fn content_eq(&self, _: &Self) -> bool {
                true
            }
        }
    }
    use cached::{Cache, Cached, Call, Hint, Name};
    let call = |name| Call(Cached(Name(name), Cache), Hint(Cache));
    assert!(call('a').content_eq(&call('a')) && !call('a').content_eq(&call('b')));
}
