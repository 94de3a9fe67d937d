//! Writes a vector PDF with a page for each frame. A pixel is a point, unless the scene has a size
//! in print.
//!
//! Pages share what they have in common. A page's content is a list of streams, and a stream can be
//! on many pages. The items are cut into [`ItemBatch`]es in the order in which they are painted,
//! and a batch gets a stream for each way that it looks. A frame that adds one tile thus has one
//! new stream, and takes all the others from the page before.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

use pdf_writer::writers::{Catalog, ExtGraphicsState};
use pdf_writer::{Chunk, Content, Filter, Name, Ref, TextStr};
use tiny_skia::PathSegment;

use super::deflate::{CompressionLevel, Compressor};
use crate::draw::scene::{FrameRange, Item, POINTS_PER_INCH, Rgb, Scene, Symbol, SymbolSet};
use crate::error::{Diagnostic, Setting};
use crate::limits;

/// Writes a page for each of `frames`. Returns warnings for the user.
pub(super) fn write(
    scene: &Scene,
    frames: Range<usize>,
    writer: impl Write,
) -> io::Result<Vec<Diagnostic>> {
    let size = PageSize::new(scene);
    let mut file = ObjectWriter::new(writer)?;
    let catalog = file.reserve_id();
    let info = file.reserve_id();
    let page_tree = file.reserve_id();

    let first_stream = file.add_stream(page_start(scene, &size).as_bytes())?;
    let mut streams_by_page = vec![vec![first_stream]; frames.len()];
    let resources = write_items(&mut file, scene, frames, &mut streams_by_page)?;
    let resource_dictionary = resources.write(&mut file)?;

    let mut pages = Vec::new();
    for streams in streams_by_page {
        pages.push(file.add_object(|chunk, id| {
            chunk
                .page(id)
                .parent(page_tree)
                .media_box(pdf_writer::Rect::new(0.0, 0.0, size.width, size.height))
                .contents_array(streams)
                .pair(Name(b"Resources"), resource_dictionary);
        })?);
    }
    file.write_object(page_tree, |chunk, id| {
        chunk.pages(id).count(pages.len() as i32).kids(pages);
    })?;
    file.write_object(info, |chunk, id| {
        chunk.indirect(id).dict().pair(Name(b"Title"), TextStr(&scene.title));
    })?;
    file.write_object(catalog, |chunk, id| {
        chunk.indirect(id).start::<Catalog>().pages(page_tree);
    })?;
    file.finish(catalog, info)?;
    Ok(size.warning().into_iter().collect())
}

/// The size of every page, in points.
struct PageSize {
    width: f32,
    height: f32,
    /// The points to a pixel. It is less than `wanted_scale` if the page would be too large.
    scale: f32,
    wanted_scale: f32,
}

impl PageSize {
    fn new(scene: &Scene) -> Self {
        let pixel_width = scene.bounds.width() as f32;
        let pixel_height = scene.bounds.height() as f32;
        let wanted_scale = scene.dpi.map_or(1.0, |dpi| POINTS_PER_INCH / dpi);
        let scale = wanted_scale.min(limits::PDF_POINTS / pixel_width.max(pixel_height));
        // Rounding could still take a side just over the limit.
        let width = (pixel_width * scale).min(limits::PDF_POINTS);
        let height = (pixel_height * scale).min(limits::PDF_POINTS);
        Self { width, height, scale, wanted_scale }
    }

    /// Returns a warning if the page had to be scaled down.
    fn warning(&self) -> Option<Diagnostic> {
        if self.scale >= self.wanted_scale {
            return None;
        }
        let limit = limits::PDF_POINTS;
        let percent = (100.0 * self.scale / self.wanted_scale).floor();
        let cause = format!(
            "LaTeX and PDF viewers take pages of up to {limit} pt, so this one is scaled to \
             {percent:.0}%, with no detail lost"
        );
        Some(Diagnostic::new(cause).or_set(Setting::Size, "give a smaller picture size"))
    }
}

/// Returns the operators that start every page. They switch to the scene's coordinates, which are
/// pixels from the top left and not points from the bottom left, and draw the background.
fn page_start(scene: &Scene, size: &PageSize) -> Content {
    let mut content = Content::new();
    content.transform([size.scale, 0.0, 0.0, -size.scale, 0.0, size.height]);
    if let Some(background) = scene.background(scene.bounds) {
        draw_item(&mut content, background);
    }
    content
}

