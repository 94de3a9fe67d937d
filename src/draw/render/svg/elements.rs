//! Turns a scene's items into SVG elements.

use std::collections::HashMap;
use std::io::{self, Write};

use foldhash::fast::FixedState;
use svg::Node;
use svg::node::Value;
use svg::node::element::path::Data;
use svg::node::element::{Definitions, Element, Path, Rectangle, Use};
use tiny_skia::PathSegment;
use unicode_bidi::{Direction, get_base_direction};

use crate::draw::colour::hex;
use crate::draw::scene::{FontFile, Item, NotchedRect, Rect, Rgb, Symbol, SymbolSet, Text};

/// The attributes by which an element can be picked.
pub(super) struct PickAttributes {
    pub id: String,
    pub class: String,
}

/// Writes items, and remembers what they have in common.
pub(super) struct ItemWriter {
    has_editable_text: bool,
    symbols: SymbolSet,
    /// A template for each shape at the origin and each width of its outline.
    templates: HashMap<(NotchedRect, i32), PolygonTemplate, FixedState>,
}

impl ItemWriter {
    pub fn new(has_editable_text: bool) -> Self {
        Self { has_editable_text, symbols: SymbolSet::default(), templates: HashMap::default() }
    }

    pub fn write(&mut self, item: Item, out: &mut impl Write) -> io::Result<()> {
        if let Item::Polygon { notched, fill, outline, width } = item {
            let shape = notched.at_origin();
            let template = self.templates.entry((shape, width));
            let template = template.or_insert_with(|| PolygonTemplate::new(shape, width));
            return template.write(notched.outer, [fill, outline], out);
        }
        let mut result = Ok(());
        visit_elements(item, self.has_editable_text, |item| {
            self.symbols.add_from(item);
            if result.is_ok() {
                result = writeln!(out, "{}", item_element(item));
            }
        });
        result
    }

    /// Writes an item as one element that has these names.
    pub fn write_named(
        &mut self,
        item: Item,
        names: PickAttributes,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.symbols.add_from(item);
        let mut element = item_element(item);
        element.assign("id", names.id);
        element.assign("class", names.class);
        writeln!(out, "{element}")
    }

    /// Returns the symbols that the items so far refer to, if there are any.
    pub fn definitions(&self) -> Option<Definitions> {
        if self.symbols.iter().len() == 0 {
            return None;
        }
        let mut definitions = Definitions::new();
        for symbol in self.symbols.iter() {
            definitions.append(symbol_definition(symbol));
        }
        Some(definitions)
    }
}

/// Visits what becomes an element each: the item, or the glyphs of text that is not editable.
pub(super) fn visit_elements(item: Item, has_editable_text: bool, mut visit: impl FnMut(Item)) {
    if has_editable_text { visit(item) } else { item.visit_as_outlines(visit) }
}

/// A polygon's element as text, with gaps for its place and its colours.
///
/// A large board has 350,000 tiles of four shapes. Building an element for each would take several
/// times as long as all the rest, so one is built for each shape, and then copied.
struct PolygonTemplate {
    /// The text before each gap: x, y, the fill, and the outline if there is one.
    before_gaps: Vec<String>,
    ending: String,
    /// Where the path starts, from the top left of the polygon's rectangle.
    start: (f32, f32),
}

impl PolygonTemplate {
    fn new(shape: NotchedRect, width: i32) -> Self {
        // The crate writes attributes in the order of the alphabet: `d`, `fill`, `stroke`.
        let element = polygon_element(shape, width, "@,@", "#@", "#@");
        let mut before_gaps: Vec<String> = element.to_string().split('@').map(Into::into).collect();
        let ending = before_gaps.pop().unwrap_or_default() + "\n";
        Self { before_gaps, ending, start: shape.corners()[0].on_line(width) }
    }

    /// Writes the polygon that lies in `outer`. The `colours` are its fill and its outline.
    fn write(&self, outer: Rect, colours: [Rgb; 2], out: &mut impl Write) -> io::Result<()> {
        let start = [outer.left as f32 + self.start.0, outer.top as f32 + self.start.1];
        let (before_numbers, before_colours) = self.before_gaps.split_at(start.len());
        for (before, number) in before_numbers.iter().zip(start) {
            out.write_all(before.as_bytes())?;
            write_halves(number, out)?;
        }
        for (before, colour) in before_colours.iter().zip(colours) {
            out.write_all(before.as_bytes())?;
            out.write_all(colour.map(hex_digits).as_flattened())?;
        }
        out.write_all(self.ending.as_bytes())
    }
}

