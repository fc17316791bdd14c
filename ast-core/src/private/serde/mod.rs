//! Adapters that let a grammar read what the same enum would read as plain Rust.
//!
//! The macro turns the variant `Add { left, right }` into a struct, and the variant into
//! `Add(Subtree<Add>)`. In some representations, serde reads a newtype variant that holds a struct
//! differently from the variant that the user wrote. The generated `Deserialize` of a choice uses
//! these adapters to undo each difference.

/// Forwards the methods of a `Deserializer` to `deserialize_any`. `enum` and `struct` are forwarded
/// only if listed, since some adapters implement those themselves.
macro_rules! forward_to_any {
    ($($others:ident)*) => {
        serde_core::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
            option unit unit_struct newtype_struct seq tuple tuple_struct map identifier ignored_any
            $($others)*
        }
    };
}

mod bare_variants;
mod by_name;
mod compact;
mod repeated_tag;

use core::fmt;

use serde_core::de::{Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
pub use serde_core::{Deserialize, Deserializer};

pub use self::bare_variants::BareVariants;
pub use self::by_name::by_name;
pub use self::compact::noting_format;
pub use self::repeated_tag::RepeatedTag;

/// Reads the production of a variant whose one field is `#[serde(skip)]`. Plain serde writes such a
/// variant without data, but stored trees hold the production, so both have to be accepted. `None`
/// means that there was no data.
///
/// Under `#[serde(tag, content)]`, serde calls `deserialize` only if the content is missing.
/// Otherwise it calls the function that `deserialize_with` names, which is `present`.
pub struct Optional<T>(pub Option<T>);

impl<'de, T> Deserialize<'de> for Optional<T> {
    fn deserialize<D: Deserializer<'de>>(_missing: D) -> Result<Self, D::Error> {
        Ok(Optional(None))
    }
}

impl<'de, T: Deserialize<'de>> Optional<T> {
    pub fn present<D: Deserializer<'de>>(data: D) -> Result<Self, D::Error> {
        if bare_variants::is_bare::<D>() {
            return Ok(Optional(None));
        }
        T::deserialize(data).map(|node| Optional(Some(node)))
    }

    /// Reads the production under `#[serde(tag)]` without `content`. There serde ignores any fields
    /// beside the tag of a variant without data, so fields that do not make a production are no
    /// error.
    pub fn beside_tag<D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error> {
        Ok(Optional(T::deserialize(fields).ok()))
    }
}

/// Reads a production of one field, such as `Return(Option<Expr>)`, under `#[serde(tag, content)]`.
/// Plain serde reads missing content as `None`, so this does too. As with [`Optional`], serde calls
/// `deserialize` if the content is missing, and `present` if not.
pub struct Lone<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lone<T> {
    fn deserialize<D: Deserializer<'de>>(missing: D) -> Result<Self, D::Error> {
        T::deserialize(InNewtype(missing)).map(Lone)
    }
}

impl<'de, T: Deserialize<'de>> Lone<T> {
    pub fn present<D: Deserializer<'de>>(data: D) -> Result<Self, D::Error> {
        T::deserialize(data).map(Lone)
    }
}

/// Presents its input as the inside of a newtype struct, so that the production's one field reads
/// it.
struct InNewtype<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for InNewtype<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_newtype_struct(self.0)
    }

    forward_to_any!(enum struct);
}

/// Reads the content of a unit variant under `#[serde(tag, content)]`. An empty struct is accepted
/// too with `HAS_METADATA` or in a compact format, where the production may have been written as
/// one.
pub fn nothing<'de, D: Deserializer<'de>, const HAS_METADATA: bool>(
    data: D,
) -> Result<(), D::Error> {
    data.deserialize_any(Nothing { may_be_struct: HAS_METADATA || compact::is_being_read() })
}

struct Nothing {
    may_be_struct: bool,
}

impl<'de> Visitor<'de> for Nothing {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a unit variant")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_none<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let is_unit = self.may_be_struct && items.next_element::<IgnoredAny>()?.is_none();
        is_unit.then_some(()).ok_or_else(|| Error::invalid_type(Unexpected::Seq, &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let is_unit = self.may_be_struct && fields.next_key::<IgnoredAny>()?.is_none();
        is_unit.then_some(()).ok_or_else(|| Error::invalid_type(Unexpected::Map, &self))
    }
}
