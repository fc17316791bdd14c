//! Turns a set of missing productions into an error that names them.
//!
//! rustc abbreviates a long type in a message, so each name is a parameter of its own. One error has
//! room for eight.

use super::sets::{Empty, Entry};

/// Appends the entries of a set to a list. A list is a pair of the list before it, or `()`, and a
/// tuple of up to eight types.
pub trait Listed<Before> {
    type List;
}

impl<Before> Listed<Before> for Empty {
    type List = Before;
}

impl<Before, Zero: Listed<Before>, One: Listed<Zero::List>> Listed<Before> for (Zero, One) {
    type List = One::List;
}

macro_rules! append {
    ($([$($name:ident)*])*) => {$(
        impl<Earlier, $($name,)* T> Listed<(Earlier, ($($name,)*))> for Entry<T> {
            type List = (Earlier, ($($name,)* T,));
        }
    )*};
}
append!([] [A] [A B] [A B C] [A B C D] [A B C D E] [A B C D E F] [A B C D E F G]);

impl<Earlier, A, B, C, D, E, F, G, H, T> Listed<(Earlier, (A, B, C, D, E, F, G, H))> for Entry<T> {
    type List = ((Earlier, (A, B, C, D, E, F, G, H)), (T,));
}

/// Holds only for the empty list. Each tuple of a longer one fails with a message of its own.
pub trait Report {}

impl Report for () {}
impl Report for ((), ()) {}

/// Implements none of the traits that word the errors.
pub struct TheseArms;

macro_rules! errors {
    ($($error:ident [$($name:ident)*] $message:literal;)*) => {$(
        #[diagnostic::on_unimplemented(
            message = $message,
            label = "add the missing arms, or end with `_ => ..`",
            note = "an arm does not count if it has a guard, or a production, a string or a list inside its pattern"
        )]
        pub trait $error<$($name),*> {}

        impl<Earlier: Report, $($name),*> Report for (Earlier, ($($name,)*))
        where
            TheseArms: $error<$($name),*>,
        {
        }
    )*};
}
errors! {
    Cover1 [A] "`ast_match!` does not cover `{A}`";
    Cover2 [A B] "`ast_match!` does not cover `{A}` and `{B}`";
    Cover3 [A B C] "`ast_match!` does not cover `{A}`, `{B}` and `{C}`";
    Cover4 [A B C D] "`ast_match!` does not cover `{A}`, `{B}`, `{C}` and `{D}`";
    Cover5 [A B C D E] "`ast_match!` does not cover `{A}`, `{B}`, `{C}`, `{D}` and `{E}`";
    Cover6 [A B C D E F] "`ast_match!` does not cover `{A}`, `{B}`, `{C}`, `{D}`, `{E}` and `{F}`";
    Cover7 [A B C D E F G]
        "`ast_match!` does not cover `{A}`, `{B}`, `{C}`, `{D}`, `{E}`, `{F}` and `{G}`";
    Cover8 [A B C D E F G H]
        "`ast_match!` does not cover `{A}`, `{B}`, `{C}`, `{D}`, `{E}`, `{F}`, `{G}` and `{H}`";
}
