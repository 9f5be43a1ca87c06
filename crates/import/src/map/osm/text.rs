//! OpenStreetMap's XML, as its web site, Overpass, JOSM and osmium write it.

use super::data::{Data, Relation, Tags, Way};
use crate::map::xml::{Element, Found, Records};
use crate::progress::{Step, report};
use crate::source::excerpt;

pub fn read(text: &str, warnings: &mut Vec<String>) -> Found<Data> {
    let (mut records, mut data, mut count) = (Records::new(text)?, Data::default(), 0_u32);
    if records.root.tag != "osm" {
        let message = format!("an OpenStreetMap file holds an `<osm>`, and this holds `<{:.40}>`", records.root.tag);
        return Err(records.root.fault(message));
    }
    while let Some(record) = records.next()? {
        if count.is_multiple_of(4096) {
            report(Step::Map, record.offset as f64 / text.len() as f64);
        }
        count += 1;
        if record.tag == "remark" && warnings.is_empty() {
            warnings.push(format!("the server that made the file remarks: {:.200}", record.text));
        } else if record.word("action") != "delete" && record.word("visible") != "false" {
            add(&record, &mut data).map_err(|fault| fault.within(&record.label()))?;
        }
    }
    Ok(data)
}

fn add(record: &Element, data: &mut Data) -> Found<()> {
    let mut tags = Tags::default();
    record.all("tag").for_each(|tag| tags.add(tag.word("k"), &tag.phrase("v")));
    let added = match record.tag {
        "node" => data.add_node(id(record, "id")?, [record.needed("lon")?, record.needed("lat")?], tags),
        "way" => {
            let nodes = nodes(record, data)?;
            data.add_way(Way { id: id(record, "id")?, nodes, tags })
        }
        "relation" => {
            let mut members = Vec::new();
            for member in record.all("member").filter(|it| it.word("type") == "way") {
                let id = id(member, "ref")?;
                members.push((id, member.word("role") == "inner"));
                if member.child("nd").is_some() {
                    let nodes = nodes(member, data)?;
                    data.add_way(Way { id, nodes, tags: Tags::default() }).map_err(|it| member.fault(it))?;
                }
            }
            data.add_relation(Relation { id: id(record, "id")?, members, tags })
        }
        _ => Ok(()),
    };
    added.map_err(|message| record.fault(message))
}

/// Overpass's `out geom` writes each node's place into the way, and within a relation gives it no id.
fn nodes(way: &Element, data: &mut Data) -> Found<Vec<i64>> {
    let mut nodes = Vec::new();
    for node in way.all("nd") {
        let place = node.number("lon")?.zip(node.number("lat")?);
        let id = match place {
            Some((lon, lat)) if node.word("ref").is_empty() => {
                let [x, y] = [lon + 180.0, lat + 90.0].map(|degrees| i64::from((degrees * 1e7).round() as u32));
                i64::MIN + (y << 32 | x).max(0)
            }
            None if way.tag == "member" => continue,
            _ => id(node, "ref")?,
        };
        if let Some(place) = place {
            data.add_node(id, place.into(), Tags::default()).map_err(|message| node.fault(message))?;
        }
        nodes.push(id);
    }
    Ok(nodes)
}

fn id(element: &Element, name: &str) -> Found<i64> {
    element.word(name).parse().map_err(|_| match element.word(name) {
        "" => element.fault(format!("`<{}>` has no `{name}`; add it", element.tag)),
        word => {
            element.fault(format!("`{name}` of `<{}>` is {}, which is not a whole number", element.tag, excerpt(word)))
        }
    })
}
