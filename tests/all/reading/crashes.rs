//! Reports of crashes are told, and nothing in them is a board.

use plot_tiles::{Crash, Error, Unreadable, Verdict};

use crate::run::try_check;

/// A report, what is said of it, and whether the program read past its input.
const REPORTS: [(&str, &str, bool); 17] = [
    (
        "Main.java:5: error: cannot find symbol\ncover(0, 0, 0, 7);\n^\n",
        "`Main.java:5: error: cannot find symbol` at Main.java:5",
        false,
    ),
    (
        "t.cpp:9:3: error: too few arguments\n    9 |   cover(0, 0, 0, 7);\n      |   ^~~~~\n",
        "`t.cpp:9:3: error: too few arguments` at t.cpp:9",
        false,
    ),
    (
        "terminate called after throwing an instance of 'std::logic_error'\n  what():  stuck\n\
         1 1\n1 -1\n",
        "`std::logic_error: stuck`",
        false,
    ),
    (
        "Traceback (most recent call last):\n  File \"t.py\", line 4, in <module>\n    \
         if bad: raise ValueError(text)\nValueError: this board:\n\n1 1\n1 -1\n",
        "`ValueError: this board:` at t.py:4",
        false,
    ),
    (
        "Traceback (most recent call last):\n  File \"<string>\", line 4, in <module>\n\
         ValueError: bad\n1 1\n1 -1\n",
        "`ValueError: bad` at <string>:4",
        false,
    ),
    (
        "Traceback (most recent call last):\n  File \"/home/a b/t.py\", line 9, in <module>\n    \
         fill(\n        0, 0, 0, 7\n    )\nTypeError: fill() is missing 'size'\n",
        "`TypeError: fill() is missing 'size'` at t.py:9",
        false,
    ),
    (
        "Traceback (most recent call last):\n  File \"t.py\", line 9, in <module>\n    main()\n  \
         File \"t.py\", line 4, in main\n    raise ValueError(text)\nValueError: bad\n1 1\n1 -1\n",
        "`ValueError: bad` at t.py:4",
        false,
    ),
    (
        "Traceback (most recent call last):\r\n  File \"C:\\u\\t.py\", line 2, in <module>\r\n  \
         File \"C:\\Python\\Lib\\site-packages\\ask.py\", line 70, in ask\r\nEOFError: EOF\r\n",
        "`EOFError: EOF` at t.py:2",
        true,
    ),
    (
        "  File \"t.py\", line 3\n    a = [[1, 1], [1, -1]\n        ^\nSyntaxError: never closed\n",
        "`SyntaxError: never closed` at t.py:3",
        false,
    ),
    (
        "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.base/java.util.\
         Scanner.next(Scanner.java:1594)\n\tat Main.ask(Main.java:8)\n\tat Main.main(Main.java:3)\n",
        "`java.util.NoSuchElementException` at Main.java:8",
        true,
    ),
    (
        "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.base/java.util.\
         ArrayDeque.pop(ArrayDeque.java:592)\n\tat Main.main(Main.java:3)\n",
        "`java.util.NoSuchElementException` at Main.java:3",
        false,
    ),
    (
        "java.lang.IllegalStateException: stuck\n1 1\n1 -1\n\tat Main.fill(Main.java:35)\n",
        "`java.lang.IllegalStateException: stuck` at Main.java:35",
        false,
    ),
    (
        "terminate called after throwing an instance of 'std::out_of_range'\n  what():  0 0 0 7\n",
        "`std::out_of_range: 0 0 0 7`",
        false,
    ),
    (
        "t: t.cpp:12: void fill(int): Assertion `size > 1' failed.\n",
        "`Assertion `size > 1' failed.` at t.cpp:12",
        false,
    ),
    ("Segmentation fault (core dumped)\n", "`Segmentation fault (core dumped)`", false),
    (
        "==7==ERROR: AddressSanitizer: stack-buffer-overflow on address 0x7f\n    #0 0x55 in \
         fill(int) /src/t.cpp:21\n\n  0x10: 00 00\n  0x18: 00 f3\n==7==ABORTING\n",
        "`AddressSanitizer: stack-buffer-overflow` at t.cpp:21",
        false,
    ),
    ("\x1B[35mKeyError\x1B[0m: (0, 0, 0, 7)\n", "`KeyError: (0, 0, 0, 7)`", false),
];

#[test]
fn a_report_tells_its_exception_its_place_and_its_extent() {
    for (report, said, read_past_input) in REPORTS {
        let crash = Crash::find(&format!("Size?\nHole?\n{report}")).expect(report);
        let found = (crash.to_string(), crash.read_past_input, crash.lines);
        assert_eq!(found, (said.into(), read_past_input, [3, 2 + report.lines().count()]));
    }
    assert_eq!(Crash::find("Exceptions raised: 0\nNo errors\n"), None);
}

#[test]
fn a_report_is_never_a_board_and_hides_none() {
    for (report, said, _) in REPORTS {
        for prompt in ["", "Size? ", "Size?\n"] {
            let error = try_check(format!("{prompt}{report}"), None).map(|report| report.verdict);
            assert!(
                matches!(error, Err(Error::Unreadable(Unreadable::Traceback { .. }))),
                "{report}"
            );
        }
        let board = "01 01 02 02\n01 00 -1 02\n03 00 00 04\n03 03 04 04\n";
        for text in [format!("{board}{report}"), format!("{report}\n{board}")] {
            let found = try_check(&text, None).unwrap();
            assert_eq!((found.verdict, found.tiling.rows()), (Verdict::Reformatted, 4), "{text}");
            assert!(found.notes.iter().any(|note| note.cause.contains(said)), "{text}");
        }
    }
}
