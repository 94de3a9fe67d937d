//! A stable sort that is compiled once.

/// Sorts by a number, or `false` before `true`. Equal items keep their order.
///
/// Each call of `sort_by_key` compiles a sort of its own, which lengthens the build.
/// `sort_by_cached_key` sorts pairs of key and index, so these calls share one.
pub(crate) fn sort_by_rank<T, Rank: Into<usize>>(items: &mut [T], rank: impl Fn(&T) -> Rank) {
    items.sort_by_cached_key(|item| rank(item).into());
}
