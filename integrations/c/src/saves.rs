//! Saves
//!
//! A save holds a climate and its clock. It opens in every later release, and from any language.

use std::sync::OnceLock;

use crate::climates::Climate;
use crate::clock::Seasons;
use crate::declare::Bool;
use crate::maps::Map;
use crate::pointers::{Frees, Items, New, OrNull, Out, Reads};

handles! {
    /// A moment of a game.
    pub struct Save((engine::Save, OnceLock<Vec<u8>>));
}

calls! {
    /// Captures one, in microseconds. If it is `standalone` it is larger, and restores with no map.
    fn frostline_capture(seasons: Reads<Seasons>, climate: Reads<Climate>, standalone: Bool, save: New<Save>) {
        let capture = if standalone { engine::Save::capture_standalone } else { engine::Save::capture };
        save.put((capture(&seasons, &climate.grid)?, OnceLock::new()));
    }

    /// Gives its bytes, which last until it is freed. This is the slow part, so let another thread do it while the game goes on.
    fn frostline_save_bytes(save: Reads<Save>, bytes: Out<*const u8>, count: Out<usize>) {
        let own = save.1.get_or_init(|| save.0.to_bytes());
        bytes.write(own.as_ptr());
        count.write(own.len());
    }

    /// Makes a clock and a climate from such bytes, and the map as it was then. For a standalone save, that may be NULL.
    fn frostline_restore(bytes: Items<u8>, count: usize, map: OrNull<Reads<Map>>, seasons: New<Seasons>, climate: New<Climate>) {
        let restored = engine::Save::from_bytes(bytes.first(count)?)?.restore(map.as_deref())?;
        seasons.put(restored.0);
        climate.put(restored.1);
    }

    /// The same onto a map of the same size whose terrain has changed, as after a patch to the game.
    fn frostline_restore_onto(bytes: Items<u8>, count: usize, map: Reads<Map>, seasons: New<Seasons>, climate: New<Climate>) {
        let restored = engine::Save::from_bytes(bytes.first(count)?)?.restore_onto(&map)?;
        seasons.put(restored.0);
        climate.put(restored.1);
    }
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn frostline_save_free(save: Frees<Save>) {
    save.free();
}
