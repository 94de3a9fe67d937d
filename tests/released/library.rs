//! Every public function, field, variant and derive.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::time::Duration;

use plot_tiles::*;

use crate::{BOARD, BROKEN};

#[test]
fn solving_reading_and_checking() -> Result<()> {
    let (hole, mut text) = (Cell::new(1, 2), Vec::new());
    let problem = Problem::new(2, hole)?;
    assert_eq!((problem.n(), problem.side(), problem.hole()), (2, 4, Cell { row: 1, col: 2 }));
    problem.write_solution(Dialect::Assignment, &mut text)?;
    assert_eq!(text, BOARD.as_bytes());

    let mut options = ReadOptions::default();
    (options.hole_mark, options.empty_mark) = (Some("-1".into()), Some(".".into()));
    options.board = Some(1);
    let output: Output = match read(BOARD.as_bytes(), &options)? {
        Input::Output(output) => output,
        Input::Problem(problem) => panic!("{problem:?}"),
    };
    let _: &[String] = output.notes();
    let tiling: Tiling = output.into_tiling();
    assert_eq!((tiling.rows(), tiling.cols(), tiling.hole()), (4, 4, Some(hole)));
    assert_eq!(tiling.problem(), Some(problem));

    let report = read(BROKEN.as_bytes(), &options)?.into_output()?.check(None, Dialect::Assignment);
    let Report { verdict, tiling, expected, hints, notes, .. } = &report;
    let _: (Option<(HintKind, &String)>, &Vec<String>) =
        (hints.first().map(|Hint { kind, message, .. }| (*kind, message)), notes);
    assert_eq!((verdict.name(), *expected), ("invalid", Some(problem)));
    let fault @ Fault { kind, message, cells, line, .. } = &tiling.faults()[0];
    assert!(tiling.fault_counts()[kind] > 0 && !message.is_empty() && !cells.is_empty());
    let Excerpt { line: first, text, spans, .. } = report.excerpt(fault).unwrap();
    assert!(first <= *line && text[spans[0].clone()].starts_with('0'));
    Ok(())
}

#[test]
fn drawing() -> Result<()> {
    let problem = Problem::new(2, Cell::new(1, 2))?;
    let (tiling, mut style) = (problem.solve(Dialect::Textbook), Style::default());
    (style.scale, style.margin, style.palette) = (Scale::Cell(20), Some(0), Palette::Level);
    let image: image::RgbImage = Figure::new(&tiling, &style)?.image(0)?;
    assert_eq!((image.dimensions(), image[(50, 30)].0), ((80, 80), [0; 3]));

    (style.dividers, style.levels, style.crop) = (1, Some(2), Some([Cell::new(0, 0); 2]));
    (style.labels, style.axes, style.no_marks, style.title) = (true, true, true, Some("T".into()));
    let mut animation = Animation::default();
    (animation.sequence, animation.delay) = (Sequence::Proof { depth: 1 }, Some(Duration::MAX));
    (animation.captions, animation.no_dividers) = (true, true);
    let figure: Figure<'_> = Figure::animated(&tiling, &style, &animation)?;
    let _: &[String] = figure.warnings();
    assert_eq!(figure.frames(), 9);
    for (format, start) in [
        (Format::Png, &b"\x89PNG"[..]),
        (Format::Svg, b"<svg"),
        (Format::Pdf, b"%PDF"),
        (Format::Gif, b"GIF8"),
        (Format::Apng, b"\x89PNG"),
        (Format::Html, b"<!"),
    ] {
        Figure::check_limits(problem, &style, Some(&animation), format)?;
        figure.supports(format)?;
        let (mut all, mut one) = (Vec::new(), Vec::new());
        let _: [Vec<String>; 2] =
            [figure.write(format, &mut all)?, figure.write_frame(3, format, &mut one)?];
        assert!(all.starts_with(start) && one.starts_with(start));
    }
    assert_eq!(Figure::diagnosis(&tiling, Some(&tiling), &style)?.frames(), 1);
    let cases = [(problem, Verdict::Crashed)];
    assert_eq!(Figure::hole_map(&cases, Verdict::Valid, &Style::default())?.frames(), 1);

    let (mut terminal, mut text) = (Terminal::default(), Vec::new());
    (terminal.width, terminal.colour) = (Some(80), false);
    let _: Vec<String> = terminal.show(&tiling, &Style::default(), &mut text)?;
    assert!(!text.is_empty() && !text.contains(&0x1b));
    assert!(matches!(figure.image(9), Err(Error::NoSuchFrame { asked: 9, found: 9, .. })));
    Ok(())
}

