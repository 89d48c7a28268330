//! Putting into words what was assumed about a terrain. The command prints these, with flags in place of the
//! names of options.

use super::gis::HIGHEST_METRES;
use super::water::Water;
use super::{Terrain, Units};
use crate::map::{Hemisphere, TemperatureOptions};
use crate::model::simulation::SimulationOptions;

/// The temperature jitter for real terrain, whose own detail the larger default would blot out.
pub const REAL_PLACE_JITTER: f64 = 0.02;

/// A file that uses less than this share of its range was probably not meant to be stretched.
const NARROW: f64 = 0.1;

/// A floor this large, at a unitless file's lowest value, may be a sea.
const WIDE_FLOOR: f64 = 0.05;

impl Terrain {
    /// Lists them for both models, at the options that the file suggests.
    pub(super) fn list_assumptions(&mut self) {
        let mut classic = self.temperature_options();
        if self.hemisphere().is_some() {
            classic.temperature_jitter = REAL_PLACE_JITTER;
        }
        self.assumptions = [
            self.assumptions_of_reading(&classic),
            self.assumptions_of_classic(&classic, false, ""),
            self.assumptions_of_simulation(&self.simulation_options(), ""),
        ]
        .concat();
    }

    /// Those that hold under either model. `scale` is what gives a unitless file its levels.
    pub(crate) fn assumptions_of_reading(&self, scale: &TemperatureOptions) -> Vec<String> {
        let mut all = self.raster.notes.clone();
        let (sea, level) = (self.sea_level() as f32, self.level_height(scale) as f32);
        all.push(format!("sea level {sea}, and {level} a level ({})", self.units_in_words()));
        let ([low, high], samples) = (self.range(), &self.raster.samples);
        let is_stretched = self.units() == Units::Unitless
            && self.options.level_height.is_none()
            && self.options.tile_origin.is_none();
        let used = self.raster.ceiling.map_or(1.0, |ceiling| f64::from(high - low) / ceiling);
        if is_stretched && used > 0.0 && used < NARROW {
            all.push(format!(
                "mountains, though only {}% of the file's range is used; see ImportOptions::sea_level, \
                 ImportOptions::level_height and ImportOptions::metres_per_unit",
                percent(used)
            ));
        }
        let summit = self.metres_per_unit().map_or(0.0, |unit| f64::from(high - sea) * unit);
        if summit > HIGHEST_METRES {
            all.push(format!("a summit of {summit:.0} m, higher than any on Earth; see ImportOptions::metres_per_unit"));
        }
        match self.water {
            Water::AlsoFloor(floor) => all.push(format!(
                "a height of exactly {floor} is sea, as it is a wide flat floor that reaches the edge; \
                 ImportOptions::sea_level {floor} makes it land"
            )),
            Water::Below if self.starts_at_its_lowest() && low < high => {
                let floor = samples.iter().filter(|&&sample| sample == low).count() as f64;
                let floor = floor / samples.len() as f64;
                all.extend((floor >= WIDE_FLOOR).then(|| {
                    format!(
                        "the {}% of cells at {low} are land; if they are sea, set ImportOptions::sea_level just above",
                        percent(floor)
                    )
                }));
            }
            _ => {}
        }
        if self.sea_voids > 0 && !self.options.voids_as_sea {
            all.push(format!(
                "{} nodata cells are sea, as the land goes down to them; ImportOptions::sea_level {sea} makes them land",
                self.sea_voids
            ));
        }
        if self.nodata() > self.sea_voids {
            all.push(format!(
                "{} nodata cells are like their surroundings; see ImportOptions::voids_as_sea",
                self.nodata() - self.sea_voids
            ));
        }
        all
    }

    /// Such as "feet", or "units of 0.01 m".
    pub(crate) fn units_in_words(&self) -> String {
        match (self.units(), self.metres_per_unit()) {
            (Units::Other, Some(metres)) => format!("units of {metres} m"),
            (units, _) => units.to_string(),
        }
    }

