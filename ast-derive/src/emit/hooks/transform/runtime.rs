//! Connects a transform to the runtime's own walk by value. The runtime rebuilds a root, such as
//! the list in `statements.transform(&mut pass)`, and the fields of a `#[derive(Node)]` type.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Pass;
use crate::emit::code::{Stage, hook_key, key, marker};
use crate::emit::path;
use crate::emit::structure::walk::Driving;
use crate::model::{Hook, Parameters, SlotId};

impl Pass<'_> {
    pub(super) fn driving(&self) -> Driving {
        let Parameters { declared, arguments, .. } = &self.grammar.parameters;
        let (name, marker) = (self.name, marker(self.grammar));
        let (pass, mode, error) = match self.is_fallible {
            true => {
                (quote!(#name<#arguments Error = __E>, __E), quote!(Fallible<__E>), quote!(__E))
            }
            false => (quote!(#name<#arguments>), quote!(Plain), quote!(__ast::Infallible)),
        };
        Driving {
            generics: quote!(#declared __V: ?__ast::Sized + #pass),
            bounds: self.bounds.clone(),
            pass: [quote!(__ast::in_place::Rebuilding<#marker, __ast::#mode>), quote!(__V), error],
        }
    }

    /// The function that finds the trail of the pass `__V`.
    pub(super) fn trail(&self) -> TokenStream {
        self.helper("trail", 0, quote!())
    }

    /// The `Result` of `call`, which returns what this trait's hooks do.
    fn as_result(&self, call: TokenStream) -> TokenStream {
        if self.is_fallible { call } else { quote!(__ast::Ok(#call)) }
    }

    /// The impls through which the runtime asks which nodes a pruned pass enters, and calls the
    /// pass's hooks on the types in `hooks(..)`.
    pub(super) fn for_runtime(&self) -> TokenStream {
        let (name, marker) = (self.name, marker(self.grammar));
        let Driving { generics, bounds, pass: [kind, pass, error] } = self.driving();
        let hooks = self.grammar.hooks.iter().map(|hook @ Hook { ty, .. }| {
            let methods = [Stage::Pre, Stage::Post].map(|stage| {
                let (method, own) = (format_ident!("{}", stage.word()), stage.of_hook(hook));
                let call = self.as_result(quote!(#name::#own(__pass, __item)));
                quote!(#[inline] fn #method(__item: #ty, __pass: &mut #pass) -> __ast::Result<#ty, #error> { #call })
            });
            let key = hook_key(hook);
            quote!(impl<#generics> __ast::in_place::MapHooks<#ty, #kind, #pass, #error> for #key where #bounds { #(#methods)* })
        });
        let trail = path::trail(self.grammar, name);
        // The walk names this function at every field, so it gets a short name.
        let own_trail = self.grammar.apis.path.then(|| {
            let (helper, generics) = (self.helper_name("trail", 0), &self.generics);
            quote! {
                #[inline(always)]
                fn #helper<#generics>(__pass: &mut __V) -> __ast::Option<&mut __ast::path::Trail> where #bounds {
                    __ast::path::trail(#name::tracked_path(__pass))
                }
            }
        });
        quote! {
            #own_trail
            impl<#generics> __ast::Enters<#kind, #pass, #error> for #marker where #bounds {
                #[inline(always)]
                fn enters(__pass: &#pass, __id: __ast::usize) -> __ast::bool { #name::__enters(__pass, __id) }
                #trail
            }
            #(#hooks)*
        }
    }

    /// Lets a transform start on the wrapper that `slot` walks.
    pub(super) fn root(&self, slot: SlotId) -> TokenStream {
        let Driving { generics, bounds, pass: [kind, pass, error] } = self.driving();
        let (key, ty) = (key(self.grammar, slot), &self.grammar.slots[slot].shape.ty);
        let helper = self.helper("slot", slot, quote!());
        let call = self.as_result(quote!(#helper(__item, __pass)));
        quote! {
            impl<#generics> __ast::in_place::Map<#ty, #kind, #pass, #error> for #key where #bounds {
                type Arity = __ast::One;
                const MAP: fn(#ty, &mut #pass) -> __ast::Result<#ty, #error> = |__item, __pass| #call;
            }
        }
    }
}
