//! Each signal is sent by the program under test to the sweep that started it.

use std::os::unix::process::ExitStatusExt;

use super::sweep::sweep;
use crate::run::Scratch;

/// Waits until none of the processes in the file `pids` is alive.
fn assert_all_end(scratch: &Scratch) {
    assert!(!scratch.text("pids").is_empty());
    let alive = "for pid in $(cat pids); do kill -0 $pid && ! grep -qs zombie /proc/$pid/status && exit 1; done; exit 0";
    let ended =
        (0..100).any(|_| scratch.shell(alive).code == 0 || scratch.shell("sleep 0.1").code != 0);
    assert!(ended);
}

#[test]
fn no_child_is_left_after_an_exit_or_a_timeout() {
    for (ending, timeout, code) in [("plot-tiles solve", 60, 0), ("wait", 1, 1)] {
        // Only Linux tells a process of those that leave their group.
        let daemon =
            if cfg!(target_os = "linux") { "setsid sleep 600 & echo $! >> pids;" } else { "" };
        let scratch = Scratch::new();
        sweep(
            &scratch,
            &format!("--max-n 1 --jobs 4 --timeout {timeout}"),
            &format!("sleep 600 & echo $! >> pids; {daemon} sleep 0.1; {ending}"),
        )
        .exits(code);
        assert_all_end(&scratch);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_ends_the_children_and_then_the_command_itself() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("QUIT", 3), ("TERM", 15)] {
        let scratch = Scratch::new();
        // The tests may themselves run under `nohup`, or in the background of a script.
        if scratch.shell(&format!("trap 'exit 7' {name}; kill -{name} $$")).code != 7 {
            continue;
        }
        scratch.write("p.sh", format!("sleep 600 & echo $! $$ >> pids; kill -{name} $PPID; wait"));
        let line =
            "ulimit -c 0; exec plot-tiles sweep --timeout 60 --jobs 1 --report r.csv sh p.sh";
        let ended = scratch.command("sh").args(["-c", line]).output().unwrap();
        assert_eq!(ended.status.signal(), Some(number));
        assert_all_end(&scratch);
        assert_eq!(scratch.list(""), ["p.sh", "pids"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_stays_ignored() {
    let scratch = Scratch::new();
    scratch.write("p.sh", "kill -HUP $PPID; kill -INT $PPID; plot-tiles solve");
    let ran = scratch.shell("trap '' HUP INT; plot-tiles sweep --max-n 1 -- sh p.sh");
    ran.ok().prints("All 4 runs pass");
}

#[test]
fn under_nohup_an_interrupt_still_ends_the_children() {
    let scratch = Scratch::new();
    // The tests may themselves run in the background of a script, which ignores interrupts.
    let name =
        if scratch.shell("trap 'exit 7' INT; kill -INT $$").code == 7 { "INT" } else { "TERM" };
    let program =
        format!("sleep 600 & echo $! $$ >> pids; kill -HUP $PPID; kill -{name} $PPID; wait");
    scratch.write("p.sh", program);
    let line = "trap '' HUP; exec plot-tiles sweep --timeout 60 --jobs 1 sh p.sh";
    let ended = scratch.command("sh").args(["-c", line]).output().unwrap();
    assert_eq!(ended.status.signal(), Some(if name == "INT" { 2 } else { 15 }));
    assert_all_end(&scratch);
}
