//! Writes a vector PDF with a page for each frame. A pixel is a point, unless the scene has a size
//! in print.
//!
//! Pages share what they have in common. A page's content is a list of streams, and a stream can be
//! on many pages. The items are cut into [`ItemBatch`]es in the order in which they are painted,
//! and a batch gets a stream for each way that it looks. A frame that adds one tile thus has one
//! new stream, and takes all the others from the page before.
//!
//! [`operators`] draws the items, [`fonts`] embeds the glyphs that they use, and [`objects`] puts
//! it all into the file.

mod fonts;
mod objects;
mod operators;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

use pdf_writer::types::StructRole;
use pdf_writer::writers::{Catalog, StructTreeRoot};
use pdf_writer::{Content, Name, Ref, Str, TextStr};

use crate::draw::scene::{FrameRange, Item, POINTS_PER_INCH, Scene};
use crate::error::{Diagnostic, Setting};
use crate::limits;
use objects::ObjectWriter;
use operators::{Resources, push_content};

/// The id of the marked content that holds all of a page. Its description refers to it by this.
const FIGURE_CONTENT_ID: i32 = 0;

/// Writes a page for each of `frames`, which `describe` puts into words. Returns warnings for the
/// user.
pub(super) fn write(
    scene: &Scene,
    frames: Range<usize>,
    describe: &dyn Fn(usize) -> String,
    writer: impl Write,
) -> io::Result<Vec<Diagnostic>> {
    let size = PageSize::new(scene);
    let mut file = ObjectWriter::new(writer)?;
    let catalog = file.reserve_id();
    let info = file.reserve_id();
    let page_tree = file.reserve_id();

    let mut resources = Resources::default();
    let first_stream = file.add_stream(page_start(scene, &size, &mut resources))?;
    let last_stream = file.add_stream(page_end())?;
    let mut streams_by_page = vec![vec![first_stream]; frames.len()];
    write_items(&mut file, scene, frames.clone(), &mut resources, &mut streams_by_page)?;
    let resource_dictionary = resources.write(&mut file)?;

    let mut pages = Vec::new();
    for (index, streams) in streams_by_page.into_iter().enumerate() {
        pages.push(file.add_object(|chunk, id| {
            chunk
                .page(id)
                .parent(page_tree)
                .media_box(pdf_writer::Rect::new(0.0, 0.0, size.width, size.height))
                .contents_array(streams.into_iter().chain([last_stream]))
                .struct_parents(index as i32)
                .pair(Name(b"Resources"), resource_dictionary);
        })?);
    }
    let structure = write_structure(&mut file, &pages, frames.map(describe))?;
    file.write_object(page_tree, |chunk, id| {
        chunk.pages(id).count(pages.len() as i32).kids(pages);
    })?;
    file.write_object(info, |chunk, id| {
        chunk.indirect(id).dict().pair(Name(b"Title"), TextStr(&scene.title));
    })?;
    file.write_object(catalog, |chunk, id| {
        let mut catalog = chunk.indirect(id).start::<Catalog>();
        catalog.pages(page_tree).pair(Name(b"StructTreeRoot"), structure);
        catalog.mark_info().marked(true);
    })?;
    file.finish(catalog, info)?;
    Ok(size.warning().into_iter().chain(resources.warning()).collect())
}

/// Writes the tags that screen readers go by: each page is one figure, with its description as the
/// alternative text. Returns the root of their tree.
fn write_structure(
    file: &mut ObjectWriter<impl Write>,
    pages: &[Ref],
    descriptions: impl Iterator<Item = String>,
) -> io::Result<Ref> {
    let root = file.reserve_id();
    let document = file.reserve_id();
    let mut figures = Vec::new();
    for (&page, description) in pages.iter().zip(descriptions) {
        figures.push(file.add_object(|chunk, id| {
            let mut figure = chunk.struct_element(id);
            figure.kind(StructRole::Figure).parent(document).page(page);
            // A string of one byte to a character is half as long. With thousands of pages, the
            // descriptions are much of the file.
            match in_one_byte_each(&description) {
                Some(bytes) => figure.pair(Name(b"Alt"), Str(&bytes)),
                None => figure.pair(Name(b"Alt"), TextStr(&description)),
            };
            figure.children().marked_content_id(FIGURE_CONTENT_ID);
        })?);
    }
    file.write_object(document, |chunk, id| {
        let mut element = chunk.struct_element(id);
        element.kind(StructRole::Document).parent(root).children().items(&figures);
    })?;
    file.write_object(root, |chunk, id| {
        let mut root = chunk.indirect(id).start::<StructTreeRoot>();
        root.child(document);
        // This leads back from a page's index to the tags of its content.
        let mut parent_tree = root.insert(Name(b"ParentTree")).dict();
        let mut entries = parent_tree.insert(Name(b"Nums")).array();
        for (index, &figure) in figures.iter().enumerate() {
            entries.item(index as i32).push().array().item(figure);
        }
    })?;
    Ok(root)
}

