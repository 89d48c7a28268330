//! Counts of the work done.

/// Running totals of work on the GPU, from [`ClimateData::traffic`](crate::ClimateData::traffic) and
/// [`SeasonalSplatmaps::traffic`](crate::SeasonalSplatmaps::traffic).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// Compute dispatches recorded.
    pub dispatches: u64,
    /// Bytes sent to the device after set-up.
    pub uploaded_bytes: u64,
    /// Bytes copied to staging buffers.
    pub staged_bytes: u64,
    /// Bytes of the mirror copied on the host because a snapshot held it.
    pub snapshot_bytes: u64,
}
