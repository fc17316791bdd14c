//! Takes containers, tuples and metadata apart into carriers, in both forms of grammar.
//! `shapes/carriers.rs` adds a module's nodes and wrappers.

use std::collections::HashMap;

use syn::Generics;

use super::generics::restrict;
use super::shapes::{MAPS, holder_called};
use super::written::{Named, Reader, Syntax, Written};
use crate::model::{Carrier, CarrierId, Holder, Inside, Layer, Parameters, Position};
use crate::tokens::names_in;

/// The pointers that may share their target.
pub const SHARED: &[&str] = &["Arc", "Cow", "Rc"];

/// The carriers so far, one for each distinct type.
#[derive(Default)]
pub struct CarrierList {
    pub all: Vec<Carrier>,
    ids: HashMap<String, CarrierId>,
}

/// A type one level inside another.
pub struct Level<'w> {
    position: Position,
    is_shared: bool,
    pub written: &'w Written,
}

impl Level<'_> {
    pub fn layer(&self, inner: CarrierId) -> Layer {
        Layer { position: self.position, is_shared: self.is_shared, is_certain: false, inner }
    }
}

impl CarrierList {
    /// Finds or adds the carrier of a type, and returns whether it is new. `way` keeps apart two
    /// readings of one type, such as a `Vec<Expr>` of children and one that is metadata.
    pub fn reserve(
        &mut self,
        written: &Written,
        generics: &Generics,
        way: &str,
    ) -> (CarrierId, bool) {
        let ty = written.tokens.clone();
        let parameters = Parameters::of(&restrict(generics, ty.clone()));
        let key = format!("{ty} {} {} {way}", parameters.declared, parameters.bounds);
        let id = *self.ids.entry(key).or_insert(self.all.len());
        let is_new = id == self.all.len();
        if is_new {
            let inside = Inside::Layers(Vec::new());
            self.all.push(Carrier { ty, parameters, is_offered: false, inside });
        }
        (id, is_new)
    }

    /// The carrier of a field of metadata. Each level of its type is offered, unless it borrows,
    /// since `Any` cannot recognise such a type.
    pub fn metadata(
        &mut self,
        written: &Written,
        reader: &Reader<'_>,
        generics: &Generics,
    ) -> CarrierId {
        let (id, is_new) = self.reserve(written, generics, "metadata");
        if is_new {
            let names = names_in(written.tokens.clone());
            let borrows = generics.lifetimes().any(|own| names.contains(&own.lifetime.to_string()));
            let layers = Vec::from_iter(
                levels(written, reader, generics)
                    .iter()
                    .map(|level| level.layer(self.metadata(level.written, reader, generics))),
            );
            self.all[id].is_offered = !borrows;
            self.all[id].inside = match layers.is_empty() && !borrows {
                true => Inside::Unknown,
                false => Inside::Layers(layers),
            };
        }
        id
    }
}

/// The types that may be one level inside `written`. For a type that is not known by its name, these
/// are all its arguments, and a probe then picks the one that is its item.
pub fn levels<'w>(
    written: &'w Written,
    reader: &Reader<'_>,
    generics: &Generics,
) -> Vec<Level<'w>> {
    let level = |position, written| Level { position, is_shared: false, written };
    let elements = |types: &'w [Written]| {
        types.iter().enumerate().map(|(index, own)| level(Position::Element(index), own)).collect()
    };
    let mut levels: Vec<Level<'w>> = match &written.syntax {
        Syntax::Tuple(types) => elements(types),
        Syntax::Array(item, _) | Syntax::Slice(item) => vec![level(Position::Items, item)],
        Syntax::Mutable(target) => vec![level(Position::Target, target)],
        Syntax::Path(named) => match reader.foreign_name(named) {
            "Result" => elements(&named.types),
            name => arguments(name, named),
        },
        Syntax::Reference(_) | Syntax::Parameter | Syntax::Opaque(_) => Vec::new(),
    };
    levels.retain(|level| is_nameable(level.written, generics));
    levels
}

fn arguments<'w>(name: &str, named: &'w Named) -> Vec<Level<'w>> {
    let is_shared = SHARED.contains(&name);
    let mut levels: Vec<Level<'w>> = Vec::new();
    for argument in named.types.iter().skip(usize::from(MAPS.contains(&name))) {
        let (position, written) = match holder_called(name, named, argument) {
            (Holder::Cow | Holder::Slice(_), _) => (Position::Target, argument),
            (_, item) => (Position::Items, item),
        };
        let spelling = written.tokens.to_string();
        if levels.iter().all(|known| known.written.tokens.to_string() != spelling) {
            levels.push(Level { position, is_shared, written });
        }
    }
    levels
}

/// Whether a generic argument can be written as a type on its own, as a constant or a `dyn Trait` cannot.
fn is_nameable(written: &Written, generics: &Generics) -> bool {
    match &written.syntax {
        Syntax::Path(named) => !named.may_be_constant,
        Syntax::Parameter => {
            generics.const_params().all(|own| own.ident != written.tokens.to_string())
        }
        Syntax::Opaque(_) => false,
        _ => true,
    }
}
