//! Running `bake`'s work in a second process.
//!
//! Short of memory, graphics drivers crash and Rust aborts, and a process can recover from neither.
//! So the command starts itself again with the same arguments, as a worker that only computes. The
//! first process outlives a crash, and it alone writes files.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use clap::ValueEnum;
use frostline::tool::failure::Result;

use crate::args::Backend;
use crate::bar;
use crate::console::FAILURE_PREFIX;

/// Set only in a worker, to the backend that it is to use.
const VARIABLE: &str = "FROSTLINE_WORKER";
/// Comes before the files on a worker's standard output, where a driver may have printed too.
const MARK: &[u8] = b"\0frostline files\0";

/// What a worker made.
pub struct Work {
    /// What it printed on standard error.
    pub notes: String,
    stdout: Vec<u8>,
}

/// The backend to use, if this process is a worker.
pub fn assigned_backend() -> Option<Backend> {
    Backend::from_str(&std::env::var(VARIABLE).ok()?, true).ok()
}

/// Sends a worker's files to the process that started it, each after its length.
pub fn hand_over(files: &[Vec<u8>]) -> Result {
    let mut stdout = std::io::stdout().lock();
    stdout.write_all(MARK)?;
    for file in files {
        stdout.write_all(&(file.len() as u64).to_le_bytes())?;
        stdout.write_all(file)?;
    }
    Ok(stdout.flush()?)
}

/// Runs a worker to its end. Its failure or crash becomes one line.
pub fn run(backend: Backend) -> Result<Work> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(std::env::args_os().skip(1)).stdin(Stdio::inherit());
    command.env(VARIABLE, format!("{backend:?}")).env("RUST_BACKTRACE", "0");
    if backend == Backend::Cpu {
        // glibc would reserve 64 MiB for each thread, which counts against `ulimit -v`.
        command.env("MALLOC_ARENA_MAX", "1");
    }
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| format!("cannot start a process: {error}"))?;
    let stderr = BufReader::new(child.stderr.take().ok_or("the process has no standard error")?);
    let listening = std::thread::Builder::new().spawn(|| {
        let lines = stderr.split(b'\n').map_while(std::io::Result::ok);
        let lines = lines.map(|line| String::from_utf8_lossy(&line).into_owned());
        lines.filter(|line| !bar::relay(line)).collect::<Vec<_>>().join("\n")
    })?;
    let ended = child.wait_with_output()?;
    let notes = listening.join().unwrap_or_default();
    if ended.status.success() {
        return Ok(Work { notes, stdout: ended.stdout });
    }
    let is_routine = |line: &&str| line.starts_with("note: ") || line.starts_with("assumed: ");
    let last = notes.lines().rfind(|line| !is_routine(line)).unwrap_or("no message");
    Err(match last.strip_prefix(FAILURE_PREFIX) {
        Some(failure) => failure.into(),
        None => format!(
            "the work crashed, probably out of memory ({}; {last}); use a smaller map or allow more",
            ended.status
        )
        .into(),
    })
}

impl Work {
    /// The first `count` files that the worker handed over.
    pub fn files(&self, count: usize) -> Result<Vec<&[u8]>> {
        let split = || {
            let start = self.stdout.windows(MARK.len()).position(|bytes| bytes == MARK)?;
            let mut rest = &self.stdout[start + MARK.len()..];
            let mut next = || {
                let len = u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?);
                rest.split_off(..len.try_into().ok()?)
            };
            (0..count).map(|_| next()).collect::<Option<_>>()
        };
        Ok(split().ok_or("the work ended without its result")?)
    }
}
