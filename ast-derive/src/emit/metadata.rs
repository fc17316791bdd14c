//! The functions that lead `for_each_meta` to the metadata, one for each carrier. For
//! `struct Name(String, #[ast(meta)] Option<Span>)`:
//!
//! ```text
//! fn __seek_0(item: Option<&mut Name>, seeker: &mut Seeker) {
//!     seeker.fields(item, |item, seeker| __seek_1(Some(&mut item.1), seeker), |seeker| __seek_1(None, seeker))
//! }
//! fn __seek_1(item: Option<&mut Option<Span>>, seeker: &mut Seeker) {
//!     Piece::offer(item.as_deref_mut(), seeker);
//!     Layer::<_, Span, ITEMS>::seek(item, seeker, __seek_2);
//! }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Output;
use super::code::{helper, marker, number};
use crate::model::{
    Carrier, CarrierId, CarrierVariant, Grammar, Inside, Layer, Parameters, Position,
};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let carriers = &grammar.carriers.all;
    let (declared, bounds, marker) = (
        &grammar.parameters.declared,
        bounds(is_copied(carriers), &grammar.parameters),
        marker(grammar),
    );
    let roots = grammar.carriers.roots.iter().map(|id| {
        let (ty, seek) = (&carriers[*id].ty, function(carriers, *id));
        quote!(impl<#declared> __meta::Annotated<#marker> for #ty where #bounds { const SEEK: __meta::Seek<Self> = #seek; })
    });
    let functions = functions(carriers);
    output.hidden.extend(quote! {
        const _: () = { use __ast::metadata::{self as __meta, fallbacks::*}; #functions #(#roots)* };
    });
}

/// The path of a carrier's function.
pub fn function(carriers: &[Carrier], id: CarrierId) -> TokenStream {
    let Carrier { ty, parameters: Parameters { turbofish, .. }, inside, .. } = &carriers[id];
    if let Inside::Node(definition) = inside {
        // The cast infers a node's arguments, since a field may give it others than its parameters.
        let name = helper("seek", *definition);
        return quote!((#name as __meta::Seek<#ty>));
    }
    let name = helper("seek", id);
    quote!(#name::<#turbofish>)
}

/// The body of a function that is given the struct or enum `owner`. It runs the statements `values` on
/// the reference `__item`, or `types` if there is no value.
pub fn fields(owner: &TokenStream, values: &TokenStream, types: &TokenStream) -> TokenStream {
    quote!(__seeker.fields(#owner, |__item, __seeker| { #values }, |__seeker| { #types }))
}

/// The functions, which need the runtime's `metadata` in scope as `__meta`, and its fallbacks.
pub fn functions(carriers: &[Carrier]) -> TokenStream {
    let is_copied = is_copied(carriers);
    let functions = carriers.iter().enumerate().filter_map(|(id, carrier)| {
        let Carrier { ty, parameters, is_offered, inside } = carrier;
        let item = quote!(__meta::Option::as_deref_mut(&mut __item));
        let offer = is_offered.then(|| quote!(<__meta::Piece<#ty>>::offer(#item, __seeker);));
        let inside = match inside {
            Inside::Node(_) => return None,
            Inside::Unknown => quote!(<__meta::Piece<#ty>>::offer_items(__item, __seeker);),
            Inside::Variants(variants) => in_variants(carriers, variants),
            Inside::Layers(layers) => layers.iter().map(|own| in_layer(carriers, ty, own, &item)).collect(),
        };
        let (name, declared, bounds) = (helper("seek", id), &parameters.declared, bounds(is_copied, parameters));
        Some(quote! {
            fn #name<#declared>(mut __item: __meta::Option<&mut #ty>, __seeker: &mut __meta::Seeker<'_>)
            where #bounds { #offer #inside }
        })
    });
    functions.collect()
}

/// Metadata is recognised by `Any`, so it may not borrow through a type parameter. If some is
/// behind an `Rc`, changing it may copy a value of such a parameter.
fn bounds(is_copied: bool, Parameters { bounds, types, .. }: &Parameters) -> TokenStream {
    let clone = is_copied.then(|| quote!(+ __meta::Clone));
    let bound = quote!('static #clone);
    quote!(#bounds #(#types: #bound,)*)
}

fn is_copied(carriers: &[Carrier]) -> bool {
    carriers.iter().any(|carrier| match &carrier.inside {
        Inside::Layers(layers) => layers.iter().any(|layer| layer.is_shared && layer.is_certain),
        _ => false,
    })
}

fn in_variants(carriers: &[Carrier], variants: &[CarrierVariant]) -> TokenStream {
    let arms = variants.iter().map(|CarrierVariant { path, fields }| {
        let names = Vec::from_iter((0..fields.len()).map(|index| format_ident!("__part{index}")));
        let members = fields.iter().map(|(member, _)| member);
        let seeks = fields.iter().map(|(_, id)| function(carriers, *id));
        quote!(#path { #(#members: #names,)* .. } => { #(#seeks(__meta::Some(#names), __seeker);)* })
    });
    let values = match variants.is_empty() {
        true => TokenStream::new(),
        false => quote!(match __item { #(#arms)* }),
    };
    let all = variants.iter().flat_map(|variant| &variant.fields);
    let seeks = all.map(|(_, id)| function(carriers, *id));
    fields(&quote!(__item), &values, &quote!(#(#seeks(__meta::None, __seeker);)*))
}

fn in_layer(
    carriers: &[Carrier],
    ty: &TokenStream,
    layer: &Layer,
    item: &TokenStream,
) -> TokenStream {
    let (inner, seek) = (&carriers[layer.inner].ty, function(carriers, layer.inner));
    let position = match layer.position {
        Position::Items => quote!({ __meta::ITEMS }),
        Position::Target => quote!({ __meta::TARGET }),
        Position::Element(index) => {
            let index = number(index);
            quote!(#index)
        }
    };
    let step = match layer.is_certain {
        true => quote!(__meta::seek_inside::<#ty, #inner, #position>(#item, __seeker, #seek);),
        false => quote!(<__meta::Layer<#ty, #inner, #position>>::seek(#item, __seeker, #seek);),
    };
    if layer.is_shared { quote!(if __seeker.could_find::<#inner>(#seek) { #step }) } else { step }
}
