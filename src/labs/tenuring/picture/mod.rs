use crate::engine::{Value, drawing::*, form::*};
pub static SHOW: Field = Field::new("show", "", "", Shape::Single(Kind::Text));
use crate::engine::form::Shape;
pub struct Sweep;
pub fn draw(_: &super::run::Tenured, _: usize, _: &Value, v: Viewport) -> Drawing {
    Drawing::new(v, &[])
}
