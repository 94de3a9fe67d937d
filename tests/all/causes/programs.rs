//! Correct programs in four styles. Each `slip!` is one expression, followed by what a student
//! might have written in its place.

use std::collections::{BTreeMap, BTreeSet};

use plot_tiles::FindingKind::{self, *};

use crate::tiler::{Board, Place};

/// An expression's line and column in this file, and which of its wrong forms is used.
pub type Mutation = (u32, u32, usize);

/// Tiles a board of a side around the hole in a row and column.
type Program = fn(&mut Run, i64, i64, i64) -> Option<()>;

pub const STYLES: [(&str, Program); 4] = [
    ("four if/else blocks", textbook),
    ("centre first, 2×2 base case", centre_first),
    ("searches its block", searching),
    ("four cases, clockwise", by_cases),
];

#[derive(Default)]
pub struct Run {
    pub board: Board,
    /// The cells that each number was written on.
    pub writes: BTreeMap<i64, BTreeSet<Place>>,
    count: i64,
    calls: usize,
    edit: Option<Mutation>,
    /// The mutations of the expressions that ran.
    pub mutations: BTreeMap<Mutation, FindingKind>,
}

macro_rules! slip {
    ($run:ident, $kind:ident: $right:expr $(, $wrong:expr)+) => {{
        let forms = [$right, $($wrong),+];
        forms[$run.form(line!(), column!(), $kind, forms.len())]
    }};
}

impl Run {
    /// `None` if the program crashes, as it does in Java when it leaves its board or its stack.
    pub fn of(style: usize, n: u32, (row, col): Place, edit: Option<Mutation>) -> Option<Self> {
        let mut run = Self { board: vec![vec![0; 1 << n]; 1 << n], edit, ..Self::default() };
        STYLES[style].1(&mut run, 1 << n, row as i64, col as i64)?;
        Some(run)
    }

    fn form(&mut self, line: u32, column: u32, kind: FindingKind, forms: usize) -> usize {
        if self.edit.is_none() {
            self.mutations.extend((1..forms).map(|form| ((line, column, form), kind)));
        }
        self.edit.filter(|edit| (edit.0, edit.1) == (line, column)).map_or(0, |edit| edit.2)
    }

    fn enter(&mut self) -> Option<()> {
        self.calls += 1;
        (self.calls < 2000).then_some(())
    }

    fn at(&self, row: i64, col: i64) -> Option<i64> {
        self.board.get(row as usize)?.get(col as usize).copied()
    }

    fn write(&mut self, row: i64, col: i64, number: i64) -> Option<()> {
        *self.board.get_mut(row as usize)?.get_mut(col as usize)? = number;
        self.writes.entry(number).or_default().insert((row as usize, col as usize));
        Some(())
    }
}

/// The hole stays 0, and tiles count from 1.
#[rustfmt::skip]
fn textbook(p: &mut Run, size: i64, row: i64, col: i64) -> Option<()> {
    fn cover(p: &mut Run, tr: i64, tc: i64, dr: i64, dc: i64, size: i64) -> Option<()> {
        p.enter()?;
        if size == slip!(p, BaseCaseMissing: 1, 2) { return Some(()); }
        let (t, s) = (p.count, size / 2);
        p.count += slip!(p, CounterStuck: 1, 0);

        if slip!(p, QuadrantTest: dr < tr + s, dr <= tr + s, dr < s, dc < tr + s) && slip!(p, QuadrantTest: dc < tc + s, dc <= tc + s, dc < tr + s) {
            let (r, c) = (slip!(p, ChildOrigin: tr, tc, 0), slip!(p, ChildHole: dc, dr, tc + s - 1));
            cover(p, r, tc, dr, c, s)?;
        } else {
            let (r, c) = (slip!(p, CentreCell: tr + s - 1, tr + s, s - 1), slip!(p, CentreCell: tc + s - 1, tc + s, tr + s - 1));
            p.write(r, c, t)?;
            let (left, r) = (slip!(p, ChildOrigin: tc, tr, tc + s), slip!(p, ChildHole: tr + s - 1, tr + s, dr, tr));
            cover(p, tr, left, r, tc + s - 1, s)?;
        }
        if dr < tr + s && slip!(p, QuadrantTest: dc >= tc + s, dc > tc + s, dc >= s, dc < tc + s) {
            let left = slip!(p, ChildOrigin: tc + s, tc, s, tc + s - 1, tr + s);
            cover(p, tr, left, dr, dc, s)?;
        } else {
            let c = slip!(p, CentreCell: tc + s, tc + s - 1, tc + s + 1, s);
            let number = slip!(p, CounterReadLate: t, p.count, p.count - 1);
            p.write(tr + s - 1, c, number)?;
            let (left, c) = (slip!(p, ChildOrigin: tc + s, tc, s), slip!(p, ChildHole: tc + s, tc + s - 1, dc, s));
            let size = slip!(p, ChildSize: s, s / 2);
            cover(p, tr, left, tr + s - 1, c, size)?;
        }
        if slip!(p, QuadrantTest: dr >= tr + s, dr > tr + s, dr >= tc + s, dr >= tr + s - 1) && dc < tc + s {
            if slip!(p, CallMissing: true, false) { cover(p, tr + s, tc, dr, dc, s)?; }
        } else {
            let r = slip!(p, CentreCell: tr + s, tr + s - 1, tr, tc + s);
            p.write(r, tc + s - 1, t)?;
            let (top, hole) = (slip!(p, ChildOrigin: tr + s, tr, s, tr + s - 1), slip!(p, ChildHole: (tr + s, tc + s - 1), (dr, dc), (tc + s - 1, tr + s)));
            cover(p, top, tc, hole.0, hole.1, s)?;
        }
        if slip!(p, QuadrantTest: dr >= tr + s && dc >= tc + s, dr >= tr + s || dc >= tc + s, dr > tr + s && dc > tc + s) {
            let hole = slip!(p, ChildHole: (dr, dc), (tr + s, tc + s), (dc, dr));
            cover(p, tr + s, tc + s, hole.0, hole.1, s)
        } else {
            let number = slip!(p, CounterReadLate: t, p.count);
            p.write(tr + s, tc + s, number)?;
            if slip!(p, CallMissing: true, false) { cover(p, tr + s, tc + s, tr + s, tc + s, s)?; }
            Some(())
        }
    }
    p.count = 1;
    cover(p, 0, 0, row, col, size)
}

