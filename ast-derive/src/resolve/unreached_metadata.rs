//! Explains a call of `expr.ty()` where `meta(ty: Type)` on `Expr` does not reach a member.
//!
//! `#[ast(meta(ty: Type))] enum Expr { Neg(Expr), Lit(Lit) }` gives the field to `Neg`, which the
//! enum declares, but not to `Lit`, which is a type of its own. The grammar is valid, but `Expr`
//! cannot have a method `ty()`, and rustc would only say that none was found. So it gets this:
//!
//! ```text
//! #[diagnostic::on_unimplemented(message = "`Expr` has no methods for the metadata `ty`, ..")]
//! trait write_meta_ty_on_the_member_Lit_too {}
//!
//! impl Expr where for<'any> Self: write_meta_ty_on_the_member_Lit_too { fn ty(&self) {} .. }
//! ```
//!
//! The bound never holds, so a `ty()` that the user writes is neither hidden nor a duplicate.
//! rustc shows the message only for some receivers, so the trait's name gives the advice too.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::attributes::is_named;
use super::declare::{Declaration, Declared, Entry};
use crate::model::names::{accessors, located, unreserved};
use crate::model::{Hierarchy, Node, NodeId, Parameters};
use crate::syntax::SharedField;
use crate::tokens::{spelled, text};

pub fn explain(declared: &mut Declared, nodes: &[Node], hierarchy: &Hierarchy) {
    for (id, choice) in declared.nodes.iter().enumerate() {
        for field in &choice.definition.marks.shared {
            let (name, ty) = (text(&field.ident), field.ty.to_token_stream().to_string());
            let lacks_field = |node: &&NodeId| {
                !nodes[**node].is_choice()
                    && nodes[**node].meta(&name).is_none_or(|own| own.ty.to_string() != ty)
            };
            let Some(&production) = hierarchy.under[id].keys().find(lacks_field) else { continue };

            // A production that a variant declares gets its metadata from the variant's enum.
            let declares_it = |parent: &&NodeId| {
                let parent = &declared.nodes[**parent];
                let mut variants = parent.definition.variants().iter().zip(&parent.members);
                variants
                    .any(|(variant, held)| *held == production && variant.marks.member.is_none())
            };
            let owner = hierarchy.parents[production].iter().find(declares_it);
            let member = &nodes[*owner.unwrap_or(&production)];
            declared.entries.push(Entry::generated(uncallable_methods(choice, field, member)));
        }
    }
}

fn uncallable_methods(choice: &Declaration, field: &SharedField, member: &Node) -> TokenStream {
    let Declaration { ident, ty, parameters: Parameters { declared, bounds, .. }, .. } = choice;
    let (name, member) = (text(&field.ident), text(&member.ident));
    // The message is a format string, and a type may hold braces.
    let entry = format!("{name}: {}", spelled(&field.ty)).replace('{', "{{").replace('}', "}}");
    let message = format!(
        "`{ident}` has no methods for the metadata `{name}`, because `meta(..)` on a choice does not \
         reach its member `{member}`; write `#[ast(meta({entry}))]` on `{member}` too"
    );
    let advice = located(&format!("write_meta_{name}_on_the_member_{member}_too"), &field.ident);
    let methods = accessors(&name).map(|method| unreserved(&method, &field.ident));
    let is_deprecated = choice.definition.attrs.iter().any(|attr| is_named(attr, &["deprecated"]));
    let allow = is_deprecated.then(|| quote!(#[allow(deprecated)]));
    quote! {
        #allow
        const _: () = {
            #[diagnostic::on_unimplemented(message = #message)]
            pub trait #advice {}

            #[doc(hidden)]
            impl<#declared> #ty where for<'__any> Self: #advice, #bounds {
                #(pub fn #methods(&self) {})*
            }
        };
    }
}
