//! The impls of a type with `#[derive(Node)]`, one for each job. For `struct Not(Box<Expr>)`, this reads:
//!
//! ```text
//! impl<'ast, F: __Scope, K: __Reads<'ast, P, R>, P, R> ReadFields<'ast, __Grammar, F, (), K, P, R> for Not {
//!     fn read_fields<const ONLY: u64>(&'ast self, pass: &mut P) -> R {
//!         let step = <Box<Expr> as Found<__Grammar, In<F>, _, _>>::read::<K, P, R>;
//!         let mut reader = Reader::new(pass, Self::ID);
//!         if let 0 | HASH_OF_0 = ONLY { step(&self.0, &mut reader); }
//!         reader.flow
//!     }
//! }
//! ```
//!
//! rustc infers each `_`, by the rules in `private/in_place` of `ast-core`.

mod content;
mod header;
mod identity;
mod metadata;
mod steps;
mod walks;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub use self::identity::showing;
use crate::model::{Derived, DerivedField, DerivedVariant, Job};

pub fn emit(derived: &Derived) -> TokenStream {
    let Derived { grammar, offer, shared, .. } = derived;
    let emitter = Emitter { derived, marker: quote!(__Grammar<#shared>) };
    let items = match &derived.variants {
        None => emitter.marked_value(),
        Some(variants) => {
            let jobs = offer.jobs.iter().map(|job| match job {
                Job::Explore => emitter.explore(),
                Job::Read => emitter.read(variants),
                Job::Change => emitter.change(variants),
                Job::Map => emitter.map(variants),
                Job::Compare => emitter.compare(variants),
                Job::Hash => emitter.hash(variants),
                Job::Seek => emitter.seek(variants),
            });
            jobs.chain([emitter.identity(variants)]).collect()
        }
    };
    quote! {
        #[allow(deprecated)]
        const _: () = { use #grammar::__derive::*; #items };
    }
}

struct Emitter<'a> {
    derived: &'a Derived,
    /// The type that stands for the grammar.
    marker: TokenStream,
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

/// A match on the reference `self`, whose type may have no variants. `None` is an arm that does nothing.
fn matching(arms: impl Iterator<Item = Option<TokenStream>>) -> TokenStream {
    let arms: Vec<_> = arms.collect();
    let others = arms.iter().any(Option::is_none).then(|| quote!(_ => {}));
    if arms.is_empty() { quote!(match *self {}) } else { quote!(match self { #(#arms)* #others }) }
}

impl Emitter<'_> {
    /// Runs `step` on each `wanted` field of the reference `self`. `borrow` is `&` or `&mut`.
    fn each_field(
        &self,
        variants: &[DerivedVariant],
        borrow: &TokenStream,
        wanted: impl Fn(&DerivedField) -> bool,
        mut step: impl FnMut(&DerivedField, TokenStream) -> TokenStream,
    ) -> TokenStream {
        if !self.derived.is_enum || variants.is_empty() {
            let fields = self.derived.fields().filter(|field| wanted(field));
            return fields
                .map(|field @ DerivedField { member, .. }| {
                    step(field, quote!(#borrow self.#member))
                })
                .collect();
        }
        matching(variants.iter().map(|variant| {
            let fields = variant.fields.iter().enumerate().filter(|(_, field)| wanted(field));
            let steps: TokenStream = fields
                .map(|(position, field)| {
                    let name = binding("field", position);
                    step(field, quote!(#name))
                })
                .collect();
            let pattern = pattern(variant, "field", &wanted);
            (!steps.is_empty()).then(|| quote!(#pattern => { #steps }))
        }))
    }
}
