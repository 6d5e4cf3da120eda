//! Chooses the roots and the blocks that are drawn.

use crate::script::events::Event;
use crate::script::memory::{BlockId, Slot, Space};
use crate::script::moment::Moment;
use faultline_base::Name;
use faultline_base::sorting::sort_numbers;
use faultline_base::words::listed;
use faultline_core::picture::Viewport;

/// Of a large memory, at most so many blocks are drawn, and so many roots and fields of each block.
const NEIGHBOURS: f64 = 12.0;
const MOST_SLOTS: u32 = 4;
/// With more roots than this, those that hold `null` are left out.
const FEW_ROOTS: usize = 4;

pub struct Selection {
    pub roots: Vec<Slot>,
    /// These are in the order of their numbers, and so in their order within each space.
    pub blocks: Vec<BlockId>,
    pub is_partial: bool,
}

/// Gives the fields of a block that are drawn or, without a block, the roots. In a large memory those are the first few,
/// or the few that end with the one in hand.
pub fn shown_slots(moment: &Moment, holder: Option<BlockId>) -> Vec<Slot> {
    if moment.survey().is_some() {
        return moment.slots(holder).collect();
    }
    let in_hand = moment.slot_in_hand().filter(|slot| slot.holder == holder).map_or(0, |slot| slot.position + 1);
    let end = in_hand.max(MOST_SLOTS).min(moment.slot_count(holder));
    (end.saturating_sub(MOST_SLOTS)..end).map(|position| Slot { holder, position }).collect()
}

/// Finds the block of the object with this number, or the one that the variable of this name points at.
fn sought(moment: &Moment, name: &Name) -> Option<BlockId> {
    let Name::Number(number) = *name else {
        let is_it = |slot: &Slot| Name::Text(moment.slot_name(*slot).into()) == *name;
        return moment.read(moment.slots(None).find(is_it)?);
    };
    // An object's first block comes after those of all earlier objects.
    let blocks = &moment.run.memory.blocks;
    let is_its = |&block: &usize| i64::from(blocks[block].object) + 1 == number;
    let first = (usize::try_from(number - 1).ok()?..blocks.len()).find(is_its)?;
    let first = Some(first as BlockId).filter(|&block| moment.block(block).placed as usize <= moment.step);
    std::iter::successors(first, |&block| moment.forward(block)).last()
}

impl Selection {
    pub fn new(moment: &Moment, find: Option<&Name>, viewport: Viewport) -> Self {
        let mut roots = shown_slots(moment, None);
        if roots.len() > FEW_ROOTS {
            roots.retain(|&root| moment.read(root).is_some() || moment.slot_in_hand() == Some(root));
        }
        let mut blocks = match moment.survey() {
            Some(survey) => with_what_dangles(moment, &roots, survey.blocks.clone()),
            None => {
                let most = NEIGHBOURS * viewport.detail * if viewport.is_narrow() { 0.5 } else { 1.0 };
                neighbourhood(moment, find.and_then(|name| sought(moment, name)), &roots, most as usize)
            }
        };
        sort_numbers(&mut blocks, &|one, other| one.cmp(&other));
        Self { roots, blocks, is_partial: moment.survey().is_none() }
    }

    pub fn in_words(&self, moment: &Moment, viewport: Viewport) -> String {
        let pointer = |slot: Slot| {
            let target = match moment.read(slot) {
                None => "is null".into(),
                Some(block) if moment.is_freed(block) => {
                    format!("points at the freed memory of {}", moment.label(block))
                }
                Some(block) => format!("points at {}", moment.label(block)),
            };
            format!("{} {target}", moment.slot_name(slot))
        };
        let object = |block: BlockId| {
            let fields = shown_slots(moment, Some(block)).into_iter().map(pointer);
            let state = (moment.is_garbage(block) && !viewport.conceals).then(|| "garbage".to_string());
            let details: Vec<String> = state.into_iter().chain(fields).collect();
            if details.is_empty() {
                moment.label(block)
            } else {
                format!("{} ({})", moment.label(block), details.join(", "))
            }
        };
        let mut words = format!("Roots: {}.", listed(self.roots.iter().copied().map(pointer), 24));
        for space in Space::ALL {
            let is_there = |block: &BlockId| moment.block(*block).space == space && moment.is_in_use(*block);
            let objects: Vec<String> = self.blocks.iter().copied().filter(is_there).map(object).collect();
            if !objects.is_empty() {
                let among = if self.is_partial { ", among others" } else { "" };
                words += &format!(" In {}{among}: {}.", moment.space_name(space), objects.join(", "));
            }
        }
        words
    }
}

/// Adds the freed blocks that something still points at.
fn with_what_dangles(moment: &Moment, roots: &[Slot], mut blocks: Vec<BlockId>) -> Vec<BlockId> {
    let holders = blocks.iter().filter(|&&block| moment.is_in_use(block));
    let slots: Vec<Slot> = holders.flat_map(|&block| moment.slots(Some(block))).chain(roots.iter().copied()).collect();
    for target in slots.into_iter().filter_map(|slot| moment.read(slot)) {
        if !blocks.contains(&target) {
            blocks.push(target);
        }
    }
    blocks
}

/// Spreads out from what is sought, from what the step is about, and from the roots.
fn neighbourhood(moment: &Moment, sought: Option<BlockId>, roots: &[Slot], most: usize) -> Vec<BlockId> {
    let visited = if let Some(Event::Visit { block, .. }) = moment.event { Some(block) } else { None };
    let holder = moment.slot_in_hand().and_then(|slot| slot.holder);
    let from_roots = roots.iter().map(|&root| moment.read(root));
    let mut blocks: Vec<BlockId> = Vec::new();
    let add = |blocks: &mut Vec<BlockId>, block: BlockId| {
        if blocks.len() < most && !blocks.contains(&block) {
            blocks.push(block);
        }
    };
    for block in [sought, moment.block_in_hand(), holder, visited].into_iter().chain(from_roots).flatten() {
        add(&mut blocks, block);
    }
    let mut next = 0;
    while let Some(&block) = blocks.get(next) {
        let fields = if moment.is_in_use(block) { shown_slots(moment, Some(block)) } else { Vec::new() };
        let forward = moment.forward(block).filter(|_| !moment.is_freed(block));
        for target in fields.into_iter().filter_map(|slot| moment.read(slot)).chain(forward) {
            add(&mut blocks, target);
        }
        next += 1;
    }
    blocks
}
