//! Works out which of the keys in an edited line are the elements that were there before.

use faultline_base::Value;

/// The table of edit distances has at most this many cells. Past that, only the ends of the two lines are compared.
const MOST_CELLS: usize = 4_200_000;

/// Gives, for each new key, the index of the old key that it is, or that it was typed over.
///
/// If most of the old keys are gone, the line is another array, and only the unchanged keys at its ends are matched.
pub fn origins(old: &[&Value], new: &[&Value]) -> Vec<Option<usize>> {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (old_middle, new_middle) = (&old[start..old.len() - end], &new[start..new.len() - end]);

    let mut origins = vec![None; new.len()];
    for (index, origin) in origins.iter_mut().enumerate() {
        let from_end = new.len() - index;
        if index < start {
            *origin = Some(index);
        } else if from_end <= end {
            *origin = Some(old.len() - from_end);
        }
    }
    if old_middle.len().saturating_mul(new_middle.len()) > MOST_CELLS {
        return origins;
    }
    let pairs = fewest_edits(old_middle, new_middle);
    let unchanged = start + end + pairs.iter().filter(|&&(from, to)| old_middle[from] == new_middle[to]).count();
    let has_one_key = old.len() == 1 && new.len() == 1;
    if has_one_key || (unchanged > 0 && old.len() - unchanged <= (old.len() / 2).max(2)) {
        for (from, to) in pairs {
            origins[start + to] = Some(start + from);
        }
    }
    origins
}

/// Finds the fewest insertions, deletions and replacements that turn `old` into `new`. Lists the old and the new index
/// of each key that stays or is replaced.
fn fewest_edits(old: &[&Value], new: &[&Value]) -> Vec<(usize, usize)> {
    // `distance[i][j]` is the number of edits between the first `i` old keys and the first `j` new ones.
    let mut distance = vec![vec![0_u32; new.len() + 1]; old.len() + 1];
    for i in 0..=old.len() {
        for j in 0..=new.len() {
            distance[i][j] = if i == 0 || j == 0 {
                (i + j) as u32
            } else {
                let paired = distance[i - 1][j - 1] + u32::from(old[i - 1] != new[j - 1]);
                paired.min(distance[i - 1][j] + 1).min(distance[i][j - 1] + 1)
            };
        }
    }
    let mut pairs = Vec::new();
    let (mut i, mut j) = (old.len(), new.len());
    while i > 0 && j > 0 {
        let is_same = old[i - 1] == new[j - 1];
        if !is_same && distance[i][j] == distance[i][j - 1] + 1 {
            j -= 1;
        } else if !is_same && distance[i][j] == distance[i - 1][j] + 1 {
            i -= 1;
        } else {
            i -= 1;
            j -= 1;
            pairs.push((i, j));
        }
    }
    pairs
}
