//! The program as it runs: its calls as frames, or as lines of text.

use std::io::{BufWriter, Write};

use super::{Divider, Focus, HoleKind, Timeline, captions, level_of, root};
use crate::board::{Call, Dialect, Problem, Tiling};
use crate::error::Result;
use crate::scene::Life;

impl Timeline {
    pub(super) fn by_call(&mut self, tiling: &Tiling) {
        self.tiles_fade = true;
        self.run(tiling, root(tiling));
        self.step(captions::ending(tiling));
    }

    fn run(&mut self, tiling: &Tiling, call: Call) {
        if tiling.grid.get(call.corner).is_none() {
            return;
        }
        let (block, level, from) = (call.region(), level_of(tiling, call), self.captions.len());
        let count = self.place(tiling, &block, |tile| tile == level);
        if count > 0 {
            let hole_kind = self.hole_kind(tiling, call);
            let life =
                Life::only(self.step_of(call, captions::call(tiling, call, count, hole_kind)));
            self.focus.push(Focus { block: block.clone(), life, is_tinted: true });
            self.pretend_holes
                .extend((hole_kind == Some(HoleKind::Pretend)).then_some((call.hole, life)));
        }
        call.children().for_each(|child| self.run(tiling, child));
        if call.side > 2 {
            self.dividers.push(Divider {
                block,
                level,
                life: Life { from, to: self.captions.len() },
            });
        }
    }
}

impl Problem {
    /// Writes a line for each call of the reference solution, indented by its depth.
    ///
    /// ```
    /// use plot_tiles::{Cell, Dialect, Problem};
    ///
    /// let mut text = Vec::new();
    /// Problem::new(1, Cell::new(0, 1))?.write_trace(Dialect::Assignment, &mut text)?;
    /// assert_eq!(text, b"tile(top=0, left=0, size=2, hole=(0,1)) places 00 at 0,0 1,0 1,1\n");
    /// # Ok::<(), plot_tiles::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the writer fails.
    pub fn write_trace(&self, dialect: Dialect, writer: impl Write) -> Result<()> {
        let (mut writer, digits) = (BufWriter::new(writer), dialect.digits());
        let (mut number, mut written) = (dialect.first_tile(), Ok(()));
        self.root().all(&mut |call| {
            let indent = 2 * (self.n() - call.side.ilog2()) as usize;
            let (call, [a, b, c]) = (captions::signature(call), call.tile());
            written =
                writeln!(writer, "{:indent$}{call} places {number:0digits$} at {a} {b} {c}", "");
            number += 1;
            written.is_ok()
        });
        Ok(written.and_then(|()| writer.flush())?)
    }
}
