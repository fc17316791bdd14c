//! `template!` and `assert_round_trip!`.

/// Prints a node from a text with holes, in an `impl` of [`Print`](crate::print::Print).
///
/// ```text
/// template!(out, "return$( $value)?;")
/// template!(out, Left(30), "$function($($args), *)", function = &call.name)
/// ```
///
/// The arguments are the printer, a [level](crate::print::Binds) if the node is an operator, the
/// text, and values for holes that are not local variables.
///
/// | Notation | Means |
/// |---|---|
/// | `$x`, `${x}` | A hole: prints the variable or named argument `x`. |
/// | `${x:UNARY}` | The hole needs that level. |
/// | `$($args), *` | Prints the group for each item, with the separator `, ` between. |
/// | `$( else $otherwise)?` | Prints the group if a hole in it is `Some` or `true`, or a list in it has items. |
/// | `$$`, `$*`, `$?` | The sign itself. `*` and `?` need this only in a separator. |
///
/// In [the manual](crate#the-manual), `printing.md` has the rules.
///
/// # Panics
///
/// If the template has a level and its type is no [operand](crate::print::Brackets::Operand), if it
/// is an operand's, starts or ends with a hole and has no level, or if the lists of one group differ
/// in length.
#[macro_export]
macro_rules! template {
    ($($input:tt)*) => {
        $crate::__private::print::expand_template!($crate $($input)*)
    };
}

/// Asserts that a tree, once printed in a style, parses back as an equal tree. Returns the text.
///
/// ```
/// use ast_core::print::*;
///
/// struct Plain;
/// impl Style for Plain {}
///
/// assert_round_trip!(Plain, &-42, |text| text.parse::<i32>());
/// ```
///
/// The parser returns a `Result` or an `Option`. Nodes of a grammar are compared by
/// [`content_eq`](crate::Comparable::content_eq), which ignores spans, and other trees by `==`. A
/// failure shows the text and the first difference: as a path if the grammar has `reflect`, and
/// otherwise in the trees' `Debug` forms.
#[macro_export]
macro_rules! assert_round_trip {
    ($style:expr, $tree:expr, $parse:expr $(,)?) => {
        match (&$style, $tree) {
            (style, tree) => {
                use $crate::__private::print::round_trip::probes::*;
                use $crate::print::Style as _;
                let text = style.print(tree);
                let parsed = $crate::__private::print::round_trip::parse_back(&text, $parse);
                let trees = $crate::__private::print::round_trip::Trees(tree, &parsed);
                if !(&trees).__are_equal() {
                    $crate::__private::print::round_trip::fail(&text, &(&trees).__difference());
                }
                text
            }
        }
    };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "expected a style, a tree and a parser: `(C, &tree, |text| parse(text))`"
        )
    };
}
