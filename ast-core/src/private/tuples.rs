//! Implementing a trait for tuples of every length up to twelve.

/// Calls `$apply!` once for each length of tuple from one to twelve.
///
/// Each element is passed as its index and three names for type parameters. For pairs, the call is
/// `$apply!(0 P0 T0 M0 1 P1 T1 M1)`.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        crate::__private::for_each_tuple!(
            $apply []
            0 P0 T0 M0, 1 P1 T1 M1, 2 P2 T2 M2, 3 P3 T3 M3, 4 P4 T4 M4, 5 P5 T5 M5,
            6 P6 T6 M6, 7 P7 T7 M7, 8 P8 T8 M8, 9 P9 T9 M9, 10 P10 T10 M10, 11 P11 T11 M11,
        );
    };
    ($apply:ident [$($done:tt)*]) => {};
    ($apply:ident [$($done:tt)*] $index:tt $($name:ident)+, $($rest:tt)*) => {
        $apply!($($done)* $index $($name)+);
        crate::__private::for_each_tuple!($apply [$($done)* $index $($name)+] $($rest)*);
    };
}
pub(crate) use for_each_tuple;
