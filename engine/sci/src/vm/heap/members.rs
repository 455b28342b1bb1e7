//! What each selector means to one object, inherited methods included, in one table.

use super::BlockId;

/// What a selector names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    Property(u16),
    Method { script: BlockId, address: u16 },
}

/// A hash table with open addressing, which is never more than half full.
#[derive(Default)]
pub(super) struct Members(Box<[Option<(u16, Member)>]>);

impl Members {
    /// Of two members with one selector, the first counts.
    pub fn new(members: &[(u16, Member)]) -> Self {
        let mut table = Self(vec![None; (2 * members.len() + 1).next_power_of_two()].into());
        for &(selector, member) in members {
            if let Err(slot) = table.search(selector) {
                table.0[slot] = Some((selector, member));
            }
        }
        table
    }

    #[inline]
    pub fn get(&self, selector: u16) -> Option<Member> {
        self.search(selector).ok()
    }

    /// The member, or else the empty slot where it belongs.
    #[inline]
    fn search(&self, selector: u16) -> Result<Member, usize> {
        let mask = self.0.len().wrapping_sub(1);
        let mut slot = (u32::from(selector).wrapping_mul(0x9E37_79B9) >> 14) as usize & mask;
        while let Some(&Some((found, member))) = self.0.get(slot) {
            if found == selector {
                return Ok(member);
            }
            slot = (slot + 1) & mask;
        }
        Err(slot)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u16, Member)> {
        self.0.iter().flatten().copied()
    }
}
