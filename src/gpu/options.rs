//! The settings of a climate on the GPU.

use super::ClimatePipelines;

/// When a [`ClimateData`](crate::ClimateData) copies changed cells back to its mirror.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Readback {
    /// With every `update`, so the mirror trails by a frame or two.
    #[default]
    EveryUpdate,
    /// Only after `request_readback`, or in a wait. In between no cell data is transferred and no
    /// staging buffer for it is held.
    OnRequest,
}

/// Settings for [`ClimateData::with_options`](crate::ClimateData::with_options).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GpuOptions {
    /// When changed cells are read back.
    pub readback: Readback,
    /// Pipelines to share with other climates on the same device. By default each compiles its own. A device with no
    /// compute shaders has none, and needs none.
    pub pipelines: Option<ClimatePipelines>,
}

impl GpuOptions {
    /// Sets [`readback`](Self::readback).
    #[must_use]
    pub fn with_readback(mut self, readback: Readback) -> Self {
        self.readback = readback;
        self
    }

    /// Sets [`pipelines`](Self::pipelines).
    #[must_use]
    pub fn with_pipelines(mut self, pipelines: ClimatePipelines) -> Self {
        self.pipelines = Some(pipelines);
        self
    }
}
