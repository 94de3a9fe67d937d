//! Cutting a grid into tiles.

use super::{Call, Cell, Grid, Quadrant, Shape, Tile};

/// The owner of a cell that no tile covers.
pub(super) const NO_OWNER: u32 = u32::MAX;

/// Makes a tile of each connected group of cells with the same key. Returns the tiles, and for
/// each cell its place among them.
pub(super) fn connect<Key: Copy + PartialEq>(grid: &Grid, keys: &[Key]) -> (Vec<Tile>, Vec<u32>) {
    let (mut tiles, mut owners) = (Vec::with_capacity(keys.len() / 3), vec![NO_OWNER; keys.len()]);
    for (start, first) in grid.region().cells().enumerate() {
        if owners[start] != NO_OWNER || !grid.labels[start].is_tile() {
            continue;
        }
        let is_alike = |cell| grid.index_of(cell).is_some_and(|index| keys[index] == keys[start]);
        let mut claim = |cell: Cell| {
            let owner = &mut owners[cell.row * grid.cols + cell.col];
            std::mem::replace(owner, tiles.len() as u32) == NO_OWNER
        };
        let tile = match whole_l(grid, first, is_alike) {
            Some((tile, cells)) => {
                cells.into_iter().for_each(|cell| _ = claim(cell));
                tile
            }
            None => misshapen(grid, first, |cell| is_alike(cell) && claim(cell)),
        };
        tiles.push(tile);
    }
    (tiles, owners)
}

/// The tile that starts at `first` with its cells, if it is an L.
#[inline]
fn whole_l(grid: &Grid, first: Cell, is_alike: impl Fn(Cell) -> bool) -> Option<(Tile, [Cell; 3])> {
    let [right, below, across] =
        [(0, 1), (1, 0), (1, 1)].map(|(down, right)| first.offset(down, right));
    let (lacking, corner, cells) = match (is_alike(right), is_alike(below), is_alike(across)) {
        (true, true, false) => (Quadrant::BottomRight, first, [first, right, below]),
        (true, false, true) => (Quadrant::BottomLeft, first, [first, right, across]),
        (false, true, true) => (Quadrant::TopRight, first, [first, below, across]),
        (false, true, false) if is_alike(below.offset(0, -1)) => {
            (Quadrant::TopLeft, first.offset(0, -1), [first, below.offset(0, -1), below])
        }
        _ => return None,
    };
    let shape = Shape::L(lacking);
    let goes_on =
        shape.surroundings().iter().any(|&(down, right)| is_alike(corner.offset(down, right)));
    (!goes_on).then(|| (Tile::new(grid, first, [corner, corner.offset(1, 1)], shape), cells))
}

/// The tile that spreads from `first` over all cells that it can `claim`.
fn misshapen(grid: &Grid, first: Cell, mut claim: impl FnMut(Cell) -> bool) -> Tile {
    let (mut size, mut corner, mut last) = (0_u8, first, first);
    let (mut next, mut pending) = (claim(first).then_some(first), Vec::new());
    while let Some(cell) = next {
        size = size.saturating_add(1);
        corner.col = corner.col.min(cell.col);
        last = Cell::new(last.row.max(cell.row), last.col.max(cell.col));
        pending.extend(cell.around().into_iter().filter(|&beside| claim(beside)));
        next = pending.pop();
    }
    let shape = if last == corner.offset(1, 1) { Shape::Square } else { Shape::Other(size) };
    Tile::new(grid, first, [corner, last], shape)
}

/// Whether one label has spread over more than four tiles' worth of cells, and no other over two.
/// That is no scheme of colour codes, and nothing shows that tiles lie there at all.
pub(super) fn has_one_flood(grid: &Grid, tiles: &[Tile]) -> bool {
    tiles.iter().find(|tile| tile.size() > 12).is_some_and(|flood| {
        let mut is_seen = vec![false; grid.names.capacity()];
        tiles.iter().all(|tile| {
            let label = grid[tile.first()];
            label == grid[flood.first()]
                || tile.size() < 6 && !std::mem::replace(&mut is_seen[label.index()], true)
        })
    })
}

/// Gives each of the reference's tiles an owner of its own, within the groups that consist of
/// such tiles alone.
pub(super) fn separate(
    grid: &Grid,
    groups: usize,
    mut owners: Vec<u32>,
    reference: Call,
) -> Vec<u32> {
    let indices = |call: Call| call.tile().map(|cell| cell.row * grid.cols + cell.col);
    let mut whole = vec![true; groups];
    let mut spoil = |owner: u32| whole.get_mut(owner as usize).map(|whole| *whole = false);
    spoil(owners[reference.hole.row * grid.cols + reference.hole.col]);
    reference.visit(&mut |call| {
        let [first, second, third] = indices(call).map(|index| owners[index]);
        if first != second || first != third {
            [first, second, third].into_iter().for_each(|owner| _ = spoil(owner));
        }
    });
    let mut fresh = groups as u32;
    reference.visit(&mut |call| {
        if whole.get(owners[indices(call)[0]] as usize) == Some(&true) {
            indices(call).into_iter().for_each(|index| owners[index] = fresh);
            fresh += 1;
        }
    });
    owners
}
