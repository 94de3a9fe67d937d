use crate::run::{Scratch, fixture};

#[test]
fn wrong_calls_name_the_cause_and_write_nothing() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    for (arguments, words) in [
        ("-n 3 --hole 8,0 -o a.png", "8,0 is off the 8×8 board: rows go from 0 to 7"),
        ("-n 3 --hole -1,0", "counted from 0"),
        ("-n 0 --hole 0,0", "from 1 to"),
        ("-n 3", "--hole"),
        ("-n 3 --hole 1,2 -o a.png -o a.jpg", ".jpg is not a format"),
        ("-n 3 --hole 1,2 -o a.png --format svg", "disagrees"),
        ("-n 3 --hole 1,2 -o -", "add --format"),
        ("-n 3 --hole 1,2 -o new/a.png -o file/a.png", "file is a file, not a folder"),
        ("-n 3 --hole 1,2 --crop 0,0:8,8 -o a.png", "crop at 8,8 is off"),
        ("-n 3 --hole 1,2 --dividers 2", "--dividers=2"),
        ("-n 8 --hole 1,2 --size 100 -o a.png", "Use a picture size of 2"),
        ("-n 3 --hole 1,2 a.png", "put -o before it"),
        ("-n 3 --hole 1,2 frames -o a.gif", "goes first"),
        ("-n 3 --hole 1,2 --captions", "--captions belongs to `plot-tiles frames`"),
        ("frames -n 3 --hole 1,2 --dividers=2 -o a", "--dividers belongs to `plot-tiles draw`"),
        ("-n 3 --hole 1,2 --levels some", "or `all`"),
        ("missing.txt -o a.png", "missing.txt: no such file"),
        ("file -o a.png", "empty"),
        ("-o a.png", "standard input: no board found: the input is empty"),
        ("frames -n 3 --hole 1,2", "frames needs -o"),
        ("frames -n 3 --hole 1,2 -o a.png", "or a folder"),
        ("frames -n 3 --hole 1,2 -o file", "not a folder"),
        ("frames -n 3 --hole 1,2 --per-frame 2 -o a.gif", "--sequence tiles"),
        ("check file --report a.txt", ".html or .csv"),
    ] {
        scratch.run(arguments).refuses(words);
        assert_eq!(scratch.list(""), ["file"], "{arguments}");
    }
}

