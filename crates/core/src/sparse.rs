//! A sparse matrix in compressed rows; rows are usually sentences and columns terms.

/// A sparse matrix. A row holds each column once, in no particular order.
#[derive(Debug, Clone, PartialEq)]
pub struct Matrix {
    width: usize,
    starts: Vec<usize>,
    columns: Vec<u32>,
    values: Vec<f64>,
}

impl Matrix {
    /// A matrix from each row's entries.
    pub fn from_rows<R: IntoIterator<Item = (usize, f64)>>(
        width: usize,
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        let rows = rows.into_iter();
        let mut matrix = Self::with_capacity(width, rows.size_hint().0);
        for row in rows {
            for (column, value) in row {
                matrix.columns.push(column as u32);
                matrix.values.push(value);
            }
            matrix.starts.push(matrix.columns.len());
        }
        matrix
    }

    /// How often each row names each of the wanted columns.
    pub(crate) fn of_counts<R: ExactSizeIterator<Item = usize>>(
        width: usize,
        rows: impl Iterator<Item = R>,
        wanted: impl Fn(usize) -> bool,
    ) -> Self {
        let mut matrix = Self::with_capacity(width, rows.size_hint().0);
        let (mut tally, mut named) = (vec![0u32; width], Vec::new());
        for row in rows {
            named.resize(row.len().max(named.len()), 0);
            let mut kept = 0;
            // Whether a column is new and wanted cannot be foreseen, so nothing here branches on it.
            for column in row {
                named[kept] = column as u32;
                let is_wanted = wanted(column);
                kept += usize::from(is_wanted & (tally[column] == 0));
                tally[column] += u32::from(is_wanted);
            }
            let count = |&column: &u32| f64::from(std::mem::take(&mut tally[column as usize]));
            matrix.values.extend(named[..kept].iter().map(count));
            matrix.columns.extend(&named[..kept]);
            matrix.starts.push(matrix.columns.len());
        }
        matrix
    }

    fn with_capacity(width: usize, rows: usize) -> Self {
        let mut starts = Vec::with_capacity(rows + 1);
        starts.push(0);
        // A guess for usual sentences, which would be far too much for millions of short ones.
        let entries = (rows * 14).min(1 << 22);
        Self {
            width,
            starts,
            columns: Vec::with_capacity(entries),
            values: Vec::with_capacity(entries),
        }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of stored entries.
    pub fn entries(&self) -> usize {
        self.columns.len()
    }

    /// A row's columns and values.
    #[inline]
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = (usize, f64)> + Clone + '_ {
        let values = &self.values[self.starts[row]..self.starts[row + 1]];
        self.columns(row).zip(values.iter().copied())
    }

    /// A row's columns.
    #[inline]
    pub fn columns(&self, row: usize) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.columns[self.starts[row]..self.starts[row + 1]].iter().map(|&column| column as usize)
    }

    /// The product of a row with a dense vector.
    #[inline]
    pub fn dot(&self, row: usize, vector: &[f64]) -> f64 {
        self.row(row).fold(0.0, |sum, (column, value)| sum + value * vector[column])
    }

    /// Adds a multiple of a row to a dense vector.
    #[inline]
    pub fn add_row(&self, row: usize, factor: f64, vector: &mut [f64]) {
        self.row(row).for_each(|(column, value)| vector[column] += factor * value);
    }

    /// A row's squared length.
    pub fn square(&self, row: usize) -> f64 {
        self.row(row).fold(0.0, |sum, (_, value)| sum + value * value)
    }

    /// The sum of the rows, each times its weight.
    pub fn sum_rows(&self, weight: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.width];
        (0..self.height()).for_each(|row| self.add_row(row, weight(row), &mut sums));
        sums
    }

    /// The number of entries in each column.
    pub(crate) fn column_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.width];
        self.columns.iter().for_each(|&column| counts[column as usize] += 1);
        counts
    }

    /// A copy with each entry replaced by a function of its column and value; zeros are dropped.
    pub fn map(&self, entry: impl Fn(usize, f64) -> f64) -> Self {
        let mut mapped = self.clone();
        let mut kept = 0;
        for row in 0..self.height() {
            for (column, value) in self.row(row) {
                (mapped.columns[kept], mapped.values[kept]) = (column as u32, entry(column, value));
                kept += usize::from(mapped.values[kept] != 0.0);
            }
            mapped.starts[row + 1] = kept;
        }
        mapped.columns.truncate(kept);
        mapped.values.truncate(kept);
        mapped
    }

    /// A copy with each column multiplied by its factor.
    pub fn scale_columns(&self, factors: &[f64]) -> Self {
        self.map(|column, value| value * factors[column])
    }

    /// The same directions at length 1; an empty row stays empty.
    pub fn with_unit_rows(mut self) -> Self {
        for row in 0..self.height() {
            let scale = self.square(row).sqrt().recip();
            self.values[self.starts[row]..self.starts[row + 1]]
                .iter_mut()
                .for_each(|value| *value *= scale);
        }
        self
    }

    /// Only these rows, in this order.
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        Self::from_rows(self.width, rows.iter().map(|&row| self.row(row)))
    }

    /// The transpose, whose rows list their columns in rising order.
    pub fn transpose(&self) -> Self {
        let mut starts = vec![0; self.width + 1];
        for (column, count) in self.column_counts().into_iter().enumerate() {
            starts[column + 1] = starts[column] + count as usize;
        }
        let mut next = starts.clone();
        let (mut columns, mut values) = (vec![0; self.entries()], vec![0.0; self.entries()]);
        for row in 0..self.height() {
            for (column, value) in self.row(row) {
                (columns[next[column]], values[next[column]]) = (row as u32, value);
                next[column] += 1;
            }
        }
        Self { width: self.height(), starts, columns, values }
    }
}

/// A row's products with the others, at the cost of those that share a column with it.
pub struct Neighbours<'a> {
    rows: &'a Matrix,
    postings: Matrix,
    products: Vec<f64>,
}

impl<'a> Neighbours<'a> {
    /// Indexes the rows.
    pub fn new(rows: &'a Matrix) -> Self {
        Self { rows, postings: rows.transpose(), products: vec![0.0; rows.height()] }
    }

    /// Calls `visit` with each row whose product with this one is not 0, itself included.
    pub fn for_each(&mut self, row: usize, mut visit: impl FnMut(usize, f64)) {
        let Self { rows, postings, products } = self;
        rows.row(row).for_each(|(column, value)| postings.add_row(column, value, products));
        for other in rows.columns(row).flat_map(|column| postings.columns(column)) {
            if products[other] != 0.0 {
                visit(other, std::mem::take(&mut products[other]));
            }
        }
    }
}
