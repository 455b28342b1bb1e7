//! Bounding a walk through archives inside archives, whose members can multiply at each level.

use super::{Archive, Format};
use crate::{Error, ErrorKind, Result, limits};

/// An empty member takes time too.
const LEAST_COST: u64 = 1024;
/// What a small file may hold even after a bomb has used up the rest.
const LEAST_ALLOWED: u64 = 4 << 20;

/// How many more bytes the archives that a walk enters may hold.
#[derive(Debug)]
pub struct Allowance(u64);

impl Default for Allowance {
    fn default() -> Self {
        Self(256 << 20)
    }
}

impl Allowance {
    /// Adds the share of an outermost file of this size.
    pub fn earn(&mut self, size: u64) {
        let share = size.saturating_mul(limits::PACKING_RATIO.most);
        self.0 = self.0.max(LEAST_ALLOWED).saturating_add(share);
    }

    /// Pays for an archive that has just been opened. One that is past a limit spends everything.
    pub fn enter(&mut self, opened: Result<Archive>) -> Result<Archive> {
        let paid = opened.and_then(|archive| {
            // On disk, these may be only the index of large files that lie beside them.
            if matches!(archive.format(), Format::Vpk | Format::Depot)
                && archive.file().depth() == 0
            {
                self.earn(archive.members().map(|member| member.size()).sum());
            }
            self.0 = self.0.checked_sub(cost(&archive)).ok_or_else(|| {
                Error::limit("a compression bomb: the archives inside it hold too much")
                    .within(archive.name())
            })?;
            Ok(archive)
        });
        if paid.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit) {
            self.0 = 0;
        }
        paid
    }

    /// Whether the walk should go on to the next outermost file.
    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

fn cost(archive: &Archive) -> u64 {
    // A damaged size should not make a bomb of an archive that cannot compress.
    let compresses = matches!(archive.format(), Format::Zip | Format::Bsp | Format::Depot);
    let most = if compresses { u64::MAX } else { archive.file().len() };
    archive
        .members()
        .map(|member| member.size().min(most).max(LEAST_COST))
        .fold(0, u64::saturating_add)
}