/// As the assignment asks: the hole is -1, and tiles count from 0 on a board of zeros.
#[rustfmt::skip]
fn centre_first(p: &mut Run, size: i64, row: i64, col: i64) -> Option<()> {
    fn tile(p: &mut Run, top: i64, left: i64, size: i64, hole: (i64, i64)) -> Option<()> {
        p.enter()?;
        if size == 2 {
            for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                if slip!(p, BaseCaseOverwrites: (top + i, left + j) != hole, true, (i, j) != hole) {
                    let (r, c) = slip!(p, OffsetForgotten: (top + i, left + j), (i, j), (top + i, j));
                    p.write(r, c, p.count)?;
                    p.count += slip!(p, CounterPerCell: 0, 1);
                }
            }
            p.count += slip!(p, CounterStuck: 1, 0);
            return Some(());
        }
        let half = slip!(p, ChildSize: size / 2, size / 2 - 1);
        let (mr, mc) = (top + half, left + half);
        let below = slip!(p, QuadrantTest: hole.0 >= mr, hole.0 > mr, hole.0 >= half, hole.1 >= mr, hole.0 < mr);
        let right = slip!(p, QuadrantTest: hole.1 >= mc, hole.1 > mc, hole.1 >= half, hole.1 >= mr);
        let mut holes = [
            slip!(p, CentreCell: (mr - 1, mc - 1), (mr - 1, mc), (mr + 1, mc - 1)),
            slip!(p, CentreCell: (mr - 1, mc), (mr, mc - 1), (mr - 1, mc + 1)),
            slip!(p, CentreCell: (mr, mc - 1), (mr - 1, mc - 1), (mr, mr - 1)),
            slip!(p, CentreCell: (mr, mc), (mr + 1, mc + 1), (half, mc)),
        ];
        let taken = 2 * usize::from(below) + usize::from(right);
        for (_, (r, c)) in holes.into_iter().enumerate().filter(|(index, _)| *index != taken) {
            let (r, c) = slip!(p, OffsetForgotten: (r, c), (r - top, c - left), (r - top, c));
            p.write(r, c, p.count)?;
        }
        p.count += slip!(p, CounterStuck: 1, 0);
        holes[taken] = slip!(p, ChildHole: hole, holes[taken], (hole.1, hole.0), (hole.0 - top, hole.1 - left));
        let corners = [
            slip!(p, ChildOrigin: (top, left), (0, 0), (left, top)),
            slip!(p, ChildOrigin: (top, mc), (top, left), (top, half), (mr, left), (top, mr)),
            slip!(p, ChildOrigin: (mr, left), (half, left), (mr, top), (mr - 1, left)),
            slip!(p, ChildOrigin: (mr, mc), (half, half), (mr, left), (mr - 1, mc - 1)),
        ];
        let own = p.count;
        for index in slip!(p, CallMissing: 0, 1)..slip!(p, CallMissing: 4, 3) {
            p.count = slip!(p, CounterReset: p.count, own);
            let hole = slip!(p, ChildHole: holes[index], hole);
            tile(p, corners[index].0, corners[index].1, half, hole)?;
        }
        Some(())
    }
    tile(p, 0, 0, size, (row, col))?;
    p.write(row, col, -1)?;
    Some(())
}

