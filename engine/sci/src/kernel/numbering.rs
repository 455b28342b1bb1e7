//! Which kernel call each number means in one game.

use super::Kernel;
use crate::resource::{Resources, Version};

const SLOTS: usize = 0x8A;
/// SCI0 has its four calls for files here, and its table ends with Joystick.
const SCI0_FILES: usize = 0x29;
const SCI0_SLOTS: usize = 0x72;

/// One game's table of kernel calls.
pub struct Numbering(Vec<Option<Kernel>>);

impl Numbering {
    pub fn new(resources: &Resources) -> Self {
        let features = resources.features();
        let version = features.version;
        let mut slots: Vec<_> = (0..SLOTS).map(Kernel::usually_at).collect();
        let mut replace = |usual: Kernel, kernel: Kernel, applies: bool| {
            for slot in slots.iter_mut().filter(|slot| applies && **slot == Some(usual)) {
                *slot = Some(kernel);
            }
        };
        replace(Kernel::SetSynonyms, Kernel::Portrait, version == Version::Sci11);
        replace(Kernel::CanBeHere, Kernel::CantBeHere, features.cant_be_here);
        replace(Kernel::Platform, Kernel::DoAvoider, version <= Version::Sci0Late);
        replace(Kernel::Intersections, Kernel::PalVary, features.message_call);
        replace(Kernel::Intersections, Kernel::MoveCursor, version >= Version::Sci1Late);
        let remaps = features.fan_extensions || resources.edition().gameid == "qfg4demo";
        replace(Kernel::StrSplit, Kernel::RemapColors, remaps);
        replace(Kernel::GetMessage, Kernel::Message, features.message_call);
        if features.fan_extensions {
            slots[SLOTS - 1] = Some(Kernel::KawaHacks);
        }
        if version <= Version::Sci0Late {
            let files = [Kernel::FOpen, Kernel::FPuts, Kernel::FGets, Kernel::FClose];
            slots.splice(SCI0_FILES..SCI0_FILES, files.map(Some));
            slots.truncate(SCI0_SLOTS);
        }
        Self(slots)
    }

    /// The call with a number. A few slots changed their meaning between versions that cannot be
    /// told apart; [`Numbering::meant`] settles those.
    #[inline]
    pub fn get(&self, number: u16) -> Option<Kernel> {
        *self.0.get(usize::from(number))?
    }

    /// The call that a script means, going by its arguments.
    #[inline]
    pub fn meant(
        version: Version,
        kernel: Kernel,
        count: u16,
        starts_with_object: impl Fn() -> bool,
    ) -> Kernel {
        const INTERSECTIONS_ARGUMENTS: u16 = 10;
        match kernel {
            Kernel::Platform if count > 0 && starts_with_object() => Kernel::DoAvoider,
            Kernel::Sort if version <= Version::Sci1Ega && !starts_with_object() => {
                Kernel::StrSplit
            }
            Kernel::Intersections if count < INTERSECTIONS_ARGUMENTS => Kernel::MoveCursor,
            other => other,
        }
    }
}
