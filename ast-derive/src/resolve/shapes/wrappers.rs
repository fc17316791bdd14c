//! Takes apart the module's own structs and enums that are not nodes, once for each use.

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{GenericParam, PathArguments, Type};

use super::{Reading, Shaper, Sought, member, opaque};
use crate::limits::{MAX_NESTING, MAX_SLOTS, too_deep};
use crate::model::names::located;
use crate::model::{Case, Form, Holder, Part, Shape, Wrapper};
use crate::resolve::attributes::derives;
use crate::resolve::values::Why;
use crate::resolve::written::{Named, Syntax, Written};
use crate::syntax::{Body, Definition, FieldSyntax, Fields};
use crate::tokens::{names_in, parameter_name, substitute, text};

/// A wrapper, with what stands for each of its parameters.
struct Instance<'a> {
    definition: &'a Definition,
    ty: TokenStream,
    arguments: HashMap<String, TokenStream>,
    /// The parameters that stand for something to walk.
    walked: HashSet<String>,
    /// Those that stand for a parameter of the grammar.
    generic: HashSet<String>,
}

impl<'a> Shaper<'a> {
    /// One that is marked as a value is left to its `Container`, if it could hold a node.
    pub(super) fn is_wrapper(&self, named: &Named) -> bool {
        let Some(value) = self.values.get(&named.name).filter(|_| named.is_local) else {
            return false;
        };
        let read = |field: &FieldSyntax| self.reader.read(&field.ty, &value.generics).ok();
        self.why_value(&named.name) != Some(Why::Marked)
            || !named.types.iter().any(|ty| self.holds_node(ty))
                && !value.fields().filter_map(read).any(|ty| self.holds_node(&ty))
    }

    pub(super) fn wrapper(
        &mut self,
        named: &Named,
        written: &Written,
        reading: Reading<'_>,
    ) -> syn::Result<Shape> {
        if reading.depth > MAX_NESTING || self.slots.len() > MAX_SLOTS {
            return Err(syn::Error::new_spanned(&written.tokens, too_deep()));
        }
        let instance = self.instance(self.values[&named.name], written, reading);
        let has_container = self.reader.scope.implements(&instance.definition.ident, "Container");
        if reading.sought != Sought::Floats
            && !has_container
            && !self.has_walked_field(&instance, reading)
        {
            return Ok(opaque(instance.ty));
        }
        let (slot, is_new) = self.reserve(&instance.ty, reading.ignores_values, reading);
        if is_new {
            let reading = Reading { depth: reading.depth + 1, ..reading };
            // A caller may have another way, and then the next use has to meet the error again.
            let (shape, arguments) = self.fill(&instance, named, reading).inspect_err(|_| {
                self.slot_ids.retain(|_, known| *known != slot);
            })?;
            let is_eq_derived = derives(&instance.definition.attrs, "PartialEq");
            self.slots[slot].shape = shape;
            self.slots[slot].wrapper =
                Some(Wrapper { arguments, has_container, is_eq_derived, is_recursive: false });
        }
        Ok(Shape { ty: instance.ty, form: Form::Wrapped(slot) })
    }

    /// The shape of a new slot, and its arguments that are walked.
    fn fill(
        &mut self,
        instance: &Instance<'_>,
        named: &Named,
        reading: Reading<'_>,
    ) -> syn::Result<(Shape, Vec<Shape>)> {
        let mut arguments: Vec<Shape> = Vec::new();
        for argument in named.types.iter().filter(|_| !instance.walked.is_empty()) {
            let shape = self.shape(argument, reading)?;
            let is_known = |known: &Shape| known.ty.to_string() == shape.ty.to_string();
            if shape.is_walked() && !arguments.iter().any(is_known) {
                arguments.push(shape);
            }
        }
        let shape = match &arguments[..] {
            [item] if instance.walked.len() == 1 => {
                self.container_or_fields(instance, item, reading)?
            }
            _ => self.cases(instance, &instance.arguments, reading)?,
        };
        Ok((shape, arguments))
    }

