//! A map for each board size, with a symbol on every hole for what a program made of it.

use super::laid_out::Figure;
use super::lettering::{self, Lettering};
use super::page::{PageContent, PageLayout, Panel, PanelLayout};
use super::style::Style;
use crate::board::{Cell, Problem};
use crate::diagnose::check::Verdict;
use crate::diagnose::headline::REJECTED;
use crate::draw::colour::{Rgb, Theme, WHITE, rgb};
use crate::draw::scene::{FrameRange, Layer, Painter, Rect};
use crate::error::Result;

/// Every map is as large as a board of this side, whose cells are the page's units.
const UNITS: usize = 16;

type Trial = (Problem, Verdict);

impl Figure<'_> {
    /// For each board size, a map on which each hole is marked by its verdict. Those as good as
    /// `required` pass. Of the style, only the sizes, columns, title, font and theme count.
    pub fn hole_map(
        cases: &[(Problem, Verdict)],
        required: Verdict,
        style: &Style,
    ) -> Result<Self> {
        let mut trials = cases.to_vec();
        // The symbols of a sample may overlap, and then failures go on top.
        trials.sort_by_key(|&(_, verdict)| verdict as usize);
        trials.sort_by_key(|(problem, _)| problem.side());
        let sizes = || trials.chunk_by(|a, b| a.0.n() == b.0.n());
        let heading = |size: &[Trial]| {
            let passes = size.iter().filter(|(_, verdict)| *verdict <= required);
            let passed = passes.clone().count();
            let exact = passes.filter(|(_, verdict)| *verdict == Verdict::Exact).count();
            let but = if exact < passed { format!(", {exact} exactly") } else { String::new() };
            let sampled = if is_sample(size) { " sampled" } else { "" };
            format!("{0}×{0}: {passed} of {1}{sampled} pass{but}", size[0].0.side(), size.len())
        };
        let panel = |size: &[Trial]| Panel {
            headings: vec![heading(size)],
            units: [UNITS; 2],
            ..Panel::new(&size[0].0.root().region())
        };
        let content = PageContent {
            panels: sizes().map(panel).collect(),
            columns: style.columns.unwrap_or(4),
            title: style.title.as_deref().map(lettering::sanitise),
            captions: vec![legend(&trials, required, sizes().any(is_sample))],
            axes: true,
            lettering: Lettering::new(style.font.clone()),
            ..PageContent::default()
        };

        let counts = sizes().map(heading).collect::<Vec<_>>().join("; ");
        let description = format!("Maps of the holes that a program was run on. {counts}.");
        let page = PageLayout::new(&content, style, 20)?;
        let warnings =
            page.warning().into_iter().chain(content.lettering.warning(content.texts())).collect();
        let (theme, places) = (style.fitting_theme(), page.places());
        let layer = |(size, areas): (&[Trial], &PanelLayout)| -> Layer {
            let (size, board) = (size.to_vec(), areas.board.clone());
            let (rulers, lettering) = (page.rulers.clone(), content.lettering.clone());
            Box::new(move |painter| {
                rulers.draw(painter, &board, &theme);
                draw(painter, &lettering, board.bounds, &size, required, &theme);
            })
        };
        let layers = Vec::from_iter(sizes().zip(&page.panels).map(layer));
        let mut scene = page.into_scene(content, theme, description, vec![String::new()]);
        scene.layers.extend(layers);
        Ok(Figure { warnings, ..Figure::of_scene(scene, places) })
    }
}

fn is_sample(size: &[Trial]) -> bool {
    size.len() < size[0].0.side().pow(2)
}

fn legend(trials: &[Trial], required: Verdict, has_sample: bool) -> String {
    let mut legend = "Each mark is a run with the hole there:     ✓\u{A0}passed".to_owned();
    if trials.iter().any(|trial| (Verdict::Reformatted..=required).contains(&trial.1)) {
        legend += &format!("     ≈\u{A0}right, but {REJECTED}");
    }
    let mut failures =
        Vec::from_iter(trials.iter().map(|trial| trial.1).filter(|&it| it > required));
    failures.sort_by_key(|&verdict| verdict as usize);
    failures.dedup();
    for verdict in failures {
        legend += &format!("     {}\u{A0}{verdict}", look(verdict, required).0);
    }
    if has_sample {
        legend += "     blank:\u{A0}not\u{A0}run";
    }
    legend
}

/// A verdict's symbol, its colour and its ground.
fn look(verdict: Verdict, required: Verdict) -> (&'static str, Rgb, Rgb) {
    let (symbol, ground) = match verdict {
        Verdict::Exact => return ("✓", rgb(0x35805a), rgb(0xcbebd6)),
        _ if verdict <= required => return ("≈", rgb(0x7a5c00), rgb(0xfbe9b7)),
        Verdict::Reformatted => ("¶", 0x8a6d00),
        Verdict::Renumbered => ("#", 0x8a6d00),
        Verdict::Valid => ("≠", 0x8a6d00),
        Verdict::SharedLabels => ("=", 0xb85c00),
        Verdict::Invalid => ("✕", 0xb3004f),
        Verdict::Unreadable => ("?", 0x5c6370),
        Verdict::Crashed => ("!", 0x4b2a85),
        Verdict::Timeout => ("∞", 0x1f5fa8),
    };
    (symbol, WHITE, rgb(ground))
}

fn draw(
    painter: &mut Painter,
    lettering: &Lettering,
    bounds: Rect,
    trials: &[Trial],
    required: Verdict,
    theme: &Theme,
) {
    let Rect { left, top, right, bottom } = bounds;
    painter.rect(bounds, theme.grid, FrameRange::ALWAYS);
    painter.rect(
        Rect { left: left + 1, top: top + 1, right: right - 1, bottom: bottom - 1 },
        theme.paper,
        FrameRange::ALWAYS,
    );
    let (side, width) = (trials[0].0.side() as i32, bounds.width());
    // On a large board, a sampled cell's symbol is larger than the cell.
    let size = (width / side.min(2 * UNITS as i32)).max(2);
    let font = (0.8 * size as f32).min(0.35 * size as f32 + width as f32 / 40.0);
    let place = |index: usize| index as i32 * (width - size) / (side - 1);
    for &(problem, verdict) in trials {
        let Cell { row, col } = problem.hole();
        let square =
            Rect::sized(left + 1, top + 1, size - 1, size - 1).moved(place(col), place(row));
        let (symbol, colour, ground) = look(verdict, required);
        painter.rect(square, ground, FrameRange::ALWAYS);
        lettering.draw(painter, symbol, square.middle(), font, colour, FrameRange::ALWAYS);
    }
}
