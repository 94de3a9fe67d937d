//! Explains a watched run that wrote the right tiles and still is not `exact`. The cause is in the
//! tiles' labels or the hole's, or else it is left to `printing`.

use std::collections::{HashMap, HashSet};

use super::findings::FailedRun;
use super::order::Turn;
use super::origin::{CERTAIN, LIKELY, Origin, SYMPTOM};
use super::roles::Role;
use super::search::WrongValue;
use super::{list_cells, name_block, name_tile, spell_label};
use crate::board::{Call, Cell, FaultKind, Tiling, number};
use crate::diagnose::finding::{Duty, Finding, FindingKind};
use crate::diagnose::judge::{RecordedPlace, WrongStep};
use crate::diagnose::verdict::Verdict;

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

impl FailedRun<'_> {
    pub fn explain_right_tiles(&self) -> Finding {
        let printed = self.printed_board();
        // The labels are to blame only if the printed board shows them. A correct tiling does, even
        // where the program keeps each label one higher than it prints it.
        if let Some(board) = printed
            && (self.verdict <= Verdict::SharedLabels || self.recording.is_as_printed(printed))
        {
            let hole = self.explain_hole_label(board);
            let tile = self.explain_tile_label(board);
            // Right tiles make an invalid board only if the hole looks like one of them.
            let first =
                if self.verdict == Verdict::Invalid { hole.or(tile) } else { tile.or(hole) };
            if let Some(finding) = first {
                return finding;
            }
        }
        self.explain_padding().unwrap_or_else(|| self.explain_printing())
    }

    /// Returns the board that was printed, if it has the right size.
    pub fn printed_board(&self) -> Option<&Tiling> {
        self.printed.filter(|printed| printed.grid.fits(&self.recording.problem))
    }

    /// Explains the first tile that has another's label, or else not the reference's number.
    fn explain_tile_label(&self, printed: &Tiling) -> Option<Finding> {
        let FailedRun { recording, roles, .. } = *self;
        let mut reference = Vec::new();
        recording.problem.root().visit(&mut |call| reference.push(call));
        let tiles = self.surviving_tiles(printed, &reference);
        let reuse = find_reused_label(&tiles);
        let tile = match reuse {
            Some((tile, _)) => tile,
            None => tiles.iter().find(|tile| number(&tile.printed) != Some(tile.due))?,
        };
        let write = &recording.writes[tile.write];
        let is_written_as_due =
            |tile: &SurvivingTile| number(&recording.writes[tile.write].label) == Some(tile.due);
        if !write.is_printed_as(&tile.printed) && tiles.iter().all(is_written_as_due) {
            // The right numbers were written, so the printing changed them.
            return None;
        }

        let mut origin = Origin::new(self.parameters);
        // Of two tiles with one number, the later may be the one that has it rightly.
        let culprit = match reuse {
            Some((later, earlier)) if is_written_as_due(later) => earlier,
            _ => tile,
        };
        origin.trust_labels_before(culprit.write, roles);
        let (kind, reason, duty) = if let Some((_, earlier)) = reuse {
            let last = roles.tiles[earlier.tile].iter().rfind(|&&index| index < tile.write);
            let last = &recording.writes[*last.unwrap_or(&earlier.write)];
            let mistake = origin.explain_reuse(write, last);
            if culprit.tile != tile.tile {
                let instead = format!("the tile's number should be {}", culprit.due);
                origin.explain_label(last, instead, CERTAIN);
            }
            let reason =
                format!("the tile on {} has that label already", list_cells(earlier.call.tile()));
            let duty = Duty::new(mistake, "gives two tiles the same number");
            (FindingKind::Fault(FaultKind::LabelReused), reason, duty)
        } else {
            let (reason, duty) = self.explain_number(tile, &tiles, &mut origin);
            (FindingKind::Numbering, reason, duty)
        };

        let mut label = write.label.clone();
        if !write.is_printed_as(&tile.printed) {
            label += &format!(" (printed {})", tile.printed);
        }
        let cells = list_cells(tile.call.tile());
        let verb = recording.verb();
        let message = format!("{verb} {label} on {cells}. The cells are right, but {reason}");
        let own = &roles.tiles[tile.tile];
        let place = RecordedPlace {
            moment: own[own.len() - 1] + 1,
            tile: Some(tile.tile),
            ..recording.place_write(tile.write, own)
        };
        let landed = tile.call.tile().into();
        let step = WrongStep { landed, recorded: Some(place), ..WrongStep::default() };
        let finding = Finding::watched(kind, message, recording.stack_at(tile.write));
        Some(origin.conclude(finding.with_step(Some(step)).with_duty(duty), SYMPTOM))
    }

    /// Looks for why a tile has not the reference's number: the calls are in another order, or the
    /// counter is wrong. Returns what the reference does, and the duty that is broken.
    fn explain_number(
        &self,
        tile: &SurvivingTile,
        tiles: &[SurvivingTile],
        origin: &mut Origin,
    ) -> (String, Duty) {
        let problem = self.recording.problem;
        let due = spell_label(&tile.due.to_string(), self.dialect);
        let mut reason = format!("the reference numbers this tile {due}");
        let name = name_tile(tile.call, problem);
        let write = &self.recording.writes[tile.write];
        if let Some(owner) = tiles.iter().find(|other| number(&tile.printed) == Some(other.due)) {
            let block = name_block(owner.call);
            reason += &format!(", and gives {} to the tile of {block}", tile.printed);
            // The counter is sound if this is the run's next tile and has the next number.
            if owner.due - i64::from(self.dialect.first_tile()) == tile.tile as i64 {
                let due = Turn { block: owner.call, write: &self.recording.writes[owner.write] };
                origin.explain_order(&Turn { block: tile.call, write }, &due);
                let breach = format!("numbers {name} before {}", name_tile(owner.call, problem));
                return (reason, Duty::new(FindingKind::Numbering, breach));
            }
        }
        if write.is_printed_as(&tile.printed) {
            let instead = format!("the tile's number should be {}", tile.due);
            origin.explain_label(write, instead, CERTAIN);
        } else {
            origin.explain_label(write, format!("the tile should be printed as {due}"), CERTAIN);
            origin.explain_print(self.recording.busiest_print(), LIKELY);
        }
        (reason, Duty::new(FindingKind::Numbering, format!("gives {name} the wrong number")))
    }

    /// Returns the run's tiles in their order, without those that were wholly written over.
    fn surviving_tiles(&self, printed: &Tiling, reference: &[Call]) -> Vec<SurvivingTile> {
        let mut reference_by_cell: HashMap<Cell, (Call, i64)> = HashMap::new();
        for (&call, due) in reference.iter().zip(i64::from(self.dialect.first_tile())..) {
            reference_by_cell.extend(call.tile().map(|cell| (cell, (call, due))));
        }
        let last_writes = self.roles.last_writes(self.recording);
        let mut tiles = Vec::new();
        for (tile, own) in self.roles.tiles.iter().enumerate() {
            let survivor = own.iter().find_map(|&write| {
                let cell = self.recording.cell(write).filter(|cell| last_writes[cell] == write)?;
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

    /// Explains a hole that is printed with another label than the reference's.
    fn explain_hole_label(&self, printed: &Tiling) -> Option<Finding> {
        let recording = self.recording;
        let hole = recording.problem.hole();
        let due = self.dialect.hole();
        let shown = printed.grid.names.spell(printed.grid[hole]);
        // A mark such as `0-1` is the right one, padded wrongly.
        if number(&shown) == Some(due) || due < 0 && shown.contains(&due.to_string()) {
            return None;
        }
        let mut origin = Origin::new(self.parameters);
        let Some(mark) = self.roles.by_write.iter().rposition(|&role| role == Role::HoleMark)
        else {
            let message = format!(
                "assigns nothing to the cell {hole}, and prints {shown} for it, where the \
                 reference has {due}"
            );
            let finding =
                recording.finding_at_end(FindingKind::Numbering, message, Vec::new(), None);
            // The mark may come from the printing, as in `labels.get(cell, "XX")`.
            let cells = recording.find_printed_cells(printed).unwrap_or_default();
            if let Some(&event) = cells.get(&hole) {
                let doubt = WrongValue::label(format!("the hole's mark should be {due}"));
                origin.follow(event, &doubt, LIKELY);
            }
            origin.explain_board(CERTAIN);
            origin.suggest_reading(LIKELY);
            if !self.parameters.tree.nodes.is_empty()
                && let Some(caller) = self.parameters.invocation(0).caller
            {
                origin.suggest(
                    caller,
                    LIKELY,
                    "starts the tiling. Mark the hole before or after it",
                );
            }
            let duty = Duty::new(FindingKind::HoleUnmarked, "does not give the hole its mark");
            return Some(origin.conclude(finding.with_duty(duty), SYMPTOM));
        };
        let write = &recording.writes[mark];
        if !write.is_printed_as(&shown) {
            // Another mark was written, so the printing changed it.
            return None;
        }
        let message =
            format!("{} {shown} on the hole, where the reference has {due}", recording.verb());
        let place = recording.place_write(mark, &[]);
        let step = WrongStep { landed: vec![hole], recorded: Some(place), ..WrongStep::default() };
        let finding = Finding::watched(FindingKind::Numbering, message, recording.stack_at(mark));
        origin.explain_label(write, format!("the hole's mark should be {due}"), CERTAIN);
        let duty = Duty::new(FindingKind::Numbering, "gives the hole another mark");
        Some(origin.conclude(finding.with_step(Some(step)).with_duty(duty), SYMPTOM))
    }

    /// Explains a label that has the right number, but is already padded wrongly when it is written.
    fn explain_padding(&self) -> Option<Finding> {
        let recording = self.recording;
        let text: String = recording.trace.prints.iter().map(|print| print.text.as_str()).collect();
        let words: HashSet<&str> = text.split_whitespace().collect();
        let mut origin = Origin::new(self.parameters);
        let (index, event, written) = self.roles.meaningful_writes().find_map(|index| {
            let write = &recording.writes[index];
            let event = origin.label_event(write)?;
            let written = recording.trace.flow.string(event)?;
            let is_printed_so = words.contains(written) && !words.contains(write.label.as_str());
            if is_printed_so { Some((index, event, written)) } else { None }
        })?;
        let write = &recording.writes[index];
        let message = format!(
            "writes '{written}' at {}, where the reference prints {}",
            write.place(),
            write.label
        );
        let place = recording.place_write(index, &[]);
        let landed = recording.cell(index).into_iter().collect();
        let step = WrongStep { landed, recorded: Some(place), ..WrongStep::default() };
        origin.explain_spelling(event);
        let finding = Finding::watched(FindingKind::Numbering, message, recording.stack_at(index));
        let duty = Duty::new(FindingKind::Numbering, "pads a tile's number wrongly");
        Some(origin.conclude(finding.with_step(Some(step)).with_duty(duty), SYMPTOM))
    }
}

/// Returns the first tile that has an earlier one's label, and then that one.
fn find_reused_label(tiles: &[SurvivingTile]) -> Option<(&SurvivingTile, &SurvivingTile)> {
    let mut tile_by_label = HashMap::new();
    for tile in tiles {
        // The same call comes twice if a program writes over a cell and puts its label back.
        if let Some(earlier) = tile_by_label.insert(&tile.printed, tile)
            && earlier.call != tile.call
        {
            return Some((tile, earlier));
        }
    }
    None
}