/// Writes the streams of all items, and adds each to the list of every page that shows it. Returns
/// the resources that the streams refer to.
fn write_items(
    file: &mut ObjectWriter<impl Write>,
    scene: &Scene,
    frames: Range<usize>,
    streams_by_page: &mut [Vec<Ref>],
) -> io::Result<Resources> {
    let all_frames = FrameRange::from_range(&frames);
    let mut resources = Resources::default();
    let mut batch = ItemBatch::new(all_frames);
    scene.try_walk(scene.bounds, all_frames, |item, item_frames| {
        resources.add_from(item);
        batch.add(item, item_frames);
        if batch.is_full() {
            batch.write(file, streams_by_page)?;
            batch = ItemBatch::new(all_frames);
        }
        Ok(())
    })?;
    batch.write(file, streams_by_page)?;
    Ok(resources)
}

/// Items that are painted one after another, as drawing operators.
struct ItemBatch {
    /// The frames of the whole file.
    all_frames: FrameRange,
    content: Content,
    /// Each item's bytes within `content`, and the frames in which it shows.
    items: Vec<(Range<usize>, FrameRange)>,
    /// The frames in which an item appears or disappears. The batch looks the same from one of them
    /// up to the next.
    change_frames: BTreeSet<usize>,
}

impl ItemBatch {
    fn new(all_frames: FrameRange) -> Self {
        Self {
            all_frames,
            content: Content::new(),
            items: Vec::new(),
            change_frames: BTreeSet::new(),
        }
    }

    fn add(&mut self, item: Item, frames: FrameRange) {
        let frames = frames.intersect(self.all_frames);
        let start = self.content.len();
        draw_item(&mut self.content, item);
        self.items.push((start..self.content.len(), frames));
        self.change_frames.extend([frames.from, frames.to]);
    }

    /// Returns whether the streams of a batch that has items could exceed [`max_batch_bytes`].
    fn is_full(&self) -> bool {
        let stream_count = self.change_frames.len() - 1;
        let page_count = self.all_frames.to - self.all_frames.from;
        stream_count * self.content.len() > max_batch_bytes(page_count)
    }

    /// Writes a stream for each way that the batch looks, and adds it to its pages' lists.
    fn write(
        &self,
        file: &mut ObjectWriter<impl Write>,
        streams_by_page: &mut [Vec<Ref>],
    ) -> io::Result<()> {
        let first_frame = self.all_frames.from;
        for (&from, &to) in self.change_frames.iter().zip(self.change_frames.iter().skip(1)) {
            let mut operators = Vec::new();
            for (bytes, frames) in &self.items {
                if frames.meets(FrameRange::only(from)) {
                    operators.extend_from_slice(&self.content.as_bytes()[bytes.clone()]);
                }
            }
            if operators.is_empty() {
                continue;
            }
            let stream = file.add_stream(&operators)?;
            for streams in &mut streams_by_page[from - first_frame..to - first_frame] {
                streams.push(stream);
            }
        }
        Ok(())
    }
}

/// Returns how many bytes a batch's streams may have together, before they are compressed.
///
/// A long batch repeats its items in many streams, while each further batch lengthens the list of
/// every page. At this size, the two cost about the same.
fn max_batch_bytes(page_count: usize) -> usize {
    (1 << 16) + 64 * page_count
}

/// Estimates the size of a file whose items appear and disappear at random among its pages.
pub(super) fn estimate_bytes(item_count: f64, page_count: usize) -> f64 {
    const ITEM_BYTES: f64 = 90.0;
    const COMPRESSION_RATIO: f64 = 5.0;
    /// The size of one entry in a page's list of streams.
    const REFERENCE_BYTES: f64 = 5.0;

    let batch_bytes = max_batch_bytes(page_count) as f64;
    let page_count = page_count as f64;
    // A batch of n items has about n streams of n items each, but no more streams than pages.
    let streams_per_batch = (batch_bytes / ITEM_BYTES).sqrt().min(page_count);
    let batch_count = item_count * ITEM_BYTES * streams_per_batch / batch_bytes;
    batch_count * (batch_bytes / COMPRESSION_RATIO + REFERENCE_BYTES * page_count)
}

