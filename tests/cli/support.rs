//! A scratch folder to run the command in.

use std::path::PathBuf;
use std::process::Command;

pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_frostline"));
        command.args(line.split_whitespace());
        self.inside(command)
    }

    /// Runs a line of `sh`, in which `frostline` is the command under test.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Ran {
        let mut command = Command::new("sh");
        let script = format!("frostline() {{ \"$0\" \"$@\"; }}; {line}");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_frostline")]);
        run(&mut self.inside(command))
    }

    fn inside(&self, mut command: Command) -> Command {
        // Mesa's Vulkan loader complains on standard error without a runtime folder.
        command.current_dir(self.0.path()).env("XDG_RUNTIME_DIR", self.0.path());
        command
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        let ran = run(&mut self.command(line));
        assert_eq!(ran.status, Some(0), "{line}: {}", ran.err);
        ran
    }

    /// The last line of a run that must fail with status 1.
    #[track_caller]
    pub fn fails(&self, line: &str) -> String {
        let ran = run(&mut self.command(line));
        assert_eq!(ran.status, Some(1), "{line}: {}", ran.err);
        ran.err.lines().last().unwrap().strip_prefix("frostline: ").unwrap().to_owned()
    }

    pub fn write_gray(
        &self,
        name: &str,
        width: u32,
        height: u32,
        sample: impl Fn(u32, u32) -> u16,
    ) {
        let mut encoder =
            png::Encoder::new(std::fs::File::create(self.path(name)).unwrap(), width, height);
        encoder.set_depth(png::BitDepth::Sixteen);
        let samples =
            (0..width * height).flat_map(|at| sample(at % width, at / width).to_be_bytes());
        encoder.write_header().unwrap().write_image_data(&samples.collect::<Vec<_>>()).unwrap();
    }

    /// Width, height and bytes.
    pub fn read_png(&self, name: &str) -> (u32, u32, Vec<u8>) {
        let file = std::io::Cursor::new(self.read(name));
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        (info.width, info.height, bytes)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

pub fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code(), out, err }
}
