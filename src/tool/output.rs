//! Writing files whole or not at all, and never over an input.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::failure::{About, Result};

/// The files that a command reads and writes, so that it can refuse to name one twice.
#[derive(Debug)]
pub struct Files(Vec<PathBuf>);

/// A file that takes its name only once it is complete.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    target: PathBuf,
}

impl Files {
    pub fn reading<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        // A grid's projection file is read along with it.
        let read =
            |path: &PathBuf| [path.clone(), path.with_extension("prj"), path.with_extension("PRJ")];
        Self(
            inputs.into_iter().flat_map(read).filter_map(|path| path.canonicalize().ok()).collect(),
        )
    }

    /// Checks that `path` can be written, before any work is spent on it.
    pub fn output(&mut self, path: &Path) -> Result<Output> {
        let target = path.canonicalize().or_else(|_| {
            let name = path.file_name().ok_or(std::io::ErrorKind::InvalidFilename)?;
            Path::new(".")
                .join(path)
                .with_file_name(".")
                .canonicalize()
                .map(|folder| folder.join(name))
        });
        let output = Output { path: path.to_owned(), target: target.about(path)? };
        if self.0.contains(&output.target) {
            return Err("this command already uses that file; choose another name").about(path);
        }
        if output.target.exists() && !output.target.is_file() {
            return Err("is not a regular file").about(path);
        }
        output.draft()?;
        self.0.push(output.target.clone());
        Ok(output)
    }
}

impl Output {
    fn draft(&self) -> Result<NamedTempFile> {
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default; the result should follow the umask.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let folder = self.target.parent().unwrap_or(Path::new("."));
        builder
            .prefix(".frostline-")
            .tempfile_in(folder)
            .map_err(|error| error.kind())
            .about(&self.path)
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result) -> Result {
        let mut draft = BufWriter::new(self.draft()?);
        fill(&mut draft).about(&self.path)?;
        let draft = draft.into_inner().about(&self.path)?;
        draft.as_file().sync_all().about(&self.path)?;
        draft.persist(&self.target).about(&self.path).map(drop)
    }

    /// Writes RGBA bytes as they are, with no colour space and no premultiplying.
    pub fn write_png(&self, [width, height]: [u32; 2], rgba: &[u8]) -> Result {
        self.write(|file| {
            let mut encoder = png::Encoder::new(file, width, height);
            encoder.set_color(png::ColorType::Rgba);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(rgba)?;
            Ok(writer.finish()?)
        })
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
