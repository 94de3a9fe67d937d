//! Items as PDF's drawing operators. Each sets all the state that it needs, so that any can follow
//! any other.

use pdf_writer::{Chunk, Content, Name, Ref};
use tiny_skia::PathSegment;

use crate::draw::scene::{Item, Rgb, Symbol};

pub(super) fn draw(content: &mut Content, item: Item) {
    // Rounded up, so that a viewer that truncates gets the same byte back.
    let unit = |colour: Rgb| colour.map(|channel| (f32::from(channel) * 1e4 / 255.0).ceil() / 1e4);
    let fill_with = |content: &mut Content, colour| {
        let [red, green, blue] = unit(colour);
        content.set_fill_rgb(red, green, blue);
    };
    match item {
        Item::Rect(rect, colour) => {
            fill_with(content, colour);
            content
                .rect(rect.left as f32, rect.top as f32, rect.width() as f32, rect.height() as f32)
                .fill_nonzero();
        }
        Item::Polygon { notched, fill, outline, width } => {
            fill_with(content, fill);
            let [red, green, blue] = unit(outline);
            content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
            for (index, (x, y)) in
                notched.corners().iter().map(|corner| corner.on_line(width)).enumerate()
            {
                _ = if index == 0 { content.move_to(x, y) } else { content.line_to(x, y) };
            }
            _ = if width > 0 {
                content.close_fill_nonzero_and_stroke()
            } else {
                content.fill_nonzero()
            };
        }
        Item::Symbol { symbol, x, y, size, colour } => {
            fill_with(content, colour);
            let scale = size / Symbol::EM;
            content.save_state().transform([scale, 0.0, 0.0, scale, x, y]);
            content.x_object(Name(name(symbol).as_bytes())).restore_state();
        }
        Item::Faded(&item, opacity) => {
            content.save_state().set_parameters(Name(opacity_name(opacity).as_bytes()));
            draw(content, item);
            content.restore_state();
        }
    }
}

pub(super) fn opacity_name(opacity: u8) -> String {
    format!("O{opacity}")
}

pub(super) fn name(symbol: &Symbol) -> String {
    format!("S{}", symbol.id)
}

/// A symbol as an object that pages stamp by its [`name`].
pub(super) fn form(chunk: &mut Chunk, id: Ref, symbol: &Symbol) {
    let (mut content, mut from) = (Content::new(), tiny_skia::Point::zero());
    for segment in symbol.path.segments() {
        match segment {
            PathSegment::MoveTo(to) => content.move_to(to.x, to.y),
            PathSegment::LineTo(to) => content.line_to(to.x, to.y),
            PathSegment::QuadTo(control, to) => {
                let [a, b] = [from, to]
                    .map(|end| ((end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0));
                content.cubic_to(a.0, a.1, b.0, b.1, to.x, to.y)
            }
            PathSegment::CubicTo(a, b, to) => content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => content.close_path(),
        };
        if let PathSegment::MoveTo(to)
        | PathSegment::LineTo(to)
        | PathSegment::QuadTo(_, to)
        | PathSegment::CubicTo(.., to) = segment
        {
            from = to;
        }
    }
    content.fill_nonzero();
    // Viewers clip to this box, so it leaves room for smoothed edges.
    let (bounds, room) = (symbol.path.bounds(), Symbol::EM / 4.0);
    let bounds = pdf_writer::Rect::new(
        bounds.left() - room,
        bounds.top() - room,
        bounds.right() + room,
        bounds.bottom() + room,
    );
    chunk.form_xobject(id, content.as_bytes()).bbox(bounds);
}
