//! The flags that say how a figure looks, and the `Style` that they stand for.
//!
//! Each of the three groups includes the one before it, and a command takes the one that it needs.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use plot_tiles::{Cell, Dimensions, Distance, Palette, Scale, Style, Theme};

use super::values::{
    Background, FontArg, one_of, parse_background, parse_cell_size, parse_colour, parse_corners,
    parse_font, parse_levels, parse_margin, parse_size,
};

/// The heading in the help of the flags that most figures do without.
pub const RARE: &str = "Less often";

// What any picture has, even `sweep`'s map of holes.
#[derive(Args)]
#[command(next_help_heading = "Figure")]
pub struct CanvasArgs {
    /// A width such as 480 or 12cm, or a canvas such as 1920x1080
    #[arg(long, value_name = "LENGTH", conflicts_with = "cell", value_parser = parse_size)]
    size: Option<Scale>,
    /// A cell's side: pixels, or as in 5mm, 1cm, 0.2in or 14pt [default: large enough to print]
    #[arg(long, value_name = "LENGTH", value_parser = parse_cell_size)]
    cell: Option<Scale>,
    /// A heading over the whole figure
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Dark ink on white, or light ink on charcoal
    #[arg(long, value_name = "NAME", default_value = "light", value_parser = one_of(THEMES))]
    theme: Theme,
    /// A CSS colour, which the ink then suits, or `none`
    #[arg(long, value_name = "COLOUR", value_parser = parse_background, help_heading = RARE)]
    background: Option<Background>,
    /// The space around the picture: pixels, or as in 5mm
    #[arg(long, value_name = "LENGTH", value_parser = parse_margin, help_heading = RARE)]
    margin: Option<Distance>,
    /// Pixels to an inch in print [default: about 300 for a size in print]
    #[arg(long, value_name = "D", help_heading = RARE)]
    #[arg(value_parser = value_parser!(u32).range(10..=10_000))]
    dpi: Option<u32>,
    /// A TrueType or OpenType font, tried before the built-in one
    #[arg(long, value_name = "FILE", value_parser = parse_font, help_heading = RARE)]
    font: Option<FontArg>,
    /// Write an SVG's text as characters, not outlines. Its viewer then needs the font
    #[arg(long, help_heading = RARE)]
    editable_text: bool,
    /// A house style: TOML whose keys are long flags. The command line wins
    #[arg(id = "style", long = "style", value_name = "FILE")]
    style_file: Option<PathBuf>,
}

const THEMES: [(&str, Theme); 2] = [("light", Theme::LIGHT), ("dark", Theme::DARK)];

impl CanvasArgs {
    /// Returns the files that the flags read, which no output may overwrite.
    pub fn inputs(&self) -> Vec<&Path> {
        let font = self.font.iter().map(|file| file.path.as_path());
        font.chain(self.style_file.as_deref()).collect()
    }

    pub fn style(&self) -> Style {
        let mut style = Style::default();
        style.scale = self.cell.or(self.size).unwrap_or_default();
        style.margin = self.margin;
        style.font = self.font.as_ref().map(|file| file.font.clone());
        style.dpi = self.dpi;
        style.editable_text = self.editable_text;
        // A blank title would only leave a gap above the board.
        style.title = self.title.clone().filter(|title| !title.trim().is_empty());
        style.theme = match self.background {
            None => self.theme,
            Some(Background::Transparent) => self.theme.transparent(),
            Some(Background::Colour(colour)) => Theme::on(colour),
        };
        style
    }
}

