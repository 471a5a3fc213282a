//! Bootstrap intervals and the paired test, for every metric.
//!
//! Both draw from a fixed generator, so the same input gives the same figures. A large sample is first
//! summed into random groups, which are then drawn in place of items: the spread of a sum is the same,
//! and the cost stops growing.

use std::borrow::Cow;

use crate::rouge::five_decimals;
use crate::suite::Suite;

/// With this many groups, the error in an interval's width is under 2%: less than 1,000 draws add.
const GROUPS: usize = 2000;

/// The statistics of many items.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sample {
    /// A row is some items' summed statistics, and then how many they are.
    width: usize,
    cells: Vec<f64>,
}

impl Sample {
    /// Adds an item, as [`Suite::measure`] gave it.
    pub fn push(&mut self, statistics: &[f64]) {
        self.width = statistics.len() + 1;
        self.cells.extend(statistics.iter().chain(&[1.0]));
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.rows().len()
    }

    /// Whether it has no item.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Each item's statistics.
    pub fn items(&self) -> impl Iterator<Item = &[f64]> {
        self.rows().map(|row| &row[..row.len() - 1])
    }

    /// Each column's value over all the items, of which there must be some.
    pub fn aggregate(&self, suite: &Suite) -> Vec<f64> {
        self.values(suite, self.rows())
    }

    fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.cells.chunks_exact(self.width.max(1))
    }

    fn row(&self, index: usize) -> &[f64] {
        &self.cells[index * self.width..][..self.width]
    }

    fn values<'a>(&self, suite: &Suite, rows: impl Iterator<Item = &'a [f64]>) -> Vec<f64> {
        let mut sums = vec![0.0; self.width];
        rows.for_each(|row| add(&mut sums, row));
        suite.aggregate(&sums, sums[self.width - 1]).collect()
    }

    /// The groups depend on the number of items alone, so paired samples stay paired.
    fn grouped(&self) -> Cow<'_, Self> {
        if self.len() <= GROUPS {
            return Cow::Borrowed(self);
        }
        let (mut cells, mut random) = (vec![0.0; GROUPS * self.width], Random::SplitMix(!0));
        for (index, row) in self.rows().enumerate() {
            let group = if index < GROUPS { index } else { random.below(GROUPS) };
            add(&mut cells[group * self.width..], row);
        }
        Cow::Owned(Self { width: self.width, cells })
    }

    /// ROUGE-1.5.5 numbers its items from 1, and sorts the numbers as strings.
    fn in_perl_order(&self) -> Self {
        let mut order: Vec<_> = (0..self.len()).collect();
        order.sort_by_cached_key(|index| (index + 1).to_string());
        Self {
            width: self.width,
            cells: order.iter().flat_map(|&i| self.row(i)).copied().collect(),
        }
    }
}

fn add(sums: &mut [f64], row: &[f64]) {
    sums.iter_mut().zip(row).for_each(|(sum, cell)| *sum += cell);
}

/// A column's value over a sample.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    /// The value.
    pub value: f64,
    /// Its percentile bootstrap interval, unless there are no resamples.
    pub interval: Option<[f64; 2]>,
}

/// How far a system is above another on the same items.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Difference {
    /// The difference, with its paired bootstrap interval.
    pub estimate: Estimate,
    /// The two-sided p-value, by approximate randomization, unless there are no resamples.
    pub p: Option<f64>,
}

/// How intervals and tests are made.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Resampling {
    /// How many times to draw; 0 for neither intervals nor tests.
    pub resamples: usize,
    /// The intervals' coverage, such as 0.95.
    pub confidence: f64,
    /// Where the generator starts.
    pub seed: u64,
}

impl Default for Resampling {
    fn default() -> Self {
        Self { resamples: 1000, confidence: 0.95, seed: 0 }
    }
}

impl Resampling {
    /// Each column's value and interval. The sample must have some items.
    pub fn estimate(&self, suite: &Suite, sample: &Sample) -> Vec<Estimate> {
        let perl = self.resamples > 0 && suite.columns().iter().any(|column| column.perl);
        let units = if perl { Cow::Owned(sample.in_perl_order()) } else { sample.grouped() };
        let draws = self.draw(perl, |random| units.values(suite, random.rows(&units)));
        let columns = suite.columns().iter().zip(sample.aggregate(suite)).enumerate();
        let estimate = columns.map(|(index, (column, value))| {
            let interval = self.interval(&draws, index);
            if !(perl && column.perl) {
                return Estimate { value, interval };
            }
            // It adds them in rising order, which can decide the last digit.
            let mean = sorted(&draws, index).iter().sum::<f64>() / draws.len() as f64;
            Estimate {
                value: five_decimals(mean),
                interval: interval.map(|ends| ends.map(five_decimals)),
            }
        });
        estimate.collect()
    }

