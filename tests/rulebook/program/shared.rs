// The start of every generated program: types from outside the grammars, and the checks of a row.
#![allow(warnings)]
#![forbid(unsafe_code)]

mod shared {
    pub use std::borrow::Cow;
    pub use std::cell::{Cell, RefCell};
    pub use std::collections::*;
    pub use std::marker::PhantomData;
    pub use std::rc::Rc;
    pub use std::sync::Arc;

    pub use ast_core::Subtree;
    pub use thin_vec::ThinVec;

    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Symbol(pub u8);

    #[derive(Debug, Hash)]
    pub struct Incomparable;

    #[derive(Debug, PartialEq)]
    pub struct Unhashable;

    #[derive(Clone, PartialEq, Hash)]
    pub struct Idx<T>(pub u8, pub PhantomData<T>);

    // `PhantomData` would show the path of `T`, which differs between the forms.
    impl<T> std::fmt::Debug for Idx<T> {
        fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(formatter, "#{}", self.0)
        }
    }

    /// A container that cannot be rebuilt by value.
    pub struct List<T>(pub Vec<T>);

    impl<T> ast_core::Container for List<T> {
        type Item = T;
        const IS_ORDERED: bool = true;

        fn items(&self) -> impl Iterator<Item = &T> + Clone {
            self.0.iter()
        }

        fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
            self.0.iter_mut()
        }
    }

    pub fn leak<T>(value: T) -> &'static mut T {
        Box::leak(Box::new(value))
    }

    pub fn arena() -> &'static bumpalo::Bump {
        leak(bumpalo::Bump::new())
    }

    pub fn hash_of(value: impl std::hash::Hash) -> u64 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
    }

    /// A row's expected trace, and how its pass `P` starts and ends a record.
    pub struct Case<P> {
        pub name: &'static str,
        pub trace: &'static str,
        pub new: fn(String) -> P,
        pub end: fn(P) -> String,
    }

    impl<P> Case<P> {
        pub fn traces(&self, what: &str, walk: impl FnOnce(&mut P)) {
            let mut pass = (self.new)(String::new());
            walk(&mut pass);
            assert_eq!((self.end)(pass), self.trace, "{what} in {}", self.name);
        }

        pub fn finds(&self, what: &str, leaves: impl IntoIterator<Item = u8>) {
            let found = String::from_iter(leaves.into_iter().map(|leaf| leaf.to_string()));
            let expected = self.trace.replace(|it: char| !it.is_numeric(), "");
            assert_eq!(found, expected, "{what} in {}", self.name);
        }

        pub fn counts(&self, sign: char, count: usize) {
            assert_eq!(count, self.trace.matches(sign).count(), "a search in {}", self.name);
        }
    }
}

macro_rules! check_reading {
    ($case:ident, $($pre:ident $open:literal $post:ident $close:literal ($ty:ty))*) => {
        #[ast_core::prune]
        impl Visit<'_> for Pass {
            fn pre_leaf(&mut self, leaf: &Leaf) { self.0 += &leaf.0.to_string() }
            $(fn $pre(&mut self, _: &$ty) { self.0.push($open) }
            fn $post(&mut self, _: &$ty) { self.0.push($close) })*
        }
        impl Observe<'_> for Pass {
            fn pre_leaf(&mut self, leaf: &Leaf, _: &At<'_, '_>) { self.0 += &leaf.0.to_string() }
            $(fn $pre(&mut self, _: &$ty, _: &At<'_, '_>) { self.0.push($open) }
            fn $post(&mut self, _: &$ty, _: &At<'_, '_>) { self.0.push($close) })*
        }
        let root = tree(0);
        $case.traces("Visit", |pass| root.visit(pass));
        $case.traces("Observe", |pass| root.observe(pass));
        $case.finds("find_all", root.find_all::<Leaf>().map(|leaf| leaf.0));
        $case.finds("descendants", root.descendants().filter_map(|node| match node {
            NodeRef::Leaf(leaf) => Some(leaf.0),
            _ => None,
        }));
    };
}

macro_rules! check_changing {
    ($case:ident, $($pre:ident $open:literal $post:ident $close:literal ($ty:ty))*) => {
        impl VisitMut for Pass {
            fn pre_leaf(&mut self, leaf: &mut Leaf) { self.0 += &leaf.0.to_string() }
            $(fn $pre(&mut self, _: &mut $ty) { self.0.push($open) }
            fn $post(&mut self, _: &mut $ty) { self.0.push($close) })*
        }
        $case.traces("VisitMut", |pass| tree(0).visit_mut(pass));
        let mut root = tree(10);
        root.for_each_mut(|leaf: &mut Leaf| leaf.0 -= 10);
        $case.finds("for_each_mut", root.find_all::<Leaf>().map(|leaf| leaf.0));
    };
}

macro_rules! check_rebuilding {
    ($case:ident, $($pre:ident $open:literal $post:ident $close:literal ($ty:ty))*) => {
        impl Transform for Pass {
            $(fn $pre(&mut self, value: $ty) -> $ty { self.0.push($open); value }
            fn $post(&mut self, value: $ty) -> $ty { self.0.push($close); value })*
        }
        let mut pass = Pass(String::new());
        tree(0).transform(&mut pass);
        assert_eq!(pass.0, $case.trace.replace(char::is_numeric, ""), "Transform in {}", $case.name);
        let root = tree(10).rewrite(|leaf: Leaf| Leaf(leaf.0 - 10).into());
        $case.finds("rewrite", root.find_all::<Leaf>().map(|leaf| leaf.0));
    };
}

macro_rules! check_reducing {
    () => {{
        let show = |root: &Root| root.dump().compact().to_string();
        let (mut root, whole, mut candidates) = (tree(0), show(&tree(0)), String::new());
        root.reduce_while(|root| {
            candidates += &show(root);
            show(root) == whole
        });
        assert_eq!(show(&root), whole, "a reduction that failed in {}", module_path!());
        candidates
    }};
}

macro_rules! check_content {
    ($is_compared:literal) => {
        let hash = |n| hash_of(ast_core::ByContent(tree(n)));
        assert!(tree(0).content_eq(&tree(0)) && hash(0) == hash(0), "{}", module_path!());
        assert_eq!(!tree(0).content_eq(&tree(1)), $is_compared, "content_eq in {}", module_path!());
        assert_eq!(hash(0) != hash(1), $is_compared, "content_hash in {}", module_path!());
    };
}
