//! Errors and versions

use std::cell::RefCell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

codes! {
    /// How a call went. A later release may add more.
    pub enum Status {
        /// It did what was asked.
        Ok,
        /// There is no such thing: the cell is off the map or has no river, the model is classic, or the day never comes.
        None,
        /// A pointer is NULL that may not be.
        NullPointer,
        /// A pointer is not aligned.
        BadPointer,
        /// A struct's `size` was not set, or is that of a later release.
        WrongSize,
        /// An array has too few values, or too many.
        WrongLength,
        /// A number or an enum is outside its range.
        OutOfRange,
        /// A map has no cells, or too many.
        InvalidSize,
        /// An array holds a NAN or an infinity.
        NotFinite,
        /// Two maps differ in size.
        SizeMismatch,
        /// The bytes are not a save.
        NotClimateData,
        /// The save is of a later release.
        NewerVersion,
        /// The save holds something that came with a later release.
        UnknownValue,
        /// The save ends too soon.
        CutShort,
        /// The save goes on past its end.
        TooLong,
        /// The save is damaged.
        Damaged,
        /// The save needs its map.
        MapNeeded,
        /// The map is not that of the save or the climate.
        WrongMap,
        /// The call is for the other model.
        WrongModel,
        /// The field cannot be written.
        ReadOnly,
        /// The heights or latitudes are surely not what was meant.
        Misread,
        /// There is no memory for the map.
        OutOfMemory,
        /// frostline has a fault. Please report the message.
        Panic,
    }
}

pub struct Failure(pub Status, pub String);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<engine::Error> for Failure {
    fn from(error: engine::Error) -> Self {
        macro_rules! same {
            ($($kind:ident)*) => {
                match error {
                    $(engine::Error::$kind { .. } => Status::$kind,)*
                    // The others come from the GPU, files and text.
                    _ => Status::Panic,
                }
            };
        }
        let status = same! {
            WrongLength OutOfRange InvalidSize NotFinite SizeMismatch NotClimateData NewerVersion UnknownValue CutShort
            TooLong Damaged MapNeeded WrongMap WrongModel ReadOnly Misread OutOfMemory
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    /// It ends in a 0.
    static MESSAGE: RefCell<String> = RefCell::new("\0".to_owned());
}

/// An answer, or `Status::None` for this reason.
pub fn some<T>(answer: Option<T>, reason: &str) -> Result<T> {
    answer.ok_or_else(|| Failure(Status::None, reason.to_owned()))
}

/// Refuses NaN and the infinities, where the engine would pass over them without a word.
pub fn finite(name: &str, value: impl Into<f64>) -> Result<()> {
    match value.into() {
        value if value.is_finite() => Ok(()),
        value => Err(Failure(
            Status::OutOfRange,
            format!("{name} is {value}, but must be a finite number"),
        )),
    }
}

pub fn guard(call: impl FnOnce() -> Result<()>) -> Status {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Failure(Status::Panic, text.unwrap_or("frostline has a fault").to_owned()))
    });
    let Err(Failure(status, message)) = result else { return Status::Ok };
    // A thread that is ending may have lost its message already.
    _ = MESSAGE.try_with(|own| own.replace(message + "\0"));
    status
}

/// Why this thread's last call that was not FROSTLINE_OK went as it did, in UTF-8. The text lasts until the next such call.
#[unsafe(no_mangle)]
pub extern "C" fn frostline_last_error() -> *const c_char {
    MESSAGE.try_with(|own| own.borrow().as_ptr().cast()).unwrap_or(c"".as_ptr())
}

/// Peers that play in lockstep must have the same one. Saves open in any later one.
#[unsafe(no_mangle)]
pub extern "C" fn frostline_model_version() -> u32 {
    engine::MODEL_VERSION
}

#[test]
fn a_panic_becomes_a_status_and_a_message() {
    assert_eq!(guard(|| panic!("at row {}", 7)), Status::Panic);
    assert_eq!(MESSAGE.take(), "at row 7\0");
}
