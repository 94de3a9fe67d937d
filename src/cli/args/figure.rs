//! The flags that say how a figure looks.

use clap::{Args, value_parser};
use plot_tiles::{Cell, Palette, Scale, Style};

use super::{cell, one_of};

#[derive(Args)]
#[command(next_help_heading = "Figure")]
pub struct CanvasArgs {
    /// The side of a cell in pixels [default: large enough to print]
    #[arg(long, value_name = "PX", value_parser = value_parser!(u32).range(1..))]
    cell: Option<u32>,
    /// The picture's width in pixels. It is at most as high
    #[arg(long, value_name = "PX", conflicts_with = "cell")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    size: Option<u32>,
    /// The white space around the picture in pixels
    #[arg(long, value_name = "PX")]
    margin: Option<u32>,
    /// A heading
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
}

impl CanvasArgs {
    pub fn style(&self) -> Style {
        let mut style = Style::default();
        style.scale = self.cell.map(Scale::Cell).or(self.size.map(Scale::Size)).unwrap_or_default();
        style.margin = self.margin;
        style.title = self.title.clone().filter(|title| !title.trim().is_empty());
        style
    }
}

#[derive(Args)]
#[command(next_help_heading = "Figure")]
pub struct FigureArgs {
    #[command(flatten)]
    canvas: CanvasArgs,
    /// Write each cell's label on it
    #[arg(long)]
    labels: bool,
    /// Write row and column indices
    #[arg(long)]
    axes: bool,
    /// How tiles are filled
    #[arg(long, value_name = "NAME", default_value = "distinct", value_parser = one_of(PALETTES))]
    palette: Palette,
    /// Draw only the cells between two corners, both included
    #[arg(long, value_name = "R0,C0:R1,C1", value_parser = corners)]
    crop: Option<[Cell; 2]>,
    /// Don't mark faults
    #[arg(long)]
    no_marks: bool,
}

const PALETTES: [(&str, Palette); 5] = [
    ("distinct", Palette::Distinct),
    ("level", Palette::Level),
    ("orientation", Palette::Orientation),
    ("grey", Palette::Grey),
    ("outline", Palette::Outline),
];

impl FigureArgs {
    pub fn style(&self) -> Style {
        let mut style = self.canvas.style();
        style.labels = self.labels;
        style.axes = self.axes;
        style.palette = self.palette;
        style.crop = self.crop;
        style.no_marks = self.no_marks;
        style
    }
}

/// A number of recursion levels.
pub fn levels(text: &str) -> Result<usize, &'static str> {
    if text == "all" {
        Ok(usize::MAX)
    } else {
        text.parse().map_err(|_| "give a number of levels, or `all`")
    }
}

fn corners(text: &str) -> Result<[Cell; 2], &'static str> {
    let corners =
        text.split_once(':').and_then(|(first, last)| Some([cell(first).ok()?, cell(last).ok()?]));
    corners.ok_or("give the first and the last cell, such as 0,4:3,7")
}
