//! Has the compiler check a claim about a type, and give our message if it is false.
//!
//! ```text
//! #[diagnostic::on_unimplemented(message = "the grammar does not know the type `Symbol`; ..")]
//! trait __Holds: Sized { fn holds(self) {} }
//! impl __Holds for Yes {}
//! fn __check() { __Holds::holds(<Probe<Symbol>>::IS_STANDARD) }
//! ```

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::emit::structure::contents;
use crate::model::{Check, Claim, Grammar, Parameters};

pub fn emit(grammar: &Grammar, check: &Check) -> TokenStream {
    let Check { claim, ty, parameters: Parameters { declared, bounds, .. }, message } = check;
    let search = |sought| quote!(__ast::Search::<#ty, #sought>(__ast::PhantomData).finds());
    let nodes = search(quote!(__ast::AnyNode));
    let refuse_nodes = || {
        let nodes = underlining(ty, &nodes);
        quote!(__ast::holds_no_nodes(#nodes);)
    };
    let require = |answer| require(grammar, underlining(ty, &answer), message);
    let body = match claim {
        Claim::HoldsNoNodes => refuse_nodes(),
        Claim::IsKnown(hollow) => {
            // A node of another grammar gets only the error that says so.
            let probe = quote!(<__ast::Probe<#hollow>>);
            let known = quote!(#probe::IS_STANDARD.or(#probe::HOLDS_STANDARD).or(#nodes));
            TokenStream::from_iter([refuse_nodes(), require(known)])
        }
        Claim::Lacks(hooked) => {
            let found = search(quote!(__ast::Exactly<#hooked>));
            require(quote!(#found.not()))
        }
        Claim::IsContainer(uses) => {
            let uses = uses.iter().map(|(container, item)| contents(container, item));
            require(quote!(__ast::Yes #(.and(#uses::EXIST))*))
        }
        Claim::IsNoContainer => require(quote!(<__ast::Probe<#ty>>::IS_CONTAINER.not())),
    };
    quote!(const _: () = { fn __check<#declared>() where #bounds { #body } };)
}

/// Statements that compile only if `answer` is `Yes`.
fn require(grammar: &Grammar, answer: TokenStream, message: &str) -> TokenStream {
    let message = message.replace('{', "{{").replace('}', "}}");
    // The namespace `diagnostic` comes with the prelude.
    let diagnostic = grammar.module.has_prelude.then(
        || quote!(#[diagnostic::on_unimplemented(message = #message, label = "in this field")]),
    );
    quote! {
        #diagnostic
        trait __Holds: __ast::Sized { fn holds(self) {} }
        impl __Holds for __ast::Yes {}
        __Holds::holds(#answer);
    }
}

/// `value`, spanned so that an error in it underlines `ty` from its first token to its last.
fn underlining(ty: &TokenStream, value: &TokenStream) -> TokenStream {
    let tokens = Vec::from_iter(ty.clone());
    let [first, last] = [tokens.first(), tokens.last()]
        .map(|token| token.map_or(Span::call_site(), |token| token.span()));
    let (start, end) = (quote_spanned!(first=> (#value,)), quote_spanned!(last=> .0));
    quote!(#start #end)
}
