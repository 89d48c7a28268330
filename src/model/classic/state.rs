//! What a classic climate remembers, and the steps that it asks for.

use std::ops::Range;

use super::Coefficients;
use super::ease::{Carry, Ease};
use super::skip;
use crate::base::cell::{BASE, SEASONAL};
use crate::base::error::Result;
use crate::edit::{Edit, Fill, Rectangle};
use crate::map::{Hemisphere, Placement, Recipe};
use crate::season::{Advance, SeasonCycle};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub hemisphere: Hemisphere,
    /// What rebuilds base fields from the map, while it still does.
    pub recipe: Option<Recipe>,
    /// Those of the last step. They give the seasonal bytes, but for easing and edits.
    pub coefficients: Coefficients,
    pub carry: Carry,
}

#[derive(Debug)]
pub struct Step {
    pub coefficients: Coefficients,
    pub ease: Ease,
    /// What the climate carries once this step is taken.
    carry: Carry,
}

impl Step {
    pub fn overwrites(&self) -> Range<usize> {
        if self.ease == Ease::SNAP { SEASONAL } else { 0..0 }
    }
}

impl State {
    /// A climate whose bytes are all 0.
    pub fn zero(hemisphere: Hemisphere) -> Self {
        Self { hemisphere, recipe: None, coefficients: Coefficients::ZERO, carry: Carry::HALF }
    }

    /// A climate made from a map, with no snow and nothing frozen.
    pub fn fresh(recipe: Recipe) -> Self {
        Self {
            recipe: Some(recipe),
            coefficients: Coefficients::CLEAR,
            ..Self::zero(recipe.temperature.hemisphere)
        }
    }

    /// Checks what was read from a save.
    pub fn validate(&self) -> Result<()> {
        self.recipe.iter().try_for_each(Recipe::validate)?;
        self.hemisphere.validate()?;
        self.coefficients.validate()
    }

    pub fn steps(&self, seasons: &SeasonCycle, advance: Advance) -> Vec<Step> {
        let (mut steps, mut carry) = (Vec::new(), self.carry);
        let mut step = |then: &SeasonCycle, seconds: Option<f64>| {
            let ease;
            (ease, carry) = seconds
                .map_or((Ease::SNAP, Carry::HALF), |seconds| carry.ease(then.options(), seconds));
            steps.push(Step {
                coefficients: Coefficients::new(then, self.hemisphere),
                ease,
                carry,
            });
        };
        match advance {
            Advance::AtOnce | Advance::Settle => step(seasons, None),
            Advance::Eased { seconds } => step(seasons, Some(seconds)),
            Advance::CatchUp { days } => skip::catch_up(seasons, days, step),
        }
        steps
    }

    pub fn note_step(&mut self, step: &Step) {
        (self.coefficients, self.carry) = (step.coefficients, step.carry);
    }

    pub fn note_edit(&mut self, edit: &Edit, placement: &Placement) {
        match edit {
            Edit::Rectangle(field) => {
                self.recipe = self.recipe.and_then(|recipe| left_of(recipe, field, placement))
            }
            Edit::Load(_) => self.carry = Carry::HALF,
            Edit::Fill(Fill::ClearSeasonal) => {
                (self.coefficients, self.carry) = (Coefficients::CLEAR, Carry::HALF)
            }
            Edit::Fill(Fill::Reset) => *self = Self::zero(self.hemisphere),
            _ => {}
        }
    }
}

/// What is left of a recipe once part or all of a base field has been set by hand.
fn left_of(mut recipe: Recipe, field: &Rectangle, placement: &Placement) -> Option<Recipe> {
    if field.bytes.len() == placement.size.cells() {
        (recipe.moisture, recipe.edited[field.channel]) = (None, None);
        return (field.channel != BASE).then_some(recipe);
    }
    let blocks = recipe.edited[field.channel].get_or_insert_default();
    field
        .region
        .runs(*placement)
        .for_each(|run| blocks.add(placement.size, &run.cols, &(run.row..run.row + 1)));
    Some(recipe)
}
