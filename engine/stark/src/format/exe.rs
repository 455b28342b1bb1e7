//! Bitmaps among the resources of a Windows executable.

use object::LittleEndian;
use object::read::pe::{PeFile32, ResourceDirectoryEntryData, ResourceDirectoryTable};
use wayfarer_core::bytes::Reader;
use wayfarer_core::gfx::Picture;

const BITMAP_TYPE: u16 = 2;

/// The 256-colour bitmap with this id, or `None` if it is absent or unreadable for any reason.
pub fn bitmap(executable: &[u8], id: u16) -> Option<Picture> {
    let file = PeFile32::parse(executable).ok()?;
    let sections = file.section_table();
    let directory = file.data_directories().resource_directory(executable, &sections).ok()??;
    let find = |table: ResourceDirectoryTable, id| -> Option<ResourceDirectoryTable> {
        table
            .entries
            .iter()
            .find(|entry| entry.name_or_id().id() == Some(id))?
            .data(directory)
            .ok()?
            .table()
    };
    let languages = find(find(directory.root().ok()?, BITMAP_TYPE)?, id)?;
    let ResourceDirectoryEntryData::Data(entry) =
        languages.entries.first()?.data(directory).ok()?
    else {
        return None;
    };
    let data = sections.pe_data_at(executable, entry.offset_to_data.get(LittleEndian))?;
    decode(data.get(..entry.size.get(LittleEndian) as usize)?)
}

/// A BMP file without its first 14 bytes.
fn decode(bytes: &[u8]) -> Option<Picture> {
    let mut header = Reader::new(bytes.get(4..16)?);
    let (width, height) = (header.u32("width").ok()?, header.i32("height").ok()?);
    let (_, bits) = (header.u16("planes").ok()?, header.u16("bits").ok()?);
    Picture::check_size(width, height.unsigned_abs())
        .ok()
        .filter(|()| bits == 8 && width > 0 && height != 0)?;
    let (palette, stride) = (bytes.get(40..1064)?, width.next_multiple_of(4) as usize);
    let rows = bytes[1064..].get(..stride * height.unsigned_abs() as usize)?;
    Some(Picture::from_fn(width, height.unsigned_abs(), |x, y| {
        let row = if height > 0 { height as u32 - 1 - y } else { y };
        let colour = &palette[4 * usize::from(rows[row as usize * stride + x as usize])..];
        [colour[2], colour[1], colour[0], 255]
    }))
}
