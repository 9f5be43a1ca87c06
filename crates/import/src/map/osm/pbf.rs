//! OpenStreetMap's binary encoding: compressed blocks of Protocol Buffers. The field numbers are those of its
//! `fileformat.proto` and `osmformat.proto`.
//!
//! `osmpbf` reads no Zstandard blocks, and with its code generator and Rayon takes 50 s of processor time to compile.

use std::borrow::Cow;
use std::io::Read;

use super::data::{Data, Relation, Tags, Way};
use crate::progress::{Step, report};
use crate::source::{Checked, excerpt};

/// The format's own limit on a block, unpacked.
const MOST_BLOCK_BYTES: u64 = 32 << 20;
/// On all blocks together.
const MOST_BYTES: usize = 1 << 30;
const DAMAGED: &str = "the data is damaged; download the file again";

pub fn is_pbf(bytes: &[u8]) -> bool {
    bytes.get(4..15) == Some(b"\x0a\x09OSMHeader")
}

pub fn read(bytes: &[u8]) -> Checked<Data> {
    if !is_pbf(bytes) {
        return Err(
            "this is not an OpenStreetMap PBF file, despite its name; a vector tile, for one, will not do".into()
        );
    }
    let (mut rest, mut data, mut unpacked) = (bytes, Data::default(), 0);
    while !rest.is_empty() {
        let start = bytes.len() - rest.len();
        report(Step::Map, start as f64 / bytes.len() as f64);
        unpacked += read_block(&mut rest, &mut data).map_err(|message| match data.ways.last() {
            _ if ["node ", "way ", "relation "].iter().any(|it| message.starts_with(it)) => message,
            Some(way) => format!("in the block at byte {start}, after way {}: {message}", way.id),
            None => format!("in the block at byte {start}: {message}"),
        })?;
        if unpacked > MOST_BYTES {
            return Err(format!("the map is too large to hold; {}", super::CROP));
        }
    }
    Ok(data)
}

/// Returns its size, unpacked.
fn read_block(rest: &mut &[u8], data: &mut Data) -> Checked<usize> {
    let mut take = |count: u64| {
        let taken = usize::try_from(count).ok().and_then(|count| rest.split_off(..count));
        taken.ok_or("the file is cut off; download or export it again")
    };
    let length = take(4)?.iter().fold(0, |length, byte| length << 8 | u64::from(*byte));
    let header = Message::of(take(length)?)?;
    let blob = Message::of(take(header.number(3))?)?;
    let block = unpack(&blob)?;
    match header.bytes(1) {
        b"OSMHeader" => check_header(&Message::of(&block)?)?,
        b"OSMData" => Block::read(&Message::of(&block)?, data)?,
        _ => {}
    }
    Ok(block.len())
}

fn unpack<'a>(blob: &Message<'a>) -> Checked<Cow<'a, [u8]>> {
    let (size, mut plain) = (blob.number(2), Vec::new());
    let mut read = |reader: &mut dyn Read| reader.take(size.min(MOST_BLOCK_BYTES) + 1).read_to_end(&mut plain).ok();
    let count = match [1, 3, 7].map(|field| blob.bytes(field)) {
        [raw @ [_, ..], ..] => return Ok(raw.into()),
        [_, zlib @ [_, ..], _] => read(&mut flate2::bufread::ZlibDecoder::new(zlib)),
        [.., zstd @ [_, ..]] => ruzstd::decoding::StreamingDecoder::new(zstd).ok().and_then(|mut it| read(&mut it)),
        _ if size == 0 => Some(0),
        _ => return Err("it is compressed with LZ4 or LZMA; rewrite it with `osmium cat IN -o OUT.osm.pbf`".into()),
    };
    if count.is_some_and(|count| count as u64 == size) { Ok(plain.into()) } else { Err(DAMAGED.into()) }
}

fn check_header(header: &Message) -> Checked<()> {
    if let Some(feature) = header.each(4).find(|it| !matches!(*it, b"OsmSchema-V0.6" | b"DenseNodes")) {
        let feature = excerpt(&String::from_utf8_lossy(feature));
        return Err(format!("it needs {feature}; use an ordinary extract, or make one with `osmium time-filter`"));
    }
    Ok(())
}

struct Block<'a> {
    texts: Vec<Cow<'a, str>>,
    /// Of coordinates, in billionths of a degree.
    step: f64,
    offset: [f64; 2],
}

impl<'a> Block<'a> {
    fn read(message: &Message<'a>, data: &mut Data) -> Checked<()> {
        let texts = Message::of(message.bytes(1))?.each(1).map(String::from_utf8_lossy).collect();
        let step = Some(message.number(17)).filter(|step| *step > 0).unwrap_or(100) as f64;
        let block = Self { texts, step, offset: [20, 19].map(|field| message.number(field) as i64 as f64) };
        for group in message.each(2) {
            for (field, _, bytes) in Message::of(group)?.0.into_iter().filter(|it| (1..=4).contains(&it.0)) {
                let item = &Message::of(bytes)?;
                let id = item.number(1);
                match field {
                    1 => block.node(signed(id), [9, 8].map(|it| signed(item.number(it))), block.tags(item)?, data)?,
                    2 => block.dense_nodes(item, data)?,
                    3 => block.way(id as i64, item, data).map_err(|it| format!("way {}: {it}", id as i64))?,
                    _ => block.relation(id as i64, item, data).map_err(|it| format!("relation {}: {it}", id as i64))?,
                }
            }
        }
        Ok(())
    }

