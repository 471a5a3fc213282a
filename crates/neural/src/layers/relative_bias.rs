//! T5's positions (Raffel et al. 2020): a score is biased by the distance from its query to its key.

/// Each head's bias for every distance up to the maximum, in both directions.
pub struct RelativeBias {
    heads: Vec<Vec<f32>>,
    max_distance: usize,
}

impl RelativeBias {
    /// `table` has a row for each bucket of distances. A unidirectional stack uses them all for earlier keys.
    pub fn new(table: &[f32], heads: usize, max_distance: usize, bidirectional: bool) -> Self {
        let buckets = table.len() / heads / if bidirectional { 2 } else { 1 };
        let exact = buckets / 2;
        let bucket = |distance: usize| match distance < exact {
            true => distance,
            false => {
                let share = (distance as f32 / exact as f32).ln()
                    / (max_distance as f64 / exact as f64).ln() as f32;
                exact
                    .saturating_add((share * (buckets - exact) as f32) as usize)
                    .min(buckets.saturating_sub(1))
            }
        };
        let ahead = (1..=max_distance)
            .map(|distance| if bidirectional { buckets + bucket(distance) } else { 0 });
        let rows = (0..=max_distance).rev().map(bucket).chain(ahead);
        let head = |head| rows.clone().map(|row| table[row * heads + head]).collect();
        Self { heads: (0..heads).map(head).collect(), max_distance }
    }

    /// Adds it to the scores of the query at `position`, for the keys from position 0.
    pub fn add(&self, head: usize, position: usize, scores: &mut [f32]) {
        let bias = &self.heads[head];
        let (far_back, rest) = scores.split_at_mut(position.saturating_sub(self.max_distance));
        let near = &bias[self.max_distance.saturating_sub(position)..];
        let (close, far_ahead) = rest.split_at_mut(near.len().min(rest.len()));
        far_back.iter_mut().for_each(|score| *score += bias[0]);
        gistmill_nn::vector::add(close, near);
        far_ahead.iter_mut().for_each(|score| *score += bias[2 * self.max_distance]);
    }
}
