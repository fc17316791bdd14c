//! Rebuilding a field around the results of its nodes, in the allocations that it has.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Index;

use super::Pass;
use super::results::unit;
use crate::emit::code::{Results, Stage, enters, guarded};
use crate::emit::structure::{contents, destructure};
use crate::model::{Arity, Form, Holder, Shape, Slot};

impl Pass<'_> {
    pub(super) fn slot(&self, number: usize, slot: &Slot) -> TokenStream {
        let Pass { grammar, name: pass, generics, bounds, .. } = self;
        let name = self.helper_name("slot", number);
        let ty = &slot.shape.ty;
        let returns = self.returns(ty, &quote!(__V));
        let enters = enters(grammar, slot, |id| quote!(#pass::__enters(__pass, #id)));
        let unchanged = self.succeed(quote!(__item));
        let body = guarded(slot, self.succeed(self.rebuild(&slot.shape, Arity::ONE).code));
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
            Form::Value(_) | Form::Ignored => Results::one(quote!(__item)),
            Form::Wrapped(slot) => {
                let (helper, check) = (self.helper("slot", *slot, quote!()), &self.check);
                Results::one(quote!(#helper(__item, __pass) #check))
            }
            Form::Hooked(hook, inner) => {
                let Pass { grammar, name, check, .. } = self;
                let [pre, post] =
                    [Stage::Pre, Stage::Post].map(|stage| stage.of_hook(&grammar.hooks[*hook]));
                let Results { code, arity } = self.rebuild(inner, allowed);
                let code = quote!({ let __item = #name::#pre(__pass, __item) #check; #code });
                Results {
                    code: self.bind(
                        arity,
                        code,
                        unit(arity, quote!(#name::#post(__pass, __node) #check)),
                    ),
                    arity,
                }
            }
            Form::Sequence(shapes) => {
                let steps = shapes.iter().map(|shape| self.rebuild(shape, Arity::ONE).code);
                Results::one(quote!({ #(let __item = #steps;)* __item }))
            }
            Form::Cases(cases) => {
                let arms = cases.iter().map(|case| {
                    let (pattern, bound) = destructure(case, "part", |_| true);
                    let fields = bound.iter().map(|(name, part)| {
                        let (member, code) =
                            (&part.member, self.rebuild(&part.shape, Arity::ONE).code);
                        quote!(#member: { let __item = #name; #code })
                    });
                    let path = &case.path;
                    quote!(#pattern => #path { #(#fields),* },)
                });
                Results::one(quote!(match __item { #(#arms)* }))
            }
            Form::Either { item, contained, cases } => {
                let contents = contents(&shape.ty, item);
                let [contained, cases] =
                    [contained, cases].map(|shape| self.rebuild(shape, Arity::ONE).code);
                Results::one(quote!(if #contents::EXIST { #contained } else { #cases }))
            }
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
            (Holder::Box, _) => self.in_box(quote!(__item), quote!(__item), items),
            (Holder::Subtree, _) => self
                .in_box(quote!(__item.into_box()), quote!(__item), items)
                .map(&quote!(__ast::subtree(__node))),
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
            (Holder::Container { .. }, _) => {
                let contents = contents(&shape.ty, &item.ty);
                Results::one(if self.is_fallible {
                    quote!(#contents::try_map::<__V::Error>(__item, |__item| __ast::Ok(#code))?)
                } else {
                    quote!(#contents::map(__item, |__item| #code))
                })
            }
            (Holder::Reference, _) => {
                unreachable!("a grammar that mutates has no node behind `&`")
            }
        }
    }
}
