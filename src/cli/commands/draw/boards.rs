//! The flags that name the boards to draw: several, or one without a hole.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use plot_tiles::{Cell, Problem, Tiling};

use crate::args::{BoardArgs, ProblemArgs, ReadingArgs, cell, parse_order};
use crate::console;
use crate::input::{self, STANDARD};

#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardsArgs {
    /// Programs' outputs, or the assignment's inputs to solve [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The board's side is 2^N, for N from 1 to 12
    #[arg(short, allow_negative_numbers = true, value_parser = parse_order)]
    n: Option<u32>,
    /// The missing cell's row and column, from 0 at the top left. Repeat it for more boards
    #[arg(long, value_name = "R,C", requires = "n", allow_hyphen_values = true)]
    #[arg(value_parser = cell)]
    hole: Vec<Cell>,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub enum Boards {
    Named(Vec<BoardArgs>),
    /// The empty board of this n.
    Bare(u32),
}

impl BoardsArgs {
    /// A board needs no hole if it `is_bare` of tiles.
    pub fn get(&self, is_bare: bool) -> Result<Boards> {
        if let Some(n) = self.n.filter(|_| self.hole.is_empty()) {
            ensure!(
                is_bare && self.files.is_empty(),
                "-n needs --hole R,C. Only the empty board, with --levels 0 and no file, has none"
            );
            return Ok(Boards::Bare(n));
        }
        let piped = self.files.iter().filter(|file| *file == Path::new(STANDARD));
        ensure!(piped.count() <= 1, "standard input can be read only once: give `-` once");
        let board = |index: usize| BoardArgs {
            file: self.files.get(index).cloned(),
            problem: ProblemArgs { n: self.n, hole: self.hole.get(index).copied() },
            reading: self.reading.clone(),
        };
        Ok(Boards::Named((0..self.files.len().max(self.hole.len()).max(1)).map(board).collect()))
    }
}

impl Boards {
    /// The files that they come from.
    pub fn sources(&self) -> Result<Vec<&Path>> {
        match self {
            Self::Named(boards) => {
                boards.iter().flat_map(|board| board.source().transpose()).collect()
            }
            Self::Bare(_) => Ok(Vec::new()),
        }
    }

    /// A problem is solved only if it passes `vet`.
    pub fn tilings(&self, vet: impl Fn(Problem) -> plot_tiles::Result<()>) -> Result<Vec<Tiling>> {
        match self {
            Self::Named(boards) => {
                let tiling = |board: &BoardArgs| {
                    let tiling = board.tiling(&vet)?;
                    if let Some(file) = &board.file
                        && boards.len() > 1
                        && !tiling.faults().is_empty()
                    {
                        console::note(&format!("the faults above are in {}", input::name(file)));
                    }
                    Ok(tiling)
                };
                boards.iter().map(tiling).collect()
            }
            &Self::Bare(n) => {
                vet(Problem::new(n, Cell::new(0, 0))?)?;
                Ok(vec![Tiling::empty(n)?])
            }
        }
    }
}
