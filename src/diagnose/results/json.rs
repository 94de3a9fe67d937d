//! An outcome for other programs. Fields are only ever added.

use serde_json::{Value, json};

use super::Outcome;
use crate::board::{Cell, Fault};
use crate::diagnose::cause::{Hint, RecursiveCall};

impl Outcome {
    /// An object with `verdict`, `rows`, `cols`, `hole`, `faults`, `fault_count`, `hints`,
    /// `notes` and `headline`. Without a board, the first note says why.
    pub fn json(&self) -> Value {
        json!({
            "verdict": self.verdict.name(),
            "rows": self.size.map(|(rows, _)| rows),
            "cols": self.size.map(|(_, cols)| cols),
            "hole": self.hole.as_ref().map(pair),
            "faults": Value::from_iter(self.faults.iter().map(fault)),
            "fault_count": self.fault_count(),
            "hints": Value::from_iter(self.hints.iter().map(hint)),
            "notes": Vec::from_iter(self.error.iter().chain(&self.notes)),
            "headline": self.headline,
        })
    }
}

fn fault(fault: &Fault) -> Value {
    let cells = Vec::from_iter(fault.cells.iter().map(pair));
    json!({"kind": fault.kind.name(), "message": fault.message, "cells": cells, "line": fault.line})
}

fn hint(hint: &Hint) -> Value {
    let mut object =
        json!({"kind": hint.kind.name(), "message": hint.message, "basis": hint.basis.name()});
    if let Some(RecursiveCall { top, left, size, hole }) = &hint.call {
        object["call"] = json!({"top": top, "left": left, "size": size, "hole": pair(hole)});
    }
    object
}

fn pair(cell: &Cell) -> [usize; 2] {
    [cell.row, cell.col]
}
