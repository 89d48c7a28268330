//! Where outputs go, and what an interrupted run leaves.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use crate::commands::slope;

const RENDER: &str = "frostline render --classic slope.png --pixels 16 --frames 2";
const BAKE: &str = "frostline bake --classic slope.png --backend cpu";

#[test]
fn an_output_that_the_shell_opened_is_added_to() {
    let folder = slope();
    folder.shell(&format!("{RENDER} -o y.gif --csv c.csv; {BAKE} -o c.png"));
    std::os::unix::fs::symlink("/dev/fd/7", folder.path("link")).unwrap();
    std::os::unix::fs::symlink("/dev/stdout", folder.path("out.gif")).unwrap();
    for (line, expected) in [
        (format!("{RENDER} -o y.gif --csv /dev/stdout >> log"), "c.csv"),
        (format!("{RENDER} -o y.gif --csv log >> log"), "c.csv"),
        (format!("{RENDER} -o y.gif --csv /dev/stdout | cat >> log"), "c.csv"),
        (format!("{RENDER} -o y.gif --csv /dev/fd/3 3>> log"), "c.csv"),
        (format!("{RENDER} -o y.gif --csv link 7>> log"), "c.csv"),
        (format!("{RENDER} -o out.gif >> log"), "y.gif"),
        (format!("{BAKE} -o /dev/stdout >> log"), "c.png"),
        (format!("{{ echo before; {BAKE} -o /dev/stdout; }} > log"), "c.png"),
    ] {
        let ran = folder.shell(&format!("echo before > log; {line}"));
        assert_eq!(ran.status, Some(0), "{line}: {}", ran.err);
        assert!(folder.read("log") == [b"before\n", &folder.read(expected)[..]].concat(), "{line}");
        let has_table = (ran.out + &ran.err).contains("snow on land");
        assert_eq!(has_table, line.contains(RENDER), "{line}");
    }
    folder.shell(&format!("echo before > log; {BAKE} -o log 2>> log"));
    let log = folder.read("log");
    assert!(log.starts_with(b"before\nassumed: ") && log.ends_with(&folder.read("c.png")));
}

#[test]
fn a_stream_that_is_closed_or_is_an_input_is_refused() {
    let folder = slope();
    let before = folder.read("slope.png");
    for (line, message) in
        [("-o /dev/stdout >> slope.png", "already uses"), ("-o /dev/fd/9", "fd/9")]
    {
        let ran = folder.shell(&format!("{BAKE} {line}"));
        assert!(ran.status == Some(1) && ran.err.contains(message), "{}", ran.err);
    }
    assert!(folder.read("slope.png") == before);
}

#[test]
fn a_signal_during_a_gif_leaves_the_folder_as_it_was() {
    let folder = slope();
    std::fs::write(folder.path("year.gif"), "last year's").unwrap();
    for (signal, number) in [("INT", 2), ("TERM", 15), ("KILL", 9)] {
        let mut command = folder.command("render slope.png --frames 1000 -o year.gif --csv c.csv");
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(notes.any(|line| line.unwrap().starts_with("adapter: ")));
        // The draft has no name to wait for. A second is enough to start on the frames.
        std::thread::sleep(Duration::from_secs(1));
        assert_eq!(folder.names(), ["slope.png", "year.gif"]);
        // The second signal is for a test run in the background, where Ctrl-C is ignored.
        folder.shell(&format!("kill -{signal} {0}; sleep 0.2; kill -KILL {0}", child.id()));
        assert!([Some(number), Some(9)].contains(&child.wait().unwrap().signal()));
        assert_eq!(folder.names(), ["slope.png", "year.gif"]);
        assert_eq!(folder.read("year.gif"), b"last year's");
    }
}

#[test]
fn a_folders_name_is_refused_for_every_output() {
    let folder = slope();
    std::fs::create_dir(folder.path("old")).unwrap();
    for line in [
        "bake slope.png -o new/",
        "bake slope.png -o new/.",
        "bake slope.png -o old",
        "bake slope.png -o c.png --splatmaps a.png new/",
        "render slope.png -o new.gif/",
        "render slope.png -o y.gif --csv new/",
    ] {
        assert!(folder.fails(line).contains(": names a folder"), "{line}");
    }
    assert_eq!(folder.names(), ["old", "slope.png"]);
}

#[test]
fn bake_notes_each_png_that_is_named_as_something_else() {
    let folder = slope();
    let notes = folder.ok("bake slope.png --backend cpu -o x.gif --splatmaps a.PNG b").err;
    let named: Vec<_> = notes.lines().filter_map(|line| line.split_once(" is a PNG")).collect();
    assert_eq!(named.iter().map(|(name, _)| *name).collect::<Vec<_>>(), ["x.gif", "b"]);
    assert_eq!(folder.read_png("x.gif").0, 65);
}
