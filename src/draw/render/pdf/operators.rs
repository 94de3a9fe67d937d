//! Turns a scene's items into a PDF's drawing operators, and gathers what those refer to.
//!
//! An item's operators set all the state that they need, so that any item can follow any other.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::sync::LazyLock;

use foldhash::fast::FixedState;
use pdf_writer::writers::ExtGraphicsState;
use pdf_writer::{Chunk, Content, Name, Ref};
use tiny_skia::PathSegment;

use super::fonts::Fonts;
use super::objects::ObjectWriter;
use crate::draw::scene::{Item, NotchedRect, Rgb, Symbol, SymbolSet};
use crate::error::Diagnostic;

/// The operators that set the colours of fills and of strokes.
const SET_FILL: &[u8] = b"rg\n";
const SET_STROKE: &[u8] = b"RG\n";

/// What the items drawn so far have in common.
#[derive(Default)]
pub(super) struct Resources {
    fonts: Fonts,
    symbols: SymbolSet,
    opacities: BTreeSet<u8>,
    /// The operators for each shape at the origin and each width of its outline.
    polygons: HashMap<(NotchedRect, i32), Content, FixedState>,
}

impl Resources {
    /// Adds the operators that draw an item.
    pub fn draw(&mut self, item: Item, operators: &mut Vec<u8>) {
        match item {
            Item::Rect(rect, colour) => {
                push_colour(colour, SET_FILL, operators);
                push_numbers([rect.left, rect.top, rect.width(), rect.height()], operators);
                operators.extend(b"re\nf\n");
            }
            Item::Polygon { notched, fill, outline, width } => {
                push_colour(fill, SET_FILL, operators);
                if width > 0 {
                    push_colour(outline, SET_STROKE, operators);
                }
                // A large board has 350,000 tiles of four shapes. Moving the origin to each lets
                // them repeat the same bytes, which are quick both to write and to compress.
                operators.extend(b"q\n1 0 0 1 ");
                push_numbers([notched.outer.left, notched.outer.top], operators);
                operators.extend(b"cm\n");
                let shape = notched.at_origin();
                let path = self.polygons.entry((shape, width));
                push_content(path.or_insert_with(|| polygon(shape, width)), operators);
                operators.extend(b"Q\n");
            }
            Item::Symbol { symbol, x, y, size, colour } => {
                self.symbols.add_from(item);
                push_colour(colour, SET_FILL, operators);
                let scale = size / Symbol::EM;
                let mut content = Content::new();
                content.save_state();
                content.transform([scale, 0.0, 0.0, scale, x, y]);
                content.x_object(Name(symbol_name(symbol).as_bytes()));
                content.restore_state();
                push_content(&content, operators);
            }
            Item::Text(text) => match self.fonts.show(text) {
                Some(content) => {
                    push_colour(text.colour, SET_FILL, operators);
                    push_content(&content, operators);
                }
                None => {
                    for glyph in text.outlines() {
                        self.draw(glyph, operators);
                    }
                }
            },
            Item::Faded(&unfaded, opacity) => {
                self.opacities.insert(opacity);
                operators.extend(format!("q\n/{} gs\n", opacity_name(opacity)).as_bytes());
                self.draw(unfaded, operators);
                operators.extend(b"Q\n");
            }
        }
    }

    /// Returns a warning if some text had to be drawn as outlines.
    pub fn warning(&self) -> Option<Diagnostic> {
        self.fonts.warning()
    }

    /// Writes the resources, and returns the dictionary that gives them their names.
    pub fn write(&self, file: &mut ObjectWriter<impl Write>) -> io::Result<Ref> {
        let named_fonts = self.fonts.write(file)?;
        let mut named_forms = Vec::new();
        for symbol in self.symbols.iter() {
            let form = file.add_object(|chunk, id| write_symbol_form(chunk, id, symbol))?;
            named_forms.push((symbol_name(symbol), form));
        }
        file.add_object(|chunk, id| {
            let mut dictionary = chunk.indirect(id).dict();
            let fonts = named_fonts.iter().map(|(name, font)| (Name(name.as_bytes()), *font));
            dictionary.insert(Name(b"Font")).dict().pairs(fonts);
            let forms = named_forms.iter().map(|(name, form)| (Name(name.as_bytes()), *form));
            dictionary.insert(Name(b"XObject")).dict().pairs(forms);

            let mut states = dictionary.insert(Name(b"ExtGState")).dict();
            for &opacity in &self.opacities {
                let alpha = f32::from(opacity) / f32::from(Item::OPAQUE);
                let state = states.insert(Name(opacity_name(opacity).as_bytes()));
                state.start::<ExtGraphicsState>().stroking_alpha(alpha).non_stroking_alpha(alpha);
            }
        })
    }
}