/// Returns text in a PDF's own encoding, if it has only the characters which that shares with
/// Latin-1, such as `é` and `×`.
fn in_one_byte_each(text: &str) -> Option<Vec<u8>> {
    let encode = |character: char| match character {
        // It leaves out the soft hyphen, and a string that starts with `þÿ` is taken for UTF-16.
        ' '..='~' | '¡'..='¬' | '®'..='ý' => Some(character as u8),
        _ => None,
    };
    text.chars().map(encode).collect()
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

/// Returns the operators that start every page. They open the figure, switch to the scene's
/// coordinates, which are pixels from the top left and not points from the bottom left, and draw
/// the background.
fn page_start(scene: &Scene, size: &PageSize, resources: &mut Resources) -> Vec<u8> {
    let mut content = Content::new();
    content
        .begin_marked_content_with_properties(Name(b"Figure"))
        .properties()
        .identify(FIGURE_CONTENT_ID);
    content.transform([size.scale, 0.0, 0.0, -size.scale, 0.0, size.height]);
    let mut operators = Vec::new();
    push_content(&content, &mut operators);
    if let Some(background) = scene.background(scene.bounds) {
        resources.draw(background, &mut operators);
    }
    operators
}

/// Returns the operator that ends every page, and closes the figure.
fn page_end() -> Vec<u8> {
    Content::new().end_marked_content().as_bytes().to_vec()
}

/// Writes the streams of all items, and adds each to the list of every page that shows it.
fn write_items(
    file: &mut ObjectWriter<impl Write>,
    scene: &Scene,
    frames: Range<usize>,
    resources: &mut Resources,
    streams_by_page: &mut [Vec<Ref>],
) -> io::Result<()> {
    let all_frames = FrameRange::from_range(&frames);
    let mut batch = ItemBatch::new(all_frames);
    scene.try_walk(scene.bounds, all_frames, |item, item_frames| {
        batch.add(item, item_frames, resources);
        if batch.is_full() {
            batch.write(file, streams_by_page)?;
            batch = ItemBatch::new(all_frames);
        }
        Ok(())
    })?;
    batch.write(file, streams_by_page)
}

/// Items that are painted one after another, as drawing operators.
struct ItemBatch {
    /// The frames of the whole file.
    all_frames: FrameRange,
    operators: Vec<u8>,
    /// Stretches of `operators`, each with the frames in which its items show.
    stretches: Vec<(Range<usize>, FrameRange)>,
    /// The frames in which an item appears or disappears. The batch looks the same from one of them
    /// up to the next.
    change_frames: BTreeSet<usize>,
}

impl ItemBatch {
    fn new(all_frames: FrameRange) -> Self {
        Self {
            all_frames,
            operators: Vec::new(),
            stretches: Vec::new(),
            change_frames: BTreeSet::new(),
        }
    }

    fn add(&mut self, item: Item, frames: FrameRange, resources: &mut Resources) {
        let frames = frames.intersect(self.all_frames);
        let start = self.operators.len();
        resources.draw(item, &mut self.operators);
        if let Some((bytes, last_frames)) = self.stretches.last_mut()
            && *last_frames == frames
        {
            bytes.end = self.operators.len();
            return;
        }
        self.stretches.push((start..self.operators.len(), frames));
        self.change_frames.extend([frames.from, frames.to]);
    }

    /// Returns whether the streams of a batch that has items could exceed [`max_batch_bytes`].
    fn is_full(&self) -> bool {
        let stream_count = self.change_frames.len() - 1;
        let page_count = self.all_frames.to - self.all_frames.from;
        stream_count * self.operators.len() > max_batch_bytes(page_count)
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
            for (bytes, frames) in &self.stretches {
                if frames.meets(FrameRange::only(from)) {
                    operators.extend_from_slice(&self.operators[bytes.clone()]);
                }
            }
            if operators.is_empty() {
                continue;
            }
            let stream = file.add_stream(operators)?;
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
