//! The walks of a type with `#[derive(Node)]`. For `struct Not(Box<Expr>)`, the one that reads is:
//!
//! ```text
//! impl<'ast, K: Driver<V, R>, V, R> Read<'ast, __Grammar, K, V, R> for Not
//! where __Grammar: __Reads<'ast, K, V, R>
//! {
//!     fn enter(&'ast self, pass: &mut V, place: Place<..>) -> R { Self::__read(self, pass, place, Read::fields) }
//!     fn fields(&'ast self, pass: &mut V, place: Place<..>) -> R {
//!         let progress = &mut progress(pass, place.is_node);
//!         match self { Self { 0: field } => { <Box<Expr> as Field<..>>::read(field, progress, Read::enter); } }
//!         progress.flow
//!     }
//! }
//! ```

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::distinct;
use crate::emit::code::number;
use crate::model::{Derived, DerivedField, DerivedVariant, Parameters, Usage};

pub fn emit(derived: &Derived) -> TokenStream {
    let Derived { grammar, offer, shared, .. } = derived;
    let emitter = Emitter::new(derived, quote!(__Grammar<#shared>));
    let mut items = TokenStream::new();
    match &derived.variants {
        None => items = emitter.marked_value(),
        Some(variants) => {
            items.extend([emitter.names(variants), emitter.leaf(variants), emitter.projections()]);
            items.extend(offer.reads.then(|| emitter.read(variants)));
            items.extend(offer.changes.then(|| emitter.change(variants)));
            items.extend(offer.maps.then(|| emitter.map(variants)));
            items.extend(offer.reflects.then(|| emitter.compare(variants)));
        }
    }
    quote! {
        #[allow(deprecated)]
        const _: () = {
            use #grammar::{__Grammar, __runtime::{self as __ast, in_place::{self as __in, fallbacks::*}}};
            #items
        };
    }
}

/// The impl of `Declares` for the value `ty`, after its header.
pub fn declaration(ty: &TokenStream, is_fixed: bool) -> TokenStream {
    quote!({
        const IS_FIXED: __ast::bool = #is_fixed;
        #[inline]
        fn debug<'__value>(__value: &'__value #ty) -> &'__value dyn __ast::Debug { __ast::Value(__value).debug() }
        #[inline]
        fn equals(__left: &#ty, __right: &#ty) -> __ast::Option<__ast::bool> { __ast::Value(__left).try_equals(__right) }
    })
}

struct Emitter<'a> {
    derived: &'a Derived,
    marker: TokenStream,
    /// What tells its impls from those of other leaves.
    key: TokenStream,
    /// The impls' parameters and bounds, with those that find a wrapper's arguments.
    generics: TokenStream,
    bounds: TokenStream,
    /// `<T as Field<..>>` for each such argument.
    arguments: Vec<TokenStream>,
}

fn binding(stem: &str, position: usize) -> Ident {
    format_ident!("__{stem}{position}")
}

/// The pattern of a variant, with a binding for each `wanted` field.
fn pattern(
    variant: &DerivedVariant,
    stem: &str,
    wanted: impl Fn(&DerivedField) -> bool,
) -> TokenStream {
    let fields = variant.fields.iter().enumerate().filter(|(_, field)| wanted(field));
    let fields = fields.map(|(position, DerivedField { member, .. })| {
        let name = binding(stem, position);
        quote!(#member: #name,)
    });
    let path = &variant.path;
    quote!(#path { #(#fields)* .. })
}

/// A match on the reference `self`, which may be to an enum without variants.
fn on_self(arms: impl Iterator<Item = TokenStream>) -> TokenStream {
    let arms: TokenStream = arms.collect();
    if arms.is_empty() { quote!(match *self {}) } else { quote!(match self { #arms }) }
}

/// The role of a field: its own, or that of the wrapper's place.
fn role(field: &DerivedField) -> Option<TokenStream> {
    match field.role.map(number) {
        Some(id) => Some(quote!(__ast::Some(#id))),
        None => field.holds_argument.then(|| quote!(__place.role)),
    }
}

impl<'a> Emitter<'a> {
    fn new(derived: &'a Derived, marker: TokenStream) -> Self {
        let Derived { all: Parameters { declared, bounds, .. }, walked, .. } = derived;
        let vias: Vec<Ident> = (0..walked.len()).map(|position| binding("Via", position)).collect();
        let found: Vec<_> =
            vias.iter().map(|via| quote!(__in::Field<#marker, __S, #via>)).collect();
        let (key, generics) = match walked.is_empty() {
            true => (marker.clone(), declared.clone()),
            false => (
                quote!(__in::Composite<#marker, __S, (#(#vias,)*)>),
                quote!(#declared __S, #(#vias,)*),
            ),
        };
        let arguments =
            walked.iter().zip(&found).map(|(own, found)| quote!(<#own as #found>)).collect();
        Emitter {
            derived,
            bounds: quote!(#bounds #(#walked: #found,)*),
            marker,
            key,
            generics,
            arguments,
        }
    }

    /// `<Type as Field<..>>::item(arguments)`. In every walk it is spelt alike and has the span of the type, so
    /// that rustc reports it once.
    fn found(
        &self,
        field: &DerivedField,
        item: &str,
        arguments: Option<TokenStream>,
    ) -> TokenStream {
        let scope = match field.holds_argument {
            true => quote!(__S),
            false if self.derived.projections.is_empty() => quote!(()),
            false => quote!(Self),
        };
        let (ty, marker) = (&field.ty, &self.marker);
        let mut spans = ty.clone().into_iter().map(|token| token.span());
        let first = spans.next().unwrap_or_else(Span::call_site);
        let last = spans.last().unwrap_or(first);
        let (open, item) = (quote_spanned!(first=> <), Ident::new(item, last));
        let arguments = arguments.map(|arguments| quote_spanned!(last=> (#arguments)));
        quote!(#open #ty as __in::Field<#marker, #scope, _>>::#item #arguments)
    }

    fn marked_value(&self) -> TokenStream {
        let Derived { ty, own, all: Parameters { declared, bounds, .. }, is_fixed, .. } =
            self.derived;
        let (marker, body) = (&self.marker, declaration(ty, *is_fixed && own.types.is_empty()));
        quote!(impl<#declared> __in::Declares<#ty, __in::Marked> for #marker where #bounds #body)
    }

    fn projections(&self) -> TokenStream {
        let Derived { ty, own, projections, .. } = self.derived;
        let implementations = projections.iter().enumerate().map(|(position, projection)| {
            let position = number(position);
            let header =
                own.implement(quote!(__in::Declares<#projection, __in::Entry<#position>> for #ty));
            let body = declaration(projection, false);
            quote!(#header #body)
        });
        implementations.collect()
    }

    fn names(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Derived { ty, own, offer, .. } = self.derived;
        let header = own.implement(quote!(__in::Derived for #ty));
        let names = offer.reflects.then(|| {
            let body = on_self(variants.iter().map(|DerivedVariant { path, name, fields }| {
                let fields = fields.iter().map(|field| &field.name);
                quote!(#path { .. } => (#name, &[#(#fields),*]),)
            }));
            quote!(#[inline] fn names(&self) -> __in::Names { #body })
        });
        quote!(#header { type Same = Self; #names })
    }

    fn leaf(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, bounds, arguments } = self;
        let Derived { ty, is_fixed, .. } = derived;
        let scope = derived.walked.is_empty().then(|| quote!(__S));
        let fields = variants.iter().flat_map(|variant| &variant.fields);
        let found: Vec<_> = fields
            .filter(|field| field.usage == Usage::Walked)
            .map(|field| self.found(field, "SHAPE", None))
            .collect();
        let found = distinct(found.iter());
        let identity = if scope.is_some() { quote!(()) } else { key.clone() };
        quote! {
            impl<#generics #scope> __in::Leaf<#marker, __S, #key> for #ty where #bounds {
                const LEAF: __in::Shape = __in::derived_shape::<Self, #identity>(
                    #is_fixed #(&& #arguments::SHAPE.is_fixed)*,
                    || const { &[#(#found),*] },
                );
            }
        }
    }

    /// The statement that walks a field, bound to `name`, by reference.
    fn step(&self, field: &DerivedField, name: &Ident, [method, walk]: &[&str; 2]) -> TokenStream {
        let (walk, role) = (format_ident!("{walk}"), role(field).into_iter());
        let call =
            self.found(field, method, Some(quote!(#name, &mut __progress, __in::#walk::enter)));
        quote!(#(__progress.role = #role;)* #call;)
    }

    fn read(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, bounds, arguments } = self;
        let Derived { ty, grammar, shared, offer, .. } = derived;
        let words = ["read", "Read"];
        let body = on_self(variants.iter().map(|variant| {
            let steps = variant.fields.iter().enumerate().map(|(position, field)| {
                let name = binding("field", position);
                match field.usage {
                    Usage::Walked => self.step(field, &name, &words),
                    _ if !offer.reflects => TokenStream::new(),
                    Usage::Skipped => quote!(__progress.skipped(__ast::Value(#name).debug());),
                    Usage::Meta => quote!(__progress.meta(__ast::Value(#name).debug());),
                }
            });
            let pattern =
                pattern(variant, "field", |field| offer.reflects || field.usage == Usage::Walked);
            quote!(#pattern => { #(#steps)* })
        }));
        let body = match offer.reflects && !variants.is_empty() {
            true => quote!(__progress.open(self, __in::Derived::names); #body __progress.close();),
            false => body,
        };
        let pass = quote!(__K, __V, __R);
        let signature =
            quote!((&'__ast self, __pass: &mut __V, __place: __in::Place<(#key, __K)>) -> __R);
        let body = self.in_progress(variants, body);
        quote! {
            impl<'__ast, #generics __K: __ast::Driver<__V, __R>, __V: ?__ast::Sized, __R> __in::Read<'__ast, #key, #pass> for #ty
            where #bounds #marker: #grammar::__Reads<'__ast, #shared #pass>,
                #(#arguments::Leaf: __in::Read<'__ast, #arguments::Key, #pass> + '__ast,)*
            {
                #[inline(always)]
                fn enter #signature { Self::__read(self, __pass, __place, __in::Read::fields) }
                #[inline]
                fn fields #signature { #body }
            }
        }
    }

    fn in_progress(&self, variants: &[DerivedVariant], body: TokenStream) -> TokenStream {
        let marker = &self.marker;
        if variants.is_empty() {
            return body;
        }
        quote!(let mut __progress = __in::progress::<#marker, __K, __V, __R>(__pass, __place.is_node); #body __progress.flow)
    }

    fn change(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, bounds, arguments } = self;
        let Derived { ty, grammar, shared, .. } = derived;
        let words = ["change", "Change"];
        let body = on_self(variants.iter().map(|variant| {
            let fields =
                variant.fields.iter().enumerate().filter(|(_, field)| field.usage == Usage::Walked);
            let steps = fields
                .map(|(position, field)| self.step(field, &binding("field", position), &words));
            let pattern = pattern(variant, "field", |field| field.usage == Usage::Walked);
            quote!(#pattern => { #(#steps)* })
        }));
        let pass = quote!(__K, __V, __R);
        let signature =
            quote!((&mut self, __pass: &mut __V, __place: __in::Place<(#key, __K)>) -> __R);
        let body = self.in_progress(variants, body);
        quote! {
            impl<#generics __K: __ast::Driver<__V, __R>, __V: ?__ast::Sized, __R> __in::Change<#key, #pass> for #ty
            where #bounds #marker: #grammar::__Changes<#shared #pass>,
                #(#arguments::Leaf: __in::Change<#arguments::Key, #pass>,)*
            {
                #[inline(always)]
                fn enter #signature { Self::__change(self, __pass, __place, __in::Change::fields) }
                #[inline]
                fn fields #signature { #body }
            }
        }
    }

    fn map(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, bounds, arguments } = self;
        let Derived { ty, grammar, shared, .. } = derived;
        let arms = variants.iter().map(|variant| {
            let fields = variant.fields.iter().enumerate().map(|(position, field)| {
                let (member, name) = (&field.member, binding("field", position));
                if field.usage != Usage::Walked {
                    return quote!(#member: #name,);
                }
                let role = role(field).unwrap_or(quote!(__ast::None));
                let arguments = quote!(#name, __pass, #role, __in::Map::<_, __K, __V, __E>::enter);
                let call = self.found(field, "map_hooked", Some(arguments));
                quote!(#member: #call?,)
            });
            let (pattern, path) = (pattern(variant, "field", |_| true), &variant.path);
            quote!(#pattern => __ast::Ok(#path { #(#fields)* }),)
        });
        let pass = quote!(__K, __V, __E);
        let signature = quote!((self, __pass: &mut __V, __place: __in::Place<(#key, __K)>) -> __ast::Result<Self, __E>);
        quote! {
            impl<#generics __K, __V: ?__ast::Sized, __E> __in::Map<#key, #pass> for #ty
            where #bounds #marker: #grammar::__Maps<#shared #pass>,
                #(#arguments::Leaf: __in::Map<#arguments::Key, #pass>,)*
            {
                #[inline(always)]
                fn enter #signature { Self::__map(self, __pass, __place, __in::Map::fields) }
                #[inline]
                fn fields #signature { match self { #(#arms)* } }
            }
        }
    }

    fn compare(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, key, generics, bounds, arguments, .. } = self;
        let Derived { ty, shared_types, .. } = derived;
        let is_content = |field: &DerivedField| field.usage != Usage::Meta;
        let with_content = variants.iter().filter(|variant| variant.fields.iter().any(is_content));
        let arms = with_content.map(|variant| {
            let fields = variant.fields.iter().enumerate().filter(|(_, field)| is_content(field));
            let tests = fields.map(|(position, field)| {
                let [left, right] = ["left", "right"].map(|stem| binding(stem, position));
                if field.usage == Usage::Skipped {
                    return quote!(__in::compared(#left, __ast::Value(#left).try_equals(#right)));
                }
                self.found(field, "same", Some(quote!(#left, #right, __in::Compare::compare)))
            });
            let [left, right] = ["left", "right"].map(|stem| pattern(variant, stem, is_content));
            quote!((#left, #right) => #(#tests)&&*,)
        });
        quote! {
            impl<#generics> __in::Compare<#key> for #ty
            where #bounds #(#shared_types: __ast::PartialEq,)* #(#arguments::Leaf: __in::Compare<#arguments::Key>,)* {
                #[inline]
                fn compare(&self, __other: &Self, _: __ast::PhantomData<#key>) -> __ast::bool {
                    match (self, __other) { #(#arms)* _ => __in::is_same_variant(self, __other) }
                }
            }
        }
    }
}