/// Returns the operators that fill a shape and stroke its outline, in the current colours.
fn polygon(shape: NotchedRect, width: i32) -> Content {
    let mut content = Content::new();
    if width > 0 {
        content.set_line_width(width as f32);
    }
    for (index, corner) in shape.corners().into_iter().enumerate() {
        let (x, y) = corner.on_line(width);
        if index == 0 {
            content.move_to(x, y);
        } else {
            content.line_to(x, y);
        }
    }
    // In a PDF, a stroke of width 0 would still be drawn as a hairline.
    if width > 0 {
        content.close_fill_nonzero_and_stroke();
    } else {
        content.fill_nonzero();
    }
    content
}

/// Adds `content`, and a line break that parts its last operator from what follows.
pub(super) fn push_content(content: &Content, operators: &mut Vec<u8>) {
    operators.extend(content.as_bytes());
    operators.push(b'\n');
}

fn push_numbers<const N: usize>(numbers: [i32; N], operators: &mut Vec<u8>) {
    for number in numbers {
        operators.extend(itoa::Buffer::new().format(number).as_bytes());
        operators.push(b' ');
    }
}

fn push_colour(colour: Rgb, operator: &[u8], operators: &mut Vec<u8>) {
    /// Each value of a channel as an operand. Each tile has a colour of its own, and formatting
    /// three fractions would take longer than the rest of the tile.
    static OPERANDS: LazyLock<Vec<String>> = LazyLock::new(|| {
        (0..=u8::MAX).map(|channel| format!("{} ", channel_fraction(channel))).collect()
    });

    for channel in colour {
        operators.extend(OPERANDS[usize::from(channel)].as_bytes());
    }
    operators.extend(operator);
}

/// Returns a channel from 0 to 1, with three decimals. It is rounded up, so that a viewer that
/// truncates gets the same byte back.
fn channel_fraction(channel: u8) -> f32 {
    (f32::from(channel) * 1e3 / 255.0).ceil() / 1e3
}

fn opacity_name(opacity: u8) -> String {
    format!("O{opacity}")
}

fn symbol_name(symbol: &Symbol) -> String {
    format!("S{}", symbol.id)
}

/// Writes a symbol as a form XObject, which a stream can draw in its current fill colour.
fn write_symbol_form(chunk: &mut Chunk, id: Ref, symbol: &Symbol) {
    /// Viewers clip a form to its box, so the box leaves room for smoothed edges.
    const MARGIN: f32 = Symbol::EM / 4.0;

    let mut content = Content::new();
    let mut current = tiny_skia::Point::zero();
    for segment in symbol.path.segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                content.move_to(to.x, to.y);
                current = to;
            }
            PathSegment::LineTo(to) => {
                content.line_to(to.x, to.y);
                current = to;
            }
            PathSegment::QuadTo(control, to) => {
                let a = cubic_control_point(current, control);
                let b = cubic_control_point(to, control);
                content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
                current = to;
            }
            PathSegment::CubicTo(a, b, to) => {
                content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
                current = to;
            }
            PathSegment::Close => {
                content.close_path();
            }
        }
    }
    content.fill_nonzero();

    let bounds = symbol.path.bounds();
    chunk.form_xobject(id, content.as_bytes()).bbox(pdf_writer::Rect::new(
        bounds.left() - MARGIN,
        bounds.top() - MARGIN,
        bounds.right() + MARGIN,
        bounds.bottom() + MARGIN,
    ));
}

/// Returns a control point of the cubic curve that equals a quadratic one, which PDF lacks. It lies
/// two thirds of the way from an `end` of the curve to the quadratic curve's `control` point.
fn cubic_control_point(end: tiny_skia::Point, control: tiny_skia::Point) -> tiny_skia::Point {
    tiny_skia::Point::from_xy((end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_channel_survives_a_viewer_that_truncates_or_rounds() {
        for channel in 0..=u8::MAX {
            let scaled = channel_fraction(channel) * 255.0;
            assert_eq!([scaled as u8, scaled.round() as u8], [channel; 2]);
        }
    }
}