    /// `source` says where latitudes came from, if they are not those that the file suggests.
    pub(crate) fn assumptions_of_classic(
        &self,
        options: &TemperatureOptions,
        has_opposite_hemispheres: bool,
        source: &str,
    ) -> Vec<String> {
        let source = match self.hemisphere() {
            Some(own) if own == options.hemisphere => "from the file",
            None if options.hemisphere == Hemisphere::Both => {
                "as the file does not say; see TemperatureOptions::hemisphere, or SeasonOptions::scope for one place"
            }
            _ => source,
        };
        let mut all = vec![format!("under classic, {}, {source}", in_words(options.hemisphere))];
        if (self.place.spans_globe || self.looks_like_a_planet) && !has_opposite_hemispheres {
            all.push(
                "under classic, this whole globe has winter at both poles at once; see \
                 SeasonOptions::opposite_hemispheres"
                    .to_owned(),
            );
        }
        if self.hemisphere().is_some() && options.temperature_jitter == REAL_PLACE_JITTER {
            all.push(format!(
                "under classic, temperature_jitter {REAL_PLACE_JITTER} suits a real place"
            ));
        }
        all
    }

    /// `source` says where latitudes came from, if they are not those that the file suggests.
    pub(crate) fn assumptions_of_simulation(
        &self,
        options: &SimulationOptions,
        source: &str,
    ) -> Vec<String> {
        let suggested = self.simulation_options_as(options.spans_globe);
        let level = self.level_height(&TemperatureOptions::default());
        let summit = (f64::from(self.range()[1]) - self.sea_level()) / level * options.level_metres;
        let height_source = match self.metres_per_unit() {
            _ if ![&suggested, &self.simulation_options()]
                .iter()
                .any(|its| its.level_metres == options.level_metres) =>
            {
                "from the config"
            }
            Some(_) => "as in the file",
            None => "as the file has no metres; see ImportOptions::metres_per_unit",
        };

        let planet = if options.spans_globe { "a planet, with " } else { "" };
        let latitude_source = match self.hemisphere() {
            _ if options.hemisphere != suggested.hemisphere => source,
            Some(_) => "from the file",
            None if options.spans_globe && self.looks_like_a_planet => {
                "as it has seas and is twice as wide as it is tall; undo that with SimulationOptions::spans_globe false"
            }
            None if options.spans_globe => {
                "as the file does not say; see SimulationOptions::hemisphere"
            }
            None => {
                "as the file does not say; see SimulationOptions::hemisphere and SimulationOptions::spans_globe"
            }
        };

        let ([top, bottom], cell) =
            (options.degrees_north(), options.cell_metres_in(self.placement.world));
        let cell_source = match options.cell_metres {
            own if own != suggested.cell_metres => "from the config",
            Some(_) if self.options.cell_metres.is_some() => "as given",
            Some(_) => "from the file",
            None if top != bottom || options.spans_globe => "from the latitudes",
            None => "the default; see ImportOptions::cell_metres",
        };
        let level_metres = options.level_metres as f32;
        let on_earth = options.longitude.filter(|_| !options.spans_globe);
        let on_earth = on_earth.map_or(String::new(), |east| {
            format!(", amid the Earth's seas and mountains at longitude {east:.2}")
        });
        [
            format!(
                "a level is {level_metres} m and the highest cell {summit:.0} m, {height_source}"
            ),
            format!("{planet}{}, {latitude_source}{on_earth}", in_words(options.hemisphere)),
            format!("a cell is {} m across, {cell_source}", (cell * 100.0).round() / 100.0),
        ]
        .map(|line| format!("under the simulation, {line}"))
        .into()
    }
}

fn in_words(hemisphere: Hemisphere) -> String {
    match [0.0, 1.0].map(|y| hemisphere.degrees_north(y) as f32) {
        [top, bottom] if top == bottom => format!("one place at latitude {top}"),
        [top, bottom] => format!("latitudes {top} to {bottom}"),
    }
}

/// With as many decimals as a small share needs.
fn percent(share: f64) -> String {
    let decimals = (-share.log10() - 2.0).ceil().max(0.0) as usize;
    format!("{:.decimals$}", 100.0 * share)
}
