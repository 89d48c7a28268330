//! What a simulated climate remembers besides its cells.

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use super::calendar::Now;
use super::ground::edits::RESTART;
use super::ground::{GroundEdit, PLANES};
use super::sky::{Blend, Outlook, Script, Weather};
use super::world::World;
use super::{Landscape, Lies, Reached, Repeats, Rivers};
use crate::base::bytes::Stored;
use crate::base::options::Options;
use crate::overlay::{Influences, Recent};
use crate::season::SeasonCycle;
use crate::store::Planes;

#[derive(Clone, Debug)]
pub struct State {
    pub world: Arc<World>,
    pub landscape: Landscape,
    pub lies: Lies,
    pub rivers: Rivers,
    /// The game's own weather, in place of ours.
    pub script: Script,
    /// The clock at the last step, which gives the sky.
    pub now: Now,
    pub reached: Reached,
    /// Whether it has been stepped. Until then, `now` is that of the default cycle.
    pub has_begun: bool,
    /// Those made before the first step, which makes them again on the ground that it lays.
    pub early_edits: Arc<Vec<Arc<GroundEdit>>>,
    pub repeats: Repeats,
    /// The influences when time last moved, and those that came and went in the tick before that.
    pub stepped_under: Influences,
    pub recent: Recent,
    pub(super) outlook: Arc<Outlook>,
}

impl State {
    /// It has no lies until it is [derived](Self::derive), and no rivers until they are [found](Self::find_rivers).
    pub fn new(world: Arc<World>, landscape: Landscape) -> Self {
        let now = Now::of(&SeasonCycle::default(), world.options.ticks_per_day);
        Self {
            world,
            landscape,
            lies: Lies::default(),
            rivers: Rivers::default(),
            script: Script::default(),
            now,
            reached: Reached { calendar: now.calendar, moment: now.tick(), waiting: 0 },
            has_begun: false,
            early_edits: Arc::default(),
            repeats: Repeats::default(),
            stepped_under: Influences::default(),
            recent: Recent::default(),
            outlook: Arc::default(),
        }
    }

    /// Goes on from the checksum of the `cells` to all that will change them.
    pub fn checksum(&self, cells: u64, planes: &Planes) -> u64 {
        let (mut hash, mut settings) = (Xxh3::with_seed(cells), Vec::new());
        let numbers = bytemuck::cast::<Blend, [f32; 16]>;
        let coming =
            self.script.latest().map(|weather| (numbers(Blend::of(weather)), weather.fade_hours));
        (numbers(self.own_weather()), coming).write(&mut settings);
        // The heights are among the cells, however they were given.
        self.world.options.with_level_metres(0.0).write_named(&mut settings);
        self.rivers.write_for_checksum(&mut settings);
        hash.update(&settings);
        // Empty rows are left out, so that an empty overlay counts as none.
        for row in (0..self.world.placement.size.height).filter(|_| planes.len() > PLANES) {
            let bytes = planes.row(PLANES, row as usize).as_flattened();
            if bytes.iter().fold(0, |any, byte| any | byte) != 0 {
                hash.update(&row.to_le_bytes());
                hash.update(bytes);
            }
        }
        hash.digest()
    }

    pub fn own_weather(&self) -> Blend {
        self.script.at(self.reached.moment)
    }

    pub fn note_weather(&mut self, weather: Option<Weather>) {
        match self.has_begun {
            true => self.script.cue(weather, self.reached.moment, &self.reached.calendar),
            false => self.script = Script::always(weather),
        }
    }

    pub fn find_rivers(&mut self) {
        self.rivers =
            self.rivers.moved_to(&self.world, &self.landscape, self.rivers.inflows.clone());
    }

    /// `cell` is one of the world.
    pub fn note_inflow(&mut self, cell: [u16; 2], flows: [f32; 2]) {
        let mut inflows = self.rivers.inflows.clone();
        match flows != [0.0; 2] {
            true => Arc::make_mut(&mut inflows).insert(cell, flows),
            false => Arc::make_mut(&mut inflows).remove(&cell),
        };
        self.rivers = self.rivers.moved_to(&self.world, &self.landscape, inflows);
    }

    pub fn note_edit(&mut self, edit: &Arc<GroundEdit>) {
        if edit.verb == RESTART {
            let lies = std::mem::take(&mut self.lies);
            *self = Self { lies, ..Self::new(self.world.clone(), self.landscape.clone()) };
            self.find_rivers();
        } else if !self.has_begun {
            let (edits, own) =
                (Arc::make_mut(&mut self.early_edits), (edit.verb, edit.amounts.region));
            // An editor may write its whole map again and again before it steps.
            if edit.amounts.listed().len() > edits.len() {
                edits.retain(|earlier| (earlier.verb, earlier.amounts.region) != own);
            }
            edits.push(edit.clone());
        }
    }
}
