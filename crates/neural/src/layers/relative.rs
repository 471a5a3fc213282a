//! T5's positions (Raffel et al. 2020): a score is biased by the distance from its query to its key.

/// Each head's bias for every distance up to the greatest that is told apart, in both directions.
pub struct RelativeBias {
    heads: Vec<Vec<f32>>,
    reach: usize,
}

impl RelativeBias {
    /// `table` has a row for each bucket of distances. A decoder spends them all on looking back.
    pub fn new(table: &[f32], heads: usize, reach: usize, looks_ahead: bool) -> Self {
        let buckets = table.len() / heads / if looks_ahead { 2 } else { 1 };
        let exact = buckets / 2;
        let bucket = |distance: usize| match distance < exact {
            true => distance,
            false => {
                let share = (distance as f32 / exact as f32).ln()
                    / (reach as f64 / exact as f64).ln() as f32;
                exact
                    .saturating_add((share * (buckets - exact) as f32) as usize)
                    .min(buckets.saturating_sub(1))
            }
        };
        let ahead =
            (1..=reach).map(|distance| if looks_ahead { buckets + bucket(distance) } else { 0 });
        let rows = (0..=reach).rev().map(bucket).chain(ahead);
        let head = |head| rows.clone().map(|row| table[row * heads + head]).collect();
        Self { heads: (0..heads).map(head).collect(), reach }
    }

    /// Adds it to the scores of the query at `position`, for the keys from position 0.
    pub fn add(&self, head: usize, position: usize, scores: &mut [f32]) {
        let bias = &self.heads[head];
        let (far_back, rest) = scores.split_at_mut(position.saturating_sub(self.reach));
        let near = &bias[self.reach.saturating_sub(position)..];
        let (close, far_ahead) = rest.split_at_mut(near.len().min(rest.len()));
        far_back.iter_mut().for_each(|score| *score += bias[0]);
        gistmill_nn::vector::add(close, near);
        far_ahead.iter_mut().for_each(|score| *score += bias[2 * self.reach]);
    }
}
