//! The second pass over an arm: taking the value apart for the body.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::ext::IdentExt;

use super::condition::mark_used;
use super::pattern::{Access, Binding, Pattern};
use super::plan::Plan;
use super::runtime::{hidden, local};
use super::steps::{Mode, Steps};

/// The arm's body, with its bindings taken from the alternative numbered `chosen`.
pub fn body(plan: &Plan, chosen: Option<&Ident>) -> TokenStream {
    let (span, body): (Span, &TokenStream) = (plan.span, &plan.arm.body);
    let bindings: Vec<&Binding> = plan.taken();
    if bindings.is_empty() {
        return body.clone();
    }
    let holders: Vec<Option<Ident>> = (bindings.iter().enumerate())
        .map(|(number, binding)| needs_holder(plan, binding).then(|| local("Field", number, span)))
        .collect();
    let declarations = bindings.iter().zip(&holders).filter_map(|(binding, holder)| {
        let (holder, mut field): (&Ident, Ident) = (holder.as_ref()?, binding.name.clone());
        field.set_span(span);
        Some(quote_spanned!(span=> struct #holder<T> { #field: T }))
    });

    let mut tuples: Vec<TokenStream> =
        plan.alternatives.iter().map(|pattern| tuple(plan, pattern, &holders)).collect();
    let (last, numbers) = (tuples.pop(), 0..tuples.len());
    let values: TokenStream = match chosen {
        Some(chosen) => {
            quote_spanned!(span=> match #chosen { #(#numbers => #tuples,)* _ => #last })
        }
        None => last.into_token_stream(),
    };

    let names = bindings.iter().zip(&holders).map(|(binding, holder)| {
        let (mutability, name): (Option<syn::Token![mut]>, &Ident) =
            (binding.mutability.filter(|_| !binding.by_ref), &binding.name);
        match holder {
            Some(holder) => quote_spanned!(span=> #holder { #mutability #name }),
            None => quote_spanned!(span=> #mutability #name),
        }
    });
    let in_guard = bindings.iter().filter(|binding| plan.in_guard.contains(&binding.name));
    let uses: TokenStream = in_guard.copied().map(mark_used).collect();
    quote_spanned! {span=> {
        #(#declarations)*
        match #values { (#(#names,)*) => { #uses match () { () => #body } } }
    }}
}

/// An unused `Node { name }` is bound from a struct of the macro's own. rustc then suggests
/// `name: _`, where it would otherwise suggest `_name`, which is no field.
fn needs_holder(plan: &Plan, binding: &Binding) -> bool {
    binding.is_shorthand && !plan.in_body.contains(&binding.name)
}

/// The values of one alternative's bindings, in the order of [`Plan::taken`].
fn tuple(plan: &Plan, pattern: &Pattern, holders: &[Option<Ident>]) -> TokenStream {
    let span: Span = plan.span;
    let Steps { mut statements, bound, .. } = take(plan, pattern);
    let mut values: Vec<TokenStream> = Vec::new();
    let mut rebound: Vec<Ident> = Vec::new();
    for (binding, holder) in plan.taken().into_iter().zip(holders) {
        let name: &Ident = &binding.name;
        let namesakes: Vec<&(Binding, TokenStream)> =
            bound.iter().filter(|(own, _)| own.name.unraw() == name.unraw()).collect();
        let value: TokenStream = if let [(_, place)] = namesakes[..] {
            place.clone()
        } else {
            // Names from two expansions of a macro are spelt alike, and only rustc can pair them.
            if !rebound.contains(name) {
                rebound.push(name.clone());
                statements.extend(namesakes.into_iter().map(
                    |(Binding { name, .. }, place)| quote_spanned!(span=> let #name = #place;),
                ));
            }
            name.to_token_stream()
        };
        values.push(match holder {
            Some(holder) => quote_spanned!(span=> #holder { #name: #value }),
            None => value,
        });
    }
    quote_spanned!(span=> { #statements (#(#values,)*) })
}

fn take<'a>(plan: &Plan<'a>, pattern: &Pattern) -> Steps<'a> {
    let (span, place): (Span, &TokenStream) = (hidden(plan.scrutinee.span), &plan.scrutinee.place);
    let support: TokenStream = plan.runtime.matching(plan.span);
    let failure: TokenStream = quote_spanned!(plan.span=> #support::mismatch());
    let mut steps: Steps = Steps::new(plan.runtime, failure);
    let source: TokenStream = match plan.access {
        Access::Plain => quote_spanned!(span=> #place.__scrutinee()),
        Access::Ref => quote_spanned!(span=> &#place),
        Access::RefMut => quote_spanned!(span=> &mut #place),
    };
    let root: Ident = steps.declare(source, span);
    steps.walk(&pattern.leading_to(&|binding| plan.takes(binding)), &root, &Mode::Taking);
    steps
}
