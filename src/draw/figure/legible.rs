//! How a checked board is best shown.

use super::style::Style;
use crate::board::Cell;
use crate::diagnose::cause::Report;

impl Report {
    /// The largest side of a board whose figure gets labels without a crop.
    pub const LABELLED_SIDE: usize = 32;

    /// The style with what the messages speak of: indices and, where they fit, labels.
    pub fn legible(&self, mut style: Style) -> Style {
        style.axes = true;
        style.labels |= style.crop.is_some() || self.focus(Self::LABELLED_SIDE).is_none();
        style
    }

    /// A crop of at most `side` × `side` cells around the call that goes wrong, or else the first
    /// fault or the hole. `None` if the whole board is that small.
    pub fn focus(&self, side: usize) -> Option<[Cell; 2]> {
        let tiling = &self.tiling;
        let fault = tiling.faults().iter().find_map(|fault| fault.cells.first().copied());
        let call = self.hints.first().and_then(|hint| hint.call);
        let call = call.map(|call| Cell::new(call.top + call.size / 2, call.left + call.size / 2));
        let centre = call.or(fault).or(tiling.hole()).unwrap_or(Cell::new(0, 0));
        centre.window(side.max(1), [tiling.rows(), tiling.cols()])
    }
}
