//! Makes a production refuse a sequence, as the struct variant that declared it would.
//!
//! Serde lets a struct read `[1, 2]` as its fields in order. It does not let a struct variant do so
//! if the variant is `untagged` or is the `content` beside a tag. Without this adapter, an untagged
//! `Point { x, y }` would take the input of a later `List(Vec<i64>)`.

use core::fmt;

use serde_core::de::{MapAccess, Visitor};
use serde_core::{Deserialize, Deserializer};

use super::compact;

/// Reads a `T` from a map only. A compact format is exempt, since it may write every struct as a
/// sequence.
pub fn by_name<'de, D: Deserializer<'de>, T: Deserialize<'de>>(data: D) -> Result<T, D::Error> {
    if compact::is_being_read() { T::deserialize(data) } else { T::deserialize(ByName(data)) }
}

/// Wraps the deserializer, and then the struct's visitor.
struct ByName<T>(T);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for ByName<D> {
    type Error = D::Error;

    /// A struct with a `flatten` field calls `deserialize_map`, which is forwarded to this method.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_struct(name, fields, ByName(visitor))
    }

    forward_to_any!(enum);
}

impl<'de, V: Visitor<'de>> Visitor<'de> for ByName<V> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(formatter)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.0.visit_map(fields)
    }
}
