//! Reads a choice through a private enum, where serde would not read its variants as it reads those
//! that were written. Under `tag` and `content`, `enum Expr { Not { inner: Expr }, Nil }` gets:
//!
//! ```text
//! #[derive(Deserialize)]
//! enum __Mirror { Not(#[serde(deserialize_with = "by_name")] Subtree<Not>), Nil }
//!
//! impl<'de> Deserialize<'de> for Expr where __Mirror: Deserialize<'de> {
//!     fn deserialize(data) { match __Mirror::deserialize(data)? { Not(it) => .., Nil => .. } }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{Attribute, parse_quote};

use super::names::{self, TAG_ALIAS};
use super::options::{Direction, Tagging, add, directed, find, has, only_serde, take};
use super::skipped;
use crate::model::Parameters;
use crate::resolve::attributes::Derives;
use crate::resolve::declare::{Declaration, Entry};
use crate::syntax::{Body, Definition, Style, Variant};
use crate::tokens::text;

/// How the mirror reads a variant.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Unchanged,
    Unit,
    /// From a map, and not from a sequence.
    ByName,
    /// Its one field may be an `Option` that is missing.
    Lone,
    /// Its one field is skipped, though stored trees hold it.
    Optional,
}

/// `choice` is the definition of the node `id`, whose productions are already adapted.
pub fn read_through(choice: &mut Definition, id: usize, nodes: &mut [Declaration]) -> Vec<Entry> {
    let mut attrs = choice.attrs.clone();
    let mut derives = Derives::take(&mut attrs);
    let Some(derive) = derives.remove("Deserialize").filter(|_| can_be_mirrored(choice)) else {
        return Vec::new();
    };
    let members = nodes[id].members.clone();
    let mut mirror = Mirror::default();
    for (variant, member) in choice.variants().iter().zip(members) {
        mirror.add(&choice.attrs, variant, &mut nodes[member]);
    }
    // A tagged choice notes the format for the choices under it.
    if !mirror.differs && !has(&choice.attrs, &["tag", "untagged"]) {
        return Vec::new();
    }
    mirror.helpers.push(skipped::item(mirror.reader(&derive, choice, &nodes[id])));
    derives.paths.push(parse_quote!(__ast::SerdeAttributes));
    derives.put_back(&mut attrs);
    choice.attrs = attrs;
    if let Body::Enum(variants) = &mut choice.body {
        variants.iter_mut().for_each(|variant| drop(take(&mut variant.attrs, "other")));
    }
    mirror.helpers
}

