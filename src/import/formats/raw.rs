//! Engines' raw height maps. They have no header, so what they hold is told from how smooth it would be.

use super::pixels;
use super::planes::first_plane;
use crate::base::error::{Error, Result};
use crate::base::size::Size;
use crate::import::raster::{Guesses, Raster, USUAL_VOIDS, bad};
use crate::import::{ByteOrder, ImportOptions, SampleType, Units};

/// About how many cells of a large file are looked at to tell what it holds.
const JUDGED: usize = 1 << 19;

/// The size of a file of `len` bytes, whose samples are `width` bytes long: as given, or square.
pub fn size_of_file(len: u64, width: usize, given: Option<[u32; 2]>) -> Result<Size> {
    let (bits, side) = (8 * width, (len / width as u64).isqrt() as u32);
    let [columns, rows] = given.unwrap_or([side; 2]);
    if u128::from(columns) * u128::from(rows) * width as u128 == len.into() {
        return Size::new(columns, rows);
    }
    Err(bad(match given {
        Some(_) => format!(
            "{len} bytes are not {columns}x{rows} samples of {bits} bits; the file is cut short, or ImportOptions::size is wrong"
        ),
        None => format!(
            "{len} bytes are not a square of {bits}-bit samples; the file is cut short, or needs ImportOptions::size"
        ),
    }))
}

impl SampleType {
    pub(super) fn width(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::Rgb8 => 3,
            Self::F32 | Self::Rgba8 => 4,
        }
    }
}

/// One way to read a file.
#[derive(Clone, Copy)]
struct Reading<'a> {
    bytes: &'a [u8],
    size: Size,
    kind: SampleType,
    order: ByteOrder,
}

/// `name` is in lower case.
pub fn read(bytes: &[u8], name: &str, options: &ImportOptions, guesses: Guesses) -> Result<Raster> {
    let named = [("r8", SampleType::U8), ("r16", SampleType::U16), ("r32", SampleType::F32)];
    let named = named.into_iter().find(|(end, _)| name.ends_with(end)).map(|(_, kind)| kind);
    let told = options.with_sample_type(options.sample_type.or(named));
    let Some((plane, kind)) = first_plane(bytes, &told).filter(|_| guesses == Guesses::Present)
    else {
        return read_plane(bytes, name, options);
    };
    // Left unsaid, 16 bits may still turn out to be signed.
    let kind = options.sample_type.or(Some(kind).filter(|&kind| kind != SampleType::U16));
    let mut raster = read_plane(plane, name, &options.with_sample_type(kind))?;
    raster.was_read_otherwise = true;
    raster.notes.push(format!(
        "the first of {} planes holds the heights, as the rest repeat it or are blank; see ImportOptions::sample_type",
        bytes.len() / plane.len()
    ));
    Ok(raster)
}

fn read_plane(bytes: &[u8], name: &str, options: &ImportOptions) -> Result<Raster> {
    use SampleType::*;
    let fits = |kind: SampleType| size_of_file(bytes.len() as u64, kind.width(), options.size);
    let kind = match (options.sample_type, name.rsplit('.').next()) {
        (Some(given), _) => given,
        (_, Some("r8")) => U8,
        (_, Some("r32")) => F32,
        (_, Some("raw")) if fits(U16).is_err() => [Rgba8, Rgb8, U8, F32]
            .into_iter()
            .find(|&kind| fits(kind).is_ok() && looks_like(kind, bytes))
            .unwrap_or(U16),
        _ => U16,
    };
    let size = fits(kind).map_err(|error| match error {
        Error::BadTerrain { reason } => {
            bad(format_args!("{reason}, or see ImportOptions::sample_type"))
        }
        past_the_limits => past_the_limits,
    })?;
    let in_order = |order: ByteOrder| {
        let reading = Reading { bytes, size, kind, order };
        let is_signed = options.sample_type.is_none() && kind == U16 && reading.looks_signed();
        if is_signed { Reading { kind: I16, ..reading } } else { reading }
    };
    let has_order = matches!(kind, U16 | I16 | F32);
    let reading = match options.byte_order {
        None if has_order => {
            let [little, big] = [ByteOrder::Little, ByteOrder::Big].map(in_order);
            if big.is_likelier_than(&little) { big } else { little }
        }
        given => in_order(given.unwrap_or(ByteOrder::Little)),
    };

    if kind == F32
        && name.ends_with("raw")
        && options.sample_type.is_none()
        && reading.look().absurd > size.cells().min(JUDGED) / 50
    {
        return Err(bad("the samples are four bytes long, but are neither floats nor grays"));
    }

    let mut raster = reading.raster()?;
    if options.size.is_none() {
        let bits = 8 * kind.width();
        raster.notes.push(format!("a square of {bits}-bit samples, from the file's length"));
    }
    if options.byte_order.is_none() && has_order {
        let end = if reading.order == ByteOrder::Big { "big" } else { "little" };
        raster.notes.push(format!("{end}-endian byte order, from smoothness"));
    }
    if reading.kind != kind {
        let note = "signed samples, from smoothness; see ImportOptions::sample_type";
        raster.notes.push(note.to_owned());
    } else if kind == U16 && options.sample_type.is_none() {
        let is_all_high = raster.samples.iter().all(|&sample| sample > 54_000.0);
        let other = [(looks_like(F32, bytes), "floats"), (is_all_high, "signed depths")];
        raster.notes.extend(other.iter().find(|(could_be, _)| *could_be).map(|(_, what)| {
            format!("unsigned samples, though they could be {what}; see ImportOptions::sample_type")
        }));
    }
    Ok(raster)
}

