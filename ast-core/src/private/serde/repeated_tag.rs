//! Reads `{"type": "Cast", "type": "int"}`. A tree is written so if the enum has
//! `#[serde(tag = "type")]` and the production has a field called `type` too.

use alloc::string::String;
use core::fmt;

use serde_core::Deserializer;
use serde_core::de::{DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};

/// Renames every key that equals `tag`, after the first, to `alias`, which the field also answers
/// to. Serde would otherwise refuse the key as a duplicate.
///
/// The one type wraps each object that serde passes along: the enum's deserializer, its visitor,
/// and the access to its fields.
pub struct RepeatedTag<T> {
    inner: T,
    keys: Keys,
}

struct Keys {
    tag: &'static str,
    alias: &'static str,
    has_met_tag: bool,
}

impl<T> RepeatedTag<T> {
    pub fn new(inner: T, tag: &'static str, alias: &'static str) -> Self {
        RepeatedTag { inner, keys: Keys { tag, alias, has_met_tag: false } }
    }
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for RepeatedTag<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(RepeatedTag { inner: visitor, keys: self.keys })
    }

    forward_to_any!(enum struct);
}

impl<'de, V: Visitor<'de>> Visitor<'de> for RepeatedTag<V> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(formatter)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(items)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(RepeatedTag { inner: fields, keys: self.keys })
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for RepeatedTag<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let Some(key) = self.inner.next_key::<String>()? else { return Ok(None) };
        let Keys { tag, alias, has_met_tag } = &mut self.keys;
        let is_repeated = key == *tag && core::mem::replace(has_met_tag, true);
        let key: &str = if is_repeated { alias } else { &key };
        seed.deserialize(key.into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(seed)
    }
}
