//! Turns the `Plan` for a field into the expression that lowers it. For an `Option<Box<Expr>>`:
//!
//! ```text
//! match node.rest {
//!     Some(item) => Some(Box::new(self.lower_expr(*item))),
//!     None => None,
//! }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Writer, wrappers};
use crate::emit::code::Results;
use crate::model::Arity;
use crate::model::lowering::{Collection, Enumeration, Home, Plan, Pointer, Type};

impl Writer<'_> {
    /// The expression that lowers `value` by `plan`. `value` is a reference if the lowering
    /// borrows. `pass` is `self`, or the argument that stands for it in a closure.
    pub(super) fn apply(&self, plan: &Plan, pass: &TokenStream, value: TokenStream) -> Results {
        let private = &self.private;
        let call = |method, value| self.attempt(quote!(Self::#method(#pass, #value)));
        match plan {
            Plan::Keep(from, to) => Results::one(self.keep(from, to, value)),
            Plan::Convert { index, borrows, from, to, is_presumed } => {
                let conversion = &self.request.conversions[*index];
                let (method, attempt) = (&conversion.ident, conversion.can_fail.then(|| quote!(?)));
                let converted = self.converted(pass, (from, to), value, |value| {
                    let value = match (self.request.borrows, borrows) {
                        (true, false) => self.keep(from, from, value),
                        (false, true) => quote!(&#value),
                        _ => value,
                    };
                    quote!(Self::#method(#pass, #value) #attempt)
                });
                let (source, target) = (&from.tokens, &to.tokens);
                Results::one(match is_presumed {
                    true => {
                        quote!(#private::Kept::<#source, #target>::VALUE.converted::<Self>(#converted))
                    }
                    false => converted,
                })
            }
            Plan::Variants(from, to) => {
                let Enumeration { variants, is_non_exhaustive } =
                    &self.request.source.enumerations[&from.name];
                let (from, to) = (&from.tokens, &to.tokens);
                let rest = is_non_exhaustive.then(|| quote!(_ => #private::unlisted(),));
                Results::one(quote!(match #value { #(#from::#variants => #to::#variants,)* #rest }))
            }
            Plan::Node(node, allowed) => {
                let (method, arity) =
                    (self.entry(*node, &self.names.nodes[*node]), self.lowered(*node).arity);
                let packed = |value| {
                    self.pack(Results { code: call(method.clone(), value), arity }, *allowed)
                };
                self.with_pack_filled(pass, *node, value, packed)
            }
            Plan::List(node) => Results::one(call(self.names.lists[node].lower(), value)),
            Plan::Wrapper(index) => Results::one(call(wrappers::name(*index), value)),
            Plan::Pair(from, to) => {
                Results::one(call(self.entry(*from, &self.names.pairs[&(*from, *to)]), value))
            }
            Plan::Pointer(pointer, content, inner) => {
                let results = self.apply(inner, pass, self.content(*pointer, content, value));
                let pointer = self.pointer(*pointer);
                self.map(results, |one| quote!(#pointer::new(#one)))
            }
            Plan::Optional(inner) => {
                let results = self.apply(inner, pass, quote!(__item));
                let many = results.arity.many;
                let present = self.widen(results, Arity { absence: true, many });
                let arity = Arity { absence: false, many };
                let absent = self.widen(Results::one(quote!(#private::None)), arity);
                let arms = quote!(#private::Some(__item) => #present, #private::None => #absent);
                Results { code: quote!(match #value { #arms }), arity }
            }
            Plan::Items(collection, inner) => {
                Results::one(self.items(collection, inner, pass, value))
            }
            Plan::Tuple(plans) => {
                let names: Vec<_> =
                    (0..plans.len()).map(|at| format_ident!("__part_{at}")).collect();
                let parts = plans.iter().zip(&names);
                let parts = parts.map(|(plan, name)| self.apply(plan, pass, quote!(#name)).code);
                Results::one(quote!(match #value { (#(#names,)*) => (#(#parts,)*) }))
            }
        }
    }

    fn keep(&self, from: &Type, to: &Type, value: TokenStream) -> TokenStream {
        let private = &self.private;
        let parts = [from.walk(), to.walk()].concat();
        let is_checked = parts.iter().any(|part| part.home != Home::Everywhere)
            && parts.iter().all(|part| part.home != Home::Associated);
        let (source, target) = (&from.tokens, &to.tokens);
        let kept = quote!(#private::Kept::<#source, #target>::VALUE);
        if self.request.borrows {
            self.require(from, "Clone");
        }
        match (self.request.borrows, is_checked) {
            (false, false) => value,
            (false, true) => quote!(#kept.moved::<Self>(#value)),
            (true, false) => quote!(#private::Clone::clone(#value)),
            (true, true) => quote!(#kept.cloned::<Self>(#value)),
        }
    }

    fn pointer(&self, pointer: Pointer) -> TokenStream {
        let private = &self.private;
        match pointer {
            Pointer::Box => quote!(#private::Box),
            Pointer::Subtree => quote!(#private::Subtree),
            Pointer::Rc => quote!(#private::Rc),
            Pointer::Arc => quote!(#private::Arc),
        }
    }

    fn content(&self, pointer: Pointer, content: &Type, value: TokenStream) -> TokenStream {
        let path = self.pointer(pointer);
        match pointer {
            _ if self.request.borrows => quote!(&**#value),
            Pointer::Box => quote!(*#value),
            Pointer::Subtree => quote!(#path::into_inner(#value)),
            Pointer::Rc | Pointer::Arc => {
                self.require(content, "Clone");
                quote!(#path::unwrap_or_clone(#value))
            }
        }
    }

    pub(super) fn items(
        &self,
        collection: &Collection,
        plan: &Plan,
        pass: &TokenStream,
        value: TokenStream,
    ) -> TokenStream {
        let private = &self.private;
        let items = match collection {
            Collection::Slice(..) if self.request.borrows => quote!(&**#value),
            Collection::Slice(pointer, item) if pointer.is_shared() => {
                self.require(item, "Clone");
                quote!(#private::SharedSlice::into_items(#value))
            }
            _ => value,
        };
        let Results { code, arity } = self.apply(plan, &quote!(__pass), quote!(__item));
        let function = if arity.many { quote!(spliced) } else { quote!(each) };
        let step = self.ok(code);
        let step = quote!(|__pass, __item| #step);
        let list = match self.request.can_fail {
            true => quote!(#private::#function::<_, _, _, Self::Error>(#pass, #items, #step)?),
            false => quote!(#private::infallible(#private::#function(#pass, #items, #step))),
        };
        match collection {
            Collection::Vec => return list,
            Collection::Array => return quote!(#private::array(#list)),
            Collection::Sorted(key) => self.require(key, "Ord"),
            Collection::Hashed(key) => {
                ["Eq", "Hash"].into_iter().for_each(|it| self.require(key, it))
            }
            Collection::Slice(..) | Collection::Other => {}
        }
        quote!(#private::collection(#list))
    }

    /// The initial value of metadata of type `ty`: the one `written`, or else its default.
    pub(super) fn initial(&self, written: Option<&TokenStream>, ty: &Type) -> TokenStream {
        let private = &self.private;
        written.cloned().unwrap_or_else(|| {
            self.require(ty, "Default");
            quote!(#private::Default::default())
        })
    }
}
