//! `plot-tiles frames`

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::builder::Resettable;
use clap::{ValueEnum, value_parser};
use plot_tiles::{Animation, Cell, Figure, Format, Input, Problem, Sequence};

use crate::args::{
    BoardArgs, ProblemArgs, RARE, TeachingArgs, levels, one_of, parse_seconds, range,
    refuse_detached_values,
};
use crate::input;
use crate::output::Outputs;
use crate::target::{self, Target};

#[derive(clap::Args)]
// `holes` needs no hole.
#[command(mut_arg("n", |n| n.requires(Resettable::Reset)))]
#[command(after_help = "\
Examples:
  plot-tiles frames -n 3 --hole 1,2 -o images/
  plot-tiles frames -n 3 --hole 1,2 --motion --explode --captions --size 480 -o proof.gif
  plot-tiles frames -n 3 --hole 1,2 --sheet --captions --size 16cm -o proof.pdf
  plot-tiles frames -n 3 --hole 5,6 --sequence calls --tree -o calls.gif
  plot-tiles frames -n 3 --hole 1,2 --depth all -o player.html
  plot-tiles frames examples/broken.txt --sequence tiles --labels -o replay.gif")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// A folder for t0.png, t1.png, ..., or one .gif, .apng, .pdf or .html file. May be repeated
    #[arg(short, long, value_name = "DIR|FILE", help_heading = "Output")]
    output: Vec<PathBuf>,
    /// The format of numbered files (png, svg or pdf), or of `-o -` [default: png]
    #[arg(long, help_heading = "Output", value_parser = one_of(target::FORMATS))]
    format: Option<Format>,

    /// The proof, or a call, level, tile or hole at a time [default: proof]
    #[arg(long, value_name = "NAME", help_heading = STEPS)]
    sequence: Option<SequenceName>,
    /// How many recursion levels `proof` opens up [default: 1]
    #[arg(long, value_name = "D|all", value_parser = depth, help_heading = STEPS)]
    depth: Option<usize>,
    /// Write under each frame what its step does
    #[arg(long, help_heading = STEPS)]
    captions: bool,
    /// Move from step to step, with eased frames between them
    #[arg(long, help_heading = STEPS)]
    motion: bool,
    /// The seconds that the whole animation takes
    #[arg(long, value_name = "SECS", value_parser = parse_seconds, help_heading = STEPS)]
    duration: Option<Duration>,
    /// Draw the recursion tree and the stack. The default sequence is then `calls`
    #[arg(long, help_heading = STEPS)]
    tree: bool,
    /// Only these frames, from 0, such as 1,4,8 or 2-5
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = STEPS)]
    #[arg(value_parser = frames)]
    only: Vec<RangeInclusive<u16>>,

    #[command(flatten)]
    figure: TeachingArgs,

    /// How many tiles each frame of `tiles` adds [default: 1]
    #[arg(long, value_name = "K", help_heading = RARE)]
    per_frame: Option<NonZeroUsize>,
    /// Leave out the red dividers
    #[arg(long, help_heading = RARE)]
    no_dividers: bool,
    /// How long a frame shows, up to 30000 [default: shorter for more frames]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=30_000))]
    #[arg(conflicts_with = "sheet", help_heading = RARE)]
    delay: Option<u64>,
}

const STEPS: &str = "Steps";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SequenceName {
    Proof,
    Calls,
    Levels,
    Tiles,
    Holes,
}

fn depth(text: &str) -> Result<usize, &'static str> {
    levels(text).ok().filter(|&depth| depth > 0).ok_or("give a number from 1, or `all`")
}

fn frames(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    range(text).ok_or("give frame numbers from 0, or rising ranges of them, such as 1,4,8 or 2-5")
}

