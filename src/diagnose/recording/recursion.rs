//! The calls of a program's recursive function, apart from those of its helpers.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::trace::Trace;

/// How many calls may lie between two of the recursive function, as when it has a helper for
/// each quadrant.
const HELPERS: usize = 3;

pub(super) struct Recursion {
    /// In the order in which they began. The first is the whole board's.
    pub levels: Vec<Level>,
    /// For each of the trace's calls, the innermost level that it is or is in.
    around: Vec<Option<usize>>,
}

/// One call of the recursive function.
#[derive(Clone, Copy)]
pub(super) struct Level {
    /// Its place among the trace's calls.
    pub call: usize,
    pub parent: Option<usize>,
    pub depth: usize,
}

impl Recursion {
    /// Of the functions that call themselves, it takes the one that is called most.
    pub fn of(trace: &Trace) -> Self {
        let name = |call: usize| (trace.calls[call].file, trace.calls[call].function.as_str());
        let mut functions: HashMap<_, (bool, usize, Reverse<usize>)> = HashMap::new();
        for (index, call) in trace.calls.iter().enumerate() {
            let callers = call.caller.into_iter().flat_map(|site| trace.outwards(site));
            let recurs = callers.take(HELPERS + 1).any(|it| name(it.call) == name(index));
            let function = functions.entry(name(index)).or_insert((false, 0, Reverse(index)));
            (function.0, function.1) = (function.0 || recurs, function.1 + 1);
        }
        let recursive = functions.into_iter().filter(|(_, rank)| rank.0).max_by_key(|it| it.1);

        let mut recursion = Self { levels: Vec::new(), around: Vec::new() };
        for (index, call) in trace.calls.iter().enumerate() {
            let mut level = recursion.index_of(call.caller.map(|site| site.call));
            if recursive.is_some_and(|(function, _)| function == name(index)) {
                let depth = level.map_or(0, |parent| recursion.levels[parent].depth + 1);
                recursion.levels.push(Level { call: index, parent: level, depth });
                level = Some(recursion.levels.len() - 1);
            }
            recursion.around.push(level);
        }
        recursion
    }

    pub fn index_of(&self, call: Option<usize>) -> Option<usize> {
        self.around[call?]
    }

    pub fn level_of(&self, call: Option<usize>) -> Option<Level> {
        self.index_of(call).map(|level| self.levels[level])
    }

    /// The levels that a call is in, from the outermost.
    pub fn levels_around(&self, call: Option<usize>) -> Vec<usize> {
        let outwards = std::iter::successors(self.index_of(call), |&it| self.levels[it].parent);
        let mut levels = Vec::from_iter(outwards);
        levels.reverse();
        levels
    }
}
