//! How closely two series agree, as scipy computes it. Each coefficient is `None` where a series is
//! constant.

/// A coefficient of two series of equal length.
pub type Coefficient = fn(&[f64], &[f64]) -> Option<f64>;

/// The coefficients, by name.
pub const COEFFICIENTS: [(&str, Coefficient); 3] =
    [("pearson", pearson), ("spearman", spearman), ("kendall", kendall)];

/// Pearson's r.
pub fn pearson(x: &[f64], y: &[f64]) -> Option<f64> {
    let centred = |values: &[f64]| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        let varies = values.iter().any(|&value| value != values[0]);
        varies.then(|| values.iter().map(|value| value - mean).collect::<Vec<_>>())
    };
    let (x, y) = (centred(x)?, centred(y)?);
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    Some((dot(&x, &y) / (dot(&x, &x) * dot(&y, &y)).sqrt()).clamp(-1.0, 1.0))
}

/// Spearman's rho: Pearson's r of the ranks, where ties share their mean rank.
pub fn spearman(x: &[f64], y: &[f64]) -> Option<f64> {
    let ranks = |values| Vec::from_iter(places(values).map(|tie| (tie.start + tie.end) as f64));
    pearson(&ranks(x), &ranks(y))
}

/// Kendall's tau-b, in n log n.
pub fn kendall(x: &[f64], y: &[f64]) -> Option<f64> {
    let mut pairs: Vec<_> = places(x).zip(places(y)).collect();
    pairs.sort_by_key(|(x, _)| x.start);
    // A Fenwick tree over the places in y of the items that are lower in x.
    let mut tree = vec![0; pairs.len() + 1];
    let mut agreement = 0i64;
    for tie in pairs.chunk_by(|a, b| a.0 == b.0) {
        let below = |place: usize| {
            let nodes =
                std::iter::successors(Some(place), |&node| Some(node & node.checked_sub(1)?));
            nodes.map(|node| tree[node]).sum::<i64>()
        };
        let signs = tie.iter().map(|(x, y)| below(y.start) - (x.start as i64 - below(y.end)));
        agreement += signs.sum::<i64>();
        for (_, y) in tie {
            let mut node = y.start + 1;
            while node < tree.len() {
                tree[node] += 1;
                node += node.isolate_lowest_one();
            }
        }
    }
    let untied_x: usize = pairs.iter().map(|(x, _)| x.start).sum();
    let untied_y: usize = pairs.iter().map(|(_, y)| y.start).sum();
    let scale = (untied_x as f64 * untied_y as f64).sqrt();
    (scale > 0.0).then(|| agreement as f64 / scale)
}

/// For each value, the range that it and its equals fill in sorted order.
fn places(values: &[f64]) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    values.iter().map(move |value| {
        sorted.partition_point(|other| other < value)
            ..sorted.partition_point(|other| other <= value)
    })
}
