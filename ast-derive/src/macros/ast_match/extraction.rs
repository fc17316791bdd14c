//! The second pass over an arm: taking the value apart for the body.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::ext::IdentExt;

use super::condition::mark_used;
use super::pattern::{Access, Binding, Pattern};
use super::plan::Plan;
use super::runtime::{hidden, local};
use super::steps::{Mode, Steps};

/// The arm's body, with its bindings taken from the alternative numbered `chosen`.
pub fn body(plan: &Plan, chosen: Option<&Ident>) -> TokenStream {
    let span = plan.span;
    let body = &plan.arm.body;
    let bindings = plan.taken();
    if bindings.is_empty() {
        return body.clone();
    }
    let holders: Vec<Option<Ident>> = (bindings.iter().enumerate())
        .map(|(number, binding)| needs_holder(plan, binding).then(|| local("Field", number, span)))
        .collect();
    let declarations = bindings.iter().zip(&holders).filter_map(|(binding, holder)| {
        let holder = holder.as_ref()?;
        let mut field = binding.name.clone();
        field.set_span(span);
        Some(quote_spanned!(span=> struct #holder<T> { #field: T }))
    });

    let mut tuples: Vec<TokenStream> =
        plan.alternatives.iter().map(|pattern| tuple(plan, pattern, &holders)).collect();
    let (last, numbers) = (tuples.pop(), 0..tuples.len());
    let values = match chosen {
        Some(chosen) => {
            quote_spanned!(span=> match #chosen { #(#numbers => #tuples,)* _ => #last })
        }
        None => last.into_token_stream(),
    };

    let names = bindings.iter().zip(&holders).map(|(binding, holder)| {
        let mutability = binding.mutability.filter(|_| !binding.by_ref);
        let name = &binding.name;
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
    let span = plan.span;
    let Steps { mut statements, bound, .. } = take(plan, pattern);
    let mut values = Vec::new();
    let mut rebound = Vec::new();
    for (binding, holder) in plan.taken().into_iter().zip(holders) {
        let name = &binding.name;
        let namesakes: Vec<&(Binding, TokenStream)> =
            bound.iter().filter(|(own, _)| own.name.unraw() == name.unraw()).collect();
        let value = if let [(_, place)] = namesakes[..] {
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
    let span = hidden(plan.scrutinee.span);
    let place = &plan.scrutinee.place;
    let support = plan.runtime.matching(plan.span);
    let failure = quote_spanned!(plan.span=> #support::mismatch());
    let mut steps = Steps::new(plan.runtime, failure);
    let source = match plan.access {
        Access::Plain => quote_spanned!(span=> #place.__scrutinee()),
        Access::Ref => quote_spanned!(span=> &#place),
        Access::RefMut => quote_spanned!(span=> &mut #place),
    };
    let root = steps.declare(source, span);
    steps.walk(&pattern.leading_to(&|binding| plan.takes(binding)), &root, &Mode::Taking);
    steps
}
