//! Rebuilds a field around the results of its nodes, in the allocations that it has. For a
//! `Vec<Stmt>` whose hooks return a `Splice`:
//!
//! ```text
//! fn __slot_0<V: Transform>(item: Vec<Stmt>, pass: &mut V) -> Vec<Stmt> {
//!     let mut edit = ListEdit::new(item);
//!     while let Some(item) = edit.take() { edit.splice(Stmt::hooks::<true>(item, pass)) }
//!     edit.finish()
//! }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use syn::Index;

use super::Pass;
use super::results::unit;
use crate::emit::code::{Results, Stage, enters, enters_part, guarded};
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
        let body = guarded(slot, self.succeed(self.rebuild(slot, &slot.shape, Arity::ONE).code));
        quote! {
            #[inline]
            fn #name<#generics>(__item: #ty, __pass: &mut __V) -> #returns where #bounds {
                if !#enters { return #unchanged; }
                #body
            }
        }
    }

    /// The expression for what replaces `__item`. `allowed` is how many results its place has room
    /// for: many in a `Vec`, none or one in an `Option`.
    fn rebuild(&self, slot: &Slot, shape: &Shape, allowed: Arity) -> Results {
        match &shape.form {
            Form::Node(id) => {
                let node = self.resolved(*id);
                let results = self.step(&node, quote!(hooks::<true>), quote!(__item));
                let results = self.packed(&node, quote!(__item), results, allowed);
                // The items of a `Vec<Option<Stmt>>` are options, so each result gets a `Some`.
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
                let Results { code, arity } = self.rebuild(slot, inner, allowed);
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
                let steps = shapes.iter().map(|shape| self.rebuild(slot, shape, Arity::ONE).code);
                Results::one(quote!({ #(let __item = #steps;)* __item }))
            }
            Form::Cases(cases) => {
                let arms = cases.iter().map(|case| {
                    let (pattern, bound) = destructure(case, "part", |_| true);
                    let fields = bound.iter().map(|(name, part)| {
                        let (member, code) =
                            (&part.member, self.rebuild(slot, &part.shape, Arity::ONE).code);
                        quote!(#member: { let __item = #name; #code })
                    });
                    let path = &case.path;
                    quote!(#pattern => #path { #(#fields),* },)
                });
                Results::one(quote!(match __item { #(#arms)* }))
            }
            Form::Tuple(elements) => {
                let elements = elements.iter().enumerate().map(|(index, element)| {
                    let index: Index = index.into();
                    let code = self.rebuild(slot, element, Arity::ONE).code;
                    quote!({ let __item = __item.#index; #code })
                });
                Results::one(quote!((#(#elements,)*)))
            }
            Form::Held(holder, item) => {
                let items = self.rebuild(slot, item, allowed.inside(holder));
                let results = self.numbered(shape, holder, item, items);
                let (pass, code) = (&self.name, &results.code);
                match enters_part(
                    self.grammar,
                    slot,
                    item,
                    |id| quote!(#pass::__enters(__pass, #id)),
                ) {
                    Some(enters) if holder.may_copy() => {
                        Results::one(quote!(if #enters { #code } else { __item }))
                    }
                    _ => results,
                }
            }
        }
    }

    /// Like `rewrap`, but in a grammar with paths the items of a list also get their indices.
    fn numbered(&self, shape: &Shape, holder: &Holder, item: &Shape, items: Results) -> Results {
        let (layout, length) = match holder {
            _ if !self.grammar.apis.path => return self.rewrap(shape, holder, item, items),
            Holder::Vec | Holder::Slice(_) => {
                (quote!(__ast::Layout::List), quote!(<[_]>::len(&__item)))
            }
            Holder::Container { .. } => {
                let contents = contents(&shape.ty, &item.ty);
                (quote!(#contents::LAYOUT), quote!(#contents::count(&__item)))
            }
            _ => return self.rewrap(shape, holder, item, items),
        };
        let (trail, Results { code, arity }) = (self.trail(), items);
        let items = Results { code: quote!({ __indices.next(#trail(__pass)); #code }), arity };
        let list = self.rewrap(shape, holder, item, items).code;
        Results::one(quote!({
            let mut __indices = __ast::path::Indices::start(#trail(__pass), #layout, || #length);
            let __list = #list;
            __indices.end(#trail(__pass));
            __list
        }))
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
                Results::one(self.map_items(&contents(&shape.ty, &item.ty), quote!(__item), code))
            }
            (Holder::Cow, _) => Results::one(quote! {
                __ast::Cow::Owned({ let __item = __ast::Cow::into_owned(__item); #code })
            }),
            (Holder::Slice(pointer), _) if matches!(**pointer, Holder::Cow) => {
                let item = &item.ty;
                let list = contents(&quote!(__ast::Vec<#item>), item);
                let owned = self.map_items(&list, quote!(__ast::Cow::into_owned(__item)), code);
                Results::one(quote!(__ast::Cow::Owned(#owned)))
            }
            (Holder::Mutable | Holder::Slice(_), _) => {
                Results::one(quote!(__ast::rebuild_borrowed::<_, __V>(__item)))
            }
            (Holder::Reference, _) => {
                unreachable!("a grammar that mutates has no node behind `&`")
            }
        }
    }

    /// Replaces each `__item` of the `container` by `code`.
    fn map_items(
        &self,
        contents: &TokenStream,
        container: TokenStream,
        code: &TokenStream,
    ) -> TokenStream {
        if self.is_fallible {
            quote!(#contents::try_map::<__V::Error>(#container, |__item| __ast::Ok(#code))?)
        } else {
            quote!(#contents::map(#container, |__item| #code))
        }
    }
}
