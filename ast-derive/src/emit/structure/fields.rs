//! A production's fields as a tuple, over which the runtime writes patterns and reflection.
//!
//! ```text
//! impl<'ast> Fields<'ast, (&'ast Expr, &'ast Op), (NodeField, ValueField<__Key<1>>)> for Unary {
//!     fn fields(&'ast self) -> (&'ast Expr, &'ast Op) { (&self.0, &self.1) }
//! }
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use super::Common;
use crate::emit::Output;
use crate::emit::code::{key, nested_tuple};
use crate::model::{Field, Form, Grammar, Node, Parameters, Role, SlotId, Value};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let tree = &grammar.names.tree;
    for node in grammar.productions() {
        let Node { ty, parameters: Parameters { declared, bounds, .. }, .. } = node;
        let types = tuple(node, |Field { ty, .. }| quote!(&#tree #ty));
        let roles = tuple(node, |field| role(grammar, field));
        let places = tuple(node, |Field { member, .. }| quote!(&self.#member));
        output.hidden.extend(quote! {
            impl<#tree, #declared> __ast::Fields<#tree, #types, #roles> for #ty where #bounds {
                #[inline]
                fn fields(&#tree self) -> #types { #places }
            }
        });
    }
}

pub fn tuple(node: &Node, element: impl FnMut(&Field) -> TokenStream) -> TokenStream {
    nested_tuple(node.fields().iter().map(element).collect())
}

pub fn is_primitive(grammar: &Grammar, slot: SlotId) -> bool {
    matches!(grammar.slots[slot].shape.form, Form::Value(Value { is_primitive: true, .. }))
}

fn role(grammar: &Grammar, field: &Field) -> TokenStream {
    let slot = if is_primitive(grammar, field.slot) {
        quote!(__ast::Primitive)
    } else {
        key(grammar, field.slot)
    };
    let role = match (&field.role, Common::of(&grammar.slots[field.slot])) {
        (Role::Child, Some(Common::Node)) => quote!(__ast::NodeField),
        (Role::Child, Some(Common::Option)) => quote!(__ast::OptionField),
        (Role::Child, Some(Common::Vec)) => quote!(__ast::ListField),
        (Role::Child, None) => quote!(__ast::ChildField<#slot>),
        (Role::Value, _) => quote!(__ast::ValueField<#slot>),
        (Role::Meta { .. }, _) => quote!(__ast::MetaField<#slot>),
    };
    match field.hooked.map(|slot| key(grammar, slot)) {
        Some(hooked) => quote!(__ast::HookedField<#role, #hooked>),
        None => role,
    }
}
