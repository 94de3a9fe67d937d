//! Writes SVG as flat shapes with their colours in attributes, which every viewer draws alike.
//!
//! It is written an element at a time, since a document tree of a million elements would take half
//! a gigabyte. This file has the document and its groups, [`elements`] has the items, and
//! [`frames`] and [`lasting`] have what a player needs.

mod elements;
mod frames;
mod lasting;

use std::collections::HashMap;
use std::io::{self, Write};

use svg::Node;
use svg::node::element::{Group, SVG};

pub(super) use frames::write as write_frames;
pub(crate) use lasting::player_svg;

use crate::draw::scene::{self, Rect, Scene, SymbolSet};
use crate::error::{Limit, Result};
use crate::limits;
use elements::{ItemWriter, PickAttributes, text_element};

/// Refuses a frame that has more elements than viewers will open.
pub(super) fn check_element_count(scene: &Scene, frame: usize) -> Result<()> {
    /// These are the root, the title, the description, the background and the definitions.
    const FIXED_ELEMENTS: usize = 5;

    let mut elements = FIXED_ELEMENTS;
    let mut symbols = SymbolSet::default();
    let mut current_group = None;
    scene.try_walk_parts(frame, |item, part| {
        if part.group != current_group {
            current_group = part.group;
            elements += 1;
        }
        elements::visit_elements(item, scene.has_editable_text, |item| {
            // Viewers count a `<use>`, and then the copy of the path that it stands for.
            elements += if item.symbol().is_some() { 2 } else { 1 };
            symbols.add_from(item);
        });
        Ok(())
    })?;
    elements += symbols.iter().len();
    if elements > limits::SVG_ELEMENTS {
        return Err(Limit::SvgElements(elements).into());
    }
    Ok(())
}

/// Writes one frame, with names for its groups and tiles.
pub(super) fn write_still(
    scene: &Scene,
    frame: usize,
    description: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut items = start_document(scene, scene.bounds, description, out)?;
    let mut groups = NamedGroups::default();
    scene.try_walk_parts(frame, |item, part| {
        groups.switch_to(part.group, out)?;
        match &part.tile {
            Some(tile) => items.write_named(item, groups.ids.names_for(tile), out),
            None => items.write(item, out),
        }
    })?;
    groups.switch_to(None, out)?;
    end_document(&items, out)
}

/// Writes all that comes before the items of `area`, and returns the writer for those.
fn start_document(
    scene: &Scene,
    area: Rect,
    description: &str,
    out: &mut impl Write,
) -> io::Result<ItemWriter> {
    write_start_tag(root_element(scene, area), out)?;
    writeln!(out, "{}", text_element("title", &scene.title))?;
    writeln!(out, "{}", text_element("desc", description))?;
    let mut items = ItemWriter::new(scene.has_editable_text);
    if let Some(background) = scene.background(area) {
        items.write(background, out)?;
    }
    Ok(items)
}

fn end_document(items: &ItemWriter, out: &mut impl Write) -> io::Result<()> {
    // The definitions come last, because only now is it known which symbols are used.
    if let Some(definitions) = items.definitions() {
        writeln!(out, "{definitions}")?;
    }
    writeln!(out, "</svg>")
}

/// Opens and closes `<g>` elements, so that consecutive items of one group share one.
#[derive(Default)]
struct NamedGroups {
    /// The group of the item that was written last.
    current: Option<scene::Group>,
    ids: UniqueIds,
}

impl NamedGroups {
    /// Prepares for an item of this group.
    fn switch_to(&mut self, group: Option<scene::Group>, out: &mut impl Write) -> io::Result<()> {
        if group == self.current {
            return Ok(());
        }
        if self.current.is_some() {
            writeln!(out, "</g>")?;
        }
        self.current = group;
        let Some(group) = group else { return Ok(()) };
        let names = self.ids.names_for(group.name());
        write_start_tag(Group::new().set("id", names.id).set("class", names.class), out)
    }
}

/// Counts how often each name has been used.
///
/// A name may come up again: the centre tile lies over the dividers and the other tiles under them,
/// and two boards may both have a tile 07. All uses get the name as their class. The first also
/// gets it as its id, and the others get `tiles_2`, `tiles_3` and so on.
#[derive(Default)]
struct UniqueIds(HashMap<String, usize>);

impl UniqueIds {
    fn names_for(&mut self, name: &str) -> PickAttributes {
        // A label may have any character, but a selector can't. This also frees `_` for the count.
        let class = name.replace(|character: char| !character.is_alphanumeric(), "-");
        let uses = self.0.entry(class.clone()).or_default();
        *uses += 1;
        let id = if *uses == 1 { class.clone() } else { format!("{class}_{uses}") };
        PickAttributes { id, class }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_names_get_the_same_id() {
        let mut ids = UniqueIds::default();
        let names = ["tile-a", "tile-a", "tile-a_2", "tile-a 2"].map(|name| ids.names_for(name).id);
        assert_eq!(names, ["tile-a", "tile-a_2", "tile-a-2", "tile-a-2_2"]);
    }
}