    /// For each column, `system` less `baseline`. They must have the same items, in the same order.
    pub fn compare(&self, suite: &Suite, baseline: &Sample, system: &Sample) -> Vec<Difference> {
        assert_eq!(baseline.len(), system.len(), "a paired test needs the same items");
        let less =
            |a: Vec<f64>, b: Vec<f64>| a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>();
        let observed = less(system.aggregate(suite), baseline.aggregate(suite));
        let pair = [system.grouped(), baseline.grouped()];
        let draws = self.draw(false, |random| {
            let [a, b] = pair.each_ref().map(|side| side.values(suite, random.rows(side)));
            less(a, b)
        });
        // If the systems were alike, swapping their outputs for any item would change nothing.
        let swaps = self.draw(false, |random| {
            let [a, b] = [0, 1].map(|side| {
                let mut random = random;
                let rows = (0..pair[0].len()).map(|index| pair[side ^ random.below(2)].row(index));
                system.values(suite, rows)
            });
            less(a, b)
        });
        let difference = |(index, value): (usize, f64)| {
            // The slack keeps rounding error from breaking a tie.
            let as_far =
                swaps.iter().filter(|swap| swap[index].abs() >= value.abs() - 1e-12).count();
            Difference {
                estimate: Estimate { value, interval: self.interval(&draws, index) },
                p: (!swaps.is_empty() && !value.is_nan())
                    .then(|| (as_far + 1) as f64 / (swaps.len() + 1) as f64),
            }
        };
        observed.into_iter().enumerate().map(difference).collect()
    }

    /// Its settings, for a signature.
    pub fn signature(&self) -> String {
        format!("resamples:{}|confidence:{}|seed:{}", self.resamples, self.confidence, self.seed)
    }

    fn draw(&self, perl: bool, values: impl Fn(Random) -> Vec<f64>) -> Vec<Vec<f64>> {
        let mut seeds = Random::SplitMix(self.seed);
        let generator = |resample: u64| match perl {
            true => Random::Drand48(self.seed.wrapping_add(resample) << 16 | 0x330E),
            false => Random::SplitMix(seeds.next()),
        };
        (0..self.resamples as u64).map(generator).map(values).collect()
    }

    fn interval(&self, draws: &[Vec<f64>], column: usize) -> Option<[f64; 2]> {
        let values = sorted(draws, column);
        let last = values.len().checked_sub(1)?;
        let tail = ((1.0 - self.confidence) / 2.0 * values.len() as f64 + 1e-9) as usize;
        let tail = tail.min(last / 2);
        Some([values[tail], values[last - tail]])
    }
}

/// A draw in which a ratio has nothing to count is left out.
fn sorted(draws: &[Vec<f64>], column: usize) -> Vec<f64> {
    let mut values: Vec<_> =
        draws.iter().map(|draw| draw[column]).filter(|value| !value.is_nan()).collect();
    values.sort_by(f64::total_cmp);
    values
}

/// A generator is written out here because a library's may change, and with it every interval.
#[derive(Clone, Copy)]
enum Random {
    SplitMix(u64),
    /// Perl's `rand`.
    Drand48(u64),
}

impl Random {
    #[inline]
    fn next(&mut self) -> u64 {
        match self {
            Self::SplitMix(state) => {
                *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
                let mixed = (*state ^ *state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
                let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
                mixed ^ mixed >> 31
            }
            Self::Drand48(state) => {
                *state = state.wrapping_mul(0x5_DEEC_E66D).wrapping_add(11);
                *state << 16
            }
        }
    }

    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    /// As many of the sample's rows as it has, drawn with replacement.
    fn rows(mut self, sample: &Sample) -> impl Iterator<Item = &[f64]> {
        let count = sample.len();
        (0..count).map(move |_| sample.row(self.below(count)))
    }
}