    fn instance(
        &self,
        definition: &'a Definition,
        written: &Written,
        reading: Reading<'_>,
    ) -> Instance<'a> {
        let mut given = Vec::new();
        if let Ok(Type::Path(mut path)) = syn::parse2(written.tokens.clone())
            && let Some(last) = path.path.segments.last_mut()
            && let PathArguments::AngleBracketed(angled) = &last.arguments
        {
            given.extend(angled.args.iter().map(ToTokens::to_token_stream));
        }
        let mut given = given.into_iter();
        let (mut arguments, mut walked) = (HashMap::new(), HashSet::new());
        for parameter in &definition.generics.params {
            let default = match parameter {
                GenericParam::Type(own) => own.default.as_ref().map(|(_, ty)| ty.to_token_stream()),
                GenericParam::Const(own) => {
                    own.default.as_ref().map(|(_, value)| value.to_token_stream())
                }
                GenericParam::Lifetime(_) => None,
            };
            let Some(argument) = given.next().or(default) else { continue };
            if reading.sought != Sought::Floats
                && let Ok(ty) = syn::parse2(argument.clone())
                && self
                    .reader
                    .read(&ty, reading.generics)
                    .is_ok_and(|ty| self.is_sought(&ty, reading.sought))
            {
                walked.insert(parameter_name(parameter));
            }
            arguments.insert(parameter_name(parameter), argument);
        }
        let own: Vec<String> = reading.generics.params.iter().map(parameter_name).collect();
        let generic = arguments
            .iter()
            .filter(|(_, ty)| own.contains(&ty.to_string()))
            .map(|(name, _)| name.clone())
            .collect();
        Instance { definition, ty: written.tokens.clone(), arguments, walked, generic }
    }

    /// An `Id<Expr>` only names its argument.
    fn has_walked_field(&self, instance: &Instance<'_>, reading: Reading<'_>) -> bool {
        instance.definition.fields().any(|field| {
            let field = self.instantiated(field, instance, &instance.arguments);
            let written = self.reader.read(&field.ty, reading.generics);
            field.marks.meta.is_none()
                && field.marks.skip.is_none()
                && (field.marks.role.is_some()
                    || written.ok().is_none_or(|ty| self.is_sought(&ty, reading.sought)))
        })
    }

    /// A wrapper of one kind of item may be a `Container`, which then has the say about its items.
    fn container_or_fields(
        &mut self,
        instance: &Instance<'_>,
        item: &Shape,
        reading: Reading<'_>,
    ) -> syn::Result<Shape> {
        let shape = |form| Shape { ty: instance.ty.clone(), form };
        let holder = Holder::Container { is_standard: false, length: None };
        let items = shape(Form::Held(holder, Box::new(item.clone())));
        let scope = self.reader.scope;
        if self.options.apis.transforms() && scope.implements(&instance.definition.ident, "Drop") {
            return Ok(shape(Form::Sequence(vec![items])));
        }

        let mut hidden = instance.arguments.clone();
        for (_, argument) in hidden.iter_mut().filter(|(name, _)| instance.walked.contains(*name)) {
            *argument = quote!(__ast::Unwalked<#argument>);
        }
        let beside = self.cases(instance, &hidden, Reading { ignores_values: true, ..reading })?;
        let has_item = |field: &FieldSyntax| {
            !names_in(field.ty.to_token_stream()).is_disjoint(&instance.walked)
        };
        let first_item = instance.definition.fields().position(has_item).unwrap_or(0);
        let before = keeping(&beside, |position| position < first_item);
        let after = keeping(&beside, |position| position >= first_item);
        let steps = before.into_iter().chain([items]).chain(after).collect();
        let contained = shape(Form::Sequence(steps));

        Ok(match self.cases(instance, &instance.arguments, reading) {
            Ok(cases) => shape(Form::Either {
                item: item.ty.clone(),
                contained: Box::new(contained),
                cases: Box::new(cases),
            }),
            Err(_) => contained,
        })
    }

    fn cases(
        &mut self,
        instance: &Instance<'_>,
        arguments: &HashMap<String, TokenStream>,
        reading: Reading<'_>,
    ) -> syn::Result<Shape> {
        let Definition { ident, body, .. } = instance.definition;
        let owner = located(&text(ident), ident);
        let mut case = |path: TokenStream, name: String, fields: &Fields| {
            let parts = fields.list.iter().enumerate().map(|(index, field)| {
                let field = self.instantiated(field, instance, arguments);
                let (member, name) = member(index, &field);
                let is_meta = field.marks.meta.is_some();
                Ok(Part { member, name, shape: self.part(&field, reading)?, is_meta })
            });
            Ok(Case { path, name, parts: parts.collect::<syn::Result<_>>()? })
        };
        let cases = match body {
            Body::Struct(fields) => vec![case(quote!(#owner), text(ident), fields)?],
            Body::Enum(variants) => {
                let cases = variants.iter().map(|variant| {
                    let name = text(&variant.ident);
                    let own = located(&name, &variant.ident);
                    case(quote!(#owner::#own), format!("{}::{name}", text(ident)), &variant.fields)
                });
                cases.collect::<syn::Result<_>>()?
            }
        };
        Ok(Shape { ty: instance.ty.clone(), form: Form::Cases(cases) })
    }

    fn part(&mut self, field: &FieldSyntax, reading: Reading<'_>) -> syn::Result<Shape> {
        if reading.sought == Sought::Floats {
            let written = self.reader.read(&field.ty, reading.generics)?;
            return Ok(self.unwalked(&written, reading));
        }
        let role = self.role_of(field)?;
        let sought = match reading.sought {
            Sought::Hooks(outer) => Sought::Hooks(role.or(outer)),
            other => other,
        };
        let mut shape = self.field(field, Reading { sought, ..reading })?;
        if reading.ignores_values && !shape.is_walked() {
            shape.form = Form::Ignored;
        }
        Ok(shape)
    }

    /// The field with the wrapper's parameters replaced.
    fn instantiated(
        &self,
        field: &FieldSyntax,
        instance: &Instance<'_>,
        arguments: &HashMap<String, TokenStream>,
    ) -> FieldSyntax {
        let is_projection = |part: &Written| match part.syntax {
            Syntax::Parameter => {
                part.tokens.clone().into_iter().count() > 1
                    && names_in(part.tokens.clone()).is_disjoint(&instance.generic)
            }
            _ => false,
        };
        let written = self.reader.read(&field.ty, &instance.definition.generics);
        // `T::Value` is a value, and has no name once `T` is replaced by a type. No code needs one.
        let ty = match written {
            Ok(written) if written.walk().into_iter().any(is_projection) => quote!(()),
            _ => substitute(field.ty.to_token_stream(), &|name, _| arguments.get(name).cloned()),
        };
        FieldSyntax { ty: syn::parse2(ty.clone()).unwrap_or(Type::Verbatim(ty)), ..field.clone() }
    }
}

/// The cases with only the fields at the `kept` positions, if any of those is walked.
fn keeping(shape: &Shape, kept: impl Fn(usize) -> bool) -> Option<Shape> {
    let mut shape = shape.clone();
    if let Form::Cases(cases) = &mut shape.form {
        let parts = cases.iter_mut().flat_map(|case| &mut case.parts).enumerate();
        parts
            .filter(|(position, _)| !kept(*position))
            .for_each(|(_, part)| part.shape.form = Form::Ignored);
    }
    shape.inner().into_iter().any(Shape::is_walked).then_some(shape)
}
