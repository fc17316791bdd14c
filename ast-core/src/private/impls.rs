//! Impls that differ only in their type and their bodies.

/// Takes the start of an impl, its `where` clause and the start of each of its items, and then a row
/// for each type with the end of each item. rust-analyzer limits the size of one expansion, so a
/// large grammar cannot afford to repeat these for every node.
#[doc(hidden)]
#[macro_export]
macro_rules! __impls {
    (@one [$($header:tt)*] [$($bounds:tt)*] [$([$($start:tt)*])*] $ty:ty [$($end:tt)*]) => {
        $($header)* $ty $($bounds)* { $($($start)* $end)* }
    };
    ($header:tt $bounds:tt $starts:tt $($ty:ty [$($end:tt)*])*) => {
        $($crate::__impls! { @one $header $bounds $starts $ty [$($end)*] })*
    };
}