impl Args {
    /// For a replay of a file, -n and --hole name no board, but what the program was asked.
    fn board(&self) -> Result<(BoardArgs, Option<Problem>)> {
        let BoardArgs { file, problem: ProblemArgs { n, hole }, reading } = &self.board;
        let first = (self.sequence == Some(SequenceName::Holes)).then_some(Cell::new(0, 0));
        let problem = ProblemArgs { n: *n, hole: hole.or(first) };
        ensure!(
            n.is_none() || problem.hole.is_some(),
            "-n needs --hole R,C. Only --sequence holes, which shows every hole, has none"
        );
        let (problem, asked) = match file.is_some() && self.sequence == Some(SequenceName::Tiles) {
            true => (ProblemArgs { n: None, hole: None }, problem.get()?),
            false => (problem, None),
        };
        Ok((BoardArgs { file: file.clone(), problem, reading: reading.clone() }, asked))
    }

    fn animation(&self) -> Result<Animation> {
        let mut animation = Animation::default();
        let implied = if self.tree && self.depth.is_none() {
            SequenceName::Calls
        } else {
            SequenceName::Proof
        };
        animation.sequence = match (self.sequence.unwrap_or(implied), self.depth, self.per_frame) {
            (SequenceName::Proof, depth, None) => Sequence::Proof { depth: depth.unwrap_or(1) },
            (SequenceName::Calls, None, None) => Sequence::Calls,
            (SequenceName::Levels, None, None) => Sequence::Levels,
            (SequenceName::Holes, None, None) => Sequence::Holes,
            (SequenceName::Tiles, None, per_frame) => {
                Sequence::Tiles { per_frame: per_frame.map_or(1, NonZeroUsize::get) }
            }
            (name, _, Some(_)) if name != SequenceName::Tiles => {
                bail!("--per-frame goes with --sequence tiles")
            }
            _ => bail!("--depth goes with --sequence proof"),
        };
        animation.captions = self.captions;
        animation.sheet = self.figure.sheet.is_some();
        animation.tree = self.tree;
        animation.only = self.only.iter().cloned().flatten().map(usize::from).collect();
        animation.no_dividers = self.no_dividers;
        animation.delay = self.delay.map(Duration::from_millis);
        animation.motion = self.motion;
        animation.duration = self.duration;
        Ok(animation)
    }
}

pub fn run(args: &Args) -> Result<()> {
    refuse_detached_values()?;
    let (board, asked) = args.board()?;
    let outputs = Outputs::new(board.source()?);
    ensure!(
        !args.output.is_empty(),
        "frames needs -o: a folder for numbered files, as in `-o images/`, or a .gif, .apng, .pdf \
         or .html file"
    );
    let (style, animation) = (args.figure.style(), args.animation()?);
    let targets = match animation.sheet {
        true => target::of_sheet(&args.output, args.format, &outputs)?,
        false => target::of_frames(&args.output, args.format, animation.only.len() == 1, &outputs)?,
    };
    let plays = |target: &Target| match target {
        Target::Folder(..) => animation.motion,
        _ => matches!(target.format(), Format::Gif | Format::Apng | Format::Html),
    };
    ensure!(
        animation.duration.is_none() || targets.iter().any(plays),
        "--duration needs something that plays: a .gif, .apng or .html file, or a folder with --motion"
    );
    let vet = |problem| {
        let vet = |format| Figure::check_limits(problem, &style, Some(&animation), format);
        targets.iter().map(Target::format).try_for_each(vet)
    };
    let write = |figure: Figure| target::write(&figure, &targets, &outputs);
    match board.answer_to(asked)? {
        // Only this sequence stops where a program went wrong.
        Input::Output(output) if matches!(animation.sequence, Sequence::Tiles { .. }) => {
            let report = output.check(asked, board.reading.dialect);
            input::warn_of_faults(&report.tiling);
            write(Figure::replay(&report, &style, &animation)?)?;
        }
        Input::Problem(_) if asked.is_some() => {
            bail!("the file holds a problem, not a program's output: leave out -n and --hole")
        }
        input => write(Figure::animated(&board.tiling_of(input, vet)?, &style, &animation)?)?,
    }
    outputs.commit()
}
