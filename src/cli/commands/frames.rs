//! `plot-tiles frames`: the steps of a tiling, as numbered files, an animation or a sheet.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::Resettable;
use clap::{ValueEnum, value_parser};
use plot_tiles::{Animation, Cell, Figure, Format, Input, Problem, Sequence, Style};

use crate::args::{
    BoardArgs, ProblemArgs, RARE, TeachingArgs, one_of, parse_levels, parse_range, parse_seconds,
};
use crate::describe::DescriptionFile;
use crate::flags::spell;
use crate::output::Outputs;
use crate::target::{self, Target};
use crate::{input, parse};

#[derive(clap::Args)]
// Here -n may come without --hole, for `--sequence holes`.
#[command(mut_arg("n", |n| n.requires(Resettable::Reset)))]
#[command(after_help = "\
Examples:
  plot-tiles frames -n 3 --hole 1,2 -o images/
  plot-tiles frames -n 4 --hole 5,9 --zoom --motion --captions --size 480 -o zoom.gif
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
    #[arg(long, value_name = "D|all", value_parser = parse_depth, help_heading = STEPS)]
    depth: Option<usize>,
    /// Follow the proof into a quadrant, down to the base case and back out
    #[arg(long, conflicts_with = "depth", help_heading = STEPS)]
    zoom: bool,
    /// Write under each frame what its step does
    #[arg(long, help_heading = STEPS)]
    captions: bool,
    /// Your own captions, a line for each step. An empty line keeps ours. Implies --captions
    #[arg(long, value_name = "FILE", help_heading = STEPS)]
    caption_file: Option<PathBuf>,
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
    #[arg(value_parser = parse_frames)]
    only: Vec<RangeInclusive<u16>>,

    #[command(flatten)]
    figure: TeachingArgs,

    /// How many tiles each frame of `tiles` adds [default: 1]
    #[arg(long, value_name = "K", help_heading = RARE)]
    per_frame: Option<NonZeroUsize>,
    /// Leave out the red dividers
    #[arg(long, help_heading = RARE)]
    no_dividers: bool,
    /// How long a frame shows, up to 30000 [default: the time to read its caption]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=30_000))]
    #[arg(conflicts_with = "sheet", help_heading = RARE)]
    delay: Option<u64>,
}

/// The heading in the help of the flags that choose the steps.
const STEPS: &str = "Steps";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SequenceName {
    Proof,
    Calls,
    Levels,
    Tiles,
    Holes,
}

fn parse_depth(text: &str) -> Result<usize, &'static str> {
    match parse_levels(text) {
        Ok(depth) if depth > 0 => Ok(depth),
        _ => Err("give a number from 1, or `all`"),
    }
}

fn parse_frames(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    parse_range(text)
        .ok_or("give frame numbers from 0, or rising ranges of them, such as 1,4,8 or 2-5")
}

pub fn run(args: &Args) -> Result<()> {
    parse::refuse_detached_values()?;
    let (board, asked) = args.board_and_asked_problem()?;
    let mut sources = args.figure.inputs();
    sources.extend(args.caption_file.as_deref());
    sources.extend(board.source()?);
    let outputs = Outputs::new(sources);
    ensure!(
        !args.output.is_empty(),
        "frames needs -o: a folder for numbered files, as in `-o images/`, or a .gif, .apng, .pdf \
         or .html file"
    );
    let style = args.figure.style();
    let animation = args.animation()?;
    let targets = args.targets(&animation, &outputs)?;
    let descriptions = DescriptionFile::claim(args.figure.describe.as_deref(), &targets, &outputs)?;

    // The figure borrows from one of these.
    let diagnosis;
    let tiling;
    let figure = match board.read(asked)? {
        // A replay of a program's output stops where the program went wrong. It is the only
        // sequence that needs a diagnosis.
        Input::Output(output) if matches!(animation.sequence, Sequence::Tiles { .. }) => {
            diagnosis = output.check(asked, board.reading.dialect);
            input::warn_of_faults(&diagnosis.tiling);
            Figure::replay(&diagnosis, &style, &animation)?
        }
        Input::Problem(_) if asked.is_some() => bail!(
            "the file holds a problem, not a program's output: leave out {} and {}",
            spell("-n"),
            spell("--hole")
        ),
        input => {
            tiling = board
                .tiling(input, |problem| check_limits(problem, &style, &animation, &targets))?;
            Figure::animated(&tiling, &style, &animation)?
        }
    };
    target::write(&figure, &targets, &outputs)?;
    if let Some(descriptions) = descriptions {
        descriptions.write(&figure, &targets, &outputs)?;
    }
    outputs.commit()
}

