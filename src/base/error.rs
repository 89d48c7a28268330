//! The crate's one error type.

use crate::base::limits::{MAX_CELLS, MAX_SIDE};

/// A result whose error is frostline's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A call that returns an error has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option or argument is not finite, or is outside its range.
    #[error("{name} is {}, but must be {expected}", plain(*value))]
    #[non_exhaustive]
    OutOfRange {
        /// The field or argument, as it is spelt in Rust.
        name: &'static str,
        /// What it was.
        value: f64,
        /// What it may be.
        expected: String,
    },

    /// A map has no cells, or more than [`MAX_SIDE`] and [`MAX_CELLS`] allow.
    #[error(
        "map is {width}x{height} cells, but a side must be 1 to {MAX_SIDE} and the whole at most \
         {MAX_CELLS}; split a larger world into tiles"
    )]
    #[non_exhaustive]
    InvalidSize {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },

    /// A slice does not hold one value for each cell.
    #[error("{name} has {found} values, but {expected} are needed")]
    #[non_exhaustive]
    WrongLength {
        /// What the slice holds.
        name: &'static str,
        /// Its length.
        found: usize,
        /// The length needed.
        expected: usize,
    },

    /// A slice holds NaN or an infinity.
    #[error("{name} at column {col}, row {row} is not a finite number")]
    #[non_exhaustive]
    NotFinite {
        /// What the slice holds.
        name: &'static str,
        /// The column of the first such value.
        col: u32,
        /// Its row.
        row: u32,
    },

    /// Data for a map of one size was given to a climate of another.
    #[error(
        "the data is for a {}x{} map, but this one is {}x{}",
        found[0], found[1], expected[0], expected[1]
    )]
    #[non_exhaustive]
    SizeMismatch {
        /// The data's width and height.
        found: [u32; 2],
        /// The climate's width and height.
        expected: [u32; 2],
    },

    /// The bytes are not of the format asked for.
    #[error("this is not climate data of the kind expected, which starts with \"{expected}\"")]
    #[non_exhaustive]
    NotClimateData {
        /// The letters that the format starts with.
        expected: &'static str,
    },

    /// The data was written by a later release.
    #[error(
        "the data is of format version {found}, but this release reads up to {newest}; upgrade frostline"
    )]
    #[non_exhaustive]
    NewerVersion {
        /// The data's version.
        found: u8,
        /// The newest that this release reads.
        newest: u8,
    },

    /// A save holds an option or a field that came with a later release. Opening it would lose that.
    #[error("the save holds {name:?}, which this release does not have; upgrade frostline")]
    #[non_exhaustive]
    UnknownValue {
        /// The name that the save gives it.
        name: String,
    },

    /// The data ends before it is complete.
    #[error("the data is cut short; copy all of it")]
    CutShort,

    /// The data goes on after it is complete.
    #[error("the data is too long: it goes on past the end of its map")]
    TooLong,

    /// A save fails its checksum, or holds what no save does.
    #[error("the save is damaged")]
    Damaged,

    /// Text holds a character that base64 does not have, or padding before its end.
    #[error("the text is not base64: it has {found:?} on line {line}")]
    #[non_exhaustive]
    NotBase64 {
        /// The first such character.
        found: char,
        /// Its line, from 1.
        line: usize,
    },

    /// A save rebuilds its base fields from the height map, and none was given.
    #[error("this save rebuilds its climate from the height map; pass the map that it was made on")]
    MapNeeded,

    /// The map given has other terrain than the save to restore, or the climate to terraform.
    #[error(
        "the map has other terrain than the save or climate; pass the map that it was made on, as terraforming had left it by then"
    )]
    WrongMap,

    /// A capture would have saved a mirror that trails the climate.
    #[error("the mirror trails the climate; call sync before capturing it")]
    NotCurrent,

    /// A call does not apply to this climate's model.
    #[error("{call} does not apply to this climate: {reason}")]
    #[non_exhaustive]
    WrongModel {
        /// The call, as it is spelt in Rust.
        call: &'static str,
        /// Why, and what to do.
        reason: &'static str,
    },

    /// A [`Field`](crate::Field) follows from the sky, and cannot be written.
    #[error("{field} cannot be written; {remedy}")]
    #[non_exhaustive]
    ReadOnly {
        /// Its name.
        field: &'static str,
        /// What to use.
        remedy: &'static str,
    },

    /// The simulation would take a map or its latitudes for something that they are surely not.
    #[error("{reason}")]
    #[non_exhaustive]
    Misread {
        /// What it would make of them, and what to do.
        reason: String,
    },

    /// A terrain file cannot be read, for the reason given.
    #[error("{reason}")]
    #[non_exhaustive]
    BadTerrain {
        /// The cause, and what to do.
        reason: String,
    },

    /// The host or the device has no room for the map.
    #[error("out of memory for {bytes} bytes; use a smaller map or split the world into tiles")]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the allocation that failed.
        bytes: u64,
    },

    /// A limit of the device is too low.
    #[error("this device's {limit} is {allowed}, but {needed} is needed; {remedy}")]
    #[non_exhaustive]
    DeviceLimit {
        /// The field of `wgpu::Limits`.
        limit: &'static str,
        /// What the climate needs.
        needed: u64,
        /// What the device has.
        allowed: u64,
        /// What to do about it.
        remedy: &'static str,
    },

    /// The machine has no adapter that runs compute shaders.
    #[error(
        "no graphics adapter with compute shaders was found; install a GPU driver or Mesa's \
         software one, or use ClimateGrid"
    )]
    NoAdapter,

    /// wgpu refused a request, for the reason given.
    #[error("the GPU refused: {reason}")]
    #[non_exhaustive]
    Gpu {
        /// The cause.
        reason: String,
    },

    /// The device is gone. The mirror keeps its last whole version.
    #[error("the GPU device was lost; call recover with a new device, or carry on with to_grid")]
    DeviceLost,

    /// A wait cannot end, because the host still holds an encoder that `update` recorded into.
    #[error("an encoder holding an update is still unsubmitted; submit or drop it before waiting")]
    Unsubmitted,
}

