//! Refuses a look that could not be drawn, at the place in its file where it is wrong.

mod cabin;

use glam::DVec3;
use skidpad_spec::{Document, Result, suggest};

use super::{Hold, Look, PartGroup, Person, Point};

/// Bounds the page's work.
const MOST_CORNERS: usize = 10_000;
/// Filling the end of a plate or a loft takes the cube of this.
const MOST_IN_RING: usize = 32;
/// No part lies farther from the origin along any axis, m. More is almost surely millimeters or centimeters.
const REACH: f64 = 30.0;
/// Points nearer than this, m, give no direction.
const NEAR: f64 = 1e-4;

pub fn look(look: &Look, doc: &Document, bodies: Option<&[&str]>) -> Result<()> {
    let mut check = Check { look, doc, bodies, corners: 0 };
    for (name, paint) in &look.paints {
        let digits = paint.color.strip_prefix('#').unwrap_or_default();
        let is_color = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let key = format!("paints.{name}");
        check.that(is_color, &key, "color", "write a color as # and six hex digits, such as \"#f4571f\"")?;
        check.that(paint.gloss <= 1.0, &key, "gloss", "give a number from 0 to 1")?;
        check.that(paint.glow <= 1.0, &key, "glow", "give a number from 0 to 1")?;
        check.that(paint.clear <= 1.0, &key, "clear", "give a number from 0 to 1")?;
    }
    if let Some(stance) = &look.drawn_for {
        let lengths = [("wheelbase", stance.wheelbase), ("track", stance.track), ("hub_height", stance.hub_height)];
        lengths.into_iter().try_for_each(|(field, length)| check.lengths("drawn_for", field, &[length]))?;
    }
    if let Some(style) = &look.wheels {
        check.that((3..=24).contains(&style.spokes), "wheels", "spokes", "give 3 to 24 spokes")?;
        check.that(style.cover.is_none_or(|cover| cover <= 1.0), "wheels", "cover", "give a number from 0 to 1")?;
        let paints = [("tire", &style.tire), ("rim", &style.rim), ("barrel", &style.barrel), ("cap", &style.cap)];
        paints.into_iter().try_for_each(|(field, paint)| check.paint("wheels", field, Some(paint)))?;
    }
    look.cockpit.iter().try_for_each(|cockpit| check.cockpit(cockpit))?;
    look.group.iter().try_for_each(|(name, group)| check.group(&format!("group.{name}"), group))?;
    look.person.iter().try_for_each(|(name, person)| check.person(&format!("person.{name}"), person))
}

struct Check<'a> {
    look: &'a Look,
    doc: &'a Document,
    bodies: Option<&'a [&'a str]>,
    corners: usize,
}

