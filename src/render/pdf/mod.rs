//! Vector PDF with a page for each frame. A pixel is a point, unless the scene has a size in print.

mod content;
mod file;
mod stretch;

use std::io::{self, Write};
use std::ops::Range;

use pdf_writer::writers::Catalog;
use pdf_writer::{Content, Name, Rect, Ref, TextStr};

use crate::limits;
use crate::scene::{Item, Life, POINTS_PER_INCH, Scene, Stencil, Stencils};
use file::File;
use stretch::Stretch;

pub(super) use stretch::file_bytes;

/// Returns warnings.
pub(super) fn write(
    scene: &Scene,
    frames: Range<usize>,
    writer: impl Write,
) -> io::Result<Vec<String>> {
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
    let (contents, stencils) = write_items(&mut file, scene, frames)?;
    let resources = write_stencils(&mut file, stencils.values())?;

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
        format!(
            "LaTeX and PDF viewers take pages of up to {} pt, so this one is scaled to {:.0}%, \
             with no detail lost",
            limits::PDF_POINTS,
            (100.0 * scale / asked).floor()
        )
    })))
}

/// Returns each page's content streams, and the stencils that they stamp.
fn write_items(
    file: &mut File<impl Write>,
    scene: &Scene,
    frames: Range<usize>,
) -> io::Result<(Vec<Vec<Ref>>, Stencils)> {
    let (mut pages, mut stencils) = (vec![Vec::new(); frames.len()], Stencils::new());
    let during = Life::of(&frames);
    let mut stretch = Stretch::new(during);
    scene.try_walk(scene.bounds, during, |item, life| {
        if let Item::Stamp { stencil, .. } = item {
            stencils.entry(stencil.id).or_insert_with(|| stencil.clone());
        }
        stretch.add(item, life);
        if stretch.is_full() { stretch.write(file, &mut pages) } else { Ok(()) }
    })?;
    stretch.write(file, &mut pages)?;
    Ok((pages, stencils))
}

/// Returns the resources that name them.
fn write_stencils<'a>(
    file: &mut File<impl Write>,
    stencils: impl Iterator<Item = &'a Stencil>,
) -> io::Result<Ref> {
    let form =
        |stencil| Ok((content::name(stencil), file.add(|to, id| content::form(to, id, stencil))?));
    let forms: Vec<(String, Ref)> = stencils.map(form).collect::<io::Result<_>>()?;
    file.add(|chunk, id| {
        let forms = forms.iter().map(|(name, form)| (Name(name.as_bytes()), *form));
        chunk.indirect(id).dict().insert(Name(b"XObject")).dict().pairs(forms);
    })
}
