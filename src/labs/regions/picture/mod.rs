use crate::engine::{Value, drawing::*, form::*};
pub static SHOW: Field = Field::new("show", "", "", Shape::Single(Kind::Text));
use crate::engine::form::Shape;
const ROWS: Shape = Shape::Rows(Rows {
    required: 2,
    ..Rows::new("row", &[column("region", Kind::Text), column("a", Kind::Name), column("b", Kind::Name)])
});
pub static WHY: Field = Field::new("why", "", "", ROWS);
pub static POSITIONS: Field = Field::new("positions", "", "", ROWS);
pub use SHOW as BRUSH;
pub struct Reason {
    pub region: u32,
    pub point: u32,
}
impl Reason {
    pub fn at(_: &super::run::Solved, _: usize, _: &Value) -> Option<Self> {
        None
    }
}
pub fn draw(_: &super::run::Solved, _: usize, _: &Value, v: Viewport) -> Drawing {
    Drawing::new(v, &[])
}
