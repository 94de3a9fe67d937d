//! SVG: flat shapes with colours in attributes, which every viewer draws alike. It is written an
//! element at a time, since a whole document of a million would take half a gigabyte.

use std::io::{self, Write};

use svg::Node;
use svg::node::Text;
use svg::node::element::path::Data;
use svg::node::element::{Definitions, Element, Group, Path, Rectangle, SVG, Use};
use tiny_skia::PathSegment;

use crate::draw::scene::{FrameRange, Item, Rect, Rgb, Scene, Symbol, SymbolSet};
use crate::error::{Limit, Result};
use crate::limits;

/// Refuses a frame that viewers would. They count a `<use>`, and again the symbol that it names.
pub(super) fn admit(scene: &Scene, frame: usize) -> Result<()> {
    // The root, title, description, ground and definitions.
    let (mut elements, mut stencils) = (5, SymbolSet::default());
    scene.walk(scene.bounds, FrameRange::only(frame), |item, _| {
        elements += 1 + usize::from(item.symbol().is_some());
        stencils.note(item);
    });
    elements += stencils.iter().len();
    if elements > limits::SVG_ELEMENTS { Err(Limit::SvgElements(elements).into()) } else { Ok(()) }
}

pub(super) fn write_still(scene: &Scene, frame: usize, writer: &mut impl Write) -> io::Result<()> {
    let description = format!("{} {}", scene.description, scene.captions[frame]);
    write(scene, scene.bounds, FrameRange::only(frame), description.trim(), writer)
}

/// All frames without their captions, for a page that shows one at a time, as [`write()`] tells.
pub(crate) fn player_svg(scene: &Scene) -> Result<String> {
    let (mut bytes, during) = (Vec::new(), FrameRange { from: 0, to: scene.frames() });
    write(scene, scene.uncaptioned, during, &scene.description, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Writes what shows in `area`. If that is `during` several frames, items that come or go are in
/// groups whose `data-from` and `data-to` count from the first of those, and the last frame shows.
pub(super) fn write(
    scene: &Scene,
    area: Rect,
    during: FrameRange,
    description: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    open(root(scene, area), out)?;
    writeln!(out, "{}\n{}", text("title", &scene.title), text("desc", description))?;
    scene.backdrop(area).into_iter().try_for_each(|item| writeln!(out, "{}", element(item)))?;

    let (mut stencils, mut current) = (SymbolSet::default(), during);
    let mut regroup = |out: &mut dyn Write, life: FrameRange| {
        let before = std::mem::replace(&mut current, life);
        if life != before && before != during {
            writeln!(out, "</g>")?;
        }
        if life != before && life != during { open(group(life, during), out) } else { Ok(()) }
    };
    scene.try_walk(area, during, |item, life| {
        stencils.note(item);
        regroup(out, life.intersect(during))?;
        writeln!(out, "{}", element(item))
    })?;
    regroup(out, during)?;

    if stencils.iter().len() > 0 {
        writeln!(
            out,
            "{}",
            stencils.iter().map(definition).fold(Definitions::new(), Definitions::add)
        )?;
    }
    writeln!(out, "</svg>")
}

/// Writes the start tag of an element whose children are yet to come.
fn open(childless: impl Node, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}>", childless.to_string().trim_end_matches("/>"))
}

fn root(scene: &Scene, area: Rect) -> SVG {
    const MILLIMETRES_TO_AN_INCH: f32 = 25.4;
    let length = |pixels: i32| match scene.dpi {
        Some(dpi) => format!("{:.3}mm", pixels as f32 / dpi * MILLIMETRES_TO_AN_INCH),
        None => pixels.to_string(),
    };
    SVG::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set("width", length(area.width()))
        .set("height", length(area.height()))
        .set("viewBox", (0, 0, area.width(), area.height()))
        .set("role", "img")
}

/// The crate escapes markup, but lets through what no XML may hold, such as a bell or U+FFFF.
fn text(name: &str, content: &str) -> Element {
    let is_banned = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    let mut element = Element::new(name);
    element.append(Text::new(content.replace(is_banned, " ")));
    element
}

fn group(life: FrameRange, during: FrameRange) -> Group {
    let group = Group::new()
        .set("data-from", life.from - during.from)
        .set("data-to", life.to - during.from);
    if life.to < during.to { group.set("display", "none") } else { group }
}

fn element(item: Item) -> Element {
    match item {
        Item::Rect(rect, colour) => Rectangle::new()
            .set("x", rect.left)
            .set("y", rect.top)
            .set("width", rect.width())
            .set("height", rect.height())
            .set("fill", hex(colour))
            .into(),
        Item::Polygon { notched, fill, outline, width } => {
            let corners = notched.corners();
            let mut data = Data::new().move_to(corners[0].on_line(width));
            for (from, to) in corners.iter().zip(&corners[1..]) {
                data = match to.x - from.x {
                    0 => data.vertical_line_by(to.y - from.y),
                    step => data.horizontal_line_by(step),
                };
            }
            let path = Path::new().set("d", data.close()).set("fill", hex(fill));
            match width {
                0 => path.into(),
                _ => path.set("stroke", hex(outline)).set("stroke-width", width).into(),
            }
        }
        Item::Symbol { symbol, x, y, size, colour } => Use::new()
            // Inkscape ignores a plain `href`.
            .set("xlink:href", format!("#s{}", symbol.id))
            .set("transform", format!("translate({x} {y}) scale({:.6})", size / Symbol::EM))
            .set("fill", hex(colour))
            .into(),
        Item::Faded(&item, opacity) => {
            let mut element = element(item);
            element.assign("opacity", f32::from(opacity) / f32::from(Item::OPAQUE));
            element
        }
    }
}

pub(super) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{:06x}", u32::from_be_bytes([0, red, green, blue]))
}

fn definition(symbol: &Symbol) -> Path {
    let data = symbol.path.segments().fold(Data::new(), |data, segment| match segment {
        PathSegment::MoveTo(to) => data.move_to((to.x, to.y)),
        PathSegment::LineTo(to) => data.line_to((to.x, to.y)),
        PathSegment::QuadTo(a, to) => data.quadratic_curve_to((a.x, a.y, to.x, to.y)),
        PathSegment::CubicTo(a, b, to) => data.cubic_curve_to((a.x, a.y, b.x, b.y, to.x, to.y)),
        PathSegment::Close => data.close(),
    });
    Path::new().set("id", format!("s{}", symbol.id)).set("d", data)
}
