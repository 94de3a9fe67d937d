//! Curved shapes other than glyphs.

use std::sync::LazyLock;

use tiny_skia::PathBuilder;

use crate::draw::scene::Symbol;

/// A disc with a radius of one em.
pub(super) static DISC: LazyLock<Symbol> = LazyLock::new(|| {
    let mut path = PathBuilder::new();
    path.push_circle(0.0, 0.0, Symbol::EM);
    symbol(1, path)
});

/// Diagonal stripes across a square of one em. They join those of the next square.
pub(super) static HATCHING: LazyLock<Symbol> = LazyLock::new(|| {
    let mut path = PathBuilder::new();
    for stripe in 0..8 {
        let [near, far] =
            [-0.015, 0.015].map(|edge| ((stripe as f32 + 0.5) / 4.0 + edge) * Symbol::EM);
        let end = |sum: f32| (sum.min(Symbol::EM), (sum - Symbol::EM).max(0.0));
        let ((ax, ay), (bx, by)) = (end(near), end(far));
        path.move_to(ax, ay);
        [(bx, by), (by, bx), (ay, ax)].into_iter().for_each(|(x, y)| path.line_to(x, y));
        path.close();
    }
    symbol(0, path)
});

/// A ring with an outer radius of one em.
pub(super) static RING: LazyLock<Symbol> = LazyLock::new(|| {
    let mut path = PathBuilder::new();
    path.push_circle(0.0, 0.0, Symbol::EM);
    // The inner edge runs the other way round, which leaves the middle open.
    let (far, near) = (0.84 * Symbol::EM, 0.464 * Symbol::EM);
    path.move_to(far, 0.0);
    path.cubic_to(far, -near, near, -far, 0.0, -far);
    path.cubic_to(-near, -far, -far, -near, -far, 0.0);
    path.cubic_to(-far, near, -near, far, 0.0, far);
    path.cubic_to(near, far, far, near, far, 0.0);
    path.close();
    symbol(2, path)
});

/// Arrowheads one em long with their tips at the origin, pointing left, up, right and down.
pub(super) static ARROWHEADS: LazyLock<[Symbol; 4]> = LazyLock::new(|| {
    let (mut back, mut index) = ((0.0, -Symbol::EM), 2);
    [(); 4].map(|()| {
        (back, index) = ((-back.1, back.0), index + 1);
        let (mut path, (x, y)) = (PathBuilder::new(), back);
        path.move_to(0.0, 0.0);
        [0.32, -0.32].into_iter().for_each(|side| path.line_to(x + side * y, y + side * x));
        path.close();
        symbol(index, path)
    })
});

/// Each needs an `index` of its own.
fn symbol(index: u32, path: PathBuilder) -> Symbol {
    // The built-in font's glyphs have the ids below, and a caller's font those from 2 << 16.
    Symbol { id: (1 << 16) + index, path: path.finish().expect("the path has segments") }
}