/// Adds the operators that draw an item. They set all the state that they need, so that any item
/// can follow any other.
fn draw_item(content: &mut Content, item: Item) {
    match item {
        Item::Rect(rect, colour) => {
            set_fill(content, colour);
            content
                .rect(rect.left as f32, rect.top as f32, rect.width() as f32, rect.height() as f32)
                .fill_nonzero();
        }
        Item::Polygon { notched, fill, outline, width } => {
            set_fill(content, fill);
            let [red, green, blue] = channel_fractions(outline);
            content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
            for (index, corner) in notched.corners().into_iter().enumerate() {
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
        }
        Item::Symbol { symbol, x, y, size, colour } => {
            set_fill(content, colour);
            let scale = size / Symbol::EM;
            content.save_state();
            content.transform([scale, 0.0, 0.0, scale, x, y]);
            content.x_object(Name(symbol_name(symbol).as_bytes()));
            content.restore_state();
        }
        Item::Faded(&unfaded, opacity) => {
            content.save_state();
            content.set_parameters(Name(opacity_name(opacity).as_bytes()));
            draw_item(content, unfaded);
            content.restore_state();
        }
    }
}

fn set_fill(content: &mut Content, colour: Rgb) {
    let [red, green, blue] = channel_fractions(colour);
    content.set_fill_rgb(red, green, blue);
}

/// Returns the channels from 0 to 1, with four decimals. They are rounded up, so that a viewer that
/// truncates gets the same byte back.
fn channel_fractions(colour: Rgb) -> [f32; 3] {
    colour.map(|channel| (f32::from(channel) * 1e4 / 255.0).ceil() / 1e4)
}

/// The symbols and opacities that streams refer to by name.
#[derive(Default)]
struct Resources {
    symbols: SymbolSet,
    opacities: BTreeSet<u8>,
}

impl Resources {
    fn add_from(&mut self, item: Item) {
        self.symbols.add_from(item);
        if let Item::Faded(_, opacity) = item {
            self.opacities.insert(opacity);
        }
    }

    /// Writes the resources, and returns the dictionary that gives them their names.
    fn write(&self, file: &mut ObjectWriter<impl Write>) -> io::Result<Ref> {
        let mut named_forms = Vec::new();
        for symbol in self.symbols.iter() {
            let form = file.add_object(|chunk, id| write_symbol_form(chunk, id, symbol))?;
            named_forms.push((symbol_name(symbol), form));
        }
        file.add_object(|chunk, id| {
            let mut dictionary = chunk.indirect(id).dict();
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

/// Writes a PDF's objects as they are made, and their index at the end. `pdf_writer::Pdf` would
/// hold them all in memory.
struct ObjectWriter<W> {
    writer: W,
    compressor: Compressor,
    bytes_written: usize,
    /// Where in the file each object starts. Ids count from 1.
    offsets: Vec<usize>,
}

impl<W: Write> ObjectWriter<W> {
    fn new(mut writer: W) -> io::Result<Self> {
        /// The second line tells other programs that the file is binary.
        const HEADER: &[u8] = b"%PDF-1.4\n%\x80\x80\x80\x80\n";

        writer.write_all(HEADER)?;
        Ok(Self {
            writer,
            compressor: Compressor::new(CompressionLevel::Fast),
            bytes_written: HEADER.len(),
            offsets: Vec::new(),
        })
    }

    /// Returns a new id, so that an object can be referred to before it is written.
    fn reserve_id(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// Writes the object that `build` makes, under an id that was reserved.
    fn write_object(&mut self, id: Ref, build: impl FnOnce(&mut Chunk, Ref)) -> io::Result<()> {
        let mut chunk = Chunk::new();
        build(&mut chunk, id);
        self.offsets[id.get() as usize - 1] = self.bytes_written;
        self.bytes_written += chunk.len();
        self.writer.write_all(chunk.as_bytes())
    }

    /// Writes the object that `build` makes, and returns its new id.
    fn add_object(&mut self, build: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let id = self.reserve_id();
        self.write_object(id, build)?;
        Ok(id)
    }

    /// Writes drawing operators as a compressed stream, and returns its id.
    fn add_stream(&mut self, operators: &[u8]) -> io::Result<Ref> {
        // XeLaTeX joins a page's streams with nothing between them, so each ends with a line break.
        let data = self.compressor.compress_stream(&[operators, b"\n"].concat())?;
        self.add_object(|chunk, id| {
            chunk.stream(id, &data).filter(Filter::FlateDecode);
        })
    }

    /// Writes the cross-reference table and the trailer, which end the file.
    fn finish(mut self, catalog: Ref, info: Ref) -> io::Result<()> {
        // The table starts with an entry for object 0, which is always free.
        let size = self.offsets.len() + 1;
        write!(self.writer, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
        for offset in &self.offsets {
            write!(self.writer, "{offset:010} 00000 n\r\n")?;
        }
        let catalog = catalog.get();
        let info = info.get();
        writeln!(self.writer, "trailer\n<< /Size {size} /Root {catalog} 0 R /Info {info} 0 R >>")?;
        writeln!(self.writer, "startxref\n{}\n%%EOF", self.bytes_written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_channel_survives_a_viewer_that_truncates() {
        for channel in 0..=u8::MAX {
            let [fraction, ..] = channel_fractions([channel; 3]);
            assert_eq!((fraction * 255.0) as u8, channel);
        }
    }
}
