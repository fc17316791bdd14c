//! Every type in a field has to be known, since one from outside could hide a node.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{GenericArgument, PathArguments, TypePath};

use super::{Shaper, Sought};
use crate::errors::Errors;
use crate::model::names::{is_builtin, is_primitive};
use crate::model::{Check, Claim, Parameters};
use crate::resolve::values::Why;
use crate::resolve::written::{Named, Syntax, Written};
use crate::syntax::Definition;
use crate::tokens::{names_in, spelled, text};

impl<'a> Shaper<'a> {
    /// One check for each type from outside, since only the compiler can tell what it is.
    pub(super) fn unknown_checks(&self) -> Vec<Check> {
        let read = |ty| self.reader.read(ty, &self.generics).ok();
        let vouched_for = Vec::from_iter(self.options.known.iter().filter_map(read));
        let vouched_for = Vec::from_iter(vouched_for.iter().flat_map(Written::walk));
        // A type that has to be a `Container` gets its check in `containers.rs`.
        let containers = self.container_uses();
        // Like metadata, two kinds of value go unchecked: one marked `#[ast(value)]`, and a wrapper
        // that implements `Container`.
        let is_entered = |value: &Definition| {
            self.why_value(&text(&value.ident)) != Some(Why::Marked)
                && !self.reader.scope.implements(&value.ident, "Container")
        };
        let (mut checks, mut seen) = (Vec::new(), HashSet::new());
        for definition in self.entered(is_entered) {
            for (field, written) in self.walked_fields(definition) {
                let sought = Sought::HOOKS.in_field(field, self.role_of(field).ok().flatten());
                for part in written.walk() {
                    if !self.is_from_outside(part, definition)
                        || self.holds_node(part)
                        || self.holds_hook(part, sought)
                    {
                        continue;
                    }
                    let is_vouched_for = part.is_listed
                        || is_inherited(part)
                        || vouched_for.iter().any(|known| self.reader.is_same(known, part));
                    if is_vouched_for {
                        if seen.insert(part.tokens.to_string()) {
                            checks.push(holds_no_nodes(part, definition));
                        }
                    } else if !containers.contains_key(&entry_for(&part.tokens))
                        && seen.insert(identity(part))
                    {
                        checks.push(self.is_known(part, definition));
                    }
                }
            }
        }
        checks
    }

    /// All nodes, followed by the module's values that their fields lead to. A value for which
    /// `enters` is false is left out, and is not followed.
    pub(super) fn entered(&self, enters: impl Fn(&Definition) -> bool) -> Vec<&'a Definition> {
        let mut found = Vec::from_iter(self.declared.nodes.iter().map(|node| &node.definition));
        let (mut met, mut next) = (HashSet::new(), 0);
        while let Some(&definition) = found.get(next) {
            for (_, written) in self.walked_fields(definition) {
                let values = written.mentions().filter_map(|name| self.values.get(name));
                found.extend(values.filter(|value| enters(value) && met.insert(&value.ident)));
            }
            next += 1;
        }
        found
    }

    /// Whether the type comes from neither the module nor the language. Only its outermost name
    /// counts, so `Symbol` is from outside and `Vec<Symbol>` is not.
    pub(super) fn is_from_outside(&self, written: &Written, owner: &Definition) -> bool {
        match &written.syntax {
            Syntax::Path(named) => !named.may_be_constant && !self.is_familiar(named),
            Syntax::Opaque(_) => !is_projection(written, owner),
            _ => false,
        }
    }

    fn is_familiar(&self, named: &Named) -> bool {
        let is_of_prelude = is_builtin(&named.name) && named.origin.len() == 1;
        named.is_local
            && (is_of_prelude
                || self.ids.contains_key(&named.name)
                || self.values.contains_key(&named.name))
    }

    fn is_known(&self, written: &Written, owner: &Definition) -> Check {
        let name = entry_for(&written.tokens);
        Check {
            claim: Claim::IsKnown(hollow(written, owner)),
            message: format!(
                "the grammar does not know the type `{name}`; if it holds no node, add `values({name})` \
                 to `#[grammar(..)]`, and otherwise declare it in the grammar's module"
            ),
            ..holds_no_nodes(written, owner)
        }
    }

    /// Under `strict`, refuses an unmarked enum such as `enum Lit { Int(i64) }`. It mentions no
    /// node and so is a value, though the user may expect hooks for its variants.
    pub(super) fn check_plain_enums(&self, errors: &mut Errors) {
        for value in self.declared.definitions().filter(|_| self.options.strict.is_some()) {
            let name = text(&value.ident);
            if self.why_value(&name) == Some(Why::Plain) && value.fields().next().is_some() {
                errors.at_type(&value.ident, format!(
                    "`{name}` has data and mentions no node, so under `strict` it has to say what it is; \
                     mark it `#[ast(node)]` to give its variants hooks, or else `#[ast(value)]`"
                ));
            }
        }
    }
}

