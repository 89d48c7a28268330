//! Writing files whole or not at all, and never over an input or a stream's earlier contents.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::failure::{About, Result};
use super::stream::Stream;

/// The files that a command reads and writes, so that it can refuse to name one twice.
#[derive(Debug)]
pub struct Files(Vec<PathBuf>);

/// A place to write to, which receives nothing until the contents are complete.
#[derive(Debug)]
pub struct Output {
    /// The name as the user gave it, for messages.
    path: PathBuf,
    /// The same with links resolved.
    target: PathBuf,
    /// Set where the name is an open stream, which is added to where a file would be replaced.
    stream: Option<Stream>,
}

impl Files {
    pub fn reading<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let read = |path: &'a PathBuf| crate::import::companions(path).chain([path.clone()]);
        Self(
            inputs.into_iter().flat_map(read).filter_map(|path| path.canonicalize().ok()).collect(),
        )
    }

    /// Checks that `path` can be written, before any work is spent on it.
    pub fn output(&mut self, path: &Path) -> Result<Output> {
        // `file_name` passes over a final `/` or `/.`, with which the user meant a folder.
        let name = path.file_name().filter(|name| {
            path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()) && !path.is_dir()
        });
        let name = name.ok_or("names a folder; add the name of the file to write").about(path)?;
        let target = path.canonicalize().or_else(|_| {
            let folder = Path::new(".").join(path).with_file_name(".").canonicalize();
            folder.map(|folder| folder.join(name))
        });
        let target = target.about(path)?;
        if self.0.contains(&target) {
            return Err("this command already uses that file; choose another name").about(path);
        }
        let stream = Stream::named(path).about(path)?;
        if stream.is_none() && target.exists() && !target.is_file() {
            return Err("is not a regular file").about(path);
        }
        let output = Output { path: path.to_owned(), target, stream };
        output.draft()?;
        self.0.push(output.target.clone());
        Ok(output)
    }
}

impl Output {
    pub fn stream(&self) -> Option<&Stream> {
        self.stream.as_ref()
    }

    /// A file with no name, so that nothing stays behind however the process ends.
    fn draft(&self) -> Result<File> {
        let draft = match (&self.stream, self.target.parent()) {
            (None, Some(folder)) => tempfile::tempfile_in(folder),
            _ => tempfile::tempfile(),
        };
        draft.map_err(|error| error.kind()).about(&self.path)
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result) -> Result {
        let mut draft = BufWriter::new(self.draft()?);
        fill(&mut draft).about(&self.path)?;
        self.deliver(draft.into_inner().about(&self.path)?).about(&self.path)
    }

    fn deliver(&self, mut draft: File) -> io::Result<()> {
        draft.rewind()?;
        if let Some(stream) = &self.stream {
            return stream.append(&mut draft);
        }
        // On most systems this file has a name while it is filled, so it gets only the quick copy.
        let mut file = AtomicWriteFile::open(&self.target)?;
        io::copy(&mut draft, file.as_file_mut())?;
        file.commit()
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
