//! `plot-tiles frames`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{ValueEnum, value_parser};
use plot_tiles::{Animation, Figure, Format, Sequence};

use crate::args::{BoardArgs, FigureArgs, levels, one_of};
use crate::output::Outputs;
use crate::target::{self, Target};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  plot-tiles frames -n 3 --hole 1,2 -o images/
  plot-tiles frames -n 4 --hole 10,10 --sequence levels -o levels.gif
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

    #[command(flatten)]
    steps: StepArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Steps")]
struct StepArgs {
    /// The induction proof, a level at a time, or a tile at a time
    #[arg(long, value_name = "NAME", default_value = "proof")]
    sequence: SequenceName,
    /// How many recursion levels `proof` opens up [default: 1]
    #[arg(long, value_name = "D|all", value_parser = depth)]
    depth: Option<usize>,
    /// How many tiles each frame of `tiles` adds [default: 1]
    #[arg(long, value_name = "K")]
    per_frame: Option<NonZeroUsize>,
    /// Write under each frame what its step does
    #[arg(long)]
    captions: bool,
    /// Leave out the red dividers
    #[arg(long)]
    no_dividers: bool,
    /// How long a frame shows, up to 30000 [default: shorter for more frames]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=30_000))]
    delay: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SequenceName {
    Proof,
    Levels,
    Tiles,
}

fn depth(text: &str) -> Result<usize, &'static str> {
    levels(text).ok().filter(|&depth| depth > 0).ok_or("give a number from 1, or `all`")
}

impl StepArgs {
    fn animation(&self) -> Result<Animation> {
        let mut animation = Animation::default();
        animation.sequence = match (self.sequence, self.depth, self.per_frame) {
            (SequenceName::Proof, depth, None) => Sequence::Proof { depth: depth.unwrap_or(1) },
            (SequenceName::Levels, None, None) => Sequence::Levels,
            (SequenceName::Tiles, None, per_frame) => {
                Sequence::Tiles { per_frame: per_frame.map_or(1, NonZeroUsize::get) }
            }
            (SequenceName::Proof | SequenceName::Levels, _, Some(_)) => {
                bail!("--per-frame goes with --sequence tiles")
            }
            _ => bail!("--depth goes with --sequence proof"),
        };
        animation.captions = self.captions;
        animation.no_dividers = self.no_dividers;
        animation.delay = self.delay.map(Duration::from_millis);
        Ok(animation)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let outputs = Outputs::new(args.board.source()?);
    ensure!(
        !args.output.is_empty(),
        "frames needs -o: a folder for numbered files, as in `-o images/`, or a .gif, .apng, .pdf \
         or .html file"
    );
    let targets = target::of_frames(&args.output, args.format, &outputs)?;
    let (style, animation) = (args.figure.style(), args.steps.animation()?);
    let tiling = args.board.tiling(|problem| {
        let vet = |format| Figure::check_limits(problem, &style, Some(&animation), format);
        targets.iter().map(Target::format).try_for_each(vet)
    })?;
    target::write(&Figure::animated(&tiling, &style, &animation)?, &targets, &outputs)?;
    outputs.commit()
}
