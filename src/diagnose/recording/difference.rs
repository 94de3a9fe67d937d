//! Why a run that wrote the right tiles is not `exact`: their labels, the hole's, or the printing.

use std::collections::HashMap;

use super::finding::{Finding, FindingKind, Remark, block, listed};
use super::placing::{Placing, Role};
use super::trace::Site;
use super::writes::Recording;
use crate::board::{Call, Cell, Dialect, Tiling, number};
use crate::diagnose::check::Verdict;

impl Recording {
    pub(super) fn difference(
        &self,
        placing: &Placing,
        printed: Option<&Tiling>,
        verdict: Verdict,
        dialect: Dialect,
    ) -> Finding {
        let printed = printed.filter(|printed| printed.grid.fits(&self.problem));
        // A program may keep its labels one higher than it prints them.
        let is_faithful = verdict <= Verdict::SharedLabels || self.is_as_printed(printed);
        let of_labels = printed.filter(|_| is_faithful).and_then(|printed| {
            let hole = self.hole_label(placing, printed, dialect);
            let tiles = self.tile_label(placing, printed, dialect);
            if verdict == Verdict::Invalid { hole.or(tiles) } else { tiles.or(hole) }
        });
        of_labels.unwrap_or_else(|| self.printing(placing, printed, verdict, dialect))
    }

    /// The first tile that has another's label, or else not the reference's number.
    fn tile_label(&self, placing: &Placing, printed: &Tiling, dialect: Dialect) -> Option<Finding> {
        let mut reference: Vec<Call> = Vec::new();
        self.problem.root().visit(&mut |call| reference.push(call));
        let first = i64::from(dialect.first_tile());
        let numbers: HashMap<Cell, i64> = reference
            .iter()
            .zip(first..)
            .flat_map(|(it, n)| it.tile().map(|cell| (cell, n)))
            .collect();
        let shown = |cell: Cell| printed.grid.names.spell(printed.grid[cell]);
        let last = placing.last_writes(self);
        let tiles = placing.tiles.iter().enumerate().filter_map(|(tile, own)| {
            let stays =
                |&write: &usize| Some((write, self.cell(write).filter(|it| last[it] == write)?));
            let (write, cell) = own.iter().find_map(stays)?;
            Some((tile, write, cell, *numbers.get(&cell)?))
        });

        let mut cell_with = HashMap::new();
        let reused = tiles.clone().find_map(|tile @ (_, _, cell, _)| {
            let earlier = self.call_that_covers(cell_with.insert(shown(cell), cell)?)?.tile();
            // A program may write over a cell and then put its label back.
            let cells = listed(Some(earlier).filter(|earlier| !earlier.contains(&cell))?);
            Some((tile, format!("the tile on {cells} has that label already")))
        });
        let kind = if reused.is_some() { FindingKind::LabelReused } else { FindingKind::Numbering };
        let ((tile, write, cell, _), why) = reused.or_else(|| {
            let tile @ (_, _, cell, due) =
                tiles.clone().find(|&(_, _, cell, due)| number(&shown(cell)) != Some(due))?;
            let owner =
                number(&shown(cell)).and_then(|it| usize::try_from(it.checked_sub(first)?).ok());
            let owner = owner.and_then(|index| reference.get(index)).map_or(String::new(), |&it| {
                format!(", and gives {} to the tile of {}", shown(cell), block(it))
            });
            Some((tile, format!("the reference numbers it {due:00$}{owner}", dialect.digits())))
        })?;
        let is_changed = !self.writes[write].is_printed_as(&shown(cell));
        if is_changed && number(&self.writes[write].label) == numbers.get(&cell).copied() {
            return None;
        }
        let call = self.call_that_covers(cell)?;
        let printed_as =
            if is_changed { format!(" (printed {})", shown(cell)) } else { String::new() };
        let (label, cells) = (&self.writes[write].label, listed(call.tile()));
        let message =
            format!("writes {label}{printed_as} on {cells}. The tile is right, but {why}");
        let own = &placing.tiles[tile];
        Some(Finding {
            tile: Some(tile),
            moment: own[own.len() - 1] + 1,
            wrong_cells: call.tile().into(),
            ..self.about_write(kind, write, own, message)
        })
    }

