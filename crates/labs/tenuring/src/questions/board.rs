//! Survivors as cards, which a student sorts into the two spaces. Unlike the lab's picture, a card has room for an
//! object's age and size, however small the object is.

use faultline_base::words::listed;
use faultline_core::picture::{Drawing, Gesture, SMALL, Style, Tone, Vec2, Viewport, fitted, text_width};

const CARD_HEIGHT: f64 = 46.0;
const FEW: usize = 8;
/// With more than `FEW` cards, the board takes the whole width. With fewer it is no wider than this, and is magnified.
const WIDEST: f64 = 640.0;
const GAP: f64 = 8.0;
const HEADING: f64 = 26.0;

/// Where a card lies. The numbers of `Young` and `Old` are also the picks that move the chosen cards there.
#[derive(Clone, Copy, PartialEq)]
pub enum Pile {
    Young,
    Old,
    Waiting,
}

/// The pick of the first card. Those of the other cards follow it.
pub const FIRST_CARD: usize = 2;

pub struct Card {
    pub name: String,
    pub facts: String,
    pub pile: Pile,
    pub is_chosen: bool,
}

/// Draws the board. `titles` are in the order of the variants of [`Pile`].
pub fn draw(cards: &[Card], titles: [String; 3], viewport: Viewport) -> Drawing {
    let are_few = cards.len() <= FEW;
    let viewport = Viewport { width: viewport.width.min(if are_few { WIDEST } else { f64::MAX }), ..viewport };
    let mut drawing = Drawing::new(viewport, &[]);
    let margin = viewport.margin();
    let whole = viewport.width - 2.0 * viewport.margin();
    let widest = cards.iter().map(|card| text_width(&card.facts, SMALL) * 0.82 + 12.0).fold(80.0, f64::max);
    let in_a_row = |width: f64| (((width - GAP) / (widest + GAP)) as usize).max(1);
    let members = |pile| cards.iter().enumerate().filter(move |(_, card)| card.pile == pile);
    // Where there is room, a frame can hold every card, so that nothing moves but the cards.
    let height = |pile, width| {
        let held = if viewport.is_narrow() || !are_few { members(pile).count() } else { cards.len() };
        held.div_ceil(in_a_row(width)).max(1) as f64 * (CARD_HEIGHT + GAP) + GAP
    };
    let width = if viewport.is_narrow() { whole } else { (whole - 2.0 * GAP) / 2.0 };
    let young_top = 2.0 * HEADING + height(Pile::Waiting, whole) + GAP;
    let old_corner = match viewport.is_narrow() {
        true => (margin, young_top + height(Pile::Young, width) + HEADING + GAP),
        false => (margin + whole - width, young_top),
    };
    let frames: [(Pile, Vec2, f64); 3] = [
        (Pile::Young, (margin, young_top), width),
        (Pile::Old, old_corner, width),
        (Pile::Waiting, (margin, HEADING), whole),
    ];

    let is_moving = cards.iter().any(|card| card.is_chosen);
    for (pile, corner, width) in frames {
        let title = &titles[pile as usize];
        let size = (width, height(pile, width));
        let mark = drawing.mark("pile", pile as usize, corner, Tone::EMPTY).rect((0.0, 0.0), size, Style::FRAME);
        mark.text((0.0, -HEADING / 2.0), SMALL, Style::START | Style::BOLD, title);
        if pile != Pile::Waiting && is_moving {
            mark.rect((0.0, 0.0), size, Style::OFFER)
                .control(format!("Move to: {title}"), Gesture::Choose(pile as usize));
        }
        drawing.description +=
            &format!("{title}: {}. ", listed(members(pile).map(told).collect::<Vec<_>>().into_iter(), 24));
    }
    for (index, card) in cards.iter().enumerate() {
        let (_, (left, top), width) = frames[card.pile as usize];
        let place = members(card.pile).take_while(|(other, _)| *other < index).count();
        let columns = in_a_row(width);
        let at = (
            left + GAP + (place % columns) as f64 * (widest + GAP),
            top + GAP + (place / columns) as f64 * (CARD_HEIGHT + GAP),
        );
        let tone = match card.pile {
            _ if card.is_chosen => Tone::NOW,
            Pile::Young => Tone::HELD,
            Pile::Old => Tone::PROMOTED,
            Pile::Waiting => Tone::NEUTRAL,
        };
        // While cards are chosen, those in a space take no presses, so that a press on a full space still reaches the
        // space.
        let is_covered = is_moving && card.pile != Pile::Waiting && !card.is_chosen;
        let mark = drawing.mark("card", index, at, if is_covered { tone.inert() } else { tone });
        mark.rect((0.0, 0.0), (widest, CARD_HEIGHT), Style::BOX);
        mark.text((widest / 2.0, 14.0), SMALL, Style::BOLD, &fitted(&card.name, SMALL, widest));
        mark.text((widest / 2.0, 32.0), SMALL, Style::PLAIN, &card.facts);
        mark.control(told((index, card)), Gesture::Choose(FIRST_CARD + index));
    }
    drawing.height = old_corner.1 + height(Pile::Old, width) + 2.0;
    drawing
}

fn told((_, card): (usize, &Card)) -> String {
    format!("{} {}{}", card.name, card.facts, if card.is_chosen { ", chosen" } else { "" })
}