/// Whether a file that is too short for 16-bit samples holds these, or is just cut short. Terrain is smooth,
/// so its bytes are most alike one sample apart.
pub fn looks_like(kind: SampleType, bytes: &[u8]) -> bool {
    let roughness = |apart: usize| {
        bytes
            .chunks(4096)
            .step_by(bytes.len().div_ceil(JUDGED))
            .flat_map(|part| part.windows(5))
            .map(|run| u64::from(run[0].abs_diff(run[apart])))
            .sum::<u64>()
    };
    let mut pixels = bytes.chunks_exact(kind.width());
    let is_gray_or_red = |pixel: &[u8]| {
        pixel[1].abs_diff(pixel[2]) <= 2 && (pixel[0].abs_diff(pixel[1]) <= 2 || pixel[1] == 0)
    };
    match kind {
        SampleType::Rgb8 => pixels.all(is_gray_or_red),
        SampleType::Rgba8 => {
            pixels.clone().any(|pixel| (1..250).contains(&pixel[0]))
                && pixels.all(|pixel| is_gray_or_red(pixel) && [0, 255].contains(&pixel[3]))
        }
        // A file in which every byte comes twice is 8-bit data widened to 16.
        SampleType::U8 => {
            roughness(1) < roughness(2).min(roughness(4))
                && bytes.as_chunks().0.iter().any(|[a, b]| a != b)
        }
        // By a clear margin, as noisy 16-bit samples are about as alike 4 bytes apart as 2.
        _ => 20 * roughness(4) < 17 * roughness(1).min(roughness(2)),
    }
}

