//! `strict`: no type in a field may hide a node.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{GenericArgument, PathArguments, TypePath};

use super::Shaper;
use crate::errors::Errors;
use crate::model::Parameters;
use crate::model::names::is_primitive;
use crate::resolve::values::Why;
use crate::resolve::written::{Syntax, Written};
use crate::syntax::Definition;
use crate::tokens::text;

struct Audit<'a> {
    shaper: &'a Shaper<'a>,
    listed: Vec<Written>,
    /// The definitions whose fields are still to be looked at, and the names of all that were met.
    pending: Vec<&'a Definition>,
    met: HashSet<String>,
}

impl Shaper<'_> {
    /// The types that only the compiler can vouch for, as being std's.
    pub(super) fn audit(&mut self, errors: &mut Errors) -> Vec<(TokenStream, Parameters)> {
        if self.options.strict.is_none() {
            return Vec::new();
        }
        let generics = self.declared.nodes.iter().map(|node| &node.definition.generics);
        let generics = Parameters::union(generics).generics;
        let listed = self.options.values.iter();
        let mut audit = Audit {
            shaper: self,
            listed: listed.filter_map(|ty| errors.keep(self.reader.read(ty, &generics))).collect(),
            pending: self.declared.nodes.iter().rev().map(|node| &node.definition).collect(),
            met: HashSet::new(),
        };
        self.declared.definitions().for_each(|value| self.check_enum(value, errors));
        let (mut unknown, mut seen) = (Vec::new(), HashSet::new());
        while let Some(definition) = audit.pending.pop() {
            let fields = definition.fields();
            for field in fields.filter(|own| own.marks.meta.is_none() && own.marks.skip.is_none()) {
                let Ok(written) = self.reader.read(&field.ty, &definition.generics) else {
                    continue;
                };
                for part in written.walk() {
                    if audit.is_unknown(part, &written) && seen.insert(part.tokens.to_string()) {
                        unknown.push((audit.hollow(part), Parameters::of(&definition.generics)));
                    }
                }
            }
        }
        // One error is enough for the node of another grammar.
        self.foreign.retain(|(ty, _)| !seen.contains(&ty.to_string()));
        unknown
    }

    /// Such an enum is a value by default, which is a mistake if it stands for children.
    fn check_enum(&self, value: &Definition, errors: &mut Errors) {
        let name = text(&value.ident);
        if self.why_value(&name) == Some(Why::Plain) && value.fields().next().is_some() {
            errors.at_type(&value.ident, format!(
                "`{name}` has data and mentions no node, so under `strict` it has to say what it is; \
                 mark it `#[ast(node)]` to give its variants hooks, or else `#[ast(value)]`"
            ));
        }
    }
}

impl Audit<'_> {
    /// Whether nothing in the grammar accounts for `part` of the type `field`, its arguments aside.
    fn is_unknown(&mut self, part: &Written, field: &Written) -> bool {
        let shaper = self.shaper;
        if field.walk().into_iter().any(|outer| self.is_listed_whole(outer) && holds(outer, part)) {
            return false;
        }
        let named = match &part.syntax {
            Syntax::Path(named) => named,
            Syntax::Opaque(_) => return !shaper.holds_node(part),
            _ => return false,
        };
        if let Some(value) = shaper.values.get(&named.name).filter(|_| named.is_local) {
            // `#[ast(value)]` says that no walk is to enter, and a plain enum is asked to say so.
            let is_entered =
                !matches!(shaper.why_value(&named.name), Some(Why::Marked | Why::Plain));
            if is_entered && self.met.insert(named.name.clone()) {
                self.pending.push(value);
            }
            return false;
        }
        // What holds a node is a node, or has to be a `Container`.
        !(shaper.holds_node(part) || named.may_be_constant || self.is_listed_by_name(part))
    }

    fn is_listed_whole(&self, written: &Written) -> bool {
        self.listed.iter().any(|listed| self.shaper.is_same(listed, written))
    }

    /// `values(Interned)` lets `Interned<T>` through for any `T` that passes.
    fn is_listed_by_name(&self, written: &Written) -> bool {
        let mut bare = self.listed.iter().filter_map(Written::named);
        written.named().is_some_and(|named| {
            bare.any(|listed| listed.arguments.is_empty() && listed.name == named.name)
                && !named.arguments.is_empty()
        })
    }

    /// The type with `()` for each argument, since those are looked at by themselves. An alias from
    /// outside may hold more than its arguments, which the compiler then sees.
    fn hollow(&self, written: &Written) -> TokenStream {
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
                *ty = syn::Type::Verbatim(self.stand_in(argument));
            }
        }
        quote!(#path)
    }

    /// What a bound is likely to ask for is kept: a number, an array, or a constant.
    fn stand_in(&self, argument: &Written) -> TokenStream {
        match &argument.syntax {
            Syntax::Array(item, length) => {
                let item = self.stand_in(item);
                quote!([#item; #length])
            }
            Syntax::Path(named)
                if is_primitive(&named.name)
                    || named.may_be_constant
                        && !self.is_listed_whole(argument)
                        && !self.shaper.values.contains_key(&named.name) =>
            {
                argument.tokens.clone()
            }
            _ => quote!(()),
        }
    }
}

fn holds(outer: &Written, part: &Written) -> bool {
    outer.walk().into_iter().any(|inner| std::ptr::eq(inner, part))
}