impl Check<'_> {
    fn that(&self, holds: bool, key: &str, field: &str, remedy: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.doc.error(&format!("{key}.{field}"), remedy)) }
    }

    fn paint(&self, key: &str, field: &str, paint: Option<&String>) -> Result<()> {
        let Some(name) = paint.filter(|name| !self.look.paints.contains_key(*name)) else { return Ok(()) };
        let remedy = suggest(name, self.look.paints.keys().map(String::as_str));
        self.that(false, key, field, &format!("there is no paint `{name}` under [paints]; {remedy}"))
    }

    fn body(&self, key: &str, field: &str, name: &str) -> Result<()> {
        let Some(bodies) = self.bodies.filter(|bodies| !bodies.contains(&name)) else { return Ok(()) };
        let remedy = suggest(name, bodies.iter().copied());
        self.that(false, key, field, &format!("there is no body `{name}`; {remedy}"))
    }

    /// A body that is drawn on, and its twin if what is drawn is mirrored.
    fn carrier(&self, key: &str, field: &str, name: &str, mirror: bool) -> Result<()> {
        self.body(key, field, name)?;
        self.look.twins.get(name).filter(|_| mirror).map_or(Ok(()), |twin| self.body("twins", name, twin))
    }

    fn lengths(&self, key: &str, field: &str, lengths: &[f64]) -> Result<()> {
        let remedy = format!("lengths are in meters and at most {REACH}; write others with their unit, as \"350 mm\"");
        self.that(lengths.iter().all(|length| length.abs() <= REACH), key, field, &remedy)
    }

    fn apart(&self, key: &str, field: &str, from: Point, to: Point) -> Result<()> {
        let distance = DVec3::from(from).distance(to.into());
        self.that(distance > NEAR, key, field, "two neighboring points are the same; move or remove one")
    }

    fn ring(&self, key: &str, field: &str, corners: usize) -> Result<()> {
        let remedy = format!("this outline has {corners} corners; give it 3 to {MOST_IN_RING}");
        self.that((3..=MOST_IN_RING).contains(&corners), key, field, &remedy)
    }

    /// What all parts share: a paint, a number of corners, and lengths.
    fn part(&mut self, key: &str, paint: &Option<String>, corners: usize, fields: &[(&str, &[f64])]) -> Result<()> {
        self.paint(key, "paint", paint.as_ref())?;
        self.corners += corners;
        if self.corners > MOST_CORNERS {
            return Err(self.doc.error(key, format!("a look may have {MOST_CORNERS} corners in all; use fewer parts")));
        }
        fields.iter().try_for_each(|(field, lengths)| self.lengths(key, field, lengths))
    }

    fn span(&mut self, key: &str, paint: &Option<String>, from: Point, to: Point, radius: f64) -> Result<()> {
        self.part(key, paint, 8, &[("from", &from), ("to", &to), ("radius", &[radius])])?;
        self.apart(key, "to", from, to)
    }

    fn group(&mut self, key: &str, group: &PartGroup) -> Result<()> {
        if group.body.is_empty() || group.paint.is_empty() {
            return Err(self.doc.error(key, "give the group a `body` and a `paint`"));
        }
        self.carrier(key, "body", &group.body, group.mirror)?;
        self.paint(key, "paint", Some(&group.paint))?;
        for (key, part) in keyed(key, "boxes", &group.boxes) {
            self.part(&key, &part.paint, 8, &[("at", &part.at), ("size", &part.size)])?;
        }
        for (key, part) in keyed(key, "balls", &group.balls) {
            self.part(&key, &part.paint, 8, &[("at", &part.at), ("size", &part.size)])?;
        }
        for (key, part) in keyed(key, "cylinders", &group.cylinders) {
            self.span(&key, &part.paint, part.from, part.to, part.radius)?;
            self.lengths(&key, "end_radius", part.end_radius.as_slice())?;
            let fits = part.bore.is_none_or(|bore| bore < part.radius.min(part.end_radius.unwrap_or(part.radius)));
            self.that(fits, &key, "bore", "the hole's radius must be less than the cylinder's")?;
        }
        for (key, part) in keyed(key, "tubes", &group.tubes) {
            let (points, least) = (&part.points, if part.closed { 3 } else { 2 });
            self.part(
                &key,
                &part.paint,
                points.len(),
                &[("points", points.as_flattened()), ("radius", &[part.radius])],
            )?;
            self.that(points.len() >= least, &key, "points", &format!("give at least {least} points"))?;
            for index in 0..points.len() - usize::from(!part.closed) {
                self.apart(&key, "points", points[index], points[(index + 1) % points.len()])?;
            }
        }
        for (key, part) in keyed(key, "plates", &group.plates) {
            self.span(&key, &part.paint, [0.0, part.from, 0.0], [0.0, part.to, 0.0], 0.0)?;
            self.part(&key, &None, 2 * part.profile.len(), &[("profile", part.profile.as_flattened())])?;
            self.ring(&key, "profile", part.profile.len())?;
        }
        for (key, part) in keyed(key, "lofts", &group.lofts) {
            let corners = part.rings.concat();
            self.part(&key, &part.paint, corners.len(), &[("rings", corners.as_flattened())])?;
            self.that(part.rings.len() >= 2, &key, "rings", "give at least 2 rings")?;
            let count = part.rings[0].len();
            let is_even = part.rings.iter().all(|ring| ring.len() == count);
            self.that(is_even, &key, "rings", "give every ring the same number of corners")?;
            self.ring(&key, "rings", if part.symmetric { 2 * count } else { count })?;
            self.coachwork(&key, part)?;
        }
        for (key, part) in keyed(key, "fenders", &group.fenders) {
            let path = &part.path;
            self.part(&key, &part.paint, 6 * path.len(), &[("path", path.as_flattened()), ("lip", &[part.lip])])?;
            self.paint(&key, "trim", part.trim.as_ref())?;
            self.that(path.len() >= 2, &key, "path", "give at least 2 points")?;
            for pair in path.windows(2) {
                self.apart(&key, "path", [pair[0][0], 0.0, pair[0][1]], [pair[1][0], 0.0, pair[1][1]])?;
            }
        }
        for (key, part) in keyed(key, "links", &group.links) {
            self.span(&key, &part.paint, part.from, part.to, part.radius)?;
            self.carrier(&key, "to_body", &part.to_body, group.mirror)?;
        }
        for (key, part) in keyed(key, "springs", &group.springs) {
            self.span(&key, &part.paint, part.from, part.to, part.radius)?;
            self.part(&key, &None, 32, &[])?;
            self.carrier(&key, "to_body", &part.to_body, group.mirror)?;
            self.paint(&key, "damper", part.damper.as_ref())?;
        }
        Ok(())
    }

    fn person(&mut self, key: &str, person: &Person) -> Result<()> {
        self.part(
            key,
            &None,
            300,
            &[("hips", &person.hips), ("shoulders", &person.shoulders), ("head", &person.head)],
        )?;
        self.apart(key, "shoulders", person.hips, person.shoulders)?;
        self.that(person.tuck.is_none_or(|tuck| tuck <= 1.0), key, "tuck", "give at most 1 rad, or write \"20 deg\"")?;
        self.that(person.crank.is_none_or(|crank| crank <= 0.5), key, "crank", "give at most 0.5 m")?;
        self.hold(&format!("{key}.hands"), &person.hands)?;
        self.hold(&format!("{key}.feet"), &person.feet)?;
        let (key, clothes) = (format!("{key}.paints"), &person.paints);
        let paints = [
            ("jacket", &clothes.jacket),
            ("stripe", &clothes.stripe),
            ("pants", &clothes.pants),
            ("boots", &clothes.boots),
            ("gloves", &clothes.gloves),
            ("helmet", &clothes.helmet),
            ("peak", &clothes.peak),
            ("lens", &clothes.lens),
        ];
        paints.into_iter().try_for_each(|(field, paint)| self.paint(&key, field, Some(paint)))?;
        self.paint(&key, "airbag", clothes.airbag.as_ref())?;
        self.paint(&key, "skin", clothes.skin.as_ref())?;
        self.paint(&key, "hair", clothes.hair.as_ref())
    }

    fn hold(&self, key: &str, hold: &Hold) -> Result<()> {
        self.carrier(key, "body", &hold.body, true)?;
        self.lengths(key, "at", &hold.at)?;
        self.that(DVec3::from(hold.bend).length() > NEAR, key, "bend", "give a direction, such as [0, 1, 0]")
    }
}

/// Each part of a list, with its key in the file.
fn keyed<'a, T>(group: &'a str, list: &'a str, parts: &'a [T]) -> impl Iterator<Item = (String, &'a T)> {
    parts.iter().enumerate().map(move |(index, part)| (format!("{group}.{list}.{index}"), part))
}
