//! SVG, written an element at a time: flat shapes with colours in attributes, which every viewer
//! draws alike.

use std::io::{self, Write};

use html_escape::encode_text;
use tiny_skia_path::PathSegment;

use crate::error::{Limit, Result};
use crate::limits;
use crate::scene::{Item, Life, Rect, Rgb, Scene, Stencil, Stencils};

/// Refuses a frame that viewers would. They count a `<use>`, and again the stencil that it names.
pub(super) fn admit(scene: &Scene, frame: usize) -> Result<()> {
    // The root, title, description, ground and definitions.
    let (mut elements, mut stencils) = (5, Stencils::new());
    scene.walk(scene.bounds, Life::only(frame), |item, _| {
        elements += 1;
        if let Item::Stamp { stencil, .. } = item {
            elements += 1 + usize::from(!stencils.contains_key(&stencil.id));
            stencils.entry(stencil.id).or_insert_with(|| stencil.clone());
        }
    });
    if elements > limits::SVG_ELEMENTS { Err(Limit::SvgElements(elements).into()) } else { Ok(()) }
}

pub(super) fn write_still(scene: &Scene, frame: usize, writer: &mut impl Write) -> io::Result<()> {
    let description = format!("{} {}", scene.description, scene.captions[frame]);
    write(scene, scene.bounds, Life::only(frame), description.trim(), writer)
}

/// Writes what shows in `area`. If that is `during` several frames, items that come or go are in
/// groups whose `data-from` and `data-to` count from the first of those, and the last frame shows.
pub(super) fn write(
    scene: &Scene,
    area: Rect,
    during: Life,
    description: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    const MILLIMETRES_TO_AN_INCH: f32 = 25.4;
    let [width, height] = [area.width(), area.height()].map(|pixels| match scene.dpi {
        Some(dpi) => format!("{:.3}mm", pixels as f32 / dpi * MILLIMETRES_TO_AN_INCH),
        None => pixels.to_string(),
    });
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {} {}" role="img">"#,
        area.width(),
        area.height()
    )?;
    writeln!(out, "<title>{}</title>", encode_text(&scene.title))?;
    writeln!(out, "<desc>{}</desc>", encode_text(description))?;
    scene.backdrop(area).into_iter().try_for_each(|item| element(item, out))?;

    let (mut stencils, mut group) = (Stencils::new(), during);
    let mut regroup = |out: &mut dyn Write, life: Life| {
        if life != group && group != during {
            writeln!(out, "</g>")?;
        }
        if life != group && life != during {
            let (from, to) = (life.from - during.from, life.to - during.from);
            let hidden = if life.to < during.to { r#" display="none""# } else { "" };
            writeln!(out, r#"<g data-from="{from}" data-to="{to}"{hidden}>"#)?;
        }
        group = life;
        io::Result::Ok(())
    };
    scene.try_walk(area, during, |item, life| {
        if let Item::Stamp { stencil, .. } = item {
            stencils.entry(stencil.id).or_insert_with(|| stencil.clone());
        }
        regroup(out, life.intersect(during))?;
        element(item, out)
    })?;
    regroup(out, during)?;

    if !stencils.is_empty() {
        writeln!(out, "<defs>")?;
        stencils.values().try_for_each(|stencil| definition(stencil, out))?;
        writeln!(out, "</defs>")?;
    }
    writeln!(out, "</svg>")
}

fn element(item: Item, out: &mut impl Write) -> io::Result<()> {
    match item {
        Item::Rect(rect, colour) => {
            let (x, y, width, height) = (rect.left, rect.top, rect.width(), rect.height());
            write!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}""#)?;
            paint("fill", colour, out)?;
        }
        Item::Polygon { notched, fill, outline, width } => {
            let corners = notched.corners();
            let (x, y) = corners[0].on_line(width);
            write!(out, r#"<path d="M{x} {y}"#)?;
            for (from, to) in corners.iter().zip(&corners[1..]) {
                match to.x - from.x {
                    0 => write!(out, "v{}", to.y - from.y)?,
                    step => write!(out, "h{step}")?,
                }
            }
            write!(out, r#"z""#)?;
            paint("fill", fill, out)?;
            if width > 0 {
                paint("stroke", outline, out)?;
                write!(out, r#" stroke-width="{width}""#)?;
            }
        }
        Item::Stamp { stencil, x, y, size, colour } => {
            // Inkscape ignores a plain `href`.
            write!(out, r##"<use xlink:href="#s{}""##, stencil.id)?;
            write!(out, r#" transform="translate({x} {y}) scale({:.6})""#, size / Stencil::EM)?;
            paint("fill", colour, out)?;
        }
    }
    writeln!(out, "/>")
}

fn paint(attribute: &str, [red, green, blue]: Rgb, out: &mut impl Write) -> io::Result<()> {
    write!(out, r##" {attribute}="#{:06x}""##, u32::from_be_bytes([0, red, green, blue]))
}

fn definition(stencil: &Stencil, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#"<path id="s{}" d=""#, stencil.id)?;
    for segment in stencil.path.segments() {
        let (command, points) = match segment {
            PathSegment::MoveTo(to) => ('M', vec![to]),
            PathSegment::LineTo(to) => ('L', vec![to]),
            PathSegment::QuadTo(a, to) => ('Q', vec![a, to]),
            PathSegment::CubicTo(a, b, to) => ('C', vec![a, b, to]),
            PathSegment::Close => ('Z', Vec::new()),
        };
        let points: Vec<String> = points.iter().map(|at| format!("{} {}", at.x, at.y)).collect();
        write!(out, "{command}{}", points.join(" "))?;
    }
    writeln!(out, r#""/>"#)
}
