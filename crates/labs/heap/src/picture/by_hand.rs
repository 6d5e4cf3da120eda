//! The picture in which the reader of a lesson moves one element, by pressing a neighbour to swap it with.

use super::draw_heap;
use crate::order::true_parent;
use crate::snapshot::{Highlight, Snapshot};
use crate::view::View;
use faultline_base::Edit;
use faultline_base::words::count;
use faultline_core::picture::for_lessons::numbers_in;
use faultline_core::picture::{Drawing, HAND, Parts, SMALL, Shape, Style, Tone, Viewport};

/// No lesson needs more swaps than this, so the rest of a longer list is ignored.
const MOST_SWAPS: usize = 64;

/// `hand` has the indexes that the element has been at, as the picture numbers them.
pub fn draw(start: &Snapshot, hand: &str, viewport: Viewport) -> Drawing {
    let base = start.instance().convention.base;
    let in_the_heap = |shown: usize| shown.checked_sub(base).filter(|index| *index < start.size());
    let path: Vec<usize> = numbers_in(hand).map_while(in_the_heap).take(MOST_SWAPS + 1).collect();
    let swaps: Vec<[usize; 2]> = path.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    let focus = path.last().copied();
    let heap = Snapshot {
        swaps: &swaps,
        focus,
        is_moving: true,
        highlight: Highlight::Anywhere,
        code: None,
        list: None,
        ..*start
    };
    let mut drawing =
        draw_heap(&heap, &View::default(), Viewport { hidden: viewport.hidden | Parts::MENUS, ..viewport });
    let Some((index, held)) = focus.and_then(|index| Some((index, heap.node(index)?))) else { return drawing };

    let has_tree = viewport.shows(Parts::TREE);
    let neighbours = match has_tree {
        true => vec![true_parent(index), 2 * index + 1, 2 * index + 2],
        false => vec![index.saturating_sub(1), index + 1],
    };
    for other in neighbours.into_iter().filter(|other| *other != index && *other < heap.size()) {
        let Some(node) = heap.node(other) else { continue };
        let key = format!("{}{}", if has_tree { "node" } else { "record" }, node.id);
        let Some(mark) = drawing.marks.iter_mut().find(|mark| mark.key == key) else { continue };
        mark.shapes.extend(mark.shapes.first().and_then(Shape::outline_of_an_offer));
        let label = format!("Swap {} with {}", heap.instance().key(held), heap.instance().key(node));
        let spelt: Vec<String> = extended(&path, other).iter().map(|index| (index + base).to_string()).collect();
        mark.press(label, Edit::View(HAND.key.into(), spelt.join(" ").as_str().into()));
    }
    if !swaps.is_empty() {
        let mark = drawing.mark("tally", 0, (viewport.width - viewport.margin(), 11.0), Tone::NEUTRAL);
        mark.text((0.0, 0.0), SMALL, Style::END | Style::MUTED, &count(swaps.len(), "swap"));
    }
    drawing.editing_help.clear();
    drawing
}

/// Gives the path after one more swap. Swapping back undoes the swap before.
fn extended(path: &[usize], next: usize) -> Vec<usize> {
    match path {
        [.., before, _] if *before == next => path[..path.len() - 1].into(),
        _ => [path, &[next]].concat(),
    }
}