#[test]
fn errors() {
    assert!(matches!(Problem::new(13, Cell::new(0, 0)), Err(Error::OrderOutOfRange(13))));
    let off = Problem::new(1, Cell::new(2, 0)).unwrap_err();
    assert!(matches!(off, Error::OffBoard { what: "hole", row: 2, col: 0, rows: 2, cols: 2, .. }));
    let nothing = read(&b""[..], &ReadOptions::default());
    assert!(matches!(nothing, Err(Error::Unreadable(Unreadable::Empty))));

    use {Limit::*, Unreadable::*};
    let limits = [InputBytes, InputLines, Side(1), VectorSide(1), Pixels(1), Frames(1)];
    let causes = [Empty, NotText(""), ProblemOnly, ColoursOnly, OneCell, NoGrid];
    let errors = limits.map(Error::from).into_iter().chain(causes.map(Error::from));
    for error in errors.chain([std::io::Error::other("").into()]) {
        assert!(!matches!(
            error,
            Error::NoSuchBoard { asked: 1, found: 1, .. }
                | Error::SizeTooSmall { size: 1, needed: 1, .. }
                | Error::Unreadable(
                    Traceback { line: 1, message: _, .. }
                        | TileList { line: 1, .. }
                        | RunTogether { line: 1, .. }
                        | Walls { line: 1, .. }
                        | Elided { line: 1, .. }
                        | Address { line: 1, .. }
                )
        ));
    }
}

#[test]
fn names_and_their_order() {
    macro_rules! assert_names {
        ($kind:ident: $($variant:ident)*) => {{
            let all = [$(($kind::$variant, stringify!($variant))),*];
            assert!(all.is_sorted());
            for (kind, variant) in all {
                let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
                assert_eq!(kind.name().split('-').map(capital).collect::<String>(), variant);
            }
        }};
    }
    assert_names!(Verdict: Exact Reformatted Renumbered Valid SharedLabels Invalid Unreadable
        Crashed Timeout);
    assert_names!(FaultKind: WrongSize RaggedRow NoHole SeveralHoles WrongHole WrongCellCount NotAnL
        InPieces Uncovered LabelReused);
    assert_names!(HintKind: SideIsN HoleUnmarked HoleTransposed HoleFromOne HoleFromBottom
        OffsetForgotten BaseCaseOverwrites BaseCaseMissing WrongBlock CounterReset CounterReadLate
        CounterStuck CounterPerCell QuadrantOrder HoleQuadrantFirst CentreLast NumberedFromOne
        FirstNumber NumberingGaps HoleMark FirstDifference);
}

/// It only has to compile.
#[expect(dead_code)]
fn traits(tiling: Tiling, figure: Figure, report: Report, output: Output) {
    fn shared(_: impl Debug + Send + Sync) {}
    fn cloned(_: impl Debug + Send + Sync + Clone) {}
    fn compared<T: Debug + Clone + Eq>() {}
    fn plain(_: impl Debug + Copy + Eq) {}
    fn key<T: Debug + Copy + Ord + Hash>() {}
    fn shown<T: Display>() {}
    fn copied<T: Debug + Copy + Default>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}
    shared((figure, report, output));
    cloned((tiling, Style::default(), Animation::default(), ReadOptions::default()));
    compared::<(Fault, Hint, Excerpt)>();
    plain((Format::Png, Dialect::default(), Problem::new(1, Cell::new(0, 0)).ok()));
    plain([Scale::default(), Scale::Auto, Scale::Size(1)]);
    plain([Sequence::default(), Sequence::Levels, Sequence::Tiles { per_frame: 1 }]);
    plain([Palette::Distinct, Palette::Orientation, Palette::Grey, Palette::Outline]);
    key::<(Cell, Verdict, FaultKind, HintKind)>();
    copied::<(Terminal, Palette)>();
    let _ = (shown::<Cell>, shown::<Verdict>, error::<Error>, error::<Limit>, error::<Unreadable>);
}
