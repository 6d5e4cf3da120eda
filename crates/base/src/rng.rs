use oorandom::Rand32;

/// A seeded source of random numbers, which gives the same sequence on every machine.
#[derive(Clone, PartialEq)]
pub struct Rng(Rand32);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Rand32::new(seed))
    }

    /// Gives a number from `low` to `high`, both included.
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        self.0.rand_range(low..high.max(low) + 1)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.between(0, bound.saturating_sub(1) as u32) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
