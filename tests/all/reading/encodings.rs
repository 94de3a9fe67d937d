//! Text is UTF-8, or what its byte-order mark says. Other bytes are never a label.

use plot_tiles::{Setting, Verdict};

use crate::run::{check, problem, try_check};
use crate::tiler::{self, Board};

/// The board with these bytes around each cell, and a line of others below each row.
fn framed(board: &Board, wall: &[u8], rule: &[u8]) -> Vec<u8> {
    let cell = |label: &i64| [format!("{label:02}").as_bytes(), wall].concat();
    let row = |row: &Vec<i64>| {
        [wall, &row.iter().flat_map(cell).collect::<Vec<_>>(), b"\n", &rule.repeat(6), b"\n"]
            .concat()
    };
    board.iter().flat_map(row).collect()
}

#[test]
fn a_byte_order_mark_is_followed() {
    let text = format!("\u{FEFF}{}", tiler::text(&tiler::reference(3, (1, 2))));
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        assert_eq!(try_check(&bytes, None).unwrap().verdict, Verdict::Exact);
        assert!(try_check(&bytes[2..], None).unwrap_err().to_string().contains("as UTF-8"));
    }
}

#[test]
fn prompts_and_frames_in_a_code_page_are_skipped() {
    let mut board = tiler::reference(2, (1, 2));
    for verdict in [Verdict::Reformatted, Verdict::Invalid] {
        let text = tiler::text(&board);
        // Windows-1252 and GBK, of which `EB A3 BA` happens to be UTF-8.
        let prompts = [
            &b"Gr\xF6\xDFe: "[..],
            b"\xC7\xEB\xCA\xE4\xC8\xEB\xA3\xBA",
            b"\xB4\xF3\xD0\xA1 4 4 1 2\n",
        ];
        let texts = prompts.map(|prompt| [prompt, text.as_bytes()].concat());
        for bytes in texts.into_iter().chain([framed(&board, b"\xB3", b"\xC4\xC5")]) {
            let report = try_check(&bytes, None).unwrap();
            let found = (report.verdict, report.tiling.problem());
            assert_eq!(found, (verdict, Some(problem(2, (1, 2)))), "{}", bytes.escape_ascii());
        }
        board[3][3] = 1;
    }
}

#[test]
fn bytes_that_spoil_the_board_are_named() {
    let board = tiler::reference(2, (1, 2));
    let labelled = |label: fn(i64) -> Vec<u8>, between: &[u8]| {
        let row =
            |row: &Vec<i64>| row.iter().map(|&tile| label(tile)).collect::<Vec<_>>().join(between);
        board.iter().map(row).collect::<Vec<_>>().join(&b'\n')
    };
    for bytes in [
        framed(&board, b"\xA1\xA1", b""),
        labelled(|tile| if tile < 0 { b"\x961".into() } else { vec![48 + tile as u8] }, b" "),
        labelled(|tile| vec![(0xE1 + tile) as u8], b" "),
        labelled(|tile| vec![if tile == 2 { 0xE9 } else { (98 + tile) as u8 }], b""),
        labelled(|tile| vec![if tile == 2 { 0xE9 } else { (98 + tile) as u8 }], b" "),
        labelled(|tile| if tile < 0 { b"\xA1\xF6".into() } else { vec![49 + tile as u8] }, b" "),
    ] {
        let error = try_check(&bytes, None).map(|report| report.verdict).unwrap_err().diagnostic();
        assert_eq!(error.remedies[0].action, "save the file as UTF-8", "{}", bytes.escape_ascii());
        assert!(error.line.is_some());
    }
}

#[test]
fn guesses_and_faults_carry_the_settings_that_overrule_them() {
    let report = check("1 1\n1 X\n\n1 1 2\n1 2 2\n3 3 X\n");
    let settings = |remedies: &[plot_tiles::Remedy]| {
        remedies.iter().filter_map(|remedy| remedy.setting).collect::<Vec<_>>()
    };
    let settings_in_notes =
        report.notes.iter().flat_map(|note| settings(&note.remedies)).collect::<Vec<_>>();
    assert_eq!(settings_in_notes, [Setting::Board, Setting::HoleMark]);
    let fault = report.tiling.faults()[0].diagnostic();
    assert_eq!((fault.line, settings(&fault.remedies)), (Some(4), vec![Setting::AnyShape]));
}
