//! SRF, the resource archive of You Don't Know Jack: big-endian, addressed by type and id.

use super::{Contents, fit32};
use crate::bytes::{Reader, Writer};
use crate::hash::Table;
use crate::vfs::archive::Names;
use crate::vfs::{File, name};
use crate::{Error, Result, limits};
use std::sync::Arc;

const HEADER: usize = 12;
/// The original engine takes no directory of this length or more.
const DIRECTORY_LIMIT: usize = 65532;

/// An open SRF archive. Only its directory has been read. Clones share it.
#[derive(Clone, Debug)]
pub struct Srf {
    file: File,
    resources: Arc<[SrfResource]>,
    index: Arc<Table<([u8; 4], i32), usize>>,
}

/// One entry of an SRF's directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SrfResource {
    /// The type, padded with spaces. Case matters.
    pub kind: [u8; 4],
    pub id: i32,
    pub size: u32,
    offset: u32,
    stored_size: u32,
}

impl SrfResource {
    /// `TYPE/ID`, the type without its padding and with bytes that a path would misread as `%XX`.
    pub fn name(&self) -> String {
        let length = self.kind.iter().rposition(|&byte| byte != b' ').map_or(1, |last| last + 1);
        let kind = name::escape(&self.kind[..length], |c| c.is_control() || "/\\.:%".contains(c));
        format!("{kind}/{}", self.id)
    }
}

impl Srf {
    pub fn open(file: File) -> Result<Self> {
        Self::read_directory(file.clone()).map_err(|error| error.within(file.name()))
    }

    fn read_directory(file: File) -> Result<Self> {
        let header = file.field("header", 0, HEADER as u64)?;
        let mut header = Reader::new(&header);
        let has_stored_size = match header.bytes("magic", 4)? {
            b"srf1" => false,
            b"srf2" => true,
            _ => return Err(Error::unsupported("not an SRF: it does not begin with `srf1`")),
        };
        header.u32_be("file size")?;
        let length = header.u32_be("directory length")?;
        let directory = file.field("directory", 0, HEADER as u64 + u64::from(length))?;
        let mut reader = Reader::new(&directory);
        reader.seek("directory", HEADER)?;
        let (mut resources, mut index) = (Vec::new(), Table::default());
        while !reader.is_empty() {
            let (kind, count) = (reader.array("type")?, reader.u32_be("count")? as usize);
            reader.require("entries of a type", count, 12)?;
            limits::ARCHIVE_MEMBERS.check(resources.len() + count)?;
            for _ in 0..count {
                let (id, offset) = (reader.i32_be("id")?, reader.u32_be("offset")?);
                let size = reader.u32_be("size")?;
                let stored_size =
                    if has_stored_size { reader.u32_be("stored size")? } else { size };
                if *index.entry((kind, id)).or_insert(resources.len()) == resources.len() {
                    resources.push(SrfResource { kind, id, size, offset, stored_size });
                }
            }
        }
        super::check_sharing(&file, resources.iter().map(|resource| resource.size))?;
        Ok(Self { file, resources: resources.into(), index: index.into() })
    }

    /// The name for messages.
    pub fn name(&self) -> &str {
        self.file.name()
    }

    /// All resources in directory order. Of two with one type and id, only the first is here.
    pub fn resources(&self) -> &[SrfResource] {
        &self.resources
    }

    /// The ids of one type, in directory order.
    pub fn ids(&self, kind: [u8; 4]) -> impl Iterator<Item = i32> {
        self.resources.iter().filter(move |it| it.kind == kind).map(|it| it.id)
    }

    pub fn contains(&self, kind: [u8; 4], id: i32) -> bool {
        self.index.contains_key(&(kind, id))
    }

    /// Opens a resource, if there is one.
    pub fn open_resource(&self, kind: [u8; 4], id: i32) -> Result<Option<File>> {
        let Some(&index) = self.index.get(&(kind, id)) else { return Ok(None) };
        let name = self.resources[index].name();
        match Contents::open(self, index) {
            Ok(file) => Ok(Some(file.member_of(&self.file, &name))),
            Err(error) => Err(error.within(format_args!("{}:{name}", self.name()))),
        }
    }

    /// Reads a resource that must exist.
    pub fn read(&self, kind: [u8; 4], id: i32) -> Result<Vec<u8>> {
        let missing = || {
            let kind = name::display(kind.trim_ascii_end());
            Error::not_found(format!("{}: no resource {kind}/{id}", self.name()))
        };
        self.open_resource(kind, id)?.ok_or_else(missing)?.read_all()
    }
}

impl Contents for Srf {
    fn size(&self, index: usize) -> u64 {
        self.resources[index].size.into()
    }

    fn open(&self, index: usize) -> Result<File> {
        let SrfResource { offset, size, stored_size, .. } = self.resources[index];
        if stored_size != size {
            return Err(Error::unsupported("it is compressed, by a method that nobody has seen"));
        }
        self.file.part(offset.into(), size.into())
    }
}

pub(super) fn read(file: File, names: &mut Names) -> Result<Srf> {
    let srf = Srf::read_directory(file)?;
    srf.resources.iter().try_for_each(|resource| names.push(resource.name().as_bytes()))?;
    Ok(srf)
}

/// An SRF of these resources (type, id, bytes), grouped by type in order of first appearance.
pub fn write_srf<D: AsRef<[u8]>>(
    resources: impl IntoIterator<Item = ([u8; 4], i32, D)>,
) -> Result<Vec<u8>> {
    let mut groups = Vec::new();
    for (kind, id, data) in resources {
        let at = groups.iter().position(|(known, _)| *known == kind).unwrap_or(groups.len());
        if at == groups.len() {
            groups.push((kind, Vec::new()));
        }
        groups[at].1.push((id, data));
    }
    let length: usize = groups.iter().map(|(_, entries)| 8 + 12 * entries.len()).sum();
    if length >= DIRECTORY_LIMIT {
        return Err(Error::limit(format!(
            "too many resources: the directory of {length} bytes must be under {DIRECTORY_LIMIT}"
        )));
    }
    let (mut directory, mut payloads) = (Writer::default(), Writer::default());
    for (kind, entries) in &groups {
        directory.bytes(kind).u32_be(fit32(entries.len())?);
        for (id, data) in entries {
            let offset = fit32(HEADER + length + payloads.0.len())?;
            directory.i32_be(*id).u32_be(offset).u32_be(fit32(data.as_ref().len())?);
            payloads.bytes(data.as_ref());
        }
    }
    let mut out = Writer::default();
    out.bytes(b"srf1").u32_be(fit32(HEADER + length + payloads.0.len())?).u32_be(fit32(length)?);
    out.bytes(&directory.0).bytes(&payloads.0);
    Ok(out.0)
}
