//! Bytes between the page and its worker. Both are built together, so this is no stored format.
//! Serde's derives cannot read the `&'static str`s that frames are full of, and would add more to the download.

use super::cases::{Case, Origin, Verdict};
use super::stage::{Frame, Outcome, Outlook, Side, Summary};
use super::timeline::{Segment, Timeline};
use crate::engine::check::{Check, Status};
use crate::engine::drawing::{Axis, Control, Drawing, Gesture, Mark, Scale, Shape, Viewport};
use crate::engine::edit::{Button, Edit};
use crate::engine::error::Details;
use crate::engine::lab::{Aside, AsideRow, ResultRow};
use crate::engine::quiz::Quiz;
use crate::engine::{Error, ErrorCode, Place, Value};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

pub trait Wire: Sized {
    fn put(&self, bytes: &mut Vec<u8>);
    fn take(bytes: &mut &[u8]) -> Option<Self>;
}

pub fn encode(message: &impl Wire) -> Vec<u8> {
    let mut bytes = Vec::new();
    message.put(&mut bytes);
    bytes
}

pub fn decode<T: Wire>(mut bytes: &[u8]) -> Option<T> {
    T::take(&mut bytes)
}

/// Stands for a part of a value that the other side has already. No scene holds it.
const UNCHANGED: f64 = f64::NEG_INFINITY;

/// `new` without the long lists that are as in `old`, so that a step does not send the whole input again.
pub fn difference(new: &Value, old: &Value) -> Value {
    match new {
        Value::List(items) if !items.is_empty() && new == old => list_of_one(UNCHANGED),
        Value::Map(entries) if entries.len() < 20 => {
            Value::map(entries.iter().map(|(key, value)| (key.clone(), difference(value, old.get(key)))).collect())
        }
        Value::Map(_) if new == old => list_of_one(UNCHANGED),
        _ => new.clone(),
    }
}

pub fn patched(difference: &Value, old: &Value) -> Value {
    match difference {
        _ if *difference == list_of_one(UNCHANGED) => old.clone(),
        Value::Map(entries) if entries.len() < 20 => {
            Value::map(entries.iter().map(|(key, value)| (key.clone(), patched(value, old.get(key)))).collect())
        }
        _ => difference.clone(),
    }
}

fn list_of_one(number: f64) -> Value {
    vec![number.into()].into()
}

macro_rules! numbers {
    ($($kind:ty),*) => {$(
        impl Wire for $kind {
            fn put(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some(Self::from_le_bytes(bytes.split_off(..size_of::<Self>())?.try_into().ok()?))
            }
        }
    )*};
}

numbers!(u8, u32, u64, usize, f64);

/// For types that travel as another: `generics; type => how it is put, how it is taken`.
macro_rules! by_hand {
    ($([$($parameter:ident),*] $kind:ty => |$value:ident, $out:ident| $put:expr, |$bytes:ident| $take:expr;)*) => {$(
        impl<$($parameter: Wire),*> Wire for $kind {
            fn put(&self, $out: &mut Vec<u8>) {
                let $value = self;
                $put;
            }

            fn take($bytes: &mut &[u8]) -> Option<Self> {
                $take
            }
        }
    )*};
}

by_hand! {
    [] bool => |truth, out| out.push((*truth).into()), |bytes| Some(u8::take(bytes)? == 1);
    [] String => |text, out| put_text(text, out), |bytes| take_text(bytes).map(Into::into);
    [] Rc<str> => |text, out| put_text(text, out), |bytes| take_text(bytes).map(Into::into);
    [] &'static str => |text, out| put_text(text, out), |bytes| take_text(bytes).map(intern);
    [] Error => |error, out| error.0.put(out), |bytes| Some(Error(Box::new(Details::take(bytes)?)));
    [T] Rc<T> => |inner, out| T::put(inner, out), |bytes| T::take(bytes).map(Rc::new);
    [T] Option<T> => |option, out| { option.is_some().put(out); option.iter().for_each(|inner| inner.put(out)) },
        |bytes| if bool::take(bytes)? { T::take(bytes).map(Some) } else { Some(None) };
    [T] Result<T, Error> => |result, out| { result.is_ok().put(out); match result { Ok(inner) => inner.put(out), Err(error) => error.put(out) } },
        |bytes| if bool::take(bytes)? { T::take(bytes).map(Ok) } else { Error::take(bytes).map(Err) };
    [T] Vec<T> => |items, out| { items.len().put(out); items.iter().for_each(|item| item.put(out)) }, |bytes| take_items(bytes);
    [A, B] (A, B) => |pair, out| { pair.0.put(out); pair.1.put(out) }, |bytes| Some((A::take(bytes)?, B::take(bytes)?));
    [A, B, C] (A, B, C) => |all, out| { all.0.put(out); all.1.put(out); all.2.put(out) },
        |bytes| Some((A::take(bytes)?, B::take(bytes)?, C::take(bytes)?));
}

