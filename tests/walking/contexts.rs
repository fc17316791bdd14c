//! What each hook may return, asserted in types.

use ast_core::{Splice, grammar};

macro_rules! signatures {
    ($($hook:ident($argument:ty) -> $result:ty;)*) => {{
        struct Pass;
        impl Transform for Pass {
            $(fn $hook(&mut self, node: $argument) -> $result { node.into() })*
        }
        Pass
    }};
}

#[test]
#[allow(clippy::useless_conversion)]
fn only_the_innermost_containers_count() {
    #[grammar]
    mod slots {
        use std::collections::VecDeque;
        #[allow(clippy::vec_box, clippy::box_collection)]
        pub struct Top(
            Option<Box<A>>,
            Vec<Box<B>>,
            Vec<Box<Option<C>>>,
            Option<Vec<D>>,
            Vec<(u8, E)>,
            VecDeque<F>,
            (Vec<G>, Option<G>),
            (Vec<Option<H>>, Option<H>),
            (Vec<Option<I>>, Vec<I>),
            Vec<Option<Option<J>>>,
        );
        pub struct A;
        pub struct B;
        pub struct C;
        pub struct D;
        pub struct E;
        pub struct F;
        pub struct G;
        pub struct H;
        pub struct I;
        pub struct J;
    }
    use slots::*;
    let mut pass = signatures! {
        pre_top(Top) -> Top;
        pre_a(A) -> Option<A>;
        pre_b(B) -> Splice<B>;
        pre_c(C) -> Splice<Option<C>>;
        pre_d(D) -> Splice<D>;
        pre_e(E) -> E;
        pre_f(F) -> F;
        pre_g(G) -> G;
        pre_h(H) -> Option<H>;
        pre_i(I) -> Splice<I>;
        pre_j(J) -> Option<J>;
    };
    let top = Top(
        Some(A.into()),
        vec![B.into()],
        vec![Some(C).into(), None.into()],
        Some(vec![D]),
        vec![(1, E)],
        [F].into(),
        (vec![G], Some(G)),
        (vec![None, Some(H)], Some(H)),
        (vec![None, Some(I)], vec![I]),
        vec![None, Some(None), Some(Some(J))],
    );
    assert_eq!(top.clone().transform(&mut pass), top);
}

#[test]
#[allow(clippy::useless_conversion)]
fn the_replacement_is_the_most_general_type_that_fits_everywhere() {
    #[grammar]
    mod nested {
        pub struct Top(Vec<Item>, Vec<Member>, Option<Tail>);
        pub enum Item {
            Free,
            Inner(Inner),
            Shared(Shared),
            Pinned(Pinned),
            Holder(Vec<Pinned>),
        }
        pub enum Member {
            Shared(Shared),
        }
        #[ast(node)]
        pub enum Inner {
            Deep,
        }
        #[ast(node)]
        pub enum Shared {
            Both,
        }
        pub struct Pinned;
        #[ast(node)]
        pub enum Tail {
            End,
        }
        /// No field uses it, so it narrows nothing, and it cannot be transformed.
        pub enum Any {
            Item(Item),
            Free(Free),
        }
        #[ast(node)]
        pub enum Unused {
            Alone,
        }
    }
    use nested::*;
    let mut pass = signatures! {
        pre_item(Item) -> Splice<Item>;
        pre_free(Box<Free>) -> Splice<Item>;
        pre_inner(Inner) -> Splice<Item>;
        pre_deep(Box<Deep>) -> Splice<Item>;
        pre_shared(Shared) -> Splice<Shared>;
        pre_both(Box<Both>) -> Splice<Shared>;
        pre_pinned(Pinned) -> Splice<Pinned>;
        pre_end(Box<End>) -> Option<Tail>;
        pre_unused(Unused) -> Unused;
        pre_alone(Alone) -> Alone;
    };
    let items =
        vec![Free.into(), Deep.into(), Both.into(), Pinned.into(), Holder(vec![Pinned]).into()];
    let top = Top(items, vec![Both.into()], Some(End.into()));
    assert_eq!(top.clone().transform(&mut pass), top);
    assert_eq!(Unused::from(Alone).transform(&mut pass), Alone.into());
    assert_eq!(Any::from(Deep).descendants().count(), 1);
}

#[test]
fn a_packed_choice_is_packed_on_its_way_into_a_choice_for_one() {
    #[grammar]
    mod packed {
        pub enum Expr {
            Not(Expr),
            Stmt(Stmt),
        }
        #[ast(pack = sequence)]
        pub enum Stmt {
            Sequence(Vec<Stmt>),
            Skip,
        }
        fn sequence(body: Vec<Stmt>) -> Stmt {
            Sequence(body).into()
        }
    }
    use packed::*;
    struct Twice;
    impl Transform for Twice {
        fn post_skip(&mut self, _: Box<Skip>) -> Splice<Stmt> {
            [Skip.into(), Skip.into()].into()
        }
    }
    assert_eq!(
        Not::new(Skip).transform(&mut Twice),
        Not::new(Sequence(vec![Skip.into(); 2])).into()
    );
}
