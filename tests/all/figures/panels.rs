use image::RgbImage;
use image::imageops::crop_imm;
use plot_tiles::{Animation, Dialect, Figure, Place, Scale, Sequence, Style};

use crate::pictures::*;
use crate::run::{Scratch, problem};
use crate::tiler;

fn style() -> Style {
    let mut style = Style::default();
    (style.scale, style.margin) = (Scale::Cell(20), Some(0.into()));
    style
}

fn cells_of(image: &RgbImage, place: &Place) -> RgbImage {
    let [left, top, width, height] = place.board.as_ref().unwrap().bounds.map(|edge| edge as u32);
    crop_imm(image, left, top, width, height).to_image()
}

#[test]
fn each_panel_of_a_sheet_is_its_frame() {
    let tiling = problem(3, (1, 2)).solve(Dialect::Assignment);
    for (sequence, only, rows) in [
        (Sequence::default(), vec![], 3),
        (Sequence::default(), vec![8, 1, 4, 4], 1),
        (Sequence::Levels, vec![], 2),
    ] {
        let mut animation = Animation::default();
        animation.sequence = sequence;
        let frames = Figure::animated(&tiling, &style(), &animation).unwrap();
        (animation.sheet, animation.captions, animation.only) = (true, true, only.clone());
        let sheet = Figure::animated(&tiling, &style(), &animation).unwrap();
        let wanted: Vec<usize> =
            (0..frames.frames()).filter(|frame| only.is_empty() || only.contains(frame)).collect();
        assert_eq!((sheet.frames(), sheet.places().len()), (1, wanted.len()));
        assert_eq!(sheet.places().iter().filter(|place| place.bounds[0] == 0).count(), rows);
        let image = sheet.image(0).unwrap();
        for (place, frame) in sheet.places().iter().zip(wanted) {
            assert!(cells_of(&image, place) == frames.image(frame).unwrap(), "{frame}");
            let [left, top, width, height] = place.bounds.map(|edge| edge as u32);
            let caption = crop_imm(&image, left, top + 160, width, height - 160).to_image();
            assert!(caption.pixels().filter(|pixel| pixel[0] < 128).count() > 100);
        }
    }
}

#[test]
fn boards_share_a_cell_size_and_long_headings_keep_clear_of_them() {
    let boards = [(1, (0, 1)), (3, (1, 2)), (2, (3, 3))];
    let tilings = boards.map(|(n, hole)| problem(n, hole).solve(Dialect::Assignment));
    let mut style = style();
    style.headings = ["The base case, which has a long heading", "", "(c)"].map(Into::into).into();
    for columns in [1, 2, 3] {
        style.columns = Some(columns);
        let figure = Figure::panels(&tilings, &style).unwrap();
        let image = figure.image(0).unwrap();
        for (place, (n, hole)) in figure.places().iter().zip(boards) {
            let alone = problem(n, hole).solve(Dialect::Assignment);
            let alone = Figure::new(&alone, &self::style()).unwrap().image(0).unwrap();
            assert!(cells_of(&image, place) == alone);
            assert_shows(&alone, &tiler::reference(n, hole));
        }
    }
}

#[test]
fn files_and_holes_give_the_same_panels() {
    let scratch = Scratch::new();
    scratch.write("a", tiler::text(&tiler::reference(2, (0, 0))));
    scratch.write("b", "2\n1 3");
    scratch.run("a b --cell 9 -o files.png").ok();
    scratch.run("-n 2 --hole 0,0 --hole 1,3 --cell 9 -o holes.png").ok();
    scratch.run("a b --cell 9 --sheet=1 -o stacked.png").ok();
    assert!(scratch.bytes("files.png") == scratch.bytes("holes.png"));
    let (width, height) = scratch.image("files.png").dimensions();
    assert!(width > 2 * 36 && scratch.image("stacked.png").dimensions() == (height, width));
    let shown = scratch.run("a b --heading First --heading Second").ok().stdout;
    assert!(shown.starts_with("First\n┌") && shown.contains("┘\n\nSecond\n┌"));

    scratch.run("a b --heading One -o x.png").refuses("a heading for each");
    scratch.run("a b -o b").refuses("extension");
    scratch.run("- -").refuses("only once");
}

#[test]
fn only_keeps_frames_under_their_own_numbers() {
    let scratch = Scratch::new();
    let frames = |flags: &str| scratch.run(&format!("frames -n 3 --hole 1,2 --cell 9 {flags}"));
    frames("-o all").ok();
    frames("--only 1,4-5,8 -o some").ok();
    frames("--only 4 -o step.png").ok();
    assert_eq!(scratch.list("some"), ["t1.png", "t4.png", "t5.png", "t8.png"]);
    for name in scratch.list("some") {
        assert!(scratch.image(&format!("some/{name}")) == scratch.image(&format!("all/{name}")));
    }
    assert!(scratch.image("step.png") == scratch.image("all/t4.png"));
    frames("--only 9 -o x").refuses("from 0 to 8");
    frames("--only 5-2 -o x").refuses("rising");
    frames("--sheet -o x.gif").refuses(".png, .svg or .pdf");
}

#[test]
fn a_sheet_is_no_animation() {
    for target in ["a.gif", "images/"] {
        let line = format!("frames -n 2 --hole 0,0 --sheet -o {target}");
        Scratch::new().run(&line).refuses("--sheet makes one picture");
    }
}
