//! `ast_match!`: a `match` whose patterns see through pointers and choices.
//!
//! Each arm becomes a test by shared reference, and a second pass that takes the bindings:
//!
//! ```text
//! match () {
//!     () if 'test: {
//!         let Some(Neg { 0: a, .. }) = Subject(&expr).open(named()) else { break 'test false };
//!         true
//!     } => match {
//!         let Some(Neg { 0: a, .. }) = Subject(expr).open(named()) else { mismatch() };
//!         (a,)
//!     } {
//!         (inner,) => body,
//!     },
//!     () => catch_all,
//! }
//! ```
//!
//! A body is emitted once, outside any closure or label, so that it can `return` and `break`.
//! Without a catch-all, the last arm holds the check of [`coverage`].

mod alternatives;
mod checked_arm;
mod condition;
mod coverage;
mod destructuring;
mod extraction;
mod input;
mod mentions;
mod pattern;
mod reader;
mod runtime;
mod scrutinee;
mod spelling;
#[cfg(test)]
mod tests;

use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;
use syn::Error;
use syn::spanned::Spanned;

use self::checked_arm::CheckedArm;
use self::input::Input;
use self::pattern::Pattern;
use self::runtime::{hidden, local};
use self::scrutinee::Scrutinee;

const NO_ARM_COUNTS: &str = "`ast_match!` does not cover every case: end with `_ => ..`. An arm does not count if it has a guard, or a production, a string or a list inside its pattern";

/// Expands `$crate match .. { .. }`. Arms are emitted beside any errors, for the editor's sake.
pub fn expand(tokens: TokenStream) -> TokenStream {
    let Input { runtime, keyword, scrutinee, attributes, arms } = match input::parse(tokens) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };
    let span = hidden(keyword);
    let support = runtime.matching(keyword);
    let scrutinee = Scrutinee::new(scrutinee, &runtime);
    let mut errors = Vec::new();
    let mut emitted = TokenStream::new();
    let mut has_catch_all = false;
    let chosen = local("chosen", 0, span);
    let arms = arms.iter().map(|arm| CheckedArm::new(&runtime, &scrutinee, arm, &mut errors));
    let arms = Vec::from_iter(arms);
    for checked in &arms {
        emitted.extend(emit_arm(checked, &chosen, has_catch_all));
        has_catch_all |= checked.is_catch_all();
    }
    if !has_catch_all {
        // A mended pattern may cover less than the user meant it to.
        let check = errors.is_empty().then(|| {
            coverage::check(&runtime, &scrutinee, &arms, keyword)
                .unwrap_or_else(|| Error::new(keyword, NO_ARM_COUNTS).into_compile_error())
        });
        emitted.extend(quote_spanned!(span=> () => { #check #support::mismatch() }));
    }
    let errors = errors.into_iter().map(Error::into_compile_error);
    scrutinee.evaluate(quote_spanned! {span=> {
        #(#errors)*
        use #support::fallbacks::*;
        let mut #chosen = 0_usize;
        match () { #(#attributes)* #emitted }
    }})
}

fn emit_arm(checked: &CheckedArm, chosen: &Ident, follows_catch_all: bool) -> TokenStream {
    let span = checked.span;
    let has_choice = checked.alternatives.len() > 1 && !checked.taken().is_empty();
    let chosen = has_choice.then_some(chosen);
    let condition = condition::condition(checked, chosen);
    let body = extraction::body(checked, chosen);
    // With the user's own span, rustc warns that the arm cannot be reached.
    let unit =
        quote_spanned!(if follows_catch_all { checked.arm.pattern.span() } else { span }=> ());
    let attributes = &checked.arm.attributes;
    let rest = match checked.alternatives[..] {
        _ if !checked.is_catch_all() => quote_spanned!(span=> if #condition => #body),
        [Pattern::Any] => quote_spanned!(span=> => #body),
        // The condition is always true here. It is still emitted, since it checks types and sets
        // `chosen`.
        _ => quote_spanned!(span=> => match #condition { _ => #body }),
    };
    quote_spanned!(span=> #(#attributes)* #unit #rest,)
}