/// Refuses a problem whose frames would be too many or too large for one of the targets.
fn check_limits(
    problem: Problem,
    style: &Style,
    animation: &Animation,
    targets: &[Target],
) -> plot_tiles::Result<()> {
    for target in targets {
        Figure::check_limits(problem, style, Some(animation), target.format())?;
    }
    Ok(())
}

impl Args {
    /// Returns the flags that name the board, and what its program was asked, if that is known.
    /// In a replay of a file, -n and --hole give the second and not the first.
    fn board_and_asked_problem(&self) -> Result<(BoardArgs, Option<Problem>)> {
        let mut board = self.board.clone();
        if self.sequence == Some(SequenceName::Holes) {
            // The sequence visits every hole, so any will do to start with.
            board.problem.hole.get_or_insert(Cell::new(0, 0));
        }
        ensure!(
            board.problem.n.is_none() || board.problem.hole.is_some(),
            "{} needs {}. Only {}, which shows every hole, has none",
            spell("-n"),
            spell("--hole R,C"),
            spell("--sequence holes")
        );
        let mut asked = None;
        if board.file.is_some() && self.sequence == Some(SequenceName::Tiles) {
            asked = board.problem.get()?;
            board.problem = ProblemArgs { n: None, hole: None };
        }
        Ok((board, asked))
    }

    fn animation(&self) -> Result<Animation> {
        let mut animation = Animation::default();
        animation.sequence = self.sequence()?;
        animation.captions = self.captions || self.caption_file.is_some();
        if let Some(path) = &self.caption_file {
            let text = input::read_text(path).with_context(|| path.display().to_string())?;
            animation.own_captions = text.lines().map(String::from).collect();
        }
        animation.sheet = self.figure.sheet.is_some();
        animation.tree = self.tree;
        animation.only = self.only.iter().cloned().flatten().map(usize::from).collect();
        animation.no_dividers = self.no_dividers;
        animation.delay = self.delay.map(Duration::from_millis);
        animation.motion = self.motion;
        animation.duration = self.duration;
        Ok(animation)
    }

    /// Returns the sequence that is named or implied, and refuses the flags of another one.
    fn sequence(&self) -> Result<Sequence> {
        let name = match self.sequence {
            Some(name) => name,
            None if self.tree && self.depth.is_none() && !self.zoom => SequenceName::Calls,
            None => SequenceName::Proof,
        };
        if self.per_frame.is_some() && name != SequenceName::Tiles {
            bail!("{} goes with {}", spell("--per-frame"), spell("--sequence tiles"));
        }
        if self.depth.is_some() && name != SequenceName::Proof {
            bail!("{} goes with {}", spell("--depth"), spell("--sequence proof"));
        }
        if self.zoom && name != SequenceName::Proof {
            bail!("{} goes with {}", spell("--zoom"), spell("--sequence proof"));
        }
        Ok(match name {
            SequenceName::Proof if self.zoom => Sequence::Zoom,
            SequenceName::Proof => Sequence::Proof { depth: self.depth.unwrap_or(1) },
            SequenceName::Calls => Sequence::Calls,
            SequenceName::Levels => Sequence::Levels,
            SequenceName::Holes => Sequence::Holes,
            SequenceName::Tiles => {
                Sequence::Tiles { per_frame: self.per_frame.map_or(1, NonZeroUsize::get) }
            }
        })
    }

    fn targets(&self, animation: &Animation, outputs: &Outputs) -> Result<Vec<Target>> {
        let targets = if animation.sheet {
            target::for_sheet(&self.output, self.format, outputs)?
        } else {
            let has_one_frame = animation.only.len() == 1;
            target::for_frames(&self.output, self.format, has_one_frame, outputs)?
        };
        let plays = |target: &Target| match target {
            Target::Folder { .. } => animation.motion,
            _ => matches!(target.format(), Format::Gif | Format::Apng | Format::Html),
        };
        ensure!(
            animation.duration.is_none() || targets.iter().any(plays),
            "{} needs something that plays: a .gif, .apng or .html file, or a folder with {}",
            spell("--duration"),
            spell("--motion")
        );
        Ok(targets)
    }
}
