//! Reads a TOML tree into a type, and says at which path it failed.
//!
//! `toml` with `serde_path_to_error` does the same, but compiles every branch for every type: that was 40 % of the
//! browser's module. Here each type gets only the branch that it asks for.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Expected, Unexpected, Visitor};
use std::fmt;
use toml::Value;

#[derive(Debug)]
pub struct Misfit(Box<(String, Vec<String>)>);

impl Misfit {
    pub fn message(&self) -> &str {
        &self.0.0
    }

    /// Dotted, with list entries by index.
    pub fn key(&self) -> String {
        Vec::from_iter(self.0.1.iter().rev().map(String::as_str)).join(".")
    }

    #[cold]
    fn within(mut self, step: &dyn fmt::Display) -> Self {
        self.0.1.push(step.to_string());
        self
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.message())
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    #[cold]
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Box::new((message.to_string(), Vec::new())))
    }
}

pub struct Reader<'a>(pub &'a Value);

impl Reader<'_> {
    #[cold]
    fn refuse(&self, wanted: &dyn Expected) -> Misfit {
        let found = match self.0 {
            Value::String(text) => Unexpected::Str(text),
            Value::Integer(number) => Unexpected::Signed(*number),
            Value::Float(number) => Unexpected::Float(*number),
            Value::Boolean(switch) => Unexpected::Bool(*switch),
            Value::Datetime(_) => Unexpected::Other("date"),
            Value::Array(_) => Unexpected::Other("list"),
            Value::Table(_) => Unexpected::Other("table"),
        };
        Misfit::invalid_type(found, wanted)
    }
}

/// Methods that take one kind of value, and refuse the others.
macro_rules! only {
    ($($method:ident($($unused:ty),*): $pattern:pat => $visit:ident($value:expr);)*) => {
        $(fn $method<V: Visitor<'a>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value, Misfit> {
            match self.0 {
                $pattern => visitor.$visit($value),
                _ => Err(self.refuse(&visitor)),
            }
        })*
    };
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.0 {
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Boolean(switch) => visitor.visit_bool(*switch),
            Value::Datetime(_) => Err(self.refuse(&"a number, or text in quotes")),
            Value::Array(list) => visitor.visit_seq(Entries(list.iter().enumerate())),
            Value::Table(table) => visitor.visit_map(Pairs(table.iter(), None)),
        }
    }

    only! {
        deserialize_struct(&'static str, &'static [&'static str]): Value::Table(it) => visit_map(Pairs(it.iter(), None));
        deserialize_map(): Value::Table(it) => visit_map(Pairs(it.iter(), None));
        deserialize_seq(): Value::Array(it) => visit_seq(Entries(it.iter().enumerate()));
        deserialize_string(): Value::String(it) => visit_borrowed_str(it);
        deserialize_bool(): Value::Boolean(it) => visit_bool(*it);
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        match self.0 {
            Value::Array(list) if list.len() != length => Err(Misfit::invalid_length(list.len(), &visitor)),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        match self.0 {
            Value::String(word) => visitor.visit_enum(BorrowedStrDeserializer::new(word)),
            other => Err(Misfit::unknown_variant(&other.to_string(), words)),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &'static str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>> i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct tuple_struct identifier
    }
}

struct Entries<'a>(std::iter::Enumerate<std::slice::Iter<'a, Value>>);

impl<'a> de::SeqAccess<'a> for Entries<'a> {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Misfit> {
        let Some((index, value)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Reader(value)).map(Some).map_err(|misfit| misfit.within(&index))
    }
}

/// With the pair whose key was read last.
struct Pairs<'a>(toml::map::Iter<'a, String, Value>, Option<(&'a String, &'a Value)>);

impl<'a> de::MapAccess<'a> for Pairs<'a> {
    type Error = Misfit;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Misfit> {
        self.1 = self.0.next();
        let Some((key, _)) = self.1 else { return Ok(None) };
        seed.deserialize(BorrowedStrDeserializer::<Misfit>::new(key)).map(Some).map_err(|misfit| misfit.within(key))
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Misfit> {
        let (key, value) = self.1.take().ok_or_else(|| Misfit::custom("a value was read before its key"))?;
        seed.deserialize(Reader(value)).map_err(|misfit| misfit.within(key))
    }
}