// What any picture of a board has.
#[derive(Args)]
#[command(next_help_heading = "Figure")]
pub struct FigureArgs {
    /// Write each cell's label on it
    #[arg(long)]
    labels: bool,
    /// Write row and column indices
    #[arg(long)]
    axes: bool,
    /// How tiles are filled
    #[arg(long, value_name = "NAME", default_value = "distinct")]
    #[arg(value_parser = one_of(Palette::ALL.map(|palette| (palette.name(), palette))))]
    palette: Palette,
    #[command(flatten)]
    canvas: CanvasArgs,
    /// Your own fills, such as teal,gold,#c33
    #[arg(long, visible_alias = "colors", value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = parse_colour, help_heading = RARE)]
    colours: Vec<[u8; 3]>,
    /// The colour of the lines between quadrants [default: red]
    #[arg(long, visible_alias = "divider-color", value_name = "COLOUR")]
    #[arg(value_parser = parse_colour, help_heading = RARE)]
    divider_colour: Option<[u8; 3]>,
    /// The colour of the lines between uncovered cells [default: grey]
    #[arg(long, visible_alias = "grid-color", value_name = "COLOUR")]
    #[arg(value_parser = parse_colour, help_heading = RARE)]
    grid_colour: Option<[u8; 3]>,
    /// The colour of the lines around tiles [default: one that contrasts with the fills]
    #[arg(long, visible_alias = "outline-color", value_name = "COLOUR")]
    #[arg(value_parser = parse_colour, help_heading = RARE)]
    outline_colour: Option<[u8; 3]>,
    /// Thin lines between the cells of a tile
    #[arg(long, help_heading = RARE)]
    grid: bool,
    /// Draw only the cells between two corners, both included
    #[arg(long, value_name = "R0,C0:R1,C1", value_parser = parse_corners, help_heading = RARE)]
    crop: Option<[Cell; 2]>,
    /// Don't mark faults
    #[arg(long, help_heading = RARE)]
    no_marks: bool,
}

impl FigureArgs {
    pub fn inputs(&self) -> Vec<&Path> {
        self.canvas.inputs()
    }

    pub fn style(&self) -> Style {
        let mut style = self.canvas.style();
        style.labels = self.labels;
        style.axes = self.axes;
        style.palette = self.palette;
        style.colours = self.colours.clone();
        style.divider_colour = self.divider_colour;
        style.grid_colour = self.grid_colour;
        style.outline_colour = self.outline_colour;
        style.grid = self.grid;
        style.crop = self.crop;
        style.no_marks = self.no_marks;
        style
    }
}

// What only `draw` and `frames` have, whose figures are for teaching.
#[derive(Args)]
#[command(next_help_heading = "Figure")]
pub struct TeachingArgs {
    #[command(flatten)]
    figure: FigureArgs,
    /// All boards or frames as the panels of one picture
    #[arg(long, value_name = "COLUMNS", require_equals = true)]
    pub sheet: Option<Option<NonZeroUsize>>,
    /// Draw the quadrants apart, DEPTH levels deep or `all` [default: 1]
    #[arg(long, value_name = "DEPTH", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1", value_parser = parse_levels)]
    explode: Option<usize>,
    /// Mark the sides of the board and of a quadrant [default: numbers]
    #[arg(long, value_name = "AS", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "numbers", value_parser = one_of(DIMENSIONS))]
    dimensions: Option<Dimensions>,
    /// Show what the fills of the level or the orientation palette mean
    #[arg(long, help_heading = RARE)]
    key: bool,
    /// Write this in the hole
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = RARE)]
    hole_label: Option<String>,
    /// A panel's heading. Repeat it for each
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = RARE)]
    heading: Vec<String>,
    /// Only these tiles in full colour, such as 0,6-10
    #[arg(long, value_name = "LABELS", value_delimiter = ',', help_heading = RARE)]
    highlight: Vec<String>,
    /// Mark the cell that each quadrant treats as its hole
    #[arg(long, help_heading = RARE)]
    pretend_holes: bool,
    /// Write the labels, and this on uncovered cells
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = RARE)]
    empty_label: Option<String>,
    /// The description for screen readers [default: worked out from the figure]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = RARE)]
    alt: Option<String>,
    /// List the files that are written with their descriptions, in a .md or .json file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub describe: Option<PathBuf>,
}

const DIMENSIONS: [(&str, Dimensions); 2] =
    [("numbers", Dimensions::Numbers), ("powers", Dimensions::Powers)];

impl TeachingArgs {
    pub fn inputs(&self) -> Vec<&Path> {
        self.figure.inputs()
    }

    pub fn style(&self) -> Style {
        let mut style = self.figure.style();
        // `--sheet` alone is `Some(None)`, and leaves the columns to the layout.
        style.columns = self.sheet.flatten().map(NonZeroUsize::get);
        style.headings = self.heading.clone();
        style.explode = self.explode.unwrap_or(0);
        style.dimensions = self.dimensions;
        style.key = self.key;
        style.hole_label = self.hole_label.clone();
        style.highlight = self.highlight.iter().map(|label| label.trim().into()).collect();
        style.pretend_holes = self.pretend_holes;
        style.empty_label = self.empty_label.clone();
        style.alt = self.alt.clone();
        style
    }
}
