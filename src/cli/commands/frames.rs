//! `plot-tiles frames`

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{ValueEnum, value_parser};
use plot_tiles::{Animation, Figure, Format, Sequence};

use crate::args::{BoardArgs, RARE, TeachingArgs, levels, one_of, range};
use crate::output::Outputs;
use crate::target::{self, Target};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  plot-tiles frames -n 3 --hole 1,2 -o images/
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

    /// The induction proof, or a call, a level or a tile at a time [default: proof]
    #[arg(long, value_name = "NAME", help_heading = STEPS)]
    sequence: Option<SequenceName>,
    /// How many recursion levels `proof` opens up [default: 1]
    #[arg(long, value_name = "D|all", value_parser = depth, help_heading = STEPS)]
    depth: Option<usize>,
    /// Write under each frame what its step does
    #[arg(long, help_heading = STEPS)]
    captions: bool,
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

#[derive(Clone, Copy, ValueEnum)]
enum SequenceName {
    Proof,
    Calls,
    Levels,
    Tiles,
}

fn depth(text: &str) -> Result<usize, &'static str> {
    levels(text).ok().filter(|&depth| depth > 0).ok_or("give a number from 1, or `all`")
}

fn frames(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    range(text).ok_or("give frame numbers from 0, or rising ranges of them, such as 1,4,8 or 2-5")
}

impl Args {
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
            (SequenceName::Tiles, None, per_frame) => {
                Sequence::Tiles { per_frame: per_frame.map_or(1, NonZeroUsize::get) }
            }
            (SequenceName::Proof | SequenceName::Calls | SequenceName::Levels, _, Some(_)) => {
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
    let (style, animation) = (args.figure.style(), args.animation()?);
    let targets = match animation.sheet {
        true => target::of_sheet(&args.output, args.format, &outputs)?,
        false => target::of_frames(&args.output, args.format, animation.only.len() == 1, &outputs)?,
    };
    let tiling = args.board.tiling(|problem| {
        let vet = |format| Figure::check_limits(problem, &style, Some(&animation), format);
        targets.iter().map(Target::format).try_for_each(vet)
    })?;
    target::write(&Figure::animated(&tiling, &style, &animation)?, &targets, &outputs)?;
    outputs.commit()
}
