//! The first pass over an arm: whether it matches, by shared reference.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;
use syn::Expr;

use super::checked_arm::CheckedArm;
use super::destructuring::{Destructuring, Mode};
use super::pattern::{Binding, BindingMode, Pattern};
use super::runtime::hidden;

/// A `bool` expression for whether the arm matches. It stores the index of the matching alternative
/// in the variable `chosen`.
pub fn condition(checked: &CheckedArm, chosen: Option<&Ident>) -> TokenStream {
    let tests = checked.alternatives.iter().enumerate().map(|(number, pattern)| {
        let record = chosen.iter();
        let statements = test(checked, pattern);
        quote_spanned!(checked.span=> ('test: { #(#record = #number;)* #statements }))
    });
    quote_spanned!(checked.span=> #(#tests)||*)
}

fn test(checked: &CheckedArm, pattern: &Pattern) -> TokenStream {
    let span = checked.span;
    let place = &checked.scrutinee.place;
    let support = checked.runtime.matching(span);
    let mut destructuring =
        Destructuring::new(checked.runtime, quote_spanned!(span=> break 'test false));
    let root = destructuring.declare(quote_spanned!(span=> &#place), span);
    let mode = match (&checked.arm.guard, checked.binding_mode) {
        (None, _) => Mode::Testing,
        (_, BindingMode::Plain) => Mode::Looking(quote_spanned!(span=> #support::ByValue)),
        _ => Mode::Looking(quote_spanned!(span=> #support::ByReference)),
    };
    destructuring.walk(pattern, &root, &mode);
    let statements = destructuring.statements;
    let Some(guard) = &checked.arm.guard else { return quote_spanned!(span=> #statements true) };
    let guard = guarded(guard, &destructuring.bound, span);
    let keep = (!checked.taken().is_empty())
        .then(|| quote_spanned!(span=> #support::keep_borrowed(#root);));
    quote_spanned!(span=> #statements let __passed = #guard; #keep __passed)
}

/// Evaluates `guard` with the bindings in scope, without moving them.
///
/// Each binding is made by a real `match` arm, in whose guard it has its own type but has not moved
/// yet. The code breaks out from inside that guard, so the move never happens.
fn guarded(guard: &Expr, bound: &[(Binding, TokenStream)], span: Span) -> TokenStream {
    let uses: TokenStream = bound.iter().map(|(binding, _)| mark_used(binding)).collect();
    let innermost = quote_spanned!(span=> { #uses match () { () if #guard => true, () => false } });
    // Clippy warns of a bare `break` after `&&`.
    let leave = quote_spanned!(span=> match () { () => break 'guard true });
    let nested = bound.iter().rfold(innermost, |inner, (binding, place)| {
        let name = &binding.name;
        quote_spanned!(span=> match #place { #name if (#inner) && #leave => false, _ => false })
    });
    quote_spanned!(span=> 'guard: { #nested })
}

/// A statement that uses the binding. The guard and the body each have their own copy of it, and
/// rustc must not call one unused if the user uses the other.
pub fn mark_used(binding: &Binding) -> TokenStream {
    let name = &binding.name;
    if name.to_string().starts_with('_') {
        return TokenStream::new();
    }
    quote_spanned!(hidden(name.span())=> let _ = &#name;)
}
