//! Which labels a grid has, and on how many cells.

use crate::board::{Call, Grid, Label, Problem, number};

pub(super) struct Census<'a> {
    pub grid: &'a Grid,
    /// The problem that was asked, if the grid has its size.
    pub asked: Option<Problem>,
    counts: Vec<u32>,
    /// Each label once, in reading order.
    pub labels: Vec<Label>,
    /// Those that are not a number from 0 up, if they are few enough to stand out.
    pub outliers: Vec<Label>,
}

impl<'a> Census<'a> {
    pub fn new(grid: &'a Grid, asked: Option<Problem>) -> Self {
        const MAX_OUTLIERS: usize = 3;
        let (mut counts, mut labels) = (vec![0; grid.names.capacity()], Vec::new());
        for &label in grid.labels.iter().filter(|label| label.is_tile()) {
            counts[label.index()] += 1;
            if counts[label.index()] == 1 {
                labels.push(label);
            }
        }
        let is_outlier = |label: &Label| grid.names.number(*label).is_none_or(|number| number < 0);
        let outliers = labels.iter().copied().filter(is_outlier);
        let mut outliers = Vec::from_iter(outliers.take(MAX_OUTLIERS + 1));
        if outliers.len() > MAX_OUTLIERS || outliers.len() == labels.len() {
            outliers.clear();
        }
        Self { grid, asked: asked.filter(|asked| grid.fits(asked)), counts, labels, outliers }
    }

    /// The label that is spelled so, or is that number.
    pub fn find(&self, mark: &str) -> Option<Label> {
        let (names, value) = (&self.grid.names, number(mark));
        let is_mark = |&label: &Label| match value {
            Some(_) => names.number(label) == value,
            None => names.word(label).map(str::trim) == Some(mark.trim()),
        };
        self.labels.iter().copied().find(is_mark)
    }

    pub fn count(&self, label: Label) -> u32 {
        self.counts.get(label.index()).copied().unwrap_or(0)
    }

    pub fn others(&self, label: Label) -> impl Iterator<Item = Label> {
        self.labels.iter().copied().filter(move |&other| other != label)
    }

    /// The recursion around the board's own hole, or else the one asked for.
    pub fn root(&self, hole: Option<Label>) -> Option<Call> {
        let own = self.grid.cells_with(hole.unwrap_or(Label::HOLE)).next();
        Some(Call::root(self.grid.proper_side()?, own.or(self.asked.map(|asked| asked.hole()))?))
    }
}
