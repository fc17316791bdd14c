//! Reads `"Name"` as well as `{"Name": data}`, for a variant whose one field is `#[serde(skip)]`.

use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

use serde_core::Deserializer;
use serde_core::de::{DeserializeSeed, EnumAccess, Error, Unexpected, VariantAccess, Visitor};

/// Lets a newtype variant come without data. Its field then reads from a `Bare`, which `is_bare`
/// recognises.
///
/// The one type wraps each object that serde passes along: the enum's deserializer, its visitor,
/// and the accesses to the enum and to its variant.
pub struct BareVariants<T>(pub T);

/// A deserializer that has no data, and fails whatever it is asked for.
struct Bare<E>(PhantomData<E>);

/// Whether `D` is a `Bare`. It goes by the type's name, because asking a deserializer for anything
/// consumes it.
pub fn is_bare<'de, D: Deserializer<'de>>() -> bool {
    type_name::<D>() == type_name::<Bare<D::Error>>()
}

impl<'de, E: Error> Deserializer<'de> for Bare<E> {
    type Error = E;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        Err(E::invalid_type(Unexpected::UnitVariant, &visitor))
    }

    forward_to_any!(enum struct);
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for BareVariants<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_enum(name, variants, BareVariants(visitor))
    }

    forward_to_any!(struct);
}

impl<'de, V: Visitor<'de>> Visitor<'de> for BareVariants<V> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(formatter)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<V::Value, A::Error> {
        self.0.visit_enum(BareVariants(access))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for BareVariants<A> {
    type Error = A::Error;
    type Variant = BareVariants<A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        self.0.variant_seed(seed).map(|(name, variant)| (name, BareVariants(variant)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for BareVariants<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.0.unit_variant()
    }

    /// Tries to read the variant's data. A format that finds none fails without having used the
    /// seed, which can then read from a `Bare` instead.
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        let mut unused = Some(seed);
        self.0.newtype_variant_seed(Lent(&mut unused)).or_else(|error| match unused {
            Some(seed) => seed.deserialize(Bare::<A::Error>(PhantomData)).map_err(|_| error),
            None => Err(error),
        })
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.0.tuple_variant(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.0.struct_variant(fields, visitor)
    }
}

/// A seed that stays with its owner unless it is used.
struct Lent<'a, S>(&'a mut Option<S>);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Lent<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, data: D) -> Result<S::Value, D::Error> {
        self.0.take().expect("a seed is lent once").deserialize(data)
    }
}
