use crate::engine::{Value, drawing::*, form::*};
pub static SHOW: Field = Field::new("show", "", "", Shape::Single(Kind::Text));
use crate::engine::form::Shape;
pub use SHOW as TOP;
pub fn draw(_: &super::run::Repaired, _: usize, _: &Value, v: Viewport) -> Drawing {
    Drawing::new(v, &[])
}
