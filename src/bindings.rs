//! The calls of the second wasm module, which is both the JavaScript API and the page's web worker.

use crate::engine::{Error, Result, Value, limits, watch};
use crate::service;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use wasm_bindgen::JsValue;

/// `progress` is called with the number of steps made so far.
pub fn serve(name: &str, request: &[u8], file: &[u8], progress: js_sys::Function) -> Vec<u8> {
    let report = move |steps: usize| _ = progress.call1(&JsValue::UNDEFINED, &steps.into());
    watch::with_progress(report, || service::serve(name, request, file))
}

/// Gives JSON text: `JSON.parse` is quicker than building objects from here, and keeps a key such as `__proto__`.
pub fn call(name: &str, arguments: JsValue, bytes: &[u8]) -> std::result::Result<String, JsValue> {
    dispatch(name, arguments, bytes).map(|answer| answer.to_string()).map_err(|error| {
        let thrown = js_sys::Error::new(&error.to_string());
        _ = js_sys::Reflect::set(&thrown, &"code".into(), &error.code().as_str().into());
        thrown.into()
    })
}

fn dispatch(name: &str, arguments: JsValue, bytes: &[u8]) -> Result<Value> {
    // The list of arguments is not the user's nesting.
    let arguments = Nested { room: limits::NESTING + 1 }
        .deserialize(serde_wasm_bindgen::Deserializer::from(arguments))
        .map_err(|error| {
            let cause = error.to_string();
            if cause.contains(TOO_DEEP) {
                limits::too_deep()
            } else {
                Error::invalid(format!("the arguments must be plain JSON: {cause}"))
            }
        })?;
    service::dispatch(name, &arguments, bytes)
}

const TOO_DEEP: &str = "nested too deeply";

/// Reads a [`Value`], with a bound on its depth that also stops an object that contains itself.
#[derive(Clone, Copy)]
struct Nested {
    room: usize,
}

impl Nested {
    fn inner<E: de::Error>(self) -> std::result::Result<Self, E> {
        self.room.checked_sub(1).map(|room| Self { room }).ok_or_else(|| E::custom(TOO_DEEP))
    }
}

impl<'de> DeserializeSeed<'de> for Nested {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> std::result::Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit {
    ($($method:ident($value:ident: $kind:ty) => $make:expr;)*) => {
        $(fn $method<E>(self, $value: $kind) -> std::result::Result<Value, E> {
            Ok($make)
        })*
    };
}

impl<'de> Visitor<'de> for Nested {
    type Value = Value;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a JSON value")
    }

    visit! {
        visit_bool(truth: bool) => truth.into();
        visit_i64(number: i64) => (number as f64).into();
        visit_u64(number: u64) => number.into();
        visit_f64(number: f64) => number.into();
        visit_str(text: &str) => text.into();
    }

    fn visit_unit<E>(self) -> std::result::Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> std::result::Result<Value, A::Error> {
        let (inner, mut items) = (self.inner()?, Vec::new());
        while let Some(item) = source.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> std::result::Result<Value, A::Error> {
        let (inner, mut entries) = (self.inner()?, Vec::new());
        while let Some(key) = source.next_key::<String>()? {
            entries.push((key.into(), source.next_value_seed(inner)?));
        }
        Ok(Value::map(entries))
    }
}