#[test]
fn an_output_that_is_the_input_is_refused() {
    let (scratch, board) = (Scratch::new(), fixture("tests/fixtures/sample2.out"));
    scratch.write("a.svg", &board);
    scratch.write("class/a.csv", &board);
    scratch.run("a.svg -o ./a.svg").refuses("also an input");
    scratch.run("check class --report class/a.csv").refuses("also an input");
    #[cfg(unix)]
    for script in ["plot-tiles -o a.svg < a.svg", "ln -s a.svg b.svg && plot-tiles a.svg -o b.svg"]
    {
        scratch.shell(script).refuses("also an input");
    }
    assert_eq!([scratch.text("a.svg"), scratch.text("class/a.csv")], [board.clone(), board]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_files_whole() {
    let scratch = Scratch::new();
    scratch.write("a.png", "old");
    scratch.write("b.svg", "old");
    // The PNG fits under the limit, and the SVG does not.
    scratch
        .shell("ulimit -f 100; plot-tiles -n 6 --hole 0,0 --cell 1 -o a.png -o new/c.png -o b.svg")
        .refuses("can't write b.svg");
    assert_eq!(
        (scratch.list(""), scratch.text("a.png"), scratch.text("b.svg")),
        (vec!["a.png".into(), "b.svg".into()], "old".into(), "old".into())
    );
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_the_old_file_whole() {
    let scratch = Scratch::new();
    scratch.write("a.png", "old");
    // It stops at the named pipe, with the PNG written but not yet in place.
    let script = "mkfifo pipe.svg; plot-tiles -n 8 --hole 0,0 -o a.png -o pipe.svg & exec 3< pipe.svg; kill $!; wait $!";
    scratch.shell(script).exits(128 + 15);
    assert_eq!(
        (scratch.list(""), scratch.text("a.png")),
        (vec!["a.png".into(), "pipe.svg".into()], "old".into())
    );
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_link_and_permissions() {
    let script = "umask 022; echo > a.png; chmod 640 a.png; ln -s a.png b.png; plot-tiles -n 1 --hole 0,0 -o b.png -o c.png; ls -l | cut -c 1-4,5-10";
    let scratch = Scratch::new();
    let ran = scratch.shell(script).ok().prints("-rw-r-----\nl").prints("-rw-r--r--");
    assert!(ran.stderr.is_empty() && scratch.bytes("a.png") == scratch.bytes("c.png"));
}

#[cfg(unix)]
#[test]
fn a_link_to_what_is_yet_to_be_made_is_followed() {
    let scratch = Scratch::new();
    let links = "mkdir in; ln -s in/b.svg a.svg; ln -s ../new/c.svg in/b.svg; ln -s o.svg o.svg";
    scratch.shell(&format!("{links}; plot-tiles -n 1 --hole 0,0 -o a.svg")).ok();
    assert!(scratch.path("a.svg").is_symlink() && scratch.path("in/b.svg").is_symlink());
    assert!(scratch.text("new/c.svg").starts_with("<svg"));
    scratch.run("-n 1 --hole 0,0 -o o.svg").refuses("links lead in a circle");

    scratch.shell("ln -s later out; plot-tiles -n 1 --hole 0,0 -o out/in/d.svg").ok();
    assert!(scratch.path("out").is_symlink() && scratch.text("later/in/d.svg").starts_with("<svg"));
}

#[cfg(unix)]
#[test]
fn what_the_shell_has_opened_keeps_what_it_holds() {
    let draw = "plot-tiles -n 1 --hole 0,0 --format svg -o";
    let svg = Scratch::new().shell(&format!("{draw} -")).ok().stdout;
    for script in [
        format!("echo a > page; {draw} /dev/stdout >> page; echo z >> page"),
        format!("echo a > page; {draw} /dev/fd/3 3>> page; echo z >> page"),
        format!("(echo a; {draw} /dev/stdout; echo z) > page"),
        format!("(echo a >&2; {draw} /dev/stderr; echo z >&2) 2> page"),
        format!("ln -s /dev/stdout out.svg; (echo a; {draw} out.svg; echo z) > page"),
    ] {
        let scratch = Scratch::new();
        scratch.shell(&script).ok();
        assert_eq!(scratch.text("page"), format!("a\n{svg}z\n"), "{script}");
    }
    let gif = Scratch::new().run("frames -n 1 --hole 0,0 --format gif -o /dev/stdout").ok();
    assert!(gif.bytes.starts_with(b"GIF89a"));
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [
        "solve",
        "draw",
        "draw -o - --format png",
        "draw -o - --format svg",
        "frames -o - --format gif",
    ] {
        let ran = Scratch::new()
            .shell(&format!("(plot-tiles {arguments} -n 8 --hole 0,0; echo $? >&2) | head -c 1"));
        let complaints: Vec<&str> =
            ran.stderr.lines().filter(|line| !line.starts_with("warning")).collect();
        assert_eq!(complaints, ["0"], "{arguments}");
    }
}

#[test]
fn each_output_is_judged_on_its_own_and_has_a_file_to_itself() {
    let (scratch, board) = (Scratch::new(), "-n 2 --hole 0,0");
    scratch.run(&format!("frames {board} --only 3 -o k.png -o k.gif -o kd")).ok();
    assert_eq!(scratch.list(""), ["k.gif", "k.png", "kd"]);
    assert_eq!(scratch.bytes("k.png"), scratch.bytes("kd/t3.png"));
    scratch.run(&format!("{board} -o a.png -o ./a.png")).ok();
    scratch.run(&format!("{board} -o new/ --format png")).refuses("it is a folder");
    scratch.run("sweep --report r.html --gradescope ./r.html -- true").refuses("two outputs");
    scratch.run("sweep -o m.png --gradescope m.png -- true").refuses("two outputs");
}

#[test]
fn warnings_and_flags_fit_what_was_given() {
    let scratch = Scratch::new();
    scratch.run("sweep --max-n 1 --title 漢 -o m.png -- true").says("the font lacks 漢");
    let repeated = "-n 2 --hole 0,0 --palette orientation --colours red,red,red,red -o a.png";
    scratch.run(repeated).ok().says("too few colours");
    assert!(!scratch.shell("plot-tiles 'a crop.txt'").exits(2).stderr.contains("--crop"));
}
