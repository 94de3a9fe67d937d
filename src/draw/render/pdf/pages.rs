//! The pages of a PDF, and what they refer to.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

use pdf_writer::writers::{Catalog, ExtGraphicsState};
use pdf_writer::{Content, Name, Rect, Ref, TextStr};

use super::content;
use super::file::File;
use super::stretch::Stretch;
use crate::draw::scene::{FrameRange, Item, POINTS_PER_INCH, Scene, SymbolSet};
use crate::error::{Diagnostic, Setting};
use crate::limits;

/// Returns warnings.
pub(in crate::draw::render) fn write(
    scene: &Scene,
    frames: Range<usize>,
    writer: impl Write,
) -> io::Result<Vec<Diagnostic>> {
    let (width, height) = (scene.bounds.width() as f32, scene.bounds.height() as f32);
    let asked = scene.dpi.map_or(1.0, |dpi| POINTS_PER_INCH / dpi);
    let scale = asked.min(limits::PDF_POINTS / width.max(height));
    let [width, height] = [width, height].map(|side| (side * scale).min(limits::PDF_POINTS));

    let mut file = File::new(writer)?;
    let [catalog, info, tree] = [(); 3].map(|()| file.reserve());
    let mut start = Content::new();
    start.transform([scale, 0.0, 0.0, -scale, 0.0, height]);
    scene.backdrop(scene.bounds).into_iter().for_each(|item| content::draw(&mut start, item));
    let start = file.stream(start.as_bytes())?;
    let (contents, used) = write_items(&mut file, scene, frames)?;
    let resources = used.write(&mut file)?;

    let page = |streams: Vec<Ref>| {
        file.add(|chunk, id| {
            let mut page = chunk.page(id);
            page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height));
            page.contents_array([start].into_iter().chain(streams));
            page.pair(Name(b"Resources"), resources);
        })
    };
    let pages: Vec<Ref> = contents.into_iter().map(page).collect::<io::Result<_>>()?;
    file.write(tree, |chunk, id| _ = chunk.pages(id).count(pages.len() as i32).kids(pages))?;
    file.write(info, |chunk, id| {
        _ = chunk.indirect(id).dict().pair(Name(b"Title"), TextStr(&scene.title))
    })?;
    file.write(catalog, |chunk, id| _ = chunk.indirect(id).start::<Catalog>().pages(tree))?;
    file.finish(catalog, info)?;

    Ok(Vec::from_iter((scale < asked).then(|| {
        Diagnostic::new(format!(
            "LaTeX and PDF viewers take pages of up to {} pt, so this one is scaled to {:.0}%, \
             with no detail lost",
            limits::PDF_POINTS,
            (100.0 * scale / asked).floor()
        ))
        .or_set(Setting::Size, "give a smaller picture size")
    })))
}

/// Returns each page's content streams, and what those refer to.
fn write_items(
    file: &mut File<impl Write>,
    scene: &Scene,
    frames: Range<usize>,
) -> io::Result<(Vec<Vec<Ref>>, Resources)> {
    let (mut pages, mut used) = (vec![Vec::new(); frames.len()], Resources::default());
    let during = FrameRange::from_range(&frames);
    let mut stretch = Stretch::new(during);
    scene.try_walk(scene.bounds, during, |item, life| {
        used.note(item);
        stretch.add(item, life);
        if stretch.is_full() { stretch.write(file, &mut pages) } else { Ok(()) }
    })?;
    stretch.write(file, &mut pages)?;
    Ok((pages, used))
}

#[derive(Default)]
struct Resources {
    stencils: SymbolSet,
    opacities: BTreeSet<u8>,
}

impl Resources {
    fn note(&mut self, item: Item) {
        self.stencils.note(item);
        if let Item::Faded(_, opacity) = item {
            self.opacities.insert(opacity);
        }
    }

    /// Returns the dictionary that names them.
    fn write(&self, file: &mut File<impl Write>) -> io::Result<Ref> {
        let form =
            |symbol| Ok((content::name(symbol), file.add(|to, id| content::form(to, id, symbol))?));
        let forms: Vec<(String, Ref)> =
            self.stencils.iter().map(form).collect::<io::Result<_>>()?;
        file.add(|chunk, id| {
            let mut resources = chunk.indirect(id).dict();
            let forms = forms.iter().map(|(name, form)| (Name(name.as_bytes()), *form));
            resources.insert(Name(b"XObject")).dict().pairs(forms);
            let mut states = resources.insert(Name(b"ExtGState")).dict();
            for &opacity in &self.opacities {
                let alpha = f32::from(opacity) / f32::from(Item::OPAQUE);
                let state = states.insert(Name(content::opacity_name(opacity).as_bytes()));
                state.start::<ExtGraphicsState>().stroking_alpha(alpha).non_stroking_alpha(alpha);
            }
        })
    }
}
