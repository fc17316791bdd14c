//! Rebuilding a field around the results of its nodes, in the allocations that it has.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Index;

use super::Pass;
use super::results::Results;
use crate::emit::code::{adapter, enters};
use crate::model::{Arity, Form, Holder, Shape, Slot};

impl Pass<'_> {
    pub(super) fn slot(&self, number: usize, slot: &Slot) -> TokenStream {
        let Pass { grammar, name: pass, generics, bounds, .. } = self;
        let name = self.helper_name("slot", number);
        let ty = &slot.shape.ty;
        let returns = self.returns(ty, &quote!(__V));
        let enters = enters(grammar, slot, |id| quote!(#pass::__enters(__pass, #id)));
        let unchanged = self.succeed(quote!(__item));
        let body = self.succeed(self.rebuild(&slot.shape, Arity::ONE).code);
        quote! {
            #[inline]
            fn #name<#generics>(__item: #ty, __pass: &mut __V) -> #returns where #bounds {
                if !#enters { return #unchanged; }
                #body
            }
        }
    }

    /// What replaces `__item`, which stands where `allowed` is.
    fn rebuild(&self, shape: &Shape, allowed: Arity) -> Results {
        match &shape.form {
            Form::Node(id) => {
                let node = self.resolved(*id);
                let results =
                    node.packed(self.step(&node, quote!(hooks::<true>), quote!(__item)), allowed);
                // In a `Vec<Option<_>>` it is the option that is spliced.
                let arity = if results.arity.many { allowed } else { results.arity };
                Results { code: results.widen(arity), arity }
            }
            Form::Value { .. } => Results::one(quote!(__item)),
            Form::Tuple(elements) => {
                let elements = elements.iter().enumerate().map(|(index, element)| {
                    let index: Index = index.into();
                    let code = self.rebuild(element, Arity::ONE).code;
                    quote!({ let __item = __item.#index; #code })
                });
                Results::one(quote!((#(#elements,)*)))
            }
            Form::Held(holder, item) => {
                self.rewrap(shape, holder, item, self.rebuild(item, allowed.inside(holder)))
            }
        }
    }

    fn rewrap(&self, shape: &Shape, holder: &Holder, item: &Shape, items: Results) -> Results {
        let code = &items.code;
        match (holder, items.arity) {
            (Holder::Box, _) => rebox(quote!(__item), items),
            (Holder::Subtree, _) => {
                rebox(quote!(__item.into_box()), items).map(&quote!(__ast::subtree(__node)))
            }
            (Holder::Shared(pointer), _) => Results::one(quote! {
                __ast::#pointer::new({ let __item = __ast::#pointer::unwrap_or_clone(__item); #code })
            }),
            (Holder::Option, Arity::BOTH) => Results {
                code: quote!(match __item { __ast::Some(__item) => #code, __ast::None => __ast::one(__ast::None) }),
                arity: Arity::MANY,
            },
            (Holder::Option, _) => {
                let code = items.widen(Arity::OPTIONAL);
                Results::one(
                    quote!(match __item { __ast::Some(__item) => #code, __ast::None => __ast::None }),
                )
            }
            (Holder::Vec, arity) => {
                let add = if arity.many { quote!(splice) } else { quote!(put_back) };
                Results::one(quote!({
                    let mut __edit = __ast::ListEdit::new(__item);
                    while let __ast::Some(__item) = __edit.take() { __edit.#add(#code); }
                    __edit.finish()
                }))
            }
            (Holder::Container { key, .. }, _) => {
                let adapter = adapter(shape, *key, item);
                Results::one(if self.is_fallible {
                    quote!(#adapter::try_map::<__V::Error>(__item, |__item| __ast::Ok(#code))?)
                } else {
                    quote!(#adapter::map(__item, |__item| #code))
                })
            }
            (Holder::Reference, _) => {
                unreachable!("a grammar that mutates has no node behind `&`")
            }
        }
    }
}

/// Puts the results for the content of `boxed` in boxes, the first in the one that it came from.
fn rebox(boxed: TokenStream, items: Results) -> Results {
    let Results { code, arity } = items.map(&quote!(__shell.fill(__node)));
    Results {
        code: quote!({ let (__item, mut __shell) = __ast::Shell::open(#boxed); #code }),
        arity,
    }
}
