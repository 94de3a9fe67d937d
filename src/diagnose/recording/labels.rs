//! Explains a watched run that wrote the right tiles and still is not `exact`. The cause is in the
//! tiles' labels, the hole's label, or the printing.

use std::collections::HashMap;

use super::roles::{Role, WriteRoles};
use super::trace::Location;
use super::{Recording, list_cells, name_block};
use crate::board::{Call, Cell, Dialect, FaultKind, Tiling, number};
use crate::diagnose::finding::{Finding, FindingKind};
use crate::diagnose::judge::{RecordedPlace, WrongStep};
use crate::diagnose::verdict::{TextDifference, Verdict};

/// A tile of the run that is still on the board at its end.
struct SurvivingTile {
    /// Its place among the run's tiles.
    tile: usize,
    /// The first of its writes that nothing was written over.
    write: usize,
    /// The reference's call that places it.
    call: Call,
    /// The label that was printed for it.
    printed: String,
    /// The number that the reference gives it.
    due: i64,
}

impl Recording {
    pub(super) fn describe_right_tiles(
        &self,
        roles: &WriteRoles,
        printed: Option<&Tiling>,
        verdict: Verdict,
        dialect: Dialect,
    ) -> Finding {
        let printed = printed.filter(|printed| printed.grid.fits(&self.problem));
        // The labels are to blame only if the printed board shows them. A correct tiling does, even
        // where the program keeps each label one higher than it prints it.
        if let Some(board) = printed
            && (verdict <= Verdict::SharedLabels || self.is_as_printed(printed))
        {
            let hole = self.describe_hole_label(roles, board, dialect);
            let tile = self.describe_tile_label(roles, board, dialect);
            // Right tiles make an invalid board only if the hole looks like one of them.
            let first = if verdict == Verdict::Invalid { hole.or(tile) } else { tile.or(hole) };
            if let Some(finding) = first {
                return finding;
            }
        }
        self.describe_printing(roles, printed, verdict, dialect)
    }

    /// Describes the first tile that has another's label, or else not the reference's number.
    fn describe_tile_label(
        &self,
        roles: &WriteRoles,
        printed: &Tiling,
        dialect: Dialect,
    ) -> Option<Finding> {
        let mut reference = Vec::new();
        self.problem.root().visit(&mut |call| reference.push(call));
        let tiles = self.surviving_tiles(roles, printed, &reference, dialect);
        let (kind, (tile, reason)) = match find_reused_label(&tiles) {
            Some(reused) => (FindingKind::Fault(FaultKind::LabelReused), reused),
            None => (FindingKind::Numbering, find_wrong_number(&tiles, &reference, dialect)?),
        };

        let write = &self.writes[tile.write];
        let mut label = write.label.clone();
        if !write.is_printed_as(&tile.printed) {
            if number(&write.label) == Some(tile.due) {
                // The right number was written, so the printing changed it.
                return None;
            }
            label += &format!(" (printed {})", tile.printed);
        }
        let cells = list_cells(tile.call.tile());
        let message = format!("writes {label} on {cells}. The tile is right, but {reason}");
        let own = &roles.tiles[tile.tile];
        let place = RecordedPlace {
            moment: own[own.len() - 1] + 1,
            tile: Some(tile.tile),
            ..self.place_write(tile.write, own)
        };
        let landed = tile.call.tile().into();
        let step = WrongStep { landed, recorded: Some(place), ..WrongStep::default() };
        Some(Finding::watched(kind, message, self.stack_at(tile.write)).with_step(Some(step)))
    }

    /// Returns the run's tiles in their order, without those that were wholly written over.
    fn surviving_tiles(
        &self,
        roles: &WriteRoles,
        printed: &Tiling,
        reference: &[Call],
        dialect: Dialect,
    ) -> Vec<SurvivingTile> {
        let mut reference_by_cell: HashMap<Cell, (Call, i64)> = HashMap::new();
        for (&call, due) in reference.iter().zip(i64::from(dialect.first_tile())..) {
            reference_by_cell.extend(call.tile().map(|cell| (cell, (call, due))));
        }
        let last_writes = roles.last_writes(self);
        let mut tiles = Vec::new();
        for (tile, own) in roles.tiles.iter().enumerate() {
            let survivor = own.iter().find_map(|&write| {
                let cell = self.cell(write).filter(|cell| last_writes[cell] == write)?;
                Some((write, cell))
            });
            if let Some((write, cell)) = survivor
                && let Some(&(call, due)) = reference_by_cell.get(&cell)
            {
                let printed = printed.grid.names.spell(printed.grid[cell]).into();
                tiles.push(SurvivingTile { tile, write, call, printed, due });
            }
        }
        tiles
    }

