//! Vector PDF with a page for each frame, at a point to a pixel.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

use pdf_writer::{Chunk, Content, Filter, Name, Ref, TextStr};
use tiny_skia::PathSegment;

use super::deflate;
use crate::colour::{Rgb, WHITE};
use crate::scene::{Item, Life, Scene, Shape};

/// A page's content is cut into streams of about this many bytes, so that it is never whole in
/// memory.
const STREAM_BYTES: usize = 1 << 20;

pub(super) fn write(scene: &Scene, frames: Range<usize>, writer: impl Write) -> io::Result<()> {
    let mut file = File::new(writer)?;
    let [catalog, info, tree, resources] = [(); 4].map(|()| file.reserve());
    let (width, height) = (scene.bounds.width() as f32, scene.bounds.height() as f32);
    let (mut pages, mut shapes) = (Vec::new(), BTreeMap::new());
    for frame in frames {
        let (mut content, mut streams) = (Content::new(), Vec::new());
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
        draw(&mut content, Item::Rect(scene.bounds, WHITE));
        scene.try_walk(scene.bounds, Life::only(frame), |item, _| {
            if let Item::Stamp { shape, .. } = item {
                shapes.insert(shape.id, shape);
            }
            if content.as_bytes().len() > STREAM_BYTES {
                streams.push(file.stream(std::mem::replace(&mut content, Content::new()))?);
            }
            draw(&mut content, item);
            Ok(())
        })?;
        streams.push(file.stream(content)?);
        pages.push(file.add(|chunk, id| {
            let mut page = chunk.page(id);
            page.parent(tree)
                .media_box(pdf_writer::Rect::new(0.0, 0.0, width, height))
                .contents_array(streams);
            page.pair(Name(b"Resources"), resources);
        })?);
    }

    let forms = shapes
        .into_values()
        .map(|shape| Ok((name(shape), file.add(|chunk, id| form(chunk, id, shape))?)));
    let forms: Vec<(String, Ref)> = forms.collect::<io::Result<_>>()?;
    file.write(resources, |chunk, id| {
        let forms = forms.iter().map(|(name, form)| (Name(name.as_bytes()), *form));
        chunk.indirect(id).dict().insert(Name(b"XObject")).dict().pairs(forms);
    })?;
    file.write(tree, |chunk, id| _ = chunk.pages(id).count(pages.len() as i32).kids(pages))?;
    file.write(info, |chunk, id| {
        _ = chunk.indirect(id).dict().pair(Name(b"Title"), TextStr(&scene.title))
    })?;
    file.write(catalog, |chunk, id| {
        _ = chunk.indirect(id).start::<pdf_writer::writers::Catalog>().pages(tree)
    })?;
    file.finish(catalog, info)
}

fn draw(content: &mut Content, item: Item) {
    let unit = |colour: Rgb| colour.map(|channel| (f32::from(channel) * 1e4 / 255.0).ceil() / 1e4);
    let (Item::Rect(_, fill) | Item::Polygon { fill, .. } | Item::Stamp { colour: fill, .. }) =
        item;
    let [red, green, blue] = unit(fill);
    content.set_fill_rgb(red, green, blue);
    match item {
        Item::Rect(rect, _) => {
            content
                .rect(rect.left as f32, rect.top as f32, rect.width() as f32, rect.height() as f32)
                .fill_nonzero();
        }
        Item::Polygon { corners, outline, width, .. } => {
            let [red, green, blue] = unit(outline);
            content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
            for (index, (x, y)) in corners.iter().map(|corner| corner.on_line(width)).enumerate() {
                _ = if index == 0 { content.move_to(x, y) } else { content.line_to(x, y) };
            }
            _ = if width > 0 {
                content.close_fill_nonzero_and_stroke()
            } else {
                content.fill_nonzero()
            };
        }
        Item::Stamp { shape, x, y, size, .. } => {
            let scale = size / Shape::EM;
            content.save_state().transform([scale, 0.0, 0.0, scale, x, y]);
            content.x_object(Name(name(shape).as_bytes())).restore_state();
        }
    }
}

fn name(shape: &Shape) -> String {
    format!("S{}", shape.id)
}

fn form(chunk: &mut Chunk, id: Ref, shape: &Shape) {
    let (mut content, mut from) = (Content::new(), tiny_skia::Point::zero());
    for segment in shape.path.segments() {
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
    let (bounds, room) = (shape.path.bounds(), Shape::EM / 4.0);
    let bounds = pdf_writer::Rect::new(
        bounds.left() - room,
        bounds.top() - room,
        bounds.right() + room,
        bounds.bottom() + room,
    );
    chunk.form_xobject(id, content.as_bytes()).bbox(bounds);
}

/// Writes objects as they are made. `pdf_writer::Pdf` would hold them all until the end.
struct File<W> {
    writer: W,
    length: usize,
    /// Where each object starts, from object 1.
    offsets: Vec<usize>,
}

impl<W: Write> File<W> {
    fn new(mut writer: W) -> io::Result<Self> {
        const HEADER: &[u8] = b"%PDF-1.4\n%\x80\x80\x80\x80\n";
        writer.write_all(HEADER)?;
        Ok(Self { writer, length: HEADER.len(), offsets: Vec::new() })
    }

    fn reserve(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    fn write(&mut self, id: Ref, build: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let mut chunk = Chunk::new();
        build(&mut chunk, id);
        self.offsets[id.get() as usize - 1] = self.length;
        self.length += chunk.len();
        self.writer.write_all(chunk.as_bytes()).map(|()| id)
    }

    fn add(&mut self, build: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let id = self.reserve();
        self.write(id, build)
    }

    fn stream(&mut self, content: Content) -> io::Result<Ref> {
        let data = deflate::compress(content.as_bytes())?;
        self.add(|chunk, id| _ = chunk.stream(id, &data).filter(Filter::FlateDecode))
    }

    fn finish(mut self, catalog: Ref, info: Ref) -> io::Result<()> {
        let size = self.offsets.len() + 1;
        write!(self.writer, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
        self.offsets
            .iter()
            .try_for_each(|offset| write!(self.writer, "{offset:010} 00000 n\r\n"))?;
        let (catalog, info, start) = (catalog.get(), info.get(), self.length);
        write!(
            self.writer,
            "trailer\n<< /Size {size} /Root {catalog} 0 R /Info {info} 0 R >>\nstartxref\n{start}\n%%EOF\n"
        )
    }
}
