//! The classic model's seasonal cooling, for a game's own use.

use crate::map::Hemisphere;
use crate::model::classic::Coefficients;
use crate::season::SeasonCycle;

impl SeasonCycle {
    /// How much colder than midsummer it is now, at a latitude from 0 (pole) to 1 (equator).
    ///
    /// It leaves out the anomaly, and is the same everywhere under local scope.
    /// With opposite hemispheres it answers for the
    /// north; [`temperature_offset_at_degrees`](Self::temperature_offset_at_degrees) answers for both.
    #[must_use]
    #[doc(alias = "temperatureOffsetAt")]
    pub fn temperature_offset_at(&self, latitude: f64) -> f64 {
        let latitude = latitude.clamp(0.0, 1.0);
        self.offset_at(latitude, 90.0 * (1.0 - latitude))
    }

    /// How much colder than midsummer it is now, at a latitude in degrees north, from -90 to 90.
    #[must_use]
    pub fn temperature_offset_at_degrees(&self, degrees_north: f64) -> f64 {
        let degrees = degrees_north.clamp(-90.0, 90.0);
        self.offset_at(1.0 - degrees.abs() / 90.0, degrees)
    }

    fn offset_at(&self, latitude: f64, degrees_north: f64) -> f64 {
        let coefficients = Coefficients::new(self, Hemisphere::Both);
        coefficients.offset(coefficients.zone(latitude, degrees_north))
    }
}
