//! The walks of a type with `#[derive(Node)]`. For `struct Not(Box<Expr>)`, the one that reads is:
//!
//! ```text
//! impl<'ast, K: Driver<V, R>, V, R> Read<'ast, __Grammar, K, V, R> for Not
//! where __Grammar: __Reads<'ast, K, V, R>
//! {
//!     const ENTER: ReadLeaf<..> = Self::__read;
//!     fn __read(&'ast self, pass: &mut V, place: Place<..>) -> R {
//!         let progress = &mut progress(pass, place.is_node);
//!         match self { Self { 0: field } => { <Box<Expr> as Field<..>>::read(field, progress, Read::ENTER); } }
//!         progress.flow
//!     }
//! }
//! ```

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use crate::emit::code::number;
use crate::model::{Derived, DerivedField, DerivedVariant, Parameters, Usage};

pub fn emit(derived: &Derived) -> TokenStream {
    let Derived { grammar, offer, shared, .. } = derived;
    let emitter = Emitter::new(derived, quote!(__Grammar<#shared>));
    let mut items = TokenStream::new();
    match &derived.variants {
        None => items = emitter.marked_value(),
        Some(variants) => {
            items.extend([emitter.leaf(variants), emitter.projections()]);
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
    arguments: Vec<Argument>,
}

/// How a wrapper's argument is found.
struct Argument {
    /// `<T as Field<..>>`
    found: TokenStream,
    leaf: Ident,
    key: Ident,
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

/// A match on the reference `self`, which may be to an enum without variants. `None` is an arm that
/// does nothing.
fn on_self(arms: impl Iterator<Item = Option<TokenStream>>) -> TokenStream {
    let arms: Vec<_> = arms.collect();
    let others = arms.iter().any(Option::is_none).then(|| quote!(_ => {}));
    if arms.is_empty() { quote!(match *self {}) } else { quote!(match self { #(#arms)* #others }) }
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
        let (mut bounds, mut arguments) = (bounds.clone(), Vec::new());
        let mut inferred = Vec::new();
        for (position, own) in walked.iter().enumerate() {
            let [leaf, key, via] = ["Leaf", "Key", "Via"].map(|stem| binding(stem, position));
            let field = quote!(__in::Field<#marker, __S, #leaf, #key, #via>);
            bounds.extend(quote!(#own: #field,));
            if derived.fields().flat_map(|field| &field.keys).any(|ty| *own == ty.to_string()) {
                bounds.extend(quote!(#key: __in::OfValue,));
            }
            inferred.push(quote!(#leaf, #key, #via));
            arguments.push(Argument { found: quote!(<#own as #field>), leaf, key });
        }
        let (key, generics) = match walked.is_empty() {
            true => (marker.clone(), declared.clone()),
            false => (
                quote!(__in::Composite<#marker, __S, (#((#inferred),)*)>),
                quote!(#declared __S, #(#inferred,)*),
            ),
        };
        Emitter { derived, bounds, marker, key, generics, arguments }
    }

    /// The bounds of an impl, in which the leaf of each argument has the trait of its key.
    fn bounds(&self, of_key: impl Fn(&Ident) -> TokenStream) -> TokenStream {
        let mut bounds = self.bounds.clone();
        for Argument { leaf, key, .. } in &self.arguments {
            let bound = of_key(key);
            bounds.extend(quote!(#leaf: #bound,));
        }
        bounds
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
        let found = quote!(#open #ty as __in::Field<#marker, #scope, _, _, _>>::#item #arguments);
        field.keys.iter().fold(found, |found, key| {
            let inferred = quote_spanned!(key.span()=> _);
            quote!(({ __in::map_key::<#marker, #scope, #key, _, #inferred, _>(); #found }))
        })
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

    fn leaf(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, bounds, arguments } = self;
        let Derived { ty, is_fixed, offer, .. } = derived;
        let scope = derived.walked.is_empty().then(|| quote!(__S));
        let mut positions = HashMap::new();
        let (mut shapes, mut sets) = (Vec::new(), Vec::new());
        for DerivedVariant { path, fields, .. } in variants {
            let mut set = 0_u64;
            for field in fields.iter().filter(|field| field.usage == Usage::Walked) {
                let position = *positions.entry(field.ty.to_string()).or_insert_with(|| {
                    shapes.push(self.found(field, "SHAPE", None));
                    shapes.len() - 1
                });
                set |= 1 << position.min(63);
            }
            sets.push(quote!(#path { .. } => #set,));
        }
        let field_set = (sets.len() > 1 && !shapes.is_empty())
            .then(|| quote!(#[inline(always)] fn field_set(&self) -> __ast::u64 { match self { #(#sets)* } }));
        let arguments = arguments.iter().map(|own| &own.found);
        let is_fixed = (!is_fixed || scope.is_none()).then(
            || quote!(const IS_FIXED: __ast::bool = #is_fixed #(&& #arguments::SHAPE.is_fixed)*;),
        );
        let names = offer.reflects.then(|| {
            let body = on_self(variants.iter().map(|DerivedVariant { path, name, fields }| {
                let fields = fields.iter().map(|field| &field.name);
                Some(quote!(#path { .. } => (#name, &[#(#fields),*]),))
            }));
            quote!(#[inline] fn names(&self) -> __in::Names { #body })
        });
        quote! {
            impl<#generics #scope> __in::Leaf<#marker, __S, #key> for #ty where #bounds {
                type Same = Self;
                const FIELDS: &'static [__in::Shape] = &[#(#shapes),*];
                #is_fixed #field_set
                #names
            }
        }
    }

    /// The statement that walks a field, bound to `name`, by reference.
    fn step(&self, field: &DerivedField, name: &Ident, [method, walk]: &[&str; 2]) -> TokenStream {
        let (walk, role) = (format_ident!("{walk}"), role(field).into_iter());
        let call =
            self.found(field, method, Some(quote!(#name, &mut __progress, __in::#walk::ENTER)));
        quote!(#(__progress.role = #role;)* #call;)
    }

    fn read(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, .. } = self;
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
            let is_read = |field: &DerivedField| offer.reflects || field.usage == Usage::Walked;
            let pattern = pattern(variant, "field", is_read);
            variant.fields.iter().any(is_read).then(|| quote!(#pattern => { #(#steps)* }))
        }));
        let scope = if derived.walked.is_empty() { quote!(()) } else { quote!(__S) };
        let body = match offer.reflects && !variants.is_empty() {
            true => quote! {
                __progress.open(self, <Self as __in::Leaf<#marker, #scope, #key>>::names); #body __progress.close();
            },
            false => body,
        };
        let (pass, body) = (quote!(__K, __V, __R), self.in_progress(variants, body));
        let bounds = self.bounds(|key| quote!(__in::Read<'__ast, #key, #pass>));
        let outlives = (!derived.own.is_empty()).then(|| quote!(#ty: '__ast));
        quote! {
            impl<'__ast, #generics __K: __ast::Driver<__V, __R>, __V: ?__ast::Sized, __R> __in::Read<'__ast, #key, #pass> for #ty
            where #bounds #marker: #grammar::__Reads<'__ast, #shared #pass>, #outlives
            {
                const ENTER: __in::ReadLeaf<'__ast, Self, (#key, __K), __V, __R> = Self::__read;
                #[inline]
                fn __read(&'__ast self, __pass: &mut __V, __place: __in::Place<(#key, __K)>) -> __R { #body }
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
        let Emitter { derived, marker, key, generics, .. } = self;
        let Derived { ty, grammar, shared, .. } = derived;
        let words = ["change", "Change"];
        let body = on_self(variants.iter().map(|variant| {
            let fields =
                variant.fields.iter().enumerate().filter(|(_, field)| field.usage == Usage::Walked);
            let steps = fields
                .map(|(position, field)| self.step(field, &binding("field", position), &words));
            let is_walked = |field: &DerivedField| field.usage == Usage::Walked;
            let pattern = pattern(variant, "field", is_walked);
            variant.fields.iter().any(is_walked).then(|| quote!(#pattern => { #(#steps)* }))
        }));
        let (pass, body) = (quote!(__K, __V, __R), self.in_progress(variants, body));
        let bounds = self.bounds(|key| quote!(__in::Change<#key, #pass>));
        quote! {
            impl<#generics __K: __ast::Driver<__V, __R>, __V: ?__ast::Sized, __R> __in::Change<#key, #pass> for #ty
            where #bounds #marker: #grammar::__Changes<#shared #pass>
            {
                const ENTER: __in::ChangeLeaf<Self, (#key, __K), __V, __R> = Self::__change;
                #[inline]
                fn __change(&mut self, __pass: &mut __V, __place: __in::Place<(#key, __K)>) -> __R { #body }
            }
        }
    }

    fn map(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, .. } = self;
        let Derived { ty, grammar, shared, .. } = derived;
        let arms = variants.iter().map(|variant| {
            let fields = variant.fields.iter().enumerate().map(|(position, field)| {
                let (member, name) = (&field.member, binding("field", position));
                if field.usage != Usage::Walked {
                    return quote!(#member: #name,);
                }
                let role = role(field).unwrap_or(quote!(__ast::None));
                let arguments = quote!(#name, __pass, #role, __in::Map::<_, __K, __V, __E>::ENTER);
                let call = self.found(field, "map_hooked", Some(arguments));
                quote!(#member: #call?,)
            });
            let (pattern, path) = (pattern(variant, "field", |_| true), &variant.path);
            quote!(#pattern => __ast::Ok(#path { #(#fields)* }),)
        });
        let pass = quote!(__K, __V, __E);
        let bounds = self.bounds(|key| quote!(__in::Map<#key, #pass>));
        quote! {
            impl<#generics __K, __V: ?__ast::Sized, __E> __in::Map<#key, #pass> for #ty
            where #bounds #marker: #grammar::__Maps<#shared #pass>
            {
                const ENTER: __in::MapLeaf<Self, (#key, __K), __V, __E> = Self::__map;
                #[inline]
                fn __map(self, __pass: &mut __V, __place: __in::Place<(#key, __K)>) -> __ast::Result<Self, __E> {
                    match self { #(#arms)* }
                }
            }
        }
    }

    fn compare(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, key, generics, .. } = self;
        let bounds = self.bounds(|key| quote!(__in::Compare<#key>));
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
            where #bounds #(#shared_types: __ast::PartialEq,)* {
                #[inline]
                fn compare(&self, __other: &Self, _: __ast::PhantomData<#key>) -> __ast::bool {
                    match (self, __other) { #(#arms)* _ => __in::is_same_variant(self, __other) }
                }
            }
        }
    }
}
