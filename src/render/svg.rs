//! SVG, written an element at a time: flat shapes with colours in attributes, which every viewer
//! draws alike.

use std::collections::BTreeMap;
use std::io::{self, Write};

use svg::Node;
use svg::node::Text;
use svg::node::element::path::Data;
use svg::node::element::{Definitions, Description, Element, Path, Rectangle, Title, Use};
use tiny_skia::PathSegment;

use crate::colour::{Rgb, WHITE};
use crate::scene::{Item, Life, Rect, Scene, Shape};

pub(super) fn write_still(scene: &Scene, frame: usize, writer: &mut impl Write) -> io::Result<()> {
    let description = format!("{} {}", scene.description, scene.captions[frame]);
    write(scene, scene.bounds, Life::only(frame), description.trim(), writer)
}

/// Writes what shows in `area`. If that is `during` several frames, items that come or go are in
/// groups whose `data-from` and `data-to` count from the first of those.
pub(super) fn write(
    scene: &Scene,
    area: Rect,
    during: Life,
    description: &str,
    writer: &mut impl Write,
) -> io::Result<()> {
    let (width, height) = (area.width(), area.height());
    writeln!(
        writer,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
    )?;
    writeln!(writer, "{}", Title::new(&scene.title))?;
    writeln!(writer, "{}", Description::new().add(Text::new(description)))?;
    writeln!(writer, "{}", element(Item::Rect(area, WHITE)))?;

    let (mut shapes, mut group) = (BTreeMap::new(), during);
    let mut regroup = |writer: &mut dyn Write, life: Life| {
        let life = Life { from: life.from.max(during.from), to: life.to.min(during.to) };
        if life != group && group != during {
            writeln!(writer, "</g>")?;
        }
        if life != group && life != during {
            writeln!(
                writer,
                r#"<g data-from="{}" data-to="{}">"#,
                life.from - during.from,
                life.to - during.from
            )?;
        }
        group = life;
        io::Result::Ok(())
    };
    scene.try_walk(area, during, |item, life| {
        if let Item::Stamp { shape, .. } = item {
            shapes.insert(shape.id, shape);
        }
        regroup(writer, life)?;
        writeln!(writer, "{}", element(item))
    })?;
    regroup(writer, during)?;

    if !shapes.is_empty() {
        writeln!(
            writer,
            "{}",
            shapes.into_values().map(definition).fold(Definitions::new(), Definitions::add)
        )?;
    }
    writeln!(writer, "</svg>")
}

fn element(item: Item) -> Element {
    match item {
        Item::Rect(rect, colour) => {
            let place = Rectangle::new().set("x", rect.left).set("y", rect.top);
            place
                .set("width", rect.width())
                .set("height", rect.height())
                .set("fill", hex(colour))
                .into()
        }
        Item::Polygon { corners, fill, outline, width } => {
            let mut points = corners.iter().map(|corner| corner.on_line(width));
            let mut last = points.next().unwrap_or_default();
            let start = format!("M{} {}", last.0, last.1);
            let data = points.fold(start, |data, (x, y)| {
                data + &if std::mem::replace(&mut last, (x, y)).0 == x {
                    format!("V{y}")
                } else {
                    format!("H{x}")
                }
            });
            let mut path = Path::new().set("d", data + "Z").set("fill", hex(fill));
            if width > 0 {
                path.assign("stroke", hex(outline));
                path.assign("stroke-width", width);
            }
            path.into()
        }
        Item::Stamp { shape, x, y, size, colour } => {
            let transform = format!("translate({x} {y}) scale({:.6})", size / Shape::EM);
            // Inkscape ignores a plain `href`.
            Use::new()
                .set("xlink:href", format!("#s{}", shape.id))
                .set("transform", transform)
                .set("fill", hex(colour))
                .into()
        }
    }
}

fn definition(shape: &Shape) -> Path {
    let data = shape.path.segments().fold(Data::new(), |data, segment| match segment {
        PathSegment::MoveTo(to) => data.move_to((to.x, to.y)),
        PathSegment::LineTo(to) => data.line_to((to.x, to.y)),
        PathSegment::QuadTo(a, to) => data.quadratic_curve_to((a.x, a.y, to.x, to.y)),
        PathSegment::CubicTo(a, b, to) => data.cubic_curve_to((a.x, a.y, b.x, b.y, to.x, to.y)),
        PathSegment::Close => data.close(),
    });
    Path::new().set("id", format!("s{}", shape.id)).set("d", data)
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{:06x}", u32::from_be_bytes([0, red, green, blue]))
}
