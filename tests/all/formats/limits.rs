use plot_tiles::{Animation, Dialect, Figure, FileLayout, Format, Scale, Sequence, Style};

use crate::run::{Scratch, problem};
use crate::tiler::{self, Board};

#[cfg(target_os = "linux")]
#[test]
fn each_limit_is_refused_under_a_memory_cap() {
    let scratch = Scratch::new();
    scratch.write("brackets", "[".repeat(10_000_000));
    scratch.write("wide", format!("{}\n", "1 ".repeat(5000)).repeat(2));
    for (script, words) in [
        ("plot-tiles -n 40 --hole 0,0", "limit of 12"),
        ("echo 40 0 0 | plot-tiles solve", "limit of 12"),
        ("plot-tiles wide", "limit is 4096"),
        ("plot-tiles -n 11 --hole 0,0 -o a.png -o a.svg", "is 1024"),
        ("plot-tiles -n 3 --hole 0,0 --cell 1000000 -o a.png", "limit is 16384"),
        ("plot-tiles -n 3 --hole 0,0 --margin 4294967295 -o a.png", "limit is 16384"),
        ("plot-tiles -n 3 --hole 0,0 --size 4294967295 -o a.png", "limit is 16384"),
        ("yes 1 2 3 | plot-tiles check", "256 MiB"),
        ("yes 1 | head -n 4000001 | plot-tiles check", "4000000 lines"),
        ("plot-tiles check brackets", "no board"),
        (
            "plot-tiles frames -n 11 --hole 0,0 --sequence tiles -o a",
            "1398103 frames, and the limit is 10000",
        ),
        ("plot-tiles frames -n 9 --hole 0,0 --depth all -o a", "limit is 10000"),
        ("plot-tiles frames -n 11 --sequence holes --duration 9 -o a.gif", "on this board is 16"),
    ] {
        scratch.shell(&format!("ulimit -v 2000000; {script}")).refuses(words);
        assert_eq!(scratch.list(""), ["brackets", "wide"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn one_line_of_60_mb_is_refused_within_1_gb() {
    let scratch = Scratch::new();
    scratch.write("line", "1 ".repeat(30_000_000));
    scratch.shell("ulimit -d 1000000; plot-tiles check line").refuses("no board");
}

#[cfg(target_os = "linux")]
#[test]
fn a_problem_is_refused_before_it_is_solved() {
    // Solving takes 64 MiB for the labels alone, and twice as much again for the tiles.
    for (command, words) in [
        ("draw -o a.svg", "is 1024"),
        ("draw --cell 5 -o a.png", "limit is 16384"),
        ("draw --crop 0,0:0,4096 -o a.png", "off the 4096×4096 board"),
        ("frames --sequence tiles -o a.gif", "5592407 frames"),
    ] {
        let script = format!("ulimit -d 60000; plot-tiles {command} -n 12 --hole 0,0");
        Scratch::new().shell(&script).refuses(words);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn boards_are_solved_only_for_the_holes_that_are_shown() {
    // The boards for all the holes of a 64×64 board take several times this much memory.
    let scratch = Scratch::new();
    let run = |flags: &str| {
        let frames = "RAYON_NUM_THREADS=2 plot-tiles frames --sequence holes --cell 1";
        scratch.shell(&format!("ulimit -d 60000; {frames} {flags}"))
    };
    run("-n 6 --motion -o a.gif").refuses("at least 16381 frames");
    run("-n 7 --duration 0.3 -o a.gif").ok();
    // Hole 200 is 72 cells into the second row.
    run("-n 7 --only 200 --margin 0 -o a.png").ok();
    assert_eq!(scratch.image("a.png").get_pixel(72, 1).0[..3], [0, 0, 0]);
}

#[test]
fn a_frame_of_holes_is_the_same_alone_as_among_all() {
    let scratch = Scratch::new();
    scratch.write("captions", "\n\nThird\n");
    let frames = "frames -n 2 --hole 3,2 --sequence holes --caption-file captions";
    scratch.run(&format!("{frames} -o all")).ok();
    scratch.run(&format!("{frames} --only 2,9 -o some")).ok();
    let all = scratch.list("all");
    let some = scratch.list("some");
    assert_eq!(some.len(), 2);
    for (name, number) in some.iter().zip([2, 9]) {
        let among_all = scratch.bytes(&format!("all/{}", all[number]));
        assert!(scratch.bytes(&format!("some/{name}")) == among_all, "{name}");
    }
}

#[test]
fn a_flood_of_faults_gets_a_short_report() {
    for step in [0, 1] {
        let board: Board = (0..1024)
            .map(|row| (0..1024).map(|col| 7 + step * (1024 * row + col)).collect())
            .collect();
        let scratch = Scratch::new();
        scratch.write("board", tiler::text(&board));
        let ran = scratch.run("check board -o a.png").exits(1).prints("invalid (1024×1024");
        let ran = ran.says("--crop 0,0:31,31");
        assert!(ran.stdout.len() < 5000 && scratch.image("a.png").width() > 2048);
        assert!(scratch.run("check board --json").exits(1).stdout.len() < 20_000);
    }
}

#[test]
fn an_svg_that_viewers_would_refuse_is_refused() {
    // It has under a million elements, but viewers count each digit of a label twice.
    let scratch = Scratch::new();
    scratch
        .run("-n 9 --hole 1,2 --crop 0,0:255,511 --labels --cell 32 -o a.svg")
        .refuses("Write a PDF");
    assert!(scratch.list("").is_empty());
}

#[cfg(unix)]
#[test]
fn a_large_job_is_announced_before_it_starts() {
    // No file may hold a byte, so the job ends where it starts.
    let start = |flags: &str| {
        let frames = "plot-tiles frames --hole 0,0 --sequence tiles";
        Scratch::new().shell(&format!("ulimit -f 0; {frames} {flags}")).exits(2).stderr
    };
    assert!(start("-n 7 -o a --format svg").starts_with("note: a has 5463 frames"));
    assert!(start("-n 7 -o a.gif --captions --cell 40").contains(" minute"));
    assert!(!start("-n 5 -o a").contains("note"));

    let scratch = Scratch::new();
    let trace = scratch.shell("plot-tiles solve -n 12 --hole 0,0 --trace | head -n 1");
    trace.says("the trace has 5592405 lines, and may take about 600 MB");
    let text = scratch.shell("plot-tiles -n 12 --hole 0,0 | head -n 1");
    text.says("drawn as text, and may take about 600 MB");
    assert_eq!(scratch.run("-n 12 --hole 0,0 --crop 0,0:9,9").ok().stderr, "");
    // The program can't be started, so the sweep ends at its first run.
    scratch.run("sweep --max-n 11 --jobs 1 -- ./none").exits(2).says("runs, and may take about");
    assert!(
        !scratch.run("sweep --max-n 5 --jobs 1 -- ./none").exits(2).stderr.contains("may take")
    );
}

#[test]
fn an_estimate_is_near_the_size_of_the_files() {
    let (tiling, mut style) = (problem(5, (1, 2)).solve(Dialect::Assignment), Style::default());
    style.scale = Scale::Cell(8);
    let mut animation = Animation::default();
    animation.sequence = Sequence::Tiles { per_frame: 3 };
    assert_near_estimates(&Figure::animated(&tiling, &style, &animation).unwrap(), 3.0);

    // Text takes more bytes than tiles do.
    let tiling = problem(4, (1, 2)).solve(Dialect::Assignment);
    (style.scale, style.labels) = (Scale::Cell(24), true);
    assert_near_estimates(&Figure::animated(&tiling, &style, &animation).unwrap(), 4.0);
}

fn assert_near_estimates(figure: &Figure, most: f64) {
    let is_near = |format, file_layout, files: Vec<u8>| {
        let ratio = figure.estimate(format, file_layout).bytes as f64 / files.len() as f64;
        assert!((0.3..most).contains(&ratio), "{format:?}, {file_layout:?}: {ratio}");
    };
    for format in [Format::Png, Format::Svg, Format::Pdf] {
        let mut files = Vec::new();
        (0..figure.frames()).for_each(|at| _ = figure.write_frame(at, format, &mut files).unwrap());
        is_near(format, FileLayout::FilePerFrame, files);
    }
    for format in [Format::Pdf, Format::Gif, Format::Apng, Format::Html] {
        let mut file = Vec::new();
        figure.write(format, &mut file).unwrap();
        is_near(format, FileLayout::OneFile, file);
    }
}
