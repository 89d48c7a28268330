//! Outputs that the shell has already opened, such as `/dev/stdout` under `>> log.txt`.
//!
//! Replacing the file behind one would lose what it held, and all that is later written to it.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

#[derive(Debug)]
pub struct Stream {
    file: File,
    pub is_stdout: bool,
}

impl Stream {
    /// The stream that `path` names: standard output or error under any name, or `/dev/fd/N`.
    #[cfg(unix)]
    pub fn named(path: &Path) -> io::Result<Option<Self>> {
        use std::os::fd::AsFd;
        use std::os::unix::fs::MetadataExt;
        let identity = |file: std::fs::Metadata| (file.dev(), file.ino());
        let wanted = path.metadata().map(identity).ok();
        for (standard, is_stdout) in [(io::stdout().as_fd(), true), (io::stderr().as_fd(), false)] {
            // A duplicate shares the stream's position, so the two do not write over each other.
            let file = File::from(standard.try_clone_to_owned()?);
            if wanted == Some(identity(file.metadata()?)) {
                return Ok(Some(Self { file, is_stdout }));
            }
        }
        let open = || Ok(Self { file: File::options().append(true).open(path)?, is_stdout: false });
        is_descriptor(path).then(open).transpose()
    }

    #[cfg(not(unix))]
    pub fn named(_: &Path) -> io::Result<Option<Self>> {
        Ok(None)
    }

    /// A reader that stops early, as `head` does, is no failure.
    pub(super) fn append(&self, contents: &mut File) -> io::Result<()> {
        match io::copy(contents, &mut &self.file) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error),
            _ => Ok(()),
        }
    }
}

/// Whether `path`, or a link that it leads through, is in the folder of this process's descriptors.
#[cfg(unix)]
fn is_descriptor(path: &Path) -> bool {
    const MOST_LINKS: usize = 40;
    let Ok(descriptors) = Path::new("/dev/fd").canonicalize() else { return false };
    let follow = |link: &std::path::PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(Path::new(".").join(path)), follow)
        .take(MOST_LINKS)
        .any(|step| step.with_file_name(".").canonicalize().is_ok_and(|at| at == descriptors))
}
