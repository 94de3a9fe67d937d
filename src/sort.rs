//! One sort for the whole crate.

/// Sorts by a number, or `false` before `true`. Equal items keep their order.
///
/// Each call of `sort_by_key` compiles a sort of its own, and those were a seventh of the build.
pub(crate) fn sort_by_rank<T, Rank: Into<usize>>(items: &mut [T], rank: impl Fn(&T) -> Rank) {
    items.sort_by_cached_key(|item| rank(item).into());
}
