//! What a simulated climate remembers besides its cells.

use std::sync::Arc;

use super::calendar::Now;
use super::ground::Gauge;
use super::sky::{Outlook, Weather};
use super::world::World;
use crate::edit::{Edit, Fill};
use crate::season::SeasonCycle;

/// The heights of the rows just above a tile and just below it, where those are known.
pub type Rims = Arc<[Option<Vec<i32>>; 2]>;

#[derive(Clone, Debug)]
pub struct State {
    pub world: Arc<World>,
    pub rims: Rims,
    /// The game's own, in place of ours.
    pub weather: Option<Weather>,
    pub now: Now,
    /// Whether it has been stepped. Until then, `now` is that of the default cycle.
    pub has_begun: bool,
    pub(super) outlook: Arc<Outlook>,
}

impl State {
    pub fn new(world: Arc<World>, rims: Rims) -> Self {
        let now = Now::of(&SeasonCycle::default(), world.options.ticks_per_day);
        Self { world, rims, weather: None, now, has_begun: false, outlook: Arc::default() }
    }

    pub fn gauge(&self) -> Gauge {
        Gauge::new(self.world.options.full_snow_cm)
    }

    pub fn note_edit(&mut self, edit: &Edit) {
        if let Edit::Fill(Fill::Restart) = edit {
            *self = Self::new(self.world.clone(), self.rims.clone());
        }
    }
}