impl Error {
    /// The variant's name, such as `"OutOfRange"`, for logs and for other languages. A message may be
    /// reworded in a later release, but a kind never is.
    ///
    /// ```
    /// assert_eq!(frostline::ClimateGrid::new(0, 0).unwrap_err().kind(), "InvalidSize");
    /// ```
    #[must_use]
    pub fn kind(&self) -> &'static str {
        match self {
            Self::OutOfRange { .. } => "OutOfRange",
            Self::InvalidSize { .. } => "InvalidSize",
            Self::WrongLength { .. } => "WrongLength",
            Self::NotFinite { .. } => "NotFinite",
            Self::SizeMismatch { .. } => "SizeMismatch",
            Self::NotClimateData { .. } => "NotClimateData",
            Self::NewerVersion { .. } => "NewerVersion",
            Self::UnknownValue { .. } => "UnknownValue",
            Self::CutShort => "CutShort",
            Self::TooLong => "TooLong",
            Self::Damaged => "Damaged",
            Self::NotBase64 { .. } => "NotBase64",
            Self::MapNeeded => "MapNeeded",
            Self::WrongMap => "WrongMap",
            Self::NotCurrent => "NotCurrent",
            Self::WrongModel { .. } => "WrongModel",
            Self::ReadOnly { .. } => "ReadOnly",
            Self::Misread { .. } => "Misread",
            Self::BadTerrain { .. } => "BadTerrain",
            Self::OutOfMemory { .. } => "OutOfMemory",
            Self::DeviceLimit { .. } => "DeviceLimit",
            Self::NoAdapter => "NoAdapter",
            Self::Gpu { .. } => "Gpu",
            Self::DeviceLost => "DeviceLost",
            Self::Unsubmitted => "Unsubmitted",
        }
    }

    #[cfg(gpu)]
    pub(crate) fn gpu(reason: impl ToString) -> Self {
        Self::Gpu { reason: reason.to_string() }
    }
}

/// A number as a person writes it: 3 and not 3.0, yet 1e300 and not its 301 digits.
fn plain(value: f64) -> String {
    format!("{value:?}").trim_end_matches(".0").to_owned()
}
