//! Marker types, which tell the runtime's patterns and comparisons what a field holds. The marker
//! of `Vec<Box<Expr>>` is `Items<Boxed<OnNode>>`, and that of `String` is `OnText`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::code::key;
use crate::model::{Form, Grammar, Holder, Shape, SlotId, Value};

pub fn marker(grammar: &Grammar, shape: &Shape) -> TokenStream {
    describe(grammar, shape, &|inner| marker(grammar, inner), &|slot| {
        let wrapper = grammar.slots[slot].wrapper.as_ref();
        match wrapper.and_then(|wrapper| wrapper.arguments.first()) {
            Some(item) => {
                let (key, ty, item) = (key(grammar, slot), &item.ty, marker(grammar, item));
                quote!(__ast::Custom<#item, __ast::BySlot<#key, #ty>>)
            }
            None => {
                let whole = by_slot(grammar, slot);
                quote!(__ast::OnValue<#whole>)
            }
        }
    })
}

/// The marker by which a value is compared part by part. Unlike in [`marker`], a wrapper is not
/// opened, and is compared by the code of its slot.
pub fn parts_marker(grammar: &Grammar, shape: &Shape) -> TokenStream {
    describe(grammar, shape, &|inner| parts_marker(grammar, inner), &|slot| by_slot(grammar, slot))
}

fn by_slot(grammar: &Grammar, slot: SlotId) -> TokenStream {
    let key = key(grammar, slot);
    quote!(__ast::Custom<(), __ast::BySlot<#key, ()>>)
}

fn describe(
    grammar: &Grammar,
    shape: &Shape,
    inner: &dyn Fn(&Shape) -> TokenStream,
    wrapped: &dyn Fn(SlotId) -> TokenStream,
) -> TokenStream {
    match &shape.form {
        Form::Node(_) => quote!(__ast::OnNode),
        Form::Value(Value { is_text: true, .. }) => quote!(__ast::OnText),
        Form::Value(Value { parts: Some(parts), .. }) => {
            let parts = parts_marker(grammar, parts);
            quote!(__ast::OnValue<#parts>)
        }
        Form::Tuple(elements) => {
            let elements = elements.iter().map(inner);
            quote!((#(#elements,)*))
        }
        Form::Wrapped(slot) => wrapped(*slot),
        Form::Held(holder, item) => {
            let item = inner(item);
            match holder {
                pointer if pointer.is_pointer() => quote!(__ast::Boxed<#item>),
                Holder::Slice(_) => quote!(__ast::Sliced<#item>),
                Holder::Container { is_standard: false, .. } => quote!(__ast::Custom<#item>),
                _ => quote!(__ast::Items<#item>),
            }
        }
        _ => quote!(__ast::OnValue),
    }
}
