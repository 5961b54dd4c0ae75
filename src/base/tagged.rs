//! JSON of the form `{"type":"passed","side":"royalist"}` for an enum.
//!
//! Serde's own `tag` copies every object before reading it, which triples the time to open a
//! ledger, and it lets unknown fields through on a variant that has none.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{EnumAccessDeserializer, MapAccessDeserializer, StrDeserializer};
use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, VariantAccess, Visitor,
};
use serde_json::{Map, Value};

use super::Id;

const TAG: &str = "type";

/// Gives this form to an enum that derives both traits with `#[serde(remote = "Self")]`.
macro_rules! tagged {
    ($name:ty) => {
        impl $crate::base::tagged::Variants for $name {
            fn read<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                <$name>::deserialize(from)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::base::tagged::read(from)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let nested = <$name>::serialize(self, serde_json::value::Serializer);
                let flat =
                    $crate::base::tagged::flatten(nested.map_err(serde::ser::Error::custom)?);
                serde::Serialize::serialize(&flat, to)
            }
        }
    };
}
pub(crate) use tagged;

/// The enum's derived reader, which expects the variant first and its fields after.
pub trait Variants: Sized {
    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error>;
}

/// Turns `{"passed":{"side":…}}` into `{"type":"passed","side":…}`.
pub fn flatten(nested: Value) -> Map<String, Value> {
    let (tag, fields) = match nested {
        Value::Object(outer) => outer
            .into_iter()
            .next()
            .map(|(k, v)| (k.into(), v))
            .unwrap_or_default(),
        tag => (tag, Value::Null),
    };
    let mut flat = Map::from_iter([(TAG.to_owned(), tag)]);
    if let Value::Object(fields) = fields {
        flat.extend(fields);
    }
    flat
}

pub fn read<'de, T: Variants, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    from.deserialize_map(Object(PhantomData))
}

struct Object<T>(PhantomData<T>);

impl<'de, T: Variants> Visitor<'de> for Object<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object with a type")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let first: Id = fields
            .next_key()?
            .ok_or_else(|| de::Error::missing_field(TAG))?;
        if first == TAG {
            let tag = fields.next_value()?;
            return T::read(EnumAccessDeserializer::new(Variant { tag, fields }));
        }
        // Muster writes the type first, but JSON does not promise an order.
        let mut all = Map::from_iter([(first.to_string(), fields.next_value()?)]);
        while let Some((key, value)) = fields.next_entry()? {
            all.insert(key, value);
        }
        let Some(tag @ Value::String(_)) = all.shift_remove(TAG) else {
            return Err(de::Error::missing_field(TAG));
        };
        all.shift_insert(0, TAG.to_owned(), tag);
        // As text again, since a reader of values would be a second copy of the code for every event and pack.
        let text = Value::Object(all).to_string();
        read(&mut serde_json::Deserializer::from_str(&text))
            .map_err(|cause| de::Error::custom(without_place(&cause)))
    }
}

/// What is wrong, where its line and column would mislead.
pub(crate) fn without_place(cause: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", cause.line(), cause.column());
    cause.to_string().trim_end_matches(&place).to_owned()
}

struct Variant<A> {
    tag: Id,
    fields: A,
}

impl<'de, A: MapAccess<'de>> EnumAccess<'de> for Variant<A> {
    type Error = A::Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), A::Error> {
        Ok((
            seed.deserialize(StrDeserializer::<A::Error>::new(&self.tag))?,
            self,
        ))
    }
}

impl<'de, A: MapAccess<'de>> VariantAccess<'de> for Variant<A> {
    type Error = A::Error;

    fn unit_variant(mut self) -> Result<(), A::Error> {
        match self.fields.next_key::<Id>()? {
            Some(field) => Err(de::Error::unknown_field(&field, &[])),
            None => Ok(()),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        seed.deserialize(MapAccessDeserializer::new(self.fields))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, A::Error> {
        visitor.visit_map(self.fields)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value, A::Error> {
        visitor.visit_map(self.fields)
    }
}
