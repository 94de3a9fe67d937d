//! The embedded font's glyphs, as shapes.

mod truetype;

use std::sync::{LazyLock, OnceLock};

use tiny_skia_path::{Path, PathBuilder};

use crate::scene::Stencil;
use truetype::{Face, GlyphId, MISSING, Node};

pub(crate) struct Glyph {
    /// In ems.
    pub advance: f32,
    pub stencil: Option<Stencil>,
}

/// DejaVu Sans, whose em is [`Stencil::EM`] units long.
static FACE: LazyLock<Face> = LazyLock::new(|| Face::new(dejavu::sans::regular()));
static GLYPHS: LazyLock<Vec<OnceLock<Box<Glyph>>>> =
    LazyLock::new(|| (0..FACE.glyph_count()).map(|_| OnceLock::new()).collect());

/// Each glyph with its distance from the start, in ems.
pub(crate) fn glyphs(text: &str) -> impl Iterator<Item = (f32, &'static Glyph)> {
    text.chars().scan((0.0, MISSING), |(end, previous), character| {
        let id = FACE.glyph_id(character);
        // Without kerning, numbers of one length are equally wide.
        let kerning = if character.is_ascii_digit() { 0 } else { FACE.kerning(*previous, id) };
        let (start, glyph) = (*end + f32::from(kerning) / Stencil::EM, glyph(id));
        (*end, *previous) = (start + glyph.advance, id);
        Some((start, glyph))
    })
}

pub(crate) fn has(character: char) -> bool {
    FACE.glyph_id(character) != MISSING
}

fn glyph(id: GlyphId) -> &'static Glyph {
    GLYPHS[id].get_or_init(|| {
        let stencil = path(&FACE.contours(id)).map(|path| Stencil { id: id as u32, path });
        Box::new(Glyph { advance: f32::from(FACE.advance(id)) / Stencil::EM, stencil })
    })
}

/// Joins nodes into curves, with y turned to point down.
fn path(contours: &[Vec<Node>]) -> Option<Path> {
    let place = |node: &Node| (f32::from(node.x), f32::from(-node.y));
    // Between two nodes off the curve, it passes through their middle.
    let end_of_curve = |control: &Node, next: &Node| {
        let ((ax, ay), (bx, by)) = (place(control), place(next));
        if next.is_on_curve { (bx, by) } else { (ax.midpoint(bx), ay.midpoint(by)) }
    };
    let mut path = PathBuilder::new();
    for nodes in contours.iter().filter(|nodes| nodes.len() > 1) {
        let last = &nodes[nodes.len() - 1];
        let (x, y) = if last.is_on_curve { place(last) } else { end_of_curve(last, &nodes[0]) };
        path.move_to(x, y);
        for (node, next) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
            let (x, y) = place(node);
            if !node.is_on_curve {
                let end = end_of_curve(node, next);
                path.quad_to(x, y, end.0, end.1);
            } else if path.last_point() != Some((x, y).into()) {
                path.line_to(x, y);
            }
        }
        path.close();
    }
    path.finish()
}