/// Not if the user reads it in some other way, or has an option that names `Self`.
fn can_be_mirrored(choice: &Definition) -> bool {
    let of_variants = choice.variants().iter().flat_map(|variant| &variant.attrs);
    let of_fields = choice.fields().flat_map(|field| &field.attrs);
    let attrs: Vec<Attribute> =
        choice.attrs.iter().chain(of_variants).chain(of_fields).cloned().collect();
    let options = only_serde(&attrs);
    let written = quote!(#(#options)*).to_string();
    !has(&choice.attrs, &["from", "try_from", "remote"])
        && !["Self:", "Self>"].iter().any(|mention| written.contains(mention))
}

#[derive(Default)]
struct Mirror {
    variants: TokenStream,
    /// From each variant to the choice's.
    arms: TokenStream,
    bounds: TokenStream,
    helpers: Vec<Entry>,
    differs: bool,
    has_untagged: bool,
    has_bare_variant: bool,
    has_namesake_of_tag: bool,
}

impl Mirror {
    fn add(&mut self, choice: &[Attribute], variant: &Variant, node: &mut Declaration) {
        let tagging = Tagging::of(choice, &variant.attrs);
        let form = form(variant, tagging, node);
        self.differs |= form != Form::Unchanged;
        self.has_untagged |= tagging == Tagging::Untagged;
        self.has_bare_variant |= (form, tagging) == (Form::Optional, Tagging::External);
        if let Some(tag) = directed(choice, "tag", Direction::Reading)
            && let Definition { attrs, body: Body::Struct(fields), .. } = &mut node.definition
            && tagging == Tagging::Internal
            && variant.marks.member.is_none()
            && has_derive(attrs, "Deserialize")
        {
            self.has_namesake_of_tag |= names::alias_namesake_of(&tag.value(), attrs, fields);
        }

        let Variant { ident, fields, .. } = variant;
        let mut attrs = only_serde(&variant.attrs);
        let mut held = only_serde(&fields.list[0].attrs);
        let ty = &fields.list[0].ty;
        let mut read_with = |function: &str| {
            let path = format!("__ast::serde::{function}");
            add(&mut held, quote!(deserialize_with = #path));
            held.extend(inferred_bound(choice, variant, node));
        };
        let (ty, value) = match (form, tagging) {
            (Form::Unit, _) => {
                if tagging == Tagging::Adjacent {
                    let has_metadata = node.definition.fields().next().is_some();
                    let path = format!("__ast::serde::nothing::<_, {has_metadata}>");
                    add(&mut attrs, quote!(deserialize_with = #path));
                }
                return self.add_unit(&attrs, ident, ident, node);
            }
            (Form::Unchanged, _) | (Form::Optional, Tagging::Untagged) => {
                (quote!(#ty), quote!(__held))
            }
            (Form::ByName, _) => {
                read_with("by_name");
                (quote!(#ty), quote!(__held))
            }
            (Form::Lone, _) => {
                read_with("Lone::present");
                (quote!(__ast::serde::Lone<#ty>), quote!(__held.0))
            }
            (Form::Optional, _) => {
                let is_internal = tagging == Tagging::Internal;
                read_with(if is_internal { "Optional::beside_tag" } else { "Optional::present" });
                let empty = self.empty(node);
                (quote!(__ast::serde::Optional<#ty>), quote!(__held.0.unwrap_or_else(#empty)))
            }
        };
        self.variants.extend(quote!(#(#attrs)* #ident(#(#held)* #ty),));
        self.arms.extend(quote!(__Mirror::#ident(__held) => Self::#ident(#value),));
        if (form, tagging) == (Form::Optional, Tagging::Untagged) {
            let marks = find(&variant.attrs, &["untagged"]).into_iter();
            let attrs: Vec<_> = marks.map(|mark| parse_quote!(#[serde(#mark)])).collect();
            self.add_unit(&attrs, &format_ident!("__Bare{}", ident), ident, node);
        }
    }

    fn add_unit(&mut self, attrs: &[Attribute], own: &Ident, variant: &Ident, node: &Declaration) {
        let empty = self.empty(node);
        self.variants.extend(quote!(#(#attrs)* #own,));
        self.arms.extend(quote!(__Mirror::#own => Self::#variant(#empty()),));
    }

    /// A function that makes the production from no data.
    fn empty(&mut self, node: &Declaration) -> TokenStream {
        let function = format_ident!("__empty");
        let (helper, bounds) = skipped::from_defaults(node, &function);
        self.helpers.push(helper);
        self.bounds.extend(bounds);
        let ty = &node.ty;
        quote!(<#ty>::#function)
    }

    fn reader(&self, derive: &syn::Path, choice: &Definition, node: &Declaration) -> TokenStream {
        let Mirror { variants, arms, bounds: defaults, .. } = self;
        let Declaration { ty, parameters, .. } = node;
        let Parameters { declared, bounds, .. } = parameters;
        let arguments = parameters.angled();
        let mut attrs = only_serde(&choice.attrs);
        let name = text(&choice.ident);
        if directed(&attrs, "rename", Direction::Reading).is_none() {
            add(&mut attrs, quote!(rename(deserialize = #name)));
        }
        if !has(&attrs, &["expecting"]) {
            let expecting = if self.has_untagged {
                format!("data did not match any variant of untagged enum {name}")
            } else {
                format!("enum {name}")
            };
            add(&mut attrs, quote!(expecting = #expecting));
        }
        // With an untagged variant, serde reads from a copy of the input, which cannot be adapted.
        let data = match directed(&attrs, "tag", Direction::Reading) {
            _ if self.has_untagged => quote!(__data),
            Some(tag) if self.has_namesake_of_tag => {
                quote!(__ast::serde::RepeatedTag::new(__data, #tag, #TAG_ALIAS))
            }
            _ if self.has_bare_variant => quote!(__ast::serde::BareVariants(__data)),
            _ => quote!(__data),
        };
        quote! {
            #[allow(deprecated, non_camel_case_types, dead_code, unreachable_patterns, clippy::all, clippy::pedantic)]
            const _: () = {
                #[derive(#derive)]
                #(#attrs)*
                enum __Mirror<#declared> where #bounds {
                    #[serde(skip)]
                    __Parameters((__ast::Infallible, __ast::PhantomData<#ty>)),
                    #variants
                }

                #[automatically_derived]
                impl<'de, #declared> __ast::serde::Deserialize<'de> for #ty
                where __Mirror #arguments: __ast::serde::Deserialize<'de>, #defaults #bounds
                {
                    fn deserialize<__D: __ast::serde::Deserializer<'de>>(
                        __data: __D,
                    ) -> __ast::Result<Self, __D::Error> {
                        let __read = __ast::serde::noting_format(__data, |__data| {
                            <__Mirror #arguments as __ast::serde::Deserialize<'de>>::deserialize(#data)
                        });
                        __read.map(|__mirror| match __mirror {
                            #arms
                            __Mirror::__Parameters((__never, _)) => match __never {},
                        })
                    }
                }
            };
        }
    }
}

fn form(variant: &Variant, tagging: Tagging, node: &Declaration) -> Form {
    let Definition { attrs, body: Body::Struct(fields), .. } = &node.definition else {
        return Form::Unchanged;
    };
    let is_unit = skipped::is_unit(node);
    if variant.marks.member.is_some()
        || has(&variant.attrs, &["skip", "skip_deserializing", "with", "deserialize_with"])
    {
        return Form::Unchanged;
    }
    if is_unit && has(&variant.attrs, &["other"]) {
        return Form::Unit;
    }
    let is_derived = has_derive(attrs, "Deserialize");
    if tagging == Tagging::Adjacent && is_derived && skipped::is_option_read_by_hand(node) {
        return Form::Optional;
    }
    // A production that is read by the user's own code, or as another type, may ask for anything.
    if has(&variant.fields.list[0].attrs, &["skip"])
        || !is_derived
        || has(attrs, &["transparent", "from", "try_from"])
    {
        return Form::Unchanged;
    }
    match (tagging, fields.style) {
        (Tagging::Adjacent, _) if is_unit => Form::Unit,
        _ if skipped::needs_no_data(node) => Form::Optional,
        (Tagging::Adjacent | Tagging::Untagged, Style::Named) => Form::ByName,
        (Tagging::Adjacent, Style::Tuple) if fields.list.len() == 1 => Form::Lone,
        _ => Form::Unchanged,
    }
}

fn has_derive(attrs: &[Attribute], name: &str) -> bool {
    Derives::take(&mut attrs.to_vec()).remove(name).is_some()
}

/// The bound that serde would infer for the variant's field, were it not for `deserialize_with`.
fn inferred_bound(
    choice: &[Attribute],
    variant: &Variant,
    node: &Declaration,
) -> Option<Attribute> {
    let is_bound = |attrs| directed(attrs, "bound", Direction::Reading).is_some();
    let types = node.definition.generics.type_params().map(|parameter| &parameter.ident);
    let bound = quote!(#(#types: __ast::serde::Deserialize<'de>,)*).to_string();
    (!is_bound(choice) && !is_bound(&variant.attrs))
        .then(|| parse_quote!(#[serde(bound(deserialize = #bound))]))
}
