//! Writes SVG as flat shapes with their colours in attributes, which every viewer draws alike.
//!
//! It is written an element at a time, since a document tree of a million elements would take half
//! a gigabyte.

use std::io::{self, Write};

use svg::Node;
use svg::node::Text;
use svg::node::element::path::Data;
use svg::node::element::{Definitions, Element, Group, Path, Rectangle, SVG, Use};
use tiny_skia::PathSegment;

use crate::draw::colour::hex;
use crate::draw::scene::{FrameRange, Item, NotchedRect, Rect, Scene, Symbol, SymbolSet};
use crate::error::{Limit, Result};
use crate::limits;

/// Refuses a frame that has more elements than viewers will open.
pub(super) fn check_element_count(scene: &Scene, frame: usize) -> Result<()> {
    /// These are the root, the title, the description, the background and the definitions.
    const FIXED_ELEMENTS: usize = 5;

    let mut elements = FIXED_ELEMENTS;
    let mut symbols = SymbolSet::default();
    scene.walk(scene.bounds, FrameRange::only(frame), |item, _| {
        // Viewers count a `<use>`, and then the copy of the path that it stands for.
        elements += if item.symbol().is_some() { 2 } else { 1 };
        symbols.add_from(item);
    });
    elements += symbols.iter().len();
    if elements > limits::SVG_ELEMENTS {
        return Err(Limit::SvgElements(elements).into());
    }
    Ok(())
}

pub(super) fn write_still(scene: &Scene, frame: usize, out: &mut impl Write) -> io::Result<()> {
    let description = format!("{} {}", scene.description, scene.captions[frame]);
    write(scene, scene.bounds, FrameRange::only(frame), description.trim(), out)
}