    fn text(&self, index: u64) -> Checked<&str> {
        Ok(usize::try_from(index).ok().and_then(|index| self.texts.get(index)).ok_or(DAMAGED)?)
    }

    fn tags(&self, item: &Message) -> Checked<Tags> {
        let mut tags = Tags::default();
        for (key, value) in item.list(2)?.into_iter().zip(item.list(3)?) {
            tags.add(self.text(key)?, self.text(value)?);
        }
        Ok(tags)
    }

    fn node(&self, id: i64, place: [i64; 2], tags: Tags, data: &mut Data) -> Checked<()> {
        let degrees = [0, 1].map(|axis| (self.offset[axis] + self.step * place[axis] as f64) / 1e9);
        data.add_node(id, degrees, tags).map_err(|message| format!("node {id}: {message}"))
    }

    fn dense_nodes(&self, item: &Message, data: &mut Data) -> Checked<()> {
        let (ids, north, east) = (item.sums(1)?, item.sums(8)?, item.sums(9)?);
        if north.len() != ids.len() || east.len() != ids.len() {
            return Err(DAMAGED.into());
        }
        // Each node's keys and values in turn, and then a zero.
        let mut texts = item.list(10)?.into_iter();
        for (index, id) in ids.into_iter().enumerate() {
            let mut tags = Tags::default();
            while let Some(key @ 1..) = texts.next() {
                tags.add(self.text(key)?, self.text(texts.next().ok_or(DAMAGED)?)?);
            }
            self.node(id, [east[index], north[index]], tags, data)?;
        }
        Ok(())
    }

    fn way(&self, id: i64, item: &Message, data: &mut Data) -> Checked<()> {
        let nodes = item.sums(8)?;
        // With `LocationsOnWays` a way carries its nodes' places, and the greatest number stands for none.
        for ((&node, north), east) in nodes.iter().zip(item.sums(9)?).zip(item.sums(10)?) {
            if north != i64::from(i32::MAX) {
                self.node(node, [east, north], Tags::default(), data)?;
            }
        }
        data.add_way(Way { id, nodes, tags: self.tags(item)? })
    }

    fn relation(&self, id: i64, item: &Message, data: &mut Data) -> Checked<()> {
        let mut members = Vec::new();
        for ((member, role), kind) in item.sums(9)?.into_iter().zip(item.list(8)?).zip(item.list(10)?) {
            members.extend((kind == 1).then_some((member, self.text(role)? == "inner")));
        }
        data.add_relation(Relation { id, members, tags: self.tags(item)? })
    }
}

/// A message's fields, each with its number, and its value or its bytes.
struct Message<'a>(Vec<(u64, u64, &'a [u8])>);

impl<'a> Message<'a> {
    /// Far more than a block's 8,000 items and their texts.
    const MOST: usize = 4_000_000;

    fn of(mut rest: &'a [u8]) -> Checked<Self> {
        let mut fields = Vec::new();
        while !rest.is_empty() {
            let key = varint(&mut rest)?;
            let (value, length) = match key & 7 {
                0 => (varint(&mut rest)?, 0),
                1 => (0, 8),
                2 => (0, varint(&mut rest)?),
                5 => (0, 4),
                _ => return Err(DAMAGED.into()),
            };
            let bytes = usize::try_from(length).ok().and_then(|length| rest.split_off(..length));
            fields.push((key >> 3, value, bytes.filter(|_| fields.len() < Self::MOST).ok_or(DAMAGED)?));
        }
        Ok(Self(fields))
    }

    fn number(&self, field: u64) -> u64 {
        self.0.iter().rfind(|it| it.0 == field).map_or(0, |it| it.1)
    }

    fn each(&self, field: u64) -> impl Iterator<Item = &'a [u8]> {
        self.0.iter().filter(move |it| it.0 == field).map(|it| it.2)
    }

    fn bytes(&self, field: u64) -> &'a [u8] {
        self.each(field).last().unwrap_or_default()
    }

    /// A packed field.
    fn list(&self, field: u64) -> Checked<Vec<u64>> {
        let mut list = Vec::new();
        for mut rest in self.each(field) {
            while !rest.is_empty() {
                list.push(varint(&mut rest)?);
                if list.len() > Self::MOST {
                    return Err(DAMAGED.into());
                }
            }
        }
        Ok(list)
    }

    /// A packed field that holds the difference of each number from the last.
    fn sums(&self, field: u64) -> Checked<Vec<i64>> {
        let mut sum = 0_i64;
        let add = |step| {
            sum = sum.wrapping_add(signed(step));
            sum
        };
        Ok(self.list(field)?.into_iter().map(add).collect())
    }
}

fn varint(rest: &mut &[u8]) -> Result<u64, &'static str> {
    let mut value = 0;
    for shift in (0..64).step_by(7) {
        let byte = *rest.split_off_first().ok_or(DAMAGED)?;
        value |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(value);
        }
    }
    Err(DAMAGED)
}

fn signed(zigzag: u64) -> i64 {
    (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)
}