/// Writes a whole number or one that ends in .5, as `write!` does but several times as fast.
fn write_halves(number: f32, out: &mut impl Write) -> io::Result<()> {
    let halves = (2.0 * number.abs()) as u32;
    if number < 0.0 {
        out.write_all(b"-")?;
    }
    out.write_all(itoa::Buffer::new().format(halves / 2).as_bytes())?;
    if halves % 2 == 1 {
        out.write_all(b".5")?;
    }
    Ok(())
}

fn hex_digits(byte: u8) -> [u8; 2] {
    [byte / 16, byte % 16].map(|digit| b"0123456789abcdef"[usize::from(digit)])
}

/// Returns an element that holds text. The crate escapes markup, but lets through characters that
/// XML forbids, such as a bell or U+FFFF. Those become spaces.
pub(super) fn text_element(name: &str, text: &str) -> Element {
    let is_forbidden = |character: char| {
        (character.is_control() && character != '\n')
            || matches!(character, '\u{FFFE}' | '\u{FFFF}')
    };
    let mut element = Element::new(name);
    element.append(svg::node::Text::new(text.replace(is_forbidden, " ")));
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
            let (x, y) = notched.corners()[0].on_line(width);
            polygon_element(notched, width, &format!("{x},{y}"), &hex(fill), &hex(outline)).into()
        }
        Item::Symbol { symbol, x, y, size, colour } => Use::new()
            // Inkscape ignores a plain `href`.
            .set("xlink:href", format!("#s{}", symbol.id))
            .set("transform", format!("translate({x} {y}) scale({:.6})", size / Symbol::EM))
            .set("fill", hex(colour))
            .into(),
        Item::Text(text) => editable_text_element(text),
        Item::Faded(&unfaded, opacity) => {
            let mut element = item_element(unfaded);
            element.assign("opacity", f32::from(opacity) / f32::from(Item::OPAQUE));
            element
        }
    }
}

/// Returns a polygon's path from `start`, as relative horizontal and vertical lines, which are the
/// shortest form.
fn polygon_element(shape: NotchedRect, width: i32, start: &str, fill: &str, outline: &str) -> Path {
    let corners = shape.corners();
    let mut lines = Data::new();
    for (from, to) in corners.iter().zip(&corners[1..]) {
        lines = if to.x == from.x {
            lines.vertical_line_by(to.y - from.y)
        } else {
            lines.horizontal_line_by(to.x - from.x)
        };
    }
    let data = format!("M{start} {}", Value::from(lines.close()));
    let mut path = Path::new().set("d", data).set("fill", fill);
    if width != 0 {
        path.assign("stroke", outline);
        path.assign("stroke-width", width);
    }
    path
}

/// Returns a line as characters, which the viewer sets in the same fonts if it has them.
fn editable_text_element(text: Text) -> Element {
    let mut element = text_element("text", text.string);
    element.assign("x", text.x);
    element.assign("y", text.y);
    element.assign("font-family", font_families(text));
    element.assign("font-size", text.size);
    element.assign("text-anchor", "middle");
    element.assign("fill", hex(text.colour));
    // Otherwise two spaces would be set as one.
    element.assign("xml:space", "preserve");
    if get_base_direction(text.string) == Direction::Rtl {
        element.assign("direction", "rtl");
    }
    element
}

/// Lists the fonts of a line for CSS, as in `'DejaVu Sans', sans-serif`.
fn font_families(text: Text) -> String {
    let mut fonts: Vec<&FontFile> = text.glyphs.iter().map(|placed| &*placed.glyph.font).collect();
    // The viewer takes each character from the first font that has it, as we did.
    fonts.sort_by_key(|font| font.is_built_in);
    fonts.dedup_by_key(|font| font.is_built_in);
    let is_safe = |character: char| character.is_alphanumeric() || " -_.".contains(character);
    let mut families = String::new();
    for font in fonts {
        families += &format!("'{}', ", font.family.replace(|character| !is_safe(character), ""));
    }
    families + "sans-serif"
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_gives_the_text_of_the_element() {
        let mut items = ItemWriter::new(false);
        for left in [-7, -1, 0, 1234] {
            for width in 0..4 {
                let notch = Some(Rect::sized(left, 5, 3, 3));
                let notched = NotchedRect { outer: Rect::sized(left, 5, 6, 6), notch };
                let item = Item::Polygon { notched, fill: [0, 171, 9], outline: [255; 3], width };
                let mut written = Vec::new();
                items.write(item, &mut written).unwrap();
                let written = String::from_utf8(written).unwrap();
                assert_eq!(written, format!("{}\n", item_element(item)));
            }
        }
    }
}