fn put_text(text: &str, bytes: &mut Vec<u8>) {
    text.len().put(bytes);
    bytes.extend_from_slice(text.as_bytes());
}

fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let length = usize::take(bytes)?;
    std::str::from_utf8(bytes.split_off(..length)?).ok()
}

fn take_items<T: Wire>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let length = usize::take(bytes)?;
    let mut items = Vec::with_capacity(length.min(bytes.len()));
    for _ in 0..length {
        items.push(T::take(bytes)?);
    }
    Some(items)
}

/// Such texts are literals of the program, so only so many can ever be leaked.
fn intern(text: &str) -> &'static str {
    thread_local! {
        static KNOWN: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
    }
    KNOWN.with_borrow_mut(|known| {
        let place = known.binary_search(&text).unwrap_or_else(|place| {
            known.insert(place, String::from(text).leak());
            place
        });
        known[place]
    })
}

macro_rules! structs {
    ($($kind:ty { $($field:ident),* })*) => {
        by_hand! {$(
            [] $kind => |value, out| { $(value.$field.put(out);)* }, |bytes| Some(Self { $($field: Wire::take(bytes)?),* });
        )*}
    };
}

structs! {
    Range<usize> { start, end }
    Place { field, row, column }
    Details { code, message, place, remedy }
    Button { label, edit }
    Viewport { width, height, scrolls, editing, conceals, is_compared, detail }
    Outlook { viewport, skips_idle, picked }
    Axis { place, value, limit, scale }
    Control { label, action }
    Mark { key, x, y, tone, shapes, item, tip, control }
    Drawing { width, height, marks, description, switches, legend, editing_help, is_partial }
    Side { label, is_broken, sentence, drawing }
    Check { name, status, detail }
    AsideRow { cells, tone, item, edit }
    Aside { title, note, is_source, head, rows }
    ResultRow { label, text, digest }
    Outcome { rows, halt, broken }
    Case { origin, name, expected, actual, verdict, remark }
    Summary { last, parting, code, warnings, outcome, other_outcome, cases }
    Segment { steps, name, label }
    Timeline { segments, names_all, phase, previous, next, previous_phase, next_phase }
    Quiz { prompt, options, is_multiple, answer, reveal }
    Frame { step, first, last, conceals, quiz, has_questions_left, feedback, summary, sides, line, values, row, checks, asides, timeline, is_stacked }
}

macro_rules! enums {
    ($($kind:ty { $($tag:literal $variant:ident $(($($item:ident),*))? $({$($field:ident),*})?),* })*) => {
        by_hand! {$(
            [] $kind => |value, out| match value {
                $(Self::$variant $(($($item),*))? $({$($field),*})? => {
                    out.push($tag);
                    $($($item.put(out);)*)? $($($field.put(out);)*)?
                })*
            }, |bytes| match u8::take(bytes)? {
                $($tag => {
                    $($(let $item = Wire::take(bytes)?;)*)? $($(let $field = Wire::take(bytes)?;)*)?
                    Some(Self::$variant $(($($item),*))? $({$($field),*})?)
                })*
                _ => None,
            };
        )*}
    };
}

enums! {
    Value { 0 Null, 1 Bool(truth), 2 Number(number), 3 Text(text), 4 List(items), 5 Map(entries) }
    ErrorCode { 0 Invalid, 1 Unknown, 2 Unreadable, 3 TooLarge, 4 Fault, 5 Endless }
    Edit { 0 Set(place, value), 1 View(option, value), 2 Seek(step), 3 Strategy(name), 4 Tool(tool, subject), 5 All(edits) }
    Scale { 0 Linear(units), 1 Stops(stops) }
    Gesture {
        0 Press(edit), 1 Choose(index), 2 Type(place, text), 3 Slide { across, up },
        4 Move { tool, subject, from, area }, 5 Connect { tool, subject }
    }
    Shape {
        0 Rect { x, y, width, height, class }, 1 Circle { radius, class }, 2 Path { data, class },
        3 Text { x, y, size, text, class }
    }
    Status { 0 Holds, 1 Open, 2 Broken }
    Verdict { 0 Passes, 1 Differs, 2 Fails }
    Origin { 0 Reference(index), 1 Further(index), 2 Own(index) }
}
