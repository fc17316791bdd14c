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
enum ReadAs {
    Unchanged,
    /// As a unit variant, whose production is then built from defaults.
    Unit,
    /// From a map only. A struct would accept a sequence too, which the variant as written does
    /// not.
    ByName,
    /// As a variant of one field, which may be an `Option` that the data leaves out.
    Lone,
    /// With or without data: the variant's one field need not be written, but stored trees may hold
    /// it.
    Optional,
}

/// Replaces the derived `Deserialize` of `choice` by one that reads through a mirror, if it needs
/// one, and returns the items to add. `choice` is the definition of node `id`, whose productions
/// are already adapted.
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
    // A tagged or untagged choice always gets a mirror, whose `noting_format` tells the choices
    // under it what kind of format is being read.
    if !mirror.differs && !has(&choice.attrs, &["tag", "untagged"]) {
        return Vec::new();
    }
    mirror.helpers.push(Entry::generated(mirror.reader(&derive, choice, &nodes[id])));
    derives.paths.push(parse_quote!(__ast::SerdeAttributes));
    derives.put_back(&mut attrs);
    choice.attrs = attrs;
    if let Body::Enum(variants) = &mut choice.body {
        variants.iter_mut().for_each(|variant| drop(take(&mut variant.attrs, "other")));
    }
    mirror.helpers
}

/// A choice gets no mirror if serde reads it as another type, as with `from = ".."`, or if an
/// option names `Self`, which would then mean the mirror.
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
    /// The `match` arms that turn each variant of the mirror into the choice's.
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
        let read_as = read_as(variant, tagging, node);
        self.differs |= read_as != ReadAs::Unchanged;
        self.has_untagged |= tagging == Tagging::Untagged;
        self.has_bare_variant |= (read_as, tagging) == (ReadAs::Optional, Tagging::External);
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
        let (ty, value) = match (read_as, tagging) {
            (ReadAs::Unit, _) => {
                if tagging == Tagging::Adjacent {
                    let has_metadata = node.definition.fields().next().is_some();
                    let path = format!("__ast::serde::nothing::<_, {has_metadata}>");
                    add(&mut attrs, quote!(deserialize_with = #path));
                }
                return self.add_unit(&attrs, ident, ident, node);
            }
            (ReadAs::Unchanged, _) | (ReadAs::Optional, Tagging::Untagged) => {
                (quote!(#ty), quote!(__held))
            }
            (ReadAs::ByName, _) => {
                read_with("by_name");
                (quote!(#ty), quote!(__held))
            }
            (ReadAs::Lone, _) => {
                read_with("Lone::present");
                (quote!(__ast::serde::Lone<#ty>), quote!(__held.0))
            }
            (ReadAs::Optional, _) => {
                let is_internal = tagging == Tagging::Internal;
                read_with(if is_internal { "Optional::beside_tag" } else { "Optional::present" });
                let empty = self.empty(node);
                (quote!(__ast::serde::Optional<#ty>), quote!(__held.0.unwrap_or_else(#empty)))
            }
        };
        self.variants.extend(quote!(#(#attrs)* #ident(#(#held)* #ty),));
        self.arms.extend(quote!(__Mirror::#ident(__held) => Self::#ident(#value),));
        if (read_as, tagging) == (ReadAs::Optional, Tagging::Untagged) {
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

    /// Adds a function that builds the production from defaults, and returns its path.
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

fn read_as(variant: &Variant, tagging: Tagging, node: &Declaration) -> ReadAs {
    let Definition { attrs, body: Body::Struct(fields), .. } = &node.definition else {
        return ReadAs::Unchanged;
    };
    let is_unit = skipped::is_unit(node);
    if variant.marks.member.is_some()
        || has(&variant.attrs, &["skip", "skip_deserializing", "with", "deserialize_with"])
    {
        return ReadAs::Unchanged;
    }
    if is_unit && has(&variant.attrs, &["other"]) {
        return ReadAs::Unit;
    }
    let is_derived = has_derive(attrs, "Deserialize");
    if tagging == Tagging::Adjacent && is_derived && skipped::is_option_read_by_hand(node) {
        return ReadAs::Optional;
    }
    // A production that is read by the user's own code, or as another type, may ask for anything.
    if has(&variant.fields.list[0].attrs, &["skip"])
        || !is_derived
        || has(attrs, &["transparent", "from", "try_from"])
    {
        return ReadAs::Unchanged;
    }
    match (tagging, fields.style) {
        (Tagging::Adjacent, _) if is_unit => ReadAs::Unit,
        _ if skipped::needs_no_data(node) => ReadAs::Optional,
        (Tagging::Adjacent | Tagging::Untagged, Style::Named) => ReadAs::ByName,
        (Tagging::Adjacent, Style::Tuple) if fields.list.len() == 1 => ReadAs::Lone,
        _ => ReadAs::Unchanged,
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
