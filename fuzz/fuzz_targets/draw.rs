//! Draws any board that can be read, in a style that the last bytes choose.

#![no_main]

use std::io::sink;

use plot_tiles::{Animation, Cell, Dialect, Figure, Format, Input, Palette, ReadOptions};
use plot_tiles::{Dimensions, Scale, Sequence, Style, Terminal, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((text, choices)) = bytes.split_last_chunk::<12>() else { return };
    let [scale, flags, kind, format, depth, title, top, left, bottom, right, width, margin] =
        choices.map(usize::from);
    let Ok(Input::Output(output)) = read(text, &ReadOptions::default()) else { return };
    let tiling = output.into_tiling();
    let flag = |bit: usize| flags >> bit & 1 == 1;

    let mut style = Style::default();
    style.scale = if flag(0) { Scale::Size(scale as u32) } else { Scale::Cell(scale as u32 % 20) };
    style.margin = flag(1).then_some((margin as u32 % 4).into());
    (style.labels, style.axes, style.dividers) = (flag(2), flag(3), depth % 5);
    style.crop =
        flag(4).then_some([(top, left), (bottom, right)].map(|(r, c)| Cell::new(r % 8, c % 8)));
    style.title = flag(5).then(|| String::from_utf8_lossy(&text[..text.len().min(title)]).into());
    style.palette = [Palette::Distinct, Palette::Level, Palette::Grey][kind % 3];
    style.explode = depth / 5 % 3;
    style.dimensions = (depth >= 200).then_some(Dimensions::Powers);
    style.hole_label = style.title.clone().filter(|_| title % 2 == 1);
    let mut animation = Animation::default();
    animation.captions = flag(6);
    animation.sequence =
        [Sequence::Proof { depth }, Sequence::Levels, Sequence::Tiles { per_frame: depth }]
            [width % 3];
    let mut terminal = Terminal::default();
    (terminal.width, terminal.colour) = (Some(width), flag(7));

    let expected = tiling.problem().map(|problem| problem.solve(Dialect::Textbook));
    let figure = match kind / 3 % 4 {
        0 => return drop(terminal.show(&tiling, &style, sink())),
        1 => Figure::new(&tiling, &style),
        2 => Figure::animated(&tiling, &style, &animation),
        _ => Figure::numbered_faults(&tiling, expected.as_ref(), &style),
    };
    let formats = [Format::Png, Format::Svg, Format::Pdf, Format::Gif, Format::Apng, Format::Html];
    if let Ok(figure) = figure {
        figure.write(formats[format % 6], sink()).unwrap();
    }
});