/// No hole is passed: each call looks for the cell that is not 0. The left half goes first.
#[rustfmt::skip]
fn searching(p: &mut Run, size: i64, row: i64, col: i64) -> Option<()> {
    fn tile(p: &mut Run, n: i64, x: i64, y: i64) -> Option<()> {
        p.enter()?;
        if n == 2 {
            p.count += slip!(p, CounterStuck: 1, 0);
            for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let is_free = p.at(x + i, y + j)? == 0;
                if slip!(p, BaseCaseOverwrites: is_free, true) && slip!(p, BaseCaseMissing: true, false) {
                    p.write(x + i, y + j, p.count)?;
                }
            }
            return Some(());
        }
        let (h, mut r, mut c) = (n / 2, 0, 0);
        for i in x..slip!(p, QuadrantTest: x + n, x + n - 1, x + h) {
            for j in slip!(p, QuadrantTest: y, y + 1)..y + n {
                if p.at(i, j)? != 0 { (r, c) = (i, j); }
            }
        }
        let cells = if slip!(p, QuadrantTest: r < x + h, r <= x + h, r < h) && c < y + h {
            [slip!(p, CentreCell: (x + h, y + h - 1), (x + h - 1, y + h - 1), (h, y + h - 1)), (x + h, y + h), (x + h - 1, y + h)]
        } else if r >= x + h && slip!(p, QuadrantTest: c < y + h, c <= y + h, c < x + h) {
            [(x + h - 1, y + h), slip!(p, CentreCell: (x + h, y + h), (x + h, y + h + 1), (x + h, y + h - 1)), (x + h - 1, y + h - 1)]
        } else if r < x + h && slip!(p, QuadrantTest: c >= y + h, c > y + h, r >= y + h) {
            [(x + h, y + h - 1), (x + h, y + h), slip!(p, CentreCell: (x + h - 1, y + h - 1), (x + h - 1, y + h), (x + h - 2, y + h - 1))]
        } else {
            [slip!(p, CentreCell: (x + h - 1, y + h), (x + h, y + h), (x + h - 1, x + h)), (x + h, y + h - 1), (x + h - 1, y + h - 1)]
        };
        p.count += slip!(p, CounterStuck: 1, 0);
        for (r, c) in cells {
            let (r, c) = slip!(p, OffsetForgotten: (r, c), (r - x, c - y));
            p.write(r, c, p.count)?;
        }
        let left = slip!(p, ChildOrigin: y, x, 0);
        tile(p, h, x, left)?;
        let top = slip!(p, ChildOrigin: x + h, x, h, x + h - 1, y + h);
        if slip!(p, CallMissing: true, false) { tile(p, h, top, y)?; }
        let left = slip!(p, ChildOrigin: y + h, y, h, y + 1);
        tile(p, h, x, left)?;
        let corner = slip!(p, ChildOrigin: (x + h, y + h), (h, h), (x, y + h), (y + h, x + h));
        tile(p, h, corner.0, corner.1)
    }
    p.write(row, col, -1)?;
    tile(p, size, 0, 0)
}

/// Blocks are given by their exponent, on a board of -2s. Each case makes its own four calls.
#[rustfmt::skip]
fn by_cases(p: &mut Run, size: i64, row: i64, col: i64) -> Option<()> {
    type Call = ((i64, i64), (i64, i64));
    fn solve(p: &mut Run, k: u32, ((a, b), (x, y)): Call) -> Option<()> {
        p.enter()?;
        if k == slip!(p, BaseCaseMissing: 0, 1) { return Some(()); }
        let (m, n) = (a + (1 << (k - 1)), b + (1 << (k - 1)));
        let (nw, ne, se, sw) = ((m - 1, n - 1), (m - 1, n), (m, n), (m, n - 1));
        let (cells, calls): (_, [Call; 4]) = if slip!(p, QuadrantTest: x < m, x <= m, y < m) {
            if slip!(p, QuadrantTest: y < n, y <= n, y < m) {
                ([ne, slip!(p, CentreCell: se, nw), sw], [((a, b), (x, y)), (slip!(p, ChildOrigin: (a, n), (a, b), (m, b)), ne), ((m, n), slip!(p, ChildHole: se, sw, (x, y))), ((m, b), sw)])
            } else {
                ([slip!(p, CentreCell: nw, ne), se, sw], [((a, b), slip!(p, ChildHole: nw, (x, y), (a, b))), ((a, n), (x, y)), (slip!(p, ChildOrigin: (m, n), (a, n), (m, m)), se), ((m, b), sw)])
            }
        } else if slip!(p, QuadrantTest: y >= n, y > n, y < n) {
            ([nw, ne, slip!(p, CentreCell: sw, se, (m, b))], [(slip!(p, ChildOrigin: (a, b), (a, n), (b, a)), nw), ((a, n), ne), ((m, n), slip!(p, ChildHole: (x, y), se)), ((m, b), sw)])
        } else {
            ([nw, slip!(p, CentreCell: ne, sw), se], [((a, b), nw), ((a, n), slip!(p, ChildHole: ne, nw, sw)), ((m, n), se), (slip!(p, ChildOrigin: (m, b), (a, b), (m, a)), (x, y))])
        };
        for (r, c) in cells {
            p.write(r, c, p.count)?;
            p.count += slip!(p, CounterPerCell: 0, 1);
        }
        p.count += slip!(p, CounterStuck: 1, 0);
        let calls = &calls[..slip!(p, CallMissing: 4, 3)];
        calls.iter().try_for_each(|&call| solve(p, k - 1, call))
    }
    p.board.iter_mut().for_each(|row| row.fill(-2));
    p.write(row, col, -1)?;
    solve(p, size.ilog2(), ((0, 0), (row, col)))
}
