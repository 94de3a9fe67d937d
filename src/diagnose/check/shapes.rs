//! The faults of tiles: each label should be on one L.

use crate::board::{Cell, FaultKind, Shape, Tiling, so_many};

/// Tiles of one label that are wrong together.
pub(super) struct ShapeFault<'a> {
    pub tiles: &'a [usize],
    context: Context,
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    None,
    /// They are strays, and the label's real tile starts at this cell.
    StrayedFrom(Cell),
    /// They are an example: the program shares this many labels throughout, as colour codes do.
    Scheme(usize),
}

/// Visits the misshapen tiles in reading order, and then the labels that are on several Ls.
pub(super) fn visit_faults(tiling: &Tiling, visit: &mut impl FnMut(ShapeFault)) {
    const UNSEEN: u32 = 0;
    // For each label, one more than the place of its first tile.
    let mut first = vec![UNSEEN; tiling.grid.names.capacity()];
    let mut suspect = vec![false; tiling.tiles.len()];
    let mut labels = 0;
    for (index, tile) in tiling.tiles.iter().enumerate() {
        let first = &mut first[tiling.label(index).index()];
        if *first == UNSEEN {
            *first = index as u32 + 1;
            labels += 1;
        }
        suspect[*first as usize - 1] |= !tile.is_l() || *first as usize != index + 1;
    }
    if !suspect.contains(&true) {
        return;
    }
    let group = |tile: usize| first[tiling.label(tile).index()] as usize - 1;
    let mut suspects: Vec<usize> =
        (0..tiling.tiles.len()).filter(|&tile| suspect[group(tile)]).collect();
    // In place, since there may be millions.
    suspects.sort_unstable_by_key(|&tile| (group(tile), tiling.tiles[tile].is_l(), tile));

    let mut reused = Vec::new();
    for tiles in suspects.chunk_by(|&a, &b| group(a) == group(b)) {
        let (misshapen, ls) =
            tiles.split_at(tiles.partition_point(|&tile| !tiling.tiles[tile].is_l()));
        // Too few cells for two tiles are one tile gone wrong.
        if tiles.iter().map(|&tile| tiling.tiles[tile].size()).sum::<usize>() < 6 {
            let home = ls.first().map(|&tile| Context::StrayedFrom(tiling.tiles[tile].first()));
            visit(ShapeFault { tiles: misshapen, context: home.unwrap_or(Context::None) });
            continue;
        }
        misshapen.chunks(1).for_each(|tiles| visit(ShapeFault { tiles, context: Context::None }));
        reused.extend((ls.len() > 1).then_some(ls));
    }
    if 2 * reused.iter().map(|tiles| tiles.len()).sum::<usize>() > tiling.tiles.len() {
        visit(ShapeFault { tiles: &reused[0][..2], context: Context::Scheme(labels) });
    } else {
        reused.into_iter().for_each(|tiles| visit(ShapeFault { tiles, context: Context::None }));
    }
}

impl ShapeFault<'_> {
    /// A scheme of shared labels is at no place in particular.
    pub fn is_marked(&self) -> bool {
        !matches!(self.context, Context::Scheme(_))
    }

    pub fn kind(&self, tiling: &Tiling) -> FaultKind {
        let tiles = self.tiles.iter().map(|&tile| tiling.tiles[tile]);
        match (self.tiles, tiles.clone().map(|tile| tile.size()).sum()) {
            _ if tiles.clone().all(|tile| tile.is_l()) => FaultKind::LabelReused,
            (&[tile], _) if tiling.tiles[tile].shape == Shape::Square => FaultKind::NotAnL,
            ([_], 3) => FaultKind::NotAnL,
            (_, 3_usize) => FaultKind::InPieces,
            _ => FaultKind::WrongCellCount,
        }
    }

    pub fn cells(&self, tiling: &Tiling, limit: usize) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            self.tiles.iter().flat_map(|&tile| tiling.cells_of(tile)).take(limit).collect();
        cells.sort_unstable();
        cells
    }

    pub fn message(&self, tiling: &Tiling) -> String {
        let name = tiling.grid.names.brief(tiling.label(self.tiles[0]));
        let pieces = self.tiles.len();
        if let Context::Scheme(labels) = self.context {
            return format!(
                "{} tiles share {}, such as `{name}`, but each needs its own",
                tiling.tiles.len(),
                so_many(labels, "label")
            );
        }
        let kind = self.kind(tiling);
        // Counting scans rows, which would take long for a label that is on many tiles.
        let counted = if kind == FaultKind::LabelReused { &[] } else { self.tiles };
        let cells = counted.iter().flat_map(|&tile| tiling.cells_of(tile)).count();
        match (kind, self.context) {
            (FaultKind::LabelReused, _) => {
                format!("label `{name}` is on {pieces} tiles, but each needs its own")
            }
            (FaultKind::InPieces, _) => {
                format!("tile `{name}` is in {pieces} pieces that don't touch")
            }
            (FaultKind::NotAnL, _) if cells == 4 => {
                format!("tile `{name}` is a 2×2 square, not an L of 3 cells")
            }
            (FaultKind::NotAnL, _) => format!("tile `{name}` is a straight bar, not an L"),
            (_, Context::StrayedFrom(home)) => format!(
                "tile `{name}` has {} cells, not 3: {cells} more, away from its L at {home}",
                cells + 3
            ),
            _ if pieces == 1 => format!("tile `{name}` has {}, not 3", so_many(cells, "cell")),
            _ => format!("tile `{name}` has {cells} cells in {pieces} pieces, not 3 in one"),
        }
    }
}
