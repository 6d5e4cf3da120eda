/// The total size of the survivors of each age. Entry `n` is the sum over all ages below `n`, so that any total takes
/// one subtraction.
pub struct AgeTable(Vec<u64>);

impl AgeTable {
    pub const EMPTY: &Self = &Self(Vec::new());

    /// Makes the table from pairs of an age and a size.
    pub fn new(sizes: impl Iterator<Item = (u32, u64)> + Clone, max_threshold: u32) -> Self {
        let oldest = sizes.clone().map(|(age, _)| age).fold(max_threshold, u32::max);
        let mut below = vec![0; oldest as usize + 2];
        for (age, size) in sizes {
            below[age as usize + 1] += size;
        }
        for age in 1..below.len() {
            below[age] += below[age - 1];
        }
        Self(below)
    }

    fn below(&self, age: u32) -> u64 {
        self.0.get(age as usize).or(self.0.last()).copied().unwrap_or(0)
    }

    /// Returns the last age of the table. No survivor is older than that.
    pub fn last_age(&self) -> u32 {
        self.0.len().saturating_sub(2) as u32
    }

    pub fn bytes(&self, age: u32) -> u64 {
        self.below(age + 1) - self.below(age)
    }

    /// Returns the running total, which is the bytes of ages 1 to `age`. It never counts age 0.
    pub fn total(&self, age: u32) -> u64 {
        self.below(age + 1) - self.below(1)
    }

    /// Returns the threshold by its definition, whatever the code says. Runs and GC logs are checked against this.
    pub fn true_threshold(&self, desired: u64, max_threshold: u32) -> u32 {
        (1..max_threshold).find(|&age| self.total(age) > desired).unwrap_or(max_threshold)
    }

    /// Returns the bytes of this age and all older ones.
    pub fn older(&self, age: u32) -> u64 {
        self.below(u32::MAX) - self.below(age)
    }
}
