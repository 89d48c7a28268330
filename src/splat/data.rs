//! One splatmap in host memory.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::base::error::{Error, Result};
use crate::base::size::Size;

/// The weights of four terrain layers for each texel, as RGBA bytes. Alpha is a weight like the
/// others. Two make a set of eight layers. A clone shares the bytes.
///
/// ```
/// use frostline::SplatmapData;
///
/// let (grass, rock) = (vec![255, 0], vec![0, 255]);
/// let [mut first, second] = SplatmapData::pack_layers(&[grass, rock], [2, 1]).unwrap();
/// assert_eq!(first.rgba(), [255, 0, 0, 0, 0, 255, 0, 0]);
/// assert_eq!(second.rgba(), [0; 8]);
///
/// first.rgba_mut()[2] = 90;
/// assert_eq!(first.version, 1);
/// ```
#[derive(Clone)]
pub struct SplatmapData {
    /// Width and height in texels.
    pub dims: [u32; 2],
    /// Grows with each change, so that a renderer knows when to upload.
    pub version: u64,
    rgba: Arc<[u8]>,
    /// A number that only maps with these very bytes have. `version` will not do for that: two unrelated
    /// maps, or two clones edited apart, can have the same one.
    pub(crate) identity: u64,
}

fn new_identity() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl SplatmapData {
    /// Takes four bytes a texel, row by row. That they match `dims` is checked where they are used.
    #[must_use]
    pub fn new(rgba: Vec<u8>, dims: [u32; 2]) -> Self {
        Self { dims, version: 0, rgba: rgba.into(), identity: new_identity() }
    }

    /// One texel with no weight in any layer.
    #[must_use]
    pub fn empty() -> Self {
        Self::new(vec![0; 4], [1, 1])
    }

    /// One texel that is all the first layer.
    #[must_use]
    pub fn solid_layer0() -> Self {
        Self::new(vec![255, 0, 0, 0], [1, 1])
    }

    /// Packs one byte a texel for each layer into two maps: layers 0 to 3, and 4 to 7. Missing layers
    /// are zero, and those past eight are ignored.
    ///
    /// `None` if there are no layers, or any of them, packed or not, has the wrong length.
    #[must_use]
    pub fn pack_layers(layers: &[Vec<u8>], dims: [u32; 2]) -> Option<[Self; 2]> {
        let texels = (dims[0] as usize).checked_mul(dims[1] as usize)?;
        if layers.is_empty() || layers.iter().any(|layer| layer.len() != texels) {
            return None;
        }
        Some([0, 4].map(|first: usize| {
            let mut rgba = vec![[0; 4]; texels];
            for (channel, layer) in layers.iter().skip(first).take(4).enumerate() {
                rgba.iter_mut().zip(layer).for_each(|(texel, &weight)| texel[channel] = weight);
            }
            Self::new(rgba.into_flattened(), dims)
        }))
    }

    /// The bytes, row by row.
    #[must_use]
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The bytes, to edit in place. It bumps the version, and copies them only if a clone shares them.
    pub fn rgba_mut(&mut self) -> &mut [u8] {
        (self.version, self.identity) = (self.version.wrapping_add(1), new_identity());
        Arc::make_mut(&mut self.rgba)
    }

    /// Takes new bytes and a new size, and bumps the version.
    pub fn replace(&mut self, rgba: Vec<u8>, dims: [u32; 2]) {
        *self = Self { version: self.version.wrapping_add(1), ..Self::new(rgba, dims) };
    }

    /// The size, once it is known to be within the limits and to match the bytes.
    pub(crate) fn checked_size(&self) -> Result<Size> {
        let size = Size::new(self.dims[0], self.dims[1])?;
        let (found, expected) = (self.rgba.len(), 4 * size.cells());
        if found == expected {
            Ok(size)
        } else {
            Err(Error::WrongLength { name: "splatmap", found, expected })
        }
    }
}

impl fmt::Debug for SplatmapData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SplatmapData")
            .field("dims", &self.dims)
            .field("version", &self.version)
            .finish_non_exhaustive()
    }
}