fn holds_no_nodes(written: &Written, owner: &Definition) -> Check {
    let (ty, parameters) = (written.tokens.clone(), Parameters::of(&owner.generics));
    Check { claim: Claim::HoldsNoNodes, ty, parameters, message: String::new() }
}

/// Whether the type comes from a field of the base grammar, and so was checked there. Such types
/// have paths like `__outside0::Span`.
fn is_inherited(written: &Written) -> bool {
    written.named().is_some_and(|named| named.origin[0].starts_with("__"))
}

/// Whether the type is an associated type of a parameter, as `<T as Text>::Value` is.
fn is_projection(written: &Written, owner: &Definition) -> bool {
    let path = syn::parse2::<TypePath>(written.tokens.clone()).ok();
    path.and_then(|path| path.qself).is_some_and(|qself| {
        let subject = &qself.ty;
        let names = names_in(quote!(#subject));
        owner.generics.type_params().any(|own| names.contains(&text(&own.ident)))
    })
}

/// A key that all uses of one type share, whatever their arguments: its full path.
fn identity(written: &Written) -> String {
    written.named().map_or_else(|| written.tokens.to_string(), |named| named.origin.join("::"))
}

/// What `values(..)` takes for a type: `Idx` for `Idx<Expr>`.
pub fn entry_for(ty: &TokenStream) -> String {
    let Ok(mut path) = syn::parse2::<syn::Path>(ty.clone()) else { return spelled(ty) };
    path.segments.iter_mut().for_each(|segment| segment.arguments = PathArguments::None);
    spelled(path)
}

/// The type with `()` for its arguments, as in `HashSet<()>`, since they are checked separately. If
/// the type is an alias that holds more than its arguments, the compiler still sees that.
fn hollow(written: &Written, owner: &Definition) -> TokenStream {
    let (Some(named), Ok(mut path)) =
        (written.named(), syn::parse2::<TypePath>(written.tokens.clone()))
    else {
        return written.tokens.clone();
    };
    if let Some(PathArguments::AngleBracketed(angled)) =
        path.path.segments.last_mut().map(|last| &mut last.arguments)
    {
        let types = angled.args.iter_mut().filter_map(|argument| match argument {
            GenericArgument::Type(ty) => Some(ty),
            _ => None,
        });
        for (ty, argument) in types.zip(&named.types) {
            *ty = syn::Type::Verbatim(stand_in(argument, owner));
        }
    }
    quote!(#path)
}

/// What replaces one argument in `hollow`. It is `()`, unless the type's bounds are likely to need
/// the real thing: a primitive, a `String`, an array or a constant.
fn stand_in(argument: &Written, owner: &Definition) -> TokenStream {
    let name = argument.tokens.to_string();
    match &argument.syntax {
        Syntax::Array(item, length) => {
            let item = stand_in(item, owner);
            quote!([#item; #length])
        }
        Syntax::Path(named)
            if is_primitive(&named.name) || named.origin == ["String"] || named.may_be_constant =>
        {
            argument.tokens.clone()
        }
        _ if owner.generics.const_params().any(|own| own.ident == name) => argument.tokens.clone(),
        _ => quote!(()),
    }
}