    fn hole_label(&self, placing: &Placing, printed: &Tiling, dialect: Dialect) -> Option<Finding> {
        let (hole, due) = (self.problem.hole(), dialect.hole());
        let shown = printed.grid.names.spell(printed.grid[hole]);
        if number(&shown) == Some(due) {
            return None;
        }
        let kind = FindingKind::Numbering;
        match placing.roles.iter().rposition(|&role| role == Role::HoleMark) {
            Some(write) if self.writes[write].is_printed_as(&shown) => {
                let message = format!("marks the hole with {shown}, where the reference has {due}");
                Some(self.about_write(kind, write, &[write], message))
            }
            Some(_) => None,
            None => {
                let message = format!(
                    "never writes to the hole at {hole}, and prints {shown} for it, where the \
                     reference has {due}"
                );
                let remark = Remark { message, stack: Vec::new() };
                Some(Finding::new(kind, self.problem, remark, self.writes.len()))
            }
        }
    }

    fn printing(
        &self,
        placing: &Placing,
        printed: Option<&Tiling>,
        verdict: Verdict,
        dialect: Dialect,
    ) -> Finding {
        let mut last = Vec::from_iter(placing.last_writes(self));
        last.sort_unstable();
        let changed = printed.filter(|_| verdict != Verdict::Reformatted).and_then(|printed| {
            last.into_iter().find_map(|(cell, write)| {
                let (write, shown) =
                    (&self.writes[write], printed.grid.names.spell(printed.grid[cell]));
                (!write.is_printed_as(&shown)).then(|| {
                    format!(
                        "prints {shown} for {}, where the board has {}",
                        write.place(),
                        write.label
                    )
                })
            })
        });
        let (site, message) = match (changed, self.first_different_line(dialect)) {
            (Some(message), _) => (self.busiest_print(), message),
            (None, Some(difference)) => difference,
            (None, None) => {
                (None, "prints by other means than `print` or `sys.stdout.write`".into())
            }
        };
        let remark = Remark { message, stack: self.trace.stack(site) };
        Finding::new(FindingKind::Printing, self.problem, remark, self.writes.len())
    }

    /// The last print of the line that prints most digits.
    fn busiest_print(&self) -> Option<Site> {
        let mut lengths: HashMap<usize, usize> = HashMap::new();
        let prints = &self.trace.prints;
        prints.iter().for_each(|(text, site)| {
            *lengths.entry(site.line).or_default() +=
                text.bytes().filter(u8::is_ascii_digit).count()
        });
        prints.iter().map(|&(_, site)| site).max_by_key(|site| lengths[&site.line])
    }

    /// The print that first departs from the reference's text, and how.
    fn first_different_line(&self, dialect: Dialect) -> Option<(Option<Site>, String)> {
        let mut reference = Vec::new();
        self.problem.write_solution(dialect, &mut reference).ok()?;
        let reference = String::from_utf8_lossy(&reference);
        let prints = &self.trace.prints;
        let text: String = prints.iter().map(|(text, _)| text.as_str()).collect();
        if text.trim().is_empty() {
            return Some((None, "prints nothing with `print` or `sys.stdout.write`".into()));
        }
        let (mut due_lines, mut start) = (reference.lines().map(str::trim_end), 0);
        for (index, line) in text.split_inclusive('\n').chain([""]).enumerate() {
            let (found, due) = (line.trim_end(), due_lines.next().unwrap_or_default());
            if found != due {
                let same = found.bytes().zip(due.bytes()).take_while(|(a, b)| a == b).count();
                let mut end = 0;
                let print = prints.iter().find(|(text, _)| {
                    end += text.len();
                    end > start + same
                });
                let quote = |line: &str| match &line[same.saturating_sub(30).min(line.len())..] {
                    "" => "nothing".into(),
                    rest => format!("{:?}", String::from_iter(rest.chars().take(60))),
                };
                let (found, due, line) = (quote(found), quote(due), index + 1);
                let message = format!(
                    "prints {found} on line {line} of the output, where the reference has {due}"
                );
                return Some((print.or(prints.last()).map(|it| it.1), message));
            }
            start += line.len();
        }
        None
    }
}
