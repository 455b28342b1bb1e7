//! Pictures, models, sounds, videos and floors, decoded when first needed.
//!
//! What a resource names is kept with that resource, so it is shared by every copy of the game and
//! freed with its tree. A file that cannot be read is a fault, and play goes on without it.

mod clips;
mod models;
mod pictures;
mod recent;
mod sounds;

pub use clips::{Clip, small_video, video_path};
pub use models::texture_path;
pub use pictures::{Still, Written};
pub use recent::Recent;
pub use sounds::{read_wav, replacement as replacement_sound};

use super::floor::{self, Edges};
use super::format::xrc;
use super::library::Library;
use super::state::FloorState;
use super::tree::{Floor, Node, with_extension};
use wayfarer_core::Result;
use wayfarer_core::game::FaultKind;

/// A floor's geometry.
pub struct Ground {
    pub floor: floor::Floor,
    pub all_open: Edges,
    /// Each face's sort key.
    pub depths: Vec<f32>,
}

impl Ground {
    /// The edges that are open. Those saved for a floor that has since been rebuilt mean nothing.
    pub fn edges<'a>(&'a self, state: &'a FloorState) -> &'a Edges {
        state
            .edges
            .as_ref()
            .filter(|edges| edges.flags().len() == self.floor.edge_count())
            .unwrap_or(&self.all_open)
    }
}

impl Library {
    /// A resource's asset. Each type of resource must always ask for the same `T`.
    #[inline]
    fn asset<'d, T: Send + Sync + 'static>(
        &self,
        node: Node<'d>,
        load: impl FnOnce() -> Result<T>,
    ) -> Option<&'d T> {
        let asset = node.entry.asset.get_or_init(|| match load() {
            Ok(asset) => Box::new(asset),
            Err(error) => Box::new(error),
        });
        let found = asset.downcast_ref();
        if let (None, Some(error)) = (found, asset.downcast_ref::<wayfarer_core::Error>()) {
            self.failure(node, error);
        }
        found
    }

    /// A mod's file that cannot be read is a fault, and the game's own is used.
    fn or_original<T>(&self, node: Node, replacement: Result<T>) -> Option<T> {
        let report = |error| {
            let cause = format!("{error}; used the original");
            self.fault_of_kind(FaultKind::from(&error), node, cause);
        };
        replacement.map_err(report).ok()
    }

    pub fn ground<'d>(&self, floor: Floor<'d>) -> Option<&'d Ground> {
        self.asset(floor.node, || {
            let faces = floor.children::<xrc::FloorFace>();
            let (corners, depths): (Vec<_>, _) =
                faces.map(|face| (face.data.corners, face.data.depth)).unzip();
            let floor = floor::Floor::new(&floor.data.vertices, &corners)?;
            Ok(Ground { all_open: floor.all_open(), floor, depths })
        })
    }
}
