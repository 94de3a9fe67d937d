//! Looking at pictures.

use std::collections::HashMap;

use image::{AnimationDecoder, RgbImage};
use palette::color_difference::{Ciede2000, Wcag21RelativeContrast};
use palette::white_point::D65;
use palette::{FromColor, Lab, LinSrgb, Srgb};
use plot_tiles::{Figure, Palette, Scale, Style, Tiling};
use resvg::{tiny_skia, usvg};

use crate::run::Scratch;
use crate::tiler::{Board, Place, edges, places};

pub type Rgb = [u8; 3];
pub const WHITE: Rgb = [255; 3];
pub const BLACK: Rgb = [0; 3];

/// The flags that make a cell 20 px, as the functions here expect.
pub const PLAIN: &str = "--cell 20 --margin 0";

/// The PNG that `draw` makes of an input.
pub fn draw(input: &str, flags: &str) -> RgbImage {
    let ran = Scratch::new().pipe(input, &format!("{flags} -o - --format png")).ok();
    image::load_from_memory(&ran.bytes).unwrap().into_rgb8()
}

pub fn middle(image: &RgbImage, side: usize, (row, col): Place) -> Rgb {
    let cell = image.width() / side as u32;
    image[(col as u32 * cell + cell / 2, row as u32 * cell + cell / 2)].0
}

pub fn is_red([red, green, blue]: Rgb) -> bool {
    red > 220 && green < 40 && blue < 40
}

/// The board at a pixel to a cell.
pub fn fills(tiling: &Tiling, palette: Palette) -> RgbImage {
    let mut style = Style::default();
    (style.scale, style.margin, style.palette) = (Scale::Cell(1), Some(0_u32.into()), palette);
    Figure::new(tiling, &style).unwrap().image(0).unwrap()
}

/// Asserts that the hole is black, and that labels and fills match one to one.
#[track_caller]
pub fn assert_shows(image: &RgbImage, board: &Board) {
    let (mut by_label, mut by_fill) =
        (HashMap::from([(-1, BLACK)]), HashMap::from([(WHITE, -2), (BLACK, -1)]));
    for (row, col) in places(board.len()) {
        let (label, fill) = (board[row][col], middle(image, board.len(), (row, col)));
        assert_eq!(*by_label.entry(label).or_insert(fill), fill, "cell {row},{col}");
        assert_eq!(*by_fill.entry(fill).or_insert(label), label, "cell {row},{col}");
    }
}

pub const NORMAL: [[f64; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

pub fn seen(colour: Rgb, vision: [[f64; 3]; 3]) -> Lab<D65, f64> {
    let linear: [f64; 3] = Srgb::from(colour).into_linear::<f64>().into();
    let mixed = vision
        .map(|weights| weights.iter().zip(linear).map(|(w, c)| w * c).sum::<f64>().clamp(0.0, 1.0));
    Lab::from_color(LinSrgb::from(mixed))
}

pub fn distance(a: Rgb, b: Rgb) -> f64 {
    seen(a, NORMAL).difference(seen(b, NORMAL))
}

/// Returns WCAG's contrast ratio.
pub fn contrast(a: Rgb, b: Rgb) -> f32 {
    Srgb::from(a).into_format::<f32>().relative_contrast(Srgb::from(b).into_format())
}

/// The least CIEDE2000 between tiles that share an edge.
pub fn nearest_neighbours(image: &RgbImage, board: &Board, vision: [[f64; 3]; 3]) -> f64 {
    let side = board.len();
    let labs: Vec<_> = places(side).map(|place| seen(middle(image, side, place), vision)).collect();
    let between_tiles = |pair: &[Place; 2]| {
        let [a, b] = pair.map(|(row, col)| board[row][col]);
        a != b && a.min(b) >= 0
    };
    let distances = edges(side)
        .filter(between_tiles)
        .map(|[a, b]| labs[a.0 * side + a.1].difference(labs[b.0 * side + b.1]));
    distances.fold(f64::INFINITY, f64::min)
}

pub fn render_svg(svg: &[u8]) -> RgbImage {
    let tree = usvg::Tree::from_data(svg, &usvg::Options::default()).unwrap();
    let size = tree.size().to_int_size();
    let mut pixmap = tiny_skia::Pixmap::new(size.width(), size.height()).unwrap();
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    opaque(image::RgbaImage::from_raw(size.width(), size.height(), pixmap.take()).unwrap())
}

/// Each frame as it shows, with its milliseconds.
pub fn play<'a>(decoder: impl AnimationDecoder<'a>) -> Vec<(RgbImage, u32)> {
    let frame = |frame: image::Frame| {
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        (opaque(frame.into_buffer()), numerator / denominator)
    };
    decoder.into_frames().map(Result::unwrap).map(frame).collect()
}

fn opaque(image: image::RgbaImage) -> RgbImage {
    assert!(image.pixels().all(|pixel| pixel[3] == 255));
    image::DynamicImage::from(image).into_rgb8()
}
