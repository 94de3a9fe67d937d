//! The shapes with curved or slanted edges that figures use, other than glyphs.
//!
//! Like a glyph, each is defined once at the size of one em, and is scaled where it is stamped.

use std::sync::LazyLock;

use tiny_skia::PathBuilder;

use crate::draw::scene::Symbol;

const EM: f32 = Symbol::EM;

/// Each symbol needs an id of its own. The built-in font's glyphs have those below `1 << 16`, and
/// a caller's font has those from `2 << 16`.
const HATCHING_ID: u32 = 1 << 16;
const DISC_ID: u32 = HATCHING_ID + 1;
const RING_ID: u32 = HATCHING_ID + 2;
const FIRST_ARROWHEAD_ID: u32 = HATCHING_ID + 3;

/// Diagonal stripes across a square of one em. They join those of the next square.
pub(super) static HATCHING: LazyLock<Symbol> = LazyLock::new(hatching);

/// A disc with a radius of one em.
pub(super) static DISC: LazyLock<Symbol> = LazyLock::new(disc);

/// A ring with an outer radius of one em.
pub(super) static RING: LazyLock<Symbol> = LazyLock::new(ring);

/// Arrowheads one em long with their tips at the origin, pointing left, up, right and down.
pub(super) static ARROWHEADS: LazyLock<[Symbol; 4]> = LazyLock::new(|| {
    [
        arrowhead(FIRST_ARROWHEAD_ID, EM, 0.0),
        arrowhead(FIRST_ARROWHEAD_ID + 1, 0.0, EM),
        arrowhead(FIRST_ARROWHEAD_ID + 2, -EM, 0.0),
        arrowhead(FIRST_ARROWHEAD_ID + 3, 0.0, -EM),
    ]
});

fn hatching() -> Symbol {
    const STRIPES_PER_SIDE: u32 = 4;
    /// Half the width of a stripe, in ems along a side of the square.
    const HALF_WIDTH: f32 = 0.025;

    // A stripe lies along a line on which x + y is constant. That sum goes from 0 at the top-left
    // corner of the square to two ems at the bottom-right one.
    let mut path = PathBuilder::new();
    for stripe in 0..2 * STRIPES_PER_SIDE {
        let middle = (stripe as f32 + 0.5) / STRIPES_PER_SIDE as f32;
        let (near_x, near_y) = upper_end_of_diagonal((middle - HALF_WIDTH) * EM);
        let (far_x, far_y) = upper_end_of_diagonal((middle + HALF_WIDTH) * EM);
        path.move_to(near_x, near_y);
        path.line_to(far_x, far_y);
        // The lower end mirrors the upper one.
        path.line_to(far_y, far_x);
        path.line_to(near_y, near_x);
        path.close();
    }
    finish(HATCHING_ID, path)
}

/// Returns the point where the line x + y = `sum` meets the top or the right of the em square.
fn upper_end_of_diagonal(sum: f32) -> (f32, f32) {
    if sum <= EM { (sum, 0.0) } else { (EM, sum - EM) }
}

fn disc() -> Symbol {
    let mut path = PathBuilder::new();
    path.push_circle(0.0, 0.0, EM);
    finish(DISC_ID, path)
}

fn ring() -> Symbol {
    /// The radius of the inner edge.
    const RADIUS: f32 = 0.84 * EM;
    /// A cubic curve is nearly a quarter circle if its handles are 0.552 of the radius long.
    const HANDLE: f32 = 0.464 * EM;

    let mut path = PathBuilder::new();
    path.push_circle(0.0, 0.0, EM);
    // The inner edge runs the other way round, which leaves the middle open.
    path.move_to(RADIUS, 0.0);
    path.cubic_to(RADIUS, -HANDLE, HANDLE, -RADIUS, 0.0, -RADIUS);
    path.cubic_to(-HANDLE, -RADIUS, -RADIUS, -HANDLE, -RADIUS, 0.0);
    path.cubic_to(-RADIUS, HANDLE, -HANDLE, RADIUS, 0.0, RADIUS);
    path.cubic_to(HANDLE, RADIUS, RADIUS, HANDLE, RADIUS, 0.0);
    path.close();
    finish(RING_ID, path)
}

/// Returns a triangle with its tip at the origin and the middle of its base at the given point.
fn arrowhead(id: u32, base_x: f32, base_y: f32) -> Symbol {
    /// Half the width of the base, as a share of the length.
    const SPREAD: f32 = 0.32;

    let mut path = PathBuilder::new();
    path.move_to(0.0, 0.0);
    path.line_to(base_x + SPREAD * base_y, base_y + SPREAD * base_x);
    path.line_to(base_x - SPREAD * base_y, base_y - SPREAD * base_x);
    path.close();
    finish(id, path)
}

fn finish(id: u32, path: PathBuilder) -> Symbol {
    Symbol { id, path: path.finish().expect("the path has segments") }
}