    /// Describes a hole that is printed with another label than the reference's.
    fn describe_hole_label(
        &self,
        roles: &WriteRoles,
        printed: &Tiling,
        dialect: Dialect,
    ) -> Option<Finding> {
        let hole = self.problem.hole();
        let due = dialect.hole();
        let shown = printed.grid.names.spell(printed.grid[hole]);
        if number(&shown) == Some(due) {
            return None;
        }
        let Some(mark) = roles.by_write.iter().rposition(|&role| role == Role::HoleMark) else {
            let message = format!(
                "never writes to the hole at {hole}, and prints {shown} for it, where the \
                 reference has {due}"
            );
            return Some(self.finding_at_end(FindingKind::Numbering, message, Vec::new(), None));
        };
        if !self.writes[mark].is_printed_as(&shown) {
            // Another mark was written, so the printing changed it.
            return None;
        }
        let message = format!("marks the hole with {shown}, where the reference has {due}");
        let place = self.place_write(mark, &[]);
        let step = WrongStep { landed: vec![hole], recorded: Some(place), ..WrongStep::default() };
        let finding = Finding::watched(FindingKind::Numbering, message, self.stack_at(mark));
        Some(finding.with_step(Some(step)))
    }

    /// Describes how what was printed differs from a board that is right.
    fn describe_printing(
        &self,
        roles: &WriteRoles,
        printed: Option<&Tiling>,
        verdict: Verdict,
        dialect: Dialect,
    ) -> Finding {
        let (location, message) = if let Some(printed) = printed
            && verdict != Verdict::Reformatted
            && let Some(message) = self.find_misprinted_cell(roles, printed)
        {
            (self.busiest_print(), message)
        } else {
            self.find_misprinted_line(dialect)
        };
        self.finding_at_end(FindingKind::Printing, message, self.trace.stack(location), None)
    }

    /// Words the first cell that is printed with another label than the board has.
    fn find_misprinted_cell(&self, roles: &WriteRoles, printed: &Tiling) -> Option<String> {
        let shown = |cell: Cell| printed.grid.names.spell(printed.grid[cell]);
        let (cell, index) = roles
            .last_writes(self)
            .into_iter()
            .filter(|&(cell, index)| !self.writes[index].is_printed_as(&shown(cell)))
            .min()?;
        let write = &self.writes[index];
        let place = write.place();
        Some(format!("prints {} for {place}, where the board has {}", shown(cell), write.label))
    }

    /// Returns the last run of the line that prints most digits, which is taken to print the board.
    fn busiest_print(&self) -> Option<Location> {
        let mut digits_by_line: HashMap<usize, usize> = HashMap::new();
        for (text, location) in &self.trace.prints {
            let digits = text.bytes().filter(u8::is_ascii_digit).count();
            *digits_by_line.entry(location.line).or_default() += digits;
        }
        let locations = self.trace.prints.iter().map(|&(_, location)| location);
        locations.max_by_key(|location| digits_by_line[&location.line])
    }

    /// Returns the print that first departs from the reference's text, and says how it does.
    fn find_misprinted_line(&self, dialect: Dialect) -> (Option<Location>, String) {
        let prints = &self.trace.prints;
        let text: String = prints.iter().map(|(text, _)| text.as_str()).collect();
        if text.trim().is_empty() {
            return (None, "prints nothing with `print` or `sys.stdout.write`".into());
        }
        let reference = self.problem.solve(dialect);
        let Some(difference) = TextDifference::find(&text, &reference.grid, dialect) else {
            return (None, "prints by other means than `print` or `sys.stdout.write`".into());
        };
        let mut printed_bytes = 0;
        let culprit = prints.iter().find(|(text, _)| {
            printed_bytes += text.len();
            printed_bytes > difference.offset
        });
        let location = culprit.or(prints.last()).map(|&(_, location)| location);
        (location, difference.describe_as_print())
    }
}

/// Returns the first tile that has an earlier one's label, and says which that is.
fn find_reused_label(tiles: &[SurvivingTile]) -> Option<(&SurvivingTile, String)> {
    let mut call_by_label = HashMap::new();
    for tile in tiles {
        // The same call comes twice if a program writes over a cell and puts its label back.
        if let Some(earlier) = call_by_label.insert(&tile.printed, tile.call)
            && earlier != tile.call
        {
            let cells = list_cells(earlier.tile());
            return Some((tile, format!("the tile on {cells} has that label already")));
        }
    }
    None
}

/// Returns the first tile that has not the reference's number, and says whose number it has.
fn find_wrong_number<'a>(
    tiles: &'a [SurvivingTile],
    reference: &[Call],
    dialect: Dialect,
) -> Option<(&'a SurvivingTile, String)> {
    let tile = tiles.iter().find(|tile| number(&tile.printed) != Some(tile.due))?;
    let mut reason =
        format!("the reference numbers it {:0digits$}", tile.due, digits = dialect.digits());
    let owner = number(&tile.printed)
        .and_then(|number| number.checked_sub(dialect.first_tile().into()))
        .and_then(|index| reference.get(usize::try_from(index).ok()?));
    if let Some(&owner) = owner {
        reason += &format!(", and gives {} to the tile of {}", tile.printed, name_block(owner));
    }
    Some((tile, reason))
}
