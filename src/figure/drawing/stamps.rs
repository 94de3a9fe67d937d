//! Curved shapes other than glyphs.

use std::sync::LazyLock;

use tiny_skia_path::PathBuilder;

use crate::scene::Stencil;

/// A disc with a radius of one em.
pub(in crate::figure) static DISC: LazyLock<Stencil> = LazyLock::new(|| {
    let mut path = PathBuilder::new();
    path.push_circle(0.0, 0.0, Stencil::EM);
    stamp(1, path)
});

/// Each stamp needs an `index` of its own.
pub(in crate::figure) fn stamp(index: u32, path: PathBuilder) -> Stencil {
    // Glyphs have the ids below.
    Stencil { id: (1 << 16) + index, path: path.finish().expect("the path has segments") }
}
