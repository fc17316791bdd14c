//! The `nodes!` macro.
//!
//! In `nodes![a, ..rest]`, Rust parses `..rest` as a `RangeTo`. So the macro treats every argument
//! as an expression, and the argument's type decides whether it is pushed or spliced. Looking for
//! the `..` token instead would take one level of macro recursion for each argument.

use alloc::vec::Vec;
use core::ops::RangeTo;

/// Makes a `Vec` of nodes, converting each item with `Into` and splicing in each `..items`.
///
/// What is spliced may be anything that can be iterated, and its items are converted too.
///
/// ```
/// # #[ast_core::grammar] mod lang { pub enum Stmt { Block(Vec<Stmt>), Enter, Work, Leave } }
/// # use lang::*;
/// let body: Vec<Stmt> = vec![Work.into()];
/// let traced = Block(ast_core::nodes![Enter, ..body, Leave]);
/// assert_eq!(traced.0, [Enter.into(), Work.into(), Leave.into()]);
/// ```
#[macro_export]
macro_rules! nodes {
    () => {
        $crate::__private::Vec::new()
    };
    ($($item:expr),+ $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::__private::list_macro::Single as _;
        let mut list = $crate::__private::Vec::new();
        $($crate::__private::list_macro::Item($item).__add_to(&mut list);)+
        list
    }};
}

/// One argument of `nodes!`.
pub struct Item<T>(pub T);

impl<I: IntoIterator> Item<RangeTo<I>> {
    /// Splices in the items of `..items`. For a range, rustc picks this inherent method over
    /// [`Single`]'s.
    pub fn __add_to<T>(self, list: &mut Vec<T>)
    where
        I::Item: Into<T>,
    {
        list.extend(self.0.end.into_iter().map(Into::into));
    }
}

/// Pushes an argument of `nodes!` that is not a range.
pub trait Single<T> {
    fn __add_to(self, list: &mut Vec<T>);
}

impl<N: Into<T>, T> Single<T> for Item<N> {
    fn __add_to(self, list: &mut Vec<T>) {
        list.push(self.0.into());
    }
}
