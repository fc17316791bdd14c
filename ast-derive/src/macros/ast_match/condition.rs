//! The first pass over an arm: whether it matches, by shared reference.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;
use syn::Expr;

use super::pattern::{Access, Binding, Pattern};
use super::plan::Plan;
use super::runtime::hidden;
use super::steps::{Mode, Steps};

/// A `bool` that leaves the number of the alternative that matched in `chosen`.
pub fn condition(plan: &Plan, chosen: Option<&Ident>) -> TokenStream {
    let tests = plan.alternatives.iter().enumerate().map(|(number, pattern)| {
        let record = chosen.iter();
        let statements = test(plan, pattern);
        quote_spanned!(plan.span=> ('test: { #(#record = #number;)* #statements }))
    });
    quote_spanned!(plan.span=> #(#tests)||*)
}

fn test(plan: &Plan, pattern: &Pattern) -> TokenStream {
    let span = plan.span;
    let place = &plan.scrutinee.place;
    let support = plan.runtime.matching(span);
    let mut steps = Steps::new(plan.runtime, quote_spanned!(span=> break 'test false));
    let root = steps.declare(quote_spanned!(span=> &#place), span);
    let mode = match (&plan.arm.guard, plan.access) {
        (None, _) => Mode::Testing,
        (_, Access::Plain) => Mode::Looking(quote_spanned!(span=> #support::ByValue)),
        _ => Mode::Looking(quote_spanned!(span=> #support::ByReference)),
    };
    steps.walk(pattern, &root, &mode);
    let statements = steps.statements;
    let Some(guard) = &plan.arm.guard else { return quote_spanned!(span=> #statements true) };
    let guard = guarded(guard, &steps.bound, span);
    let keep =
        (!plan.taken().is_empty()).then(|| quote_spanned!(span=> #support::keep_borrowed(#root);));
    quote_spanned!(span=> #statements let __passed = #guard; #keep __passed)
}

/// Evaluates `guard` with the bindings in scope. A binding by value has its own type in a guard,
/// yet moves only once the guard has passed; leaving from inside the guard means that it never does.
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

/// The guard and the body each have their own copy of a binding, and a use in either counts.
pub fn mark_used(binding: &Binding) -> TokenStream {
    let name = &binding.name;
    if name.to_string().starts_with('_') {
        return TokenStream::new();
    }
    quote_spanned!(hidden(name.span())=> let _ = &#name;)
}
