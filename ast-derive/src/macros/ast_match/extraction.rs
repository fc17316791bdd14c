//! The second pass over an arm: taking the value apart for the body.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::ext::IdentExt;

use super::checked_arm::CheckedArm;
use super::condition::mark_used;
use super::destructuring::{Destructuring, Mode};
use super::pattern::{Binding, BindingMode, Pattern};
use super::runtime::{hidden, local};

/// The arm's body, with its bindings taken from the alternative numbered `chosen`.
pub fn body(checked: &CheckedArm, chosen: Option<&Ident>) -> TokenStream {
    let span = checked.span;
    let body = &checked.arm.body;
    let bindings = checked.taken();
    if bindings.is_empty() {
        return body.clone();
    }
    let holders: Vec<Option<Ident>> = (bindings.iter().enumerate())
        .map(|(number, binding)| {
            needs_holder(checked, binding).then(|| local("Field", number, span))
        })
        .collect();
    let declarations = bindings.iter().zip(&holders).filter_map(|(binding, holder)| {
        let holder = holder.as_ref()?;
        let mut field = binding.name.clone();
        field.set_span(span);
        Some(quote_spanned!(span=> struct #holder<T> { #field: T }))
    });

    let mut tuples: Vec<TokenStream> =
        checked.alternatives.iter().map(|pattern| tuple(checked, pattern, &holders)).collect();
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
    let in_guard = bindings.iter().filter(|binding| checked.in_guard.contains(&binding.name));
    let uses: TokenStream = in_guard.copied().map(mark_used).collect();
    quote_spanned! {span=> {
        #(#declarations)*
        match #values { (#(#names,)*) => { #uses match () { () => #body } } }
    }}
}

/// Whether `binding` is a `Node { name }` that the body does not use. It is then bound from a
/// struct of the macro's own, so that rustc suggests `name: _`. It would otherwise suggest `_name`,
/// which is no field.
fn needs_holder(checked: &CheckedArm, binding: &Binding) -> bool {
    binding.is_shorthand && !checked.in_body.contains(&binding.name)
}

/// The values of one alternative's bindings, in the order of [`CheckedArm::taken`].
fn tuple(checked: &CheckedArm, pattern: &Pattern, holders: &[Option<Ident>]) -> TokenStream {
    let span = checked.span;
    let Destructuring { mut statements, bound, .. } = take(checked, pattern);
    let mut values = Vec::new();
    let mut rebound = Vec::new();
    for (binding, holder) in checked.taken().into_iter().zip(holders) {
        let name = &binding.name;
        let namesakes: Vec<&(Binding, TokenStream)> =
            bound.iter().filter(|(own, _)| own.name.unraw() == name.unraw()).collect();
        let value = if let [(_, place)] = namesakes[..] {
            place.clone()
        } else {
            // Two bindings can be spelled alike and differ in hygiene, if they come from two
            // expansions of a macro. Only rustc can tell which is which, so each is bound by a
            // `let`.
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

fn take<'a>(checked: &CheckedArm<'a>, pattern: &Pattern) -> Destructuring<'a> {
    let span = hidden(checked.scrutinee.span);
    let place = &checked.scrutinee.place;
    let support = checked.runtime.matching(checked.span);
    let failure = quote_spanned!(checked.span=> #support::mismatch());
    let mut destructuring = Destructuring::new(checked.runtime, failure);
    let source = match checked.binding_mode {
        BindingMode::Plain => quote_spanned!(span=> #place.__scrutinee()),
        BindingMode::Ref => quote_spanned!(span=> &#place),
        BindingMode::RefMut => quote_spanned!(span=> &mut #place),
    };
    let root = destructuring.declare(source, span);
    destructuring.walk(
        &pattern.leading_to(&|binding| checked.takes(binding)),
        &root,
        &Mode::Taking,
    );
    destructuring
}
