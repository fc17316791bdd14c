//! Reading a production as the variant that declared it, where serde reads a struct differently.

/// The methods of a `Deserializer` that no adapter here tells apart, and those listed.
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

/// The production of a variant that may also come without data.
///
/// Serde calls `deserialize` where the `content` is missing, and elsewhere the function that
/// `deserialize_with` names.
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

    /// Beside a tag, serde ignores the fields that a variant without data does not read.
    pub fn beside_tag<D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error> {
        Ok(Optional(T::deserialize(fields).ok()))
    }
}

/// A production of one field, which may be an `Option` whose `content` is missing. It is read in
/// the same two ways as `Optional`.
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

struct InNewtype<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for InNewtype<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        visitor.visit_newtype_struct(self.0)
    }

    forward_to_any!(enum struct);
}

/// The `content` of a unit variant. With `HAS_METADATA` it was written as a struct without fields.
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
