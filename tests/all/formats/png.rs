use std::io::Cursor;

use plot_tiles::{Dialect, Figure, Format, Palette, Scale, Style, Theme};
use png::{BitDepth, ColorType};

use crate::run::{Scratch, TOOL, problem};

#[test]
fn a_png_is_indexed_where_its_colours_allow_and_loses_nothing() {
    for (n, palette, labels, cell, kind) in [
        (6, Palette::Orientation, false, 15, (ColorType::Indexed, BitDepth::Four)),
        (1, Palette::Level, false, 1, (ColorType::Indexed, BitDepth::Four)),
        (3, Palette::Distinct, false, 9, (ColorType::Indexed, BitDepth::Eight)),
        (3, Palette::Level, true, 40, (ColorType::Indexed, BitDepth::Eight)),
        // No one band has too many colours, but all together do.
        (5, Palette::Distinct, false, 31, (ColorType::Rgb, BitDepth::Eight)),
        (7, Palette::Distinct, false, 3, (ColorType::Rgb, BitDepth::Eight)),
    ] {
        let (tiling, mut style) = (problem(n, (1, 0)).solve(Dialect::Assignment), Style::default());
        (style.palette, style.labels, style.scale) = (palette, labels, Scale::Cell(cell));
        let (figure, mut file) = (Figure::new(&tiling, &style).unwrap(), Vec::new());
        figure.write(Format::Png, &mut file).unwrap();
        let reader = png::Decoder::new(Cursor::new(&file)).read_info().unwrap();
        assert_eq!((reader.info().color_type, reader.info().bit_depth), kind, "n = {n}");
        assert!(image::load_from_memory(&file).unwrap().into_rgb8() == figure.image(0).unwrap());
    }
}

#[test]
fn a_large_true_colour_png_loses_nothing() {
    let tiling = problem(6, (9, 40)).solve(Dialect::Assignment);
    for (margin, cell) in [(64, 9), (87, 23)] {
        for theme in [Theme::LIGHT, Theme::DARK.transparent()] {
            let mut style = Style::default();
            (style.margin, style.scale, style.theme) =
                (Some(u32::into(margin)), Scale::Cell(cell), theme);
            style.title = (cell > 20).then(|| "A title".into());
            assert_is_lossless(&Figure::new(&tiling, &style).unwrap(), theme != Theme::LIGHT);
        }
    }
}

/// `Figure::image` has no opacity, so where that is partial only the file's checksums are judged.
fn assert_is_lossless(figure: &Figure, is_clear: bool) {
    let mut file = Vec::new();
    figure.write(Format::Png, &mut file).unwrap();
    let mut decoder = png::Decoder::new(Cursor::new(&file));
    decoder.ignore_checksums(false);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let kind = reader.next_frame(&mut bytes).unwrap().color_type;
    reader.finish().unwrap();
    assert_eq!(kind, if is_clear { ColorType::Rgba } else { ColorType::Rgb });
    assert!(bytes.len() > 1 << 20);
    let (drawn, size) = (figure.image(0).unwrap(), kind.samples());
    for (found, drawn) in bytes.chunks(size).zip(drawn.pixels()) {
        assert!(found[..3] == drawn.0 || matches!(found.get(3), Some(1..=254)));
    }
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_cores() {
    let scratch = Scratch::new();
    for palette in ["distinct", "level"] {
        let [one, many] = ["1", "7"].map(|threads| {
            let flags = format!("-n 7 --hole 5,9 --cell 8 --palette {palette} -o - --format png");
            let mut command = scratch.command(TOOL);
            command.args(flags.split(' ')).env("RAYON_NUM_THREADS", threads).unwrap().stdout
        });
        assert!(one == many, "{palette}");
    }
}
