//! Draws any board that can be read, in any style and format. A figure may be refused, but one that
//! was laid out must be written.

#![no_main]

use std::io::sink;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use plot_tiles::{
    Animation, Cell, Dialect, Dimensions, Figure, Format, Input, Palette, ReadOptions, Scale,
    Sequence, Style, Terminal, Tiling, read,
};

/// This many bytes at the end of an input choose how to draw. The rest is the text, so that a
/// program's output can serve as a seed.
const CHOICE_BYTES: usize = 24;

const FORMATS: [Format; 6] =
    [Format::Png, Format::Svg, Format::Pdf, Format::Gif, Format::Apng, Format::Html];

enum Picture {
    Terminal,
    Still,
    Animation,
    Faults,
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((text, choices)) = bytes.split_last_chunk::<CHOICE_BYTES>() else { return };
    let Ok(Input::Output(output)) = read(text, &ReadOptions::default()) else { return };
    draw(&output.into_tiling(), text, &mut Unstructured::new(choices)).unwrap();
});

fn draw(tiling: &Tiling, text: &[u8], choices: &mut Unstructured) -> Result<()> {
    let style = choose_style(text, choices)?;
    let expected = tiling.problem().map(|problem| problem.solve(Dialect::Textbook));
    let pictures = [Picture::Terminal, Picture::Still, Picture::Animation, Picture::Faults];
    let figure = match choices.choose(&pictures)? {
        Picture::Terminal => {
            // The terminal may refuse a style too.
            let _ = choose_terminal(choices)?.show(tiling, &style, sink());
            return Ok(());
        }
        Picture::Still => Figure::new(tiling, &style),
        Picture::Animation => Figure::animated(tiling, &style, &choose_animation(choices)?),
        Picture::Faults => Figure::numbered_faults(tiling, expected.as_ref(), &style),
    };
    if let Ok(figure) = figure {
        figure.write(*choices.choose(&FORMATS)?, sink()).unwrap();
    }
    Ok(())
}

/// Keeps the sizes small, so that a run is quick. The title is the start of `text`.
fn choose_style(text: &[u8], choices: &mut Unstructured) -> Result<Style> {
    let mut style = Style::default();
    style.scale = if choices.arbitrary()? {
        Scale::Size(choices.int_in_range(0..=255)?)
    } else {
        Scale::Cell(choices.int_in_range(0..=19)?)
    };
    style.palette = *choices.choose(&[Palette::Distinct, Palette::Level, Palette::Grey])?;
    style.labels = choices.arbitrary()?;
    style.axes = choices.arbitrary()?;
    style.dividers = choices.int_in_range(0..=4)?;
    style.explode = choices.int_in_range(0..=2)?;
    if choices.ratio(1u8, 4)? {
        style.dimensions = Some(Dimensions::Powers);
    }
    if choices.arbitrary()? {
        style.margin = Some(choices.int_in_range(0..=3u32)?.into());
    }
    if choices.arbitrary()? {
        style.crop = Some([choose_cell(choices)?, choose_cell(choices)?]);
    }
    if choices.arbitrary()? {
        let length = text.len().min(choices.int_in_range(0..=255)?);
        style.title = Some(String::from_utf8_lossy(&text[..length]).into());
    }
    if choices.arbitrary()? {
        style.hole_label = style.title.clone();
    }
    Ok(style)
}

fn choose_cell(choices: &mut Unstructured) -> Result<Cell> {
    Ok(Cell::new(choices.int_in_range(0..=7)?, choices.int_in_range(0..=7)?))
}

fn choose_animation(choices: &mut Unstructured) -> Result<Animation> {
    let count = choices.int_in_range(0..=255)?;
    let sequences =
        [Sequence::Proof { depth: count }, Sequence::Levels, Sequence::Tiles { per_frame: count }];
    let mut animation = Animation::default();
    animation.sequence = *choices.choose(&sequences)?;
    animation.captions = choices.arbitrary()?;
    Ok(animation)
}

fn choose_terminal(choices: &mut Unstructured) -> Result<Terminal> {
    let mut terminal = Terminal::default();
    terminal.width = Some(choices.int_in_range(0..=255)?);
    terminal.colour = choices.arbitrary()?;
    Ok(terminal)
}