/// Returns one SVG of all the frames without their captions, for a page that has its own player.
pub(crate) fn player_svg(scene: &Scene) -> Result<String> {
    let all_frames = FrameRange { from: 0, to: scene.frames() };
    let mut bytes = Vec::new();
    write(scene, scene.uncaptioned, all_frames, &scene.description, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Writes an SVG of what shows in `area` in the frames `during`.
///
/// Each item is written once. Those that don't show in all the frames are put in groups, whose
/// `data-from` and `data-to` tell a player when to show them. Without a player, the last frame
/// shows.
pub(super) fn write(
    scene: &Scene,
    area: Rect,
    during: FrameRange,
    description: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    write_start_tag(root_element(scene, area), out)?;
    writeln!(out, "{}", text_element("title", &scene.title))?;
    writeln!(out, "{}", text_element("desc", description))?;
    if let Some(background) = scene.background(area) {
        writeln!(out, "{}", item_element(background))?;
    }

    let mut symbols = SymbolSet::default();
    let mut groups = FrameGroups { all_frames: during, current: during };
    scene.try_walk(area, during, |item, frames| {
        symbols.add_from(item);
        groups.switch_to(frames.intersect(during), out)?;
        writeln!(out, "{}", item_element(item))
    })?;
    groups.switch_to(during, out)?;

    // The definitions come last, because only now is it known which symbols are used.
    if symbols.iter().len() > 0 {
        let mut definitions = Definitions::new();
        for symbol in symbols.iter() {
            definitions.append(symbol_definition(symbol));
        }
        writeln!(out, "{definitions}")?;
    }
    writeln!(out, "</svg>")
}

/// Opens and closes `<g>` elements, so that consecutive items with the same frames share one.
struct FrameGroups {
    /// The frames of the whole file. Items that show in all of them are in no group.
    all_frames: FrameRange,
    /// The frames of the item that was written last.
    current: FrameRange,
}

impl FrameGroups {
    /// Prepares for an item that shows in `frames`.
    fn switch_to(&mut self, frames: FrameRange, out: &mut impl Write) -> io::Result<()> {
        if frames == self.current {
            return Ok(());
        }
        if self.current != self.all_frames {
            writeln!(out, "</g>")?;
        }
        self.current = frames;
        if frames == self.all_frames {
            return Ok(());
        }
        // The player counts from the file's first frame.
        let mut group = Group::new()
            .set("data-from", frames.from - self.all_frames.from)
            .set("data-to", frames.to - self.all_frames.from);
        if frames.to < self.all_frames.to {
            group.assign("display", "none");
        }
        write_start_tag(group, out)
    }
}

/// Writes the start tag of an element whose children are yet to come. The crate can only write an
/// element whole, so this turns an empty one's `<g/>` into `<g>`.
fn write_start_tag(empty_element: impl Node, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}>", empty_element.to_string().trim_end_matches("/>"))
}

fn root_element(scene: &Scene, area: Rect) -> SVG {
    const MILLIMETRES_PER_INCH: f32 = 25.4;

    let length = |pixels: i32| match scene.dpi {
        Some(dpi) => format!("{:.3}mm", pixels as f32 / dpi * MILLIMETRES_PER_INCH),
        None => pixels.to_string(),
    };
    SVG::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set("width", length(area.width()))
        .set("height", length(area.height()))
        .set("viewBox", (0, 0, area.width(), area.height()))
        .set("role", "img")
}

/// Returns an element that holds text. The crate escapes markup, but lets through characters that
/// XML forbids, such as a bell or U+FFFF. Those become spaces.
fn text_element(name: &str, text: &str) -> Element {
    let is_forbidden = |character: char| {
        (character.is_control() && character != '\n')
            || matches!(character, '\u{FFFE}' | '\u{FFFF}')
    };
    let mut element = Element::new(name);
    element.append(Text::new(text.replace(is_forbidden, " ")));
    element
}

fn item_element(item: Item) -> Element {
    match item {
        Item::Rect(rect, colour) => Rectangle::new()
            .set("x", rect.left)
            .set("y", rect.top)
            .set("width", rect.width())
            .set("height", rect.height())
            .set("fill", hex(colour))
            .into(),
        Item::Polygon { notched, fill, outline, width } => {
            let mut path =
                Path::new().set("d", polygon_data(notched, width)).set("fill", hex(fill));
            if width != 0 {
                path.assign("stroke", hex(outline));
                path.assign("stroke-width", width);
            }
            path.into()
        }
        Item::Symbol { symbol, x, y, size, colour } => Use::new()
            // Inkscape ignores a plain `href`.
            .set("xlink:href", format!("#s{}", symbol.id))
            .set("transform", format!("translate({x} {y}) scale({:.6})", size / Symbol::EM))
            .set("fill", hex(colour))
            .into(),
        Item::Faded(&unfaded, opacity) => {
            let mut element = item_element(unfaded);
            element.assign("opacity", f32::from(opacity) / f32::from(Item::OPAQUE));
            element
        }
    }
}

/// Returns a polygon's path as relative horizontal and vertical lines, which are the shortest form.
fn polygon_data(notched: NotchedRect, outline_width: i32) -> Data {
    let corners = notched.corners();
    let mut data = Data::new().move_to(corners[0].on_line(outline_width));
    for (from, to) in corners.iter().zip(&corners[1..]) {
        data = if to.x == from.x {
            data.vertical_line_by(to.y - from.y)
        } else {
            data.horizontal_line_by(to.x - from.x)
        };
    }
    data.close()
}

/// Returns the path that a `<use>` of the symbol refers to.
fn symbol_definition(symbol: &Symbol) -> Path {
    let mut data = Data::new();
    for segment in symbol.path.segments() {
        data = match segment {
            PathSegment::MoveTo(to) => data.move_to((to.x, to.y)),
            PathSegment::LineTo(to) => data.line_to((to.x, to.y)),
            PathSegment::QuadTo(a, to) => data.quadratic_curve_to((a.x, a.y, to.x, to.y)),
            PathSegment::CubicTo(a, b, to) => data.cubic_curve_to((a.x, a.y, b.x, b.y, to.x, to.y)),
            PathSegment::Close => data.close(),
        };
    }
    Path::new().set("id", format!("s{}", symbol.id)).set("d", data)
}
