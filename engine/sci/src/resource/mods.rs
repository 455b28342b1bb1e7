//! Which files of a mod an SCI game reads.

use super::patches::{self, Patch};
use super::{Id, Resources};
use wayfarer_core::vfs::{Demand, Found, Slot};
use wayfarer_core::{Error, translation};

impl Resources {
    pub fn demand(&self) -> Demand<'_> {
        let mut demand = Demand::new(self.vfs());
        for file in self.vfs().mod_files() {
            let path = String::from_utf8_lossy(&file.name).to_ascii_lowercase();
            if let Some(id) = patches::id_at(&path, &self.edition) {
                demand.slots.push(self.slot(id, path));
            }
        }
        demand.may_ask = |key| {
            let name = key.rsplit(|&byte| byte == b'/').next().unwrap_or(key);
            key == translation::FILE.as_bytes()
                || key.starts_with(b"track")
                || key.ends_with(b".seq")
                || str::from_utf8(name).is_ok_and(|name| patches::speech_named(name).is_some())
        };
        demand.refusal = "an SCI game takes patch files, such as `extract --raw` writes, \
                          at the top of a mod or in its folder `patches`";
        demand
    }

    fn slot(&self, (kind, number): Id, path: String) -> Slot<'_> {
        let names = vec![path.clone().into_bytes()];
        let read = move |_: &Found| {
            let patch = Patch::examine(self.vfs(), &path, kind, self.store.volumes.header);
            let cause = || format!("it does not start as the patch file of a {kind} does");
            patch.map(drop).ok_or_else(|| Error::invalid(cause()))
        };
        Slot { names, winner: self.store.patch_file((kind, number)), read: Box::new(read) }
    }
}
