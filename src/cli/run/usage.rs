//! Measuring the memory that a running program holds and the bytes that it has written.
//!
//! We measure, and don't set the system's `ulimit`s, for two reasons. Those count memory that is
//! only reserved, of which Java and NumPy take gigabytes at their start. And a program that hits
//! one just crashes, so we could not say which limit it was.
//!
//! The numbers come from Linux's `/proc`. On other systems they are 0.

use std::fs;

/// What a process and its descendants use, in bytes.
#[derive(Default)]
pub struct ResourceUsage {
    /// Their own data, in RAM or swapped out. Code and mapped files don't count.
    pub memory: u64,
    /// All that they have written so far, to pipes as well as to files.
    pub written: u64,
}

/// Measures one of our children, together with the processes that it has started.
pub fn measure(child: u32) -> ResourceUsage {
    let mut usage = ResourceUsage::default();
    let mut unvisited = adopted_from(child);
    unvisited.push(child);
    while let Some(id) = unvisited.pop() {
        let status = read_proc(&format!("{id}/status"));
        for field in ["RssAnon:", "RssShmem:", "VmSwap:"] {
            let kibibytes = number_after(field, &status);
            usage.memory += kibibytes * 1024;
        }
        // This count includes the children that the process has waited for.
        usage.written += number_after("wchar:", &read_proc(&format!("{id}/io")));
        unvisited.extend(children(id));
    }
    usage
}

/// Returns the processes in a child's group whose parents have ended, which makes them ours.
fn adopted_from(child: u32) -> Vec<u32> {
    let mut adopted = children_of_thread(std::process::id(), &std::process::id().to_string());
    adopted.retain(|&id| {
        let group = number_after("NSpgid:", &read_proc(&format!("{id}/status")));
        id != child && group == u64::from(child)
    });
    adopted
}

fn children(process: u32) -> Vec<u32> {
    let mut children = Vec::new();
    for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
        children.extend(children_of_thread(process, &thread.file_name().to_string_lossy()));
    }
    children
}

fn children_of_thread(process: u32, thread: &str) -> Vec<u32> {
    let ids = read_proc(&format!("{process}/task/{thread}/children"));
    ids.split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

/// Reads a file of `/proc`. That of a process which has just ended is missing, and reads as empty.
fn read_proc(path: &str) -> String {
    let bytes = fs::read(format!("/proc/{path}")).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into()
}

/// Returns the number on the line that starts with `field`, as in `VmSwap:  12 kB`, or else 0.
fn number_after(field: &str, text: &str) -> u64 {
    let value = text.lines().find_map(|line| line.strip_prefix(field));
    value.and_then(|value| value.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_found_by_the_start_of_its_line() {
        let status = "Name:\tRssAnon: 7\nRssAnon:\t    1204 kB\n";
        assert_eq!(number_after("RssAnon:", status), 1204);
        assert_eq!(number_after("VmSwap:", status), 0);
    }
}