impl Reading<'_> {
    #[inline]
    fn sample(&self, at: usize) -> f32 {
        let width = self.kind.width();
        match (&self.bytes[at * width..][..width], self.order) {
            (&[a, b], ByteOrder::Little) | (&[b, a], ByteOrder::Big) => match self.kind {
                SampleType::I16 => i16::from_le_bytes([a, b]).into(),
                _ => u16::from_le_bytes([a, b]).into(),
            },
            (&[a, b, c, d], ByteOrder::Little) | (&[d, c, b, a], ByteOrder::Big) => {
                f32::from_le_bytes([a, b, c, d])
            }
            (byte, _) => byte[0].into(),
        }
    }

    fn raster(&self) -> Result<Raster> {
        let mut raster = Raster::new(self.size, Units::Unitless)?;
        raster.sea_is_at_zero = self.kind == SampleType::I16;
        raster.ceiling = match self.kind {
            SampleType::F32 => None,
            SampleType::U16 => Some(u16::MAX.into()),
            SampleType::I16 => Some(i16::MAX.into()),
            _ => Some(u8::MAX.into()),
        };
        pixels::fill(&mut raster, None, |sink| {
            for (at, bytes) in self.bytes.chunks_exact(self.kind.width()).enumerate() {
                sink(
                    at,
                    match self.kind {
                        SampleType::Rgb8 | SampleType::Rgba8 => {
                            [0, 1, 2].map(|at| bytes[at].into())
                        }
                        _ => [self.sample(at).into(); 3],
                    },
                );
            }
            Ok(())
        })?;
        raster.void(&USUAL_VOIDS);
        Ok(raster)
    }

    /// The cells of evenly spaced rows: all of a small map, and enough of a large one to judge it by.
    fn some_cells(&self) -> impl Iterator<Item = usize> {
        let width = self.size.width as usize;
        let rows = (0..self.size.height as usize).step_by(self.size.cells().div_ceil(JUDGED));
        rows.flat_map(move |row| row * width..(row + 1) * width)
    }

    /// Each of those samples with the one to its left, and with the one above.
    fn neighbours(&self) -> impl Iterator<Item = [f32; 2]> {
        let width = self.size.width as usize;
        self.some_cells().flat_map(move |at| {
            let before = [(at % width > 0).then(|| at - 1), at.checked_sub(width)];
            before.into_iter().flatten().map(move |other| [self.sample(at), self.sample(other)])
        })
    }

    /// Whether 16-bit samples pass gently through zero, as at a coast, and not through 32,768.
    fn looks_signed(&self) -> bool {
        let signed = Self { kind: SampleType::I16, ..*self };
        let samples = || (0..self.size.cells()).map(|at| signed.sample(at));
        // A handful of cells shows nothing, and nor does a picture in black and white.
        if self.size.cells() < 64 || samples().all(|sample| sample == 0.0 || sample == -1.0) {
            return false;
        }
        let is_void = |sample: f32| USUAL_VOIDS.contains(&sample);
        let could_be_metres = samples().all(|sample| sample.abs() < 12_000.0 || is_void(sample));
        let steps = signed
            .neighbours()
            .filter(|&[a, b]| (a < 0.0) == (b < 0.0))
            .map(|[a, b]| f64::from(a - b).abs());
        let (sum, count) =
            steps.fold((0.0, 1.0), |(sum, count), step| (sum + step, count + step.min(1.0)));
        // A sea floor that is not known may be any flat value a little under 0.
        let gentle = (8.0 * sum / count).clamp(1024.0, 16_384.0) as f32;

        // A single pond must not be missed, so every cell's sign is looked at, until there is plenty to go on.
        let (words, sign_byte) =
            (self.bytes.as_chunks::<2>().0, usize::from(self.order == ByteOrder::Little));
        let (width, mut crossings, mut through_zero) = (self.size.width as usize, 0, 0);
        for at in 1..words.len() {
            for other in [at - 1, at.wrapping_sub(width)] {
                if other < at
                    && (words[at][sign_byte] ^ words[other][sign_byte]) >= 128
                    && (other + width == at || at % width > 0)
                {
                    let [a, b] = [at, other].map(|at| signed.sample(at));
                    let (low, high) = (a.min(b), a.max(b));
                    let is_beside_void = could_be_metres && is_void(low) && high > 0.0;
                    crossings += 1;
                    through_zero += usize::from(high - low < gentle || is_beside_void);
                }
            }
            if crossings > JUDGED {
                break;
            }
        }
        4 * through_zero > 3 * crossings
    }

    /// Compares two byte orders: first by the count of absurd floats, and then by roughness.
    fn is_likelier_than(&self, other: &Self) -> bool {
        let (own, its) = (self.look(), other.look());
        // Heights that are all near multiples of 256 become small signed numbers when their bytes are swapped.
        // Those are smoother in all, but have cliffs that are high for their range.
        let is_noise = |signed: &Look, unsigned: &Look| signed.cliffs > 4.0 * unsigned.cliffs;
        match (self.kind, other.kind) {
            (SampleType::I16, SampleType::U16) if is_noise(&own, &its) => false,
            (SampleType::U16, SampleType::I16) if is_noise(&its, &own) => true,
            _ => (own.absurd, own.roughness) < (its.absurd, its.roughness),
        }
    }

    fn look(&self) -> Look {
        let plausible = |value: f32| value == 0.0 || (1e-12..1e12).contains(&value.abs());
        // NaN and the largest floats are common marks for voids, so they do not count against an order.
        let marks_void = |value: f32| value.is_nan() || value.abs() > 3.3e38;
        let is_height = |value: &f32| plausible(*value) && !USUAL_VOIDS.contains(value);
        let samples = || self.some_cells().map(|at| self.sample(at));
        let widen = |[low, high]: [f32; 2], value: f32| [low.min(value), high.max(value)];
        let [low, high] = samples().filter(is_height).fold([f32::MAX, f32::MIN], widen);
        let pairs = self.neighbours().filter(|pair| pair.iter().all(is_height));
        let steps = pairs.map(|[a, b]| f64::from((a - b).abs()));
        let (roughness, squares) =
            steps.fold((0.0, 0.0), |sums, step| (sums.0 + step, sums.1 + step * step));
        Look {
            absurd: samples().filter(|&value| !plausible(value) && !marks_void(value)).count(),
            roughness,
            cliffs: squares / f64::from(high - low).powi(2),
        }
    }
}

/// How much like terrain a reading is.
struct Look {
    /// How many samples no terrain would have.
    absurd: usize,
    /// The sum of the steps between neighbours.
    roughness: f64,
    /// The sum of their squares, with each step as a share of the whole range.
    cliffs: f64,
}
