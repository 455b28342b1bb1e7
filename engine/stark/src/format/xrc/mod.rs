//! XRC: a resource tree as it is stored. Reading and then writing gives the same bytes.

mod field;
mod kind;
mod payload;
mod reference;
pub mod text;

pub use kind::{Kind, subtype};
pub use payload::*;
pub use reference::{Reference, Step};

use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::{Error, Result, limits};

/// Names and text stay bytes in the game's code page until they are shown.
pub type Text = Vec<u8>;

/// A whole `.xrc` file.
#[derive(Clone, Debug, PartialEq)]
pub struct Xrc {
    pub root: Resource,
    /// Bytes after the root, which mean nothing.
    pub trailing: Vec<u8>,
}

/// One resource and all beneath it.
#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub kind: Kind,
    /// For a command, its opcode.
    pub subtype: u8,
    /// Tells it from its siblings of the same kind. Not a position: there may be gaps.
    pub index: u16,
    pub name: Text,
    pub payload: Payload,
    /// The stored payload, kept when writing `payload` would give other bytes: it was empty,
    /// short, long or had an unusual flag value. It is written back unless `payload` changes.
    pub irregular: Option<Irregular>,
    pub unknown: u16,
    /// Their order is data: saves and several look-ups depend on it.
    pub children: Vec<Resource>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Irregular {
    pub bytes: Vec<u8>,
    /// Required fields were missing or unreadable, and read as zero.
    pub damaged: bool,
}

impl Xrc {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let root = Resource::read(&mut reader, 0, &mut 0)?;
        Ok(Self { root, trailing: reader.rest().to_vec() })
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        let mut bytes = self.root.write()?;
        bytes.extend(&self.trailing);
        Ok(bytes)
    }
}

impl Resource {
    pub fn new(
        kind: Kind,
        subtype: u8,
        index: u16,
        name: impl Into<Text>,
        payload: Payload,
    ) -> Self {
        let (name, children) = (name.into(), Vec::new());
        Self { kind, subtype, index, name, payload, irregular: None, unknown: 0, children }
    }

    #[must_use]
    pub fn with_children(mut self, children: impl IntoIterator<Item = Resource>) -> Self {
        self.children.extend(children);
        self
    }

    /// The bytes of an `.xrc` file with this resource as its root.
    pub fn write(&self) -> Result<Vec<u8>> {
        let mut writer = Writer::default();
        self.write_to(&mut writer)?;
        Ok(writer.0)
    }

    /// Visits this resource and all beneath it, parents first.
    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Resource)) {
        visit(self);
        self.children.iter_mut().for_each(|child| child.visit_mut(visit));
    }

    fn read(reader: &mut Reader, depth: usize, count: &mut usize) -> Result<Self> {
        *count += 1;
        limits::TREE_DEPTH.check(depth)?;
        limits::TREE_NODES.check(*count)?;
        let kind = Kind(reader.u8("resource type")?);
        let subtype = reader.u8("resource subtype")?;
        let index = reader.u16("resource index")?;
        let name = reader.str16("resource name")?.to_vec();
        let (payload, irregular) = Payload::read(kind, subtype, reader.str32("resource payload")?);
        let child_count = reader.u16("child count")?.into();
        let unknown = reader.u16("resource padding")?;
        const LEAST_RESOURCE_BYTES: usize = 14;
        reader.require("child resources", child_count, LEAST_RESOURCE_BYTES)?;
        let mut children = Vec::with_capacity(child_count);
        for _ in 0..child_count {
            children.push(Self::read(reader, depth + 1, count)?);
        }
        Ok(Self { kind, subtype, index, name, payload, irregular, unknown, children })
    }

    fn write_to(&self, writer: &mut Writer) -> Result<()> {
        let fresh = self.payload.write(self.subtype)?;
        let unchanged = |stored: &&Irregular| {
            let (original, _) = Payload::read(self.kind, self.subtype, &stored.bytes);
            original.write(self.subtype).is_ok_and(|bytes| bytes == fresh)
        };
        let payload = self.irregular.as_ref().filter(unchanged).map_or(&fresh, |it| &it.bytes);
        let child_count = u16::try_from(self.children.len())
            .map_err(|_| Error::limit(format!("a {} has more than 65,535 children", self.kind)))?;
        writer.u8(self.kind.0).u8(self.subtype).u16(self.index).str16(&self.name)?;
        writer.str32(payload).u16(child_count).u16(self.unknown);
        self.children.iter().try_for_each(|child| child.write_to(writer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn resource(kind: u8, subtype: u8, payload: &[u8]) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.u8(kind).u8(subtype).u16(1).u16(0).str32(payload).u32(0);
        writer.0
    }

    #[test]
    fn a_command_has_links_references_and_short_zeros() {
        let payload = b"\x03\0\0\0\x01\0\0\0\x02\0\0\0\x03\0\0\0\x03\0\0\0\
                        \x02\0\0\x14\0\0\x08\x05\0\0\0\0\0";
        let root = Xrc::read(&resource(22, 87, payload)).unwrap().root;
        let item = Reference::default()
            .child(Kind::LEVEL, 0)
            .child(Kind::KNOWLEDGE_SET, 0)
            .child(Kind::ITEM, 5);
        let arguments = vec![Argument::Integer(2), Argument::Reference(item), Argument::Zero];
        assert_eq!(root.payload, Payload::Command(Command { arguments }));
        assert_eq!(root.irregular, None);
    }

    #[test]
    fn empty_optional_and_short_payloads_take_their_defaults() {
        let read =
            |kind, subtype, bytes: &[u8]| Xrc::read(&resource(kind, subtype, bytes)).unwrap().root;
        let Payload::Script(empty) = read(9, 4, &[]).payload else { panic!() };
        assert_eq!((empty.mode != 0, empty.end_chapter), (true, 999));
        let Payload::Light(light) = read(30, 1, &[0; 44]).payload else { panic!() };
        assert_eq!((light.falloff_start, light.falloff_end), (100.0, 500.0));
        let short = read(9, 4, &[0; 8]);
        assert!(matches!(short.payload, Payload::Script(Script { end_chapter: 0, .. })));
        assert!(short.irregular.unwrap().damaged);
    }

    #[test]
    fn a_changed_payload_is_written_afresh() {
        let mut xrc = Xrc::read(&resource(21, 2, &[7, 0, 0, 0, 9])).unwrap();
        xrc.root.payload = Payload::Knowledge(Knowledge::Integer(8));
        assert_eq!(xrc.write().unwrap(), resource(21, 2, &[8, 0, 0, 0]));
    }

    #[test]
    fn endless_nesting_is_refused() {
        let parent = b"\x1a\0\0\0\0\0\0\0\0\0\x01\0\0\0".repeat(1000);
        assert_eq!(Xrc::read(&parent).unwrap_err().kind(), wayfarer_core::ErrorKind::Limit);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_payload_survives_a_round_trip(
            kind in 0u8..41,
            subtype in 0u8..11,
            words in prop::collection::vec(prop_oneof![6 => 0u32..4, 1 => any::<u32>()], 0..24),
            cut in 0usize..4,
        ) {
            let payload: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            let file = resource(kind, subtype, &payload[..payload.len().saturating_sub(cut)]);
            prop_assert_eq!(Xrc::read(&file).unwrap().write().unwrap(), file);
        }
    }
}
