//! The one place that a picture points at.

use crate::board::{Cell, Region, Tiling};
use crate::diagnose::cause::WrongStep;

#[derive(Clone, Default)]
pub(in crate::draw::figure) struct Spot {
    /// It gets a frame.
    pub block: Option<Region>,
    /// Where a tile belongs.
    pub ringed: Vec<Cell>,
    /// What is wrong.
    pub hatched: Vec<Cell>,
}

impl Spot {
    /// The step's call, where its tile belongs, and where it went if that left a fault.
    pub fn of(step: &WrongStep, tiling: &Tiling) -> Self {
        Self {
            block: Some(step.call.region()),
            ringed: if step.is_in_place() { Vec::new() } else { step.call.tile().into() },
            hatched: if tiling.faults().is_empty() { Vec::new() } else { step.culprits() },
        }
    }
}
