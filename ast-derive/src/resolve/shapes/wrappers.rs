//! Takes apart the module's own structs and enums that are not nodes. `Spanned<Expr>` and
//! `Spanned<Stmt>` are two uses of one wrapper, and each gets a slot.

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{GenericParam, Generics, PathArguments, Type};

use super::{Reading, Shaper, Sought, is_walked, member, opaque};
use crate::limits::{MAX_NESTING, MAX_SLOTS, too_deep};
use crate::model::names::located;
use crate::model::{Case, Form, Holder, Part, Shape, Wrapper};
use crate::resolve::attributes::derives;
use crate::resolve::values::Why;
use crate::resolve::written::{Named, Syntax, Written};
use crate::syntax::{Body, Definition, FieldSyntax, Fields};
use crate::tokens::{names_in, parameter_name, substitute, text};

/// One use of a wrapper, such as `Spanned<Expr>`, with the argument for each of its parameters.
struct WrapperUse<'a> {
    definition: &'a Definition,
    ty: TokenStream,
    arguments: HashMap<String, TokenStream>,
    /// The wrapper's parameters whose arguments have something to walk.
    walked: HashSet<String>,
    /// The wrapper's parameters whose arguments are themselves parameters of the grammar.
    generic: HashSet<String>,
}

impl<'a> Shaper<'a> {
    /// Whether the type is a value of the module that may be taken apart. One that is marked
    /// `#[ast(value)]` and could hold a node is not: only its `impl Container` may walk it.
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
        let wrapper_use = self.wrapper_use(self.values[&named.name], written, reading);
        let has_container =
            self.reader.scope.implements(&wrapper_use.definition.ident, "Container");
        if reading.sought != Sought::Floats
            && !has_container
            && !self.has_walked_field(&wrapper_use, reading)
        {
            return Ok(opaque(wrapper_use.ty));
        }
        let is_eq_derived = derives(&wrapper_use.definition.attrs, "PartialEq");
        let wrapper = Wrapper { has_container, is_eq_derived, ..Wrapper::default() };
        self.wrapped(written, wrapper, reading, |shaper, reading| {
            let types = if wrapper_use.walked.is_empty() { &[] } else { &named.types[..] };
            let arguments = shaper.walked_arguments(types, reading)?;
            Ok((shaper.fields_or_items(&wrapper_use, &arguments, reading)?, arguments))
        })
    }

    pub(super) fn is_result(&self, named: &Named) -> bool {
        self.reader.foreign_name(named) == "Result" && named.types.len() == 2
    }

    /// A `Result` is taken apart like a wrapper with two variants.
    pub(super) fn result(
        &mut self,
        named: &Named,
        written: &Written,
        reading: Reading<'_>,
    ) -> syn::Result<Shape> {
        let wrapper = Wrapper { is_eq_derived: true, ..Wrapper::default() };
        self.wrapped(written, wrapper, reading, |shaper, reading| {
            let mut cases = Vec::new();
            for (variant, side) in [quote!(Ok), quote!(Err)].into_iter().zip(&named.types) {
                let shape = match reading.sought {
                    Sought::Floats => shaper.unwalked(side, reading),
                    _ => shaper.shape(side, reading)?,
                };
                let part = Part { member: 0.into(), name: "0".to_owned(), shape, is_meta: false };
                let (path, name) = (quote!(__ast::Result::#variant), variant.to_string());
                cases.push(Case { path, name, parts: vec![part] });
            }
            let types = if reading.sought == Sought::Floats { &[] } else { &named.types[..] };
            let shape = Shape { ty: written.tokens.clone(), form: Form::Cases(cases) };
            Ok((shape, shaper.walked_arguments(types, reading)?))
        })
    }

    /// A shape that refers to the wrapper's slot. If the slot is new, `fill` is called for the
    /// wrapper's own shape and its walked arguments.
    fn wrapped(
        &mut self,
        written: &Written,
        wrapper: Wrapper,
        reading: Reading<'_>,
        fill: impl FnOnce(&mut Self, Reading<'_>) -> syn::Result<(Shape, Vec<Shape>)>,
    ) -> syn::Result<Shape> {
        let (slot, is_new) = self.reserve(&written.tokens, reading.ignores_values, reading);
        if is_new {
            let reading = Reading { depth: reading.depth + 1, ..reading };
            // On an error the slot is forgotten. Some callers ignore the error, and the next use of
            // the type must not take the unfilled slot for a finished one.
            let (shape, arguments) = fill(self, reading).inspect_err(|_| {
                self.slot_ids.retain(|_, known| *known != slot);
            })?;
            self.slots[slot].shape = shape;
            self.slots[slot].wrapper = Some(Wrapper { arguments, ..wrapper });
        }
        Ok(Shape { ty: written.tokens.clone(), form: Form::Wrapped(slot) })
    }

    /// The shapes of the distinct `types` that have something to walk.
    fn walked_arguments(
        &mut self,
        types: &[Written],
        reading: Reading<'_>,
    ) -> syn::Result<Vec<Shape>> {
        let mut arguments: Vec<Shape> = Vec::new();
        for argument in types {
            let shape = self.shape(argument, reading)?;
            let is_known = |known: &Shape| known.ty.to_string() == shape.ty.to_string();
            if shape.is_walked() && !arguments.iter().any(is_known) {
                arguments.push(shape);
            }
        }
        Ok(arguments)
    }

    /// A wrapper is walked by its fields, unless the module makes it a `Container` of its argument.
    fn fields_or_items(
        &mut self,
        wrapper_use: &WrapperUse<'_>,
        arguments: &[Shape],
        reading: Reading<'_>,
    ) -> syn::Result<Shape> {
        let (scope, ident) = (self.reader.scope, &wrapper_use.definition.ident);
        if !scope.implements(ident, "Container") || arguments.is_empty() {
            if !arguments.is_empty()
                && self.options.apis.transforms()
                && scope.implements(ident, "Drop")
            {
                let message = format!(
                    "`{ident}` implements `Drop`, so a transform cannot take it apart; implement `ast_core::Container` for it in the grammar's module"
                );
                return Err(syn::Error::new_spanned(&wrapper_use.ty, message));
            }
            return self.cases(wrapper_use, &wrapper_use.arguments, reading);
        }
        if let [item] = arguments
            && wrapper_use.walked.len() == 1
            && !scope.with_compound_items.contains(&text(ident))
        {
            return self.contained(wrapper_use, item, reading);
        }
        // The `Container`'s items are not simply the argument, so they are reached through the
        // fields. The values beside them still count as metadata.
        let mut shape = self.cases(wrapper_use, &wrapper_use.arguments, reading)?;
        if let Form::Cases(cases) = &mut shape.form {
            let parts = cases.iter_mut().flat_map(|case| &mut case.parts);
            parts.for_each(|part| part.is_meta |= !part.shape.is_walked());
        }
        Ok(shape)
    }

    fn wrapper_use(
        &self,
        definition: &'a Definition,
        written: &Written,
        reading: Reading<'_>,
    ) -> WrapperUse<'a> {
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
        WrapperUse { definition, ty: written.tokens.clone(), arguments, walked, generic }
    }

    /// Whether some field of this use has anything to walk. None has in `Id<Expr>`, if that is
    /// `struct Id<T>(u32, PhantomData<T>)`.
    fn has_walked_field(&self, wrapper_use: &WrapperUse<'_>, reading: Reading<'_>) -> bool {
        wrapper_use.definition.fields().any(|field| {
            let field = self.instantiated(field, wrapper_use, &wrapper_use.arguments);
            let written = self.reader.read(&field.ty, reading.generics);
            let sought = reading.sought.in_field(&field, None);
            is_walked(&field)
                && (field.marks.role.is_some()
                    || written.ok().is_none_or(|ty| self.is_sought(&ty, sought)))
        })
    }

    /// The shape of a wrapper that implements `Container`: the nodes in the fields before its
    /// items, then the items, then the nodes in the remaining fields.
    fn contained(
        &mut self,
        wrapper_use: &WrapperUse<'_>,
        item: &Shape,
        reading: Reading<'_>,
    ) -> syn::Result<Shape> {
        let shape = |form| Shape { ty: wrapper_use.ty.clone(), form };
        let items = shape(Form::Held(Holder::container(false), Box::new(item.clone())));
        let mut hidden = wrapper_use.arguments.clone();
        for (_, argument) in
            hidden.iter_mut().filter(|(name, _)| wrapper_use.walked.contains(*name))
        {
            *argument = quote!(__ast::Unwalked<#argument>);
        }
        let beside =
            self.cases(wrapper_use, &hidden, Reading { ignores_values: true, ..reading })?;
        let has_item = |field: &FieldSyntax| {
            !names_in(field.ty.to_token_stream()).is_disjoint(&wrapper_use.walked)
        };
        let first_item = wrapper_use.definition.fields().position(has_item).unwrap_or(0);
        let before = keeping(&beside, |position| position < first_item);
        let after = keeping(&beside, |position| position >= first_item);
        let steps = before.into_iter().chain([items]).chain(after).collect();
        Ok(shape(Form::Sequence(steps)))
    }

    fn cases(
        &mut self,
        wrapper_use: &WrapperUse<'_>,
        arguments: &HashMap<String, TokenStream>,
        reading: Reading<'_>,
    ) -> syn::Result<Shape> {
        let Definition { ident, body, .. } = wrapper_use.definition;
        let owner = located(&text(ident), ident);
        let mut case = |path: TokenStream, name: String, fields: &Fields| {
            let parts = fields.list.iter().enumerate().map(|(index, field)| {
                let field = self.instantiated(field, wrapper_use, arguments);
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
        Ok(Shape { ty: wrapper_use.ty.clone(), form: Form::Cases(cases) })
    }

    fn part(&mut self, field: &FieldSyntax, reading: Reading<'_>) -> syn::Result<Shape> {
        if reading.sought == Sought::Floats {
            let written = self.reader.read(&field.ty, reading.generics)?;
            return Ok(self.unwalked(&written, reading));
        }
        let sought = reading.sought.in_field(field, self.role_of(field)?);
        let mut shape = self.field(field, Reading { sought, ..reading })?;
        if reading.ignores_values && !shape.is_walked() {
            shape.form = Form::Ignored;
        }
        Ok(shape)
    }

    /// A function that puts the arguments of `written`, which names the wrapper `definition`, into the
    /// type of one of its fields. `depth` is the number of wrappers around it.
    pub(super) fn instantiator(
        &self,
        definition: &'a Definition,
        written: &Written,
        generics: &Generics,
        depth: usize,
    ) -> impl Fn(&FieldSyntax) -> FieldSyntax {
        let reading = Reading { generics, sought: Sought::Nodes, ignores_values: false, depth };
        let used = self.wrapper_use(definition, written, reading);
        move |field| self.instantiated(field, &used, &used.arguments)
    }

    /// The field with the wrapper's parameters replaced by `arguments`.
    fn instantiated(
        &self,
        field: &FieldSyntax,
        wrapper_use: &WrapperUse<'_>,
        arguments: &HashMap<String, TokenStream>,
    ) -> FieldSyntax {
        let is_projection = |part: &Written| match part.syntax {
            Syntax::Parameter => {
                part.tokens.clone().into_iter().count() > 1
                    && names_in(part.tokens.clone()).is_disjoint(&wrapper_use.generic)
            }
            _ => false,
        };
        let written = self.reader.read(&field.ty, &wrapper_use.definition.generics);
        // `T::Value` would become `Expr::Value`, which does not compile. It is a value whose type
        // no generated code names, so `()` stands in.
        let ty = match written {
            Ok(written) if written.walk().into_iter().any(is_projection) => quote!(()),
            _ => substitute(field.ty.to_token_stream(), &|name, _| arguments.get(name).cloned()),
        };
        FieldSyntax { ty: syn::parse2(ty.clone()).unwrap_or(Type::Verbatim(ty)), ..field.clone() }
    }
}

/// A copy of a wrapper's shape in which the fields at positions not `kept` are ignored. `None` if
/// nothing is left to walk.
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
