//! Writes maps and volumes in every form.

use crate::resource::packed::Header;
use crate::resource::volumes::FORMS;
use crate::resource::{Id, Layout};
use wayfarer_core::bytes::Writer;
use wayfarer_core::detection::testing::{Contents, contents};

pub type Form = (Layout, Header);

#[derive(Clone)]
pub struct Resource {
    pub id: Id,
    pub method: u16,
    /// When unpacked.
    pub size: usize,
    pub bytes: Vec<u8>,
}

pub fn stored(id: Id, bytes: &[u8]) -> Resource {
    Resource { id, method: 0, size: bytes.len(), bytes: bytes.into() }
}

pub fn usual_form(layout: Layout) -> Form {
    *FORMS.iter().find(|(own, _)| *own == layout).unwrap()
}

/// A map and its one volume, which is number 1 where a map can say so.
pub fn game(form: Form, resources: Vec<Resource>) -> Contents {
    let (map, volume) = map_and_volume(form, 1, resources);
    let names = match form.0 {
        Layout::Directory32 => ["RESMAP.001", "RESSCI.001"],
        Layout::Directory5 => ["resource.map", "resource.000"],
        _ => ["Resource.Map", "resource.001"],
    };
    contents(&[(names[0], &map), (names[1], &volume)])
}

pub fn map_and_volume(
    (layout, header): Form,
    disk: u32,
    mut resources: Vec<Resource>,
) -> (Vec<u8>, Vec<u8>) {
    use Layout::*;
    resources.sort_by_key(|resource| resource.id.0);
    let (mut volume, mut records) = (Writer::default(), Writer::default());
    let mut directory = Vec::new();
    for Resource { id: (kind, number), method, size, bytes } in resources {
        let (at, packed) = (volume.0.len() as u32, u16::try_from(bytes.len()).unwrap());
        let id = ((kind as u16) << 11) | number;
        if directory.last().is_none_or(|(last, _)| *last != kind.code()) {
            directory.push((kind.code(), records.0.len()));
        }
        match layout {
            Flat26 => records.u16(id).u32((disk << 26) | at),
            Flat28 => records.u16(id).u32((disk << 28) | at),
            Flat7 => records.u8(kind as u8).u16(number).u32((disk << 28) | at),
            Directory6 => records.u16(number).u32((disk << 28) | at),
            Directory5 => records.u16(number).bytes(&(at / 2).to_le_bytes()[..3]),
            Directory32 => records.u16(number).u32(at),
        };
        match header {
            Header::Sci0 => volume.u16(id).u16(packed + 4).u16(size as u16),
            Header::Sci1 => volume.u8(kind.code()).u16(number).u16(packed + 4).u16(size as u16),
            Header::Sci11 => volume.u8(kind.code()).u16(number).u16(packed).u16(size as u16),
            Header::Sci32 => volume.u8(kind as u8).u16(number).u32(packed.into()).u32(size as u32),
        };
        volume.u16(method).bytes(&bytes);
        if layout == Directory5 {
            volume.0.resize(volume.0.len().next_multiple_of(2), 0);
        }
    }
    let mut map = Writer::default();
    if layout.is_flat() {
        map.bytes(&records.0).bytes(&[0xff; 7][usize::from(layout != Flat7)..]);
    } else {
        directory.push((0xff, records.0.len()));
        // SCI1.1 has four more bytes after the directory.
        let gap = &[0; 4][..if layout == Directory5 { 4 } else { 0 }];
        let start = 3 * directory.len() + gap.len();
        directory.iter().for_each(|&(kind, at)| _ = map.u8(kind).u16((start + at) as u16));
        map.bytes(gap).bytes(&records.0);
    }
    (map.0, volume.0)
}
