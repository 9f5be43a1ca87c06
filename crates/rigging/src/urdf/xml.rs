//! Opens a URDF file's XML, and reads attributes with errors that name their line.

use glam::DVec3;
use roxmltree::{Document, Node, ParsingOptions};
use skidpad_spec::{Error, Files, Limit, Result};

const XACRO: &str = "this is xacro, which Skidpad does not expand; run `xacro robot.urdf.xacro > robot.urdf` \
                     (`pip install xacro` has it) and use that file";

#[derive(Clone, Copy)]
pub struct Element<'a> {
    file: &'a str,
    node: Node<'a, 'a>,
}

/// Hands the file's `<robot>` to `reader`.
pub fn read<T>(files: &Files, name: &str, reader: fn(Element) -> Result<T>) -> Result<T> {
    let refuse = |message: &str| Error::in_file(name, message);
    if name.to_ascii_lowercase().ends_with(".xacro") {
        return Err(refuse(XACRO));
    }
    // ROS's own parser takes a declaration that does not come first, and prefixes that nothing declares.
    let mut text = files.text_within(name, Limit::URDF)?.replacen("<?xml ", "<?was ", 1);
    for _ in 0..16 {
        let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
        let error = match Document::parse_with_options(&text, options) {
            Ok(document) => return reader(robot(Element { file: name, node: document.root_element() })?),
            Err(error) => error,
        };
        let roxmltree::Error::UnknownNamespace(prefix, _) = &error else {
            let is_cut = !text.contains("</robot>");
            let remedy = if is_cut { "it has no `</robot>`, so it may be cut off" } else { "repair it there" };
            let line = if is_cut { text.lines().count().max(1) } else { error.pos().row as usize };
            return Err(refuse(&format!("not valid XML: {error}; {remedy}")).at_line(line));
        };
        text = text.replace("<robot", &format!("<robot xmlns:{prefix}=\"{prefix}\" "));
    }
    Err(refuse("not valid XML: it uses prefixes that it does not declare"))
}

fn robot(root: Element) -> Result<Element> {
    if root.tag() != "robot" {
        let remedy =
            if root.tag() == "sdf" { "Skidpad does not read SDF" } else { "check that it is the file you meant" };
        return Err(root.error(format!("a URDF file holds a `<robot>`, and this holds `<{}>`; {remedy}", root.tag())));
    }
    match root.below().find(|it| it.node.tag_name().namespace().is_some_and(|space| space.contains("xacro"))) {
        Some(element) => Err(element.error(XACRO)),
        None => Ok(root),
    }
}

impl<'a> Element<'a> {
    pub fn tag(&self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn children(self, tag: &'a str) -> impl Iterator<Item = Self> {
        self.node.children().map(move |node| Self { node, ..self }).filter(move |it| it.tag() == tag)
    }

    pub fn child(self, tag: &'a str) -> Option<Self> {
        self.children(tag).next()
    }

    /// All elements within it.
    pub fn below(self) -> impl Iterator<Item = Self> {
        self.node.descendants().skip(1).filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).map(str::trim)
    }

    /// Its text or its `value`, as Gazebo's tags have either.
    pub fn value(&self) -> &'a str {
        self.attribute("value").or(self.node.text()).unwrap_or_default().trim()
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::in_file(self.file, message).at_offset(self.node.document().input_text(), self.node.range().start)
    }

    pub fn needed(&self, name: &str) -> Result<&'a str> {
        match self.attribute(name).filter(|text| !text.is_empty()) {
            Some(text) if text.contains("${") => Err(self.error(XACRO)),
            Some(text) => Ok(text),
            None => Err(self.error(format!("`<{}>` needs a `{name}`; add it", self.tag()))),
        }
    }

    pub fn needed_child(self, tag: &'a str) -> Result<Self> {
        self.child(tag).ok_or_else(|| self.error(format!("`<{}>` needs a `<{tag}>`; add it", self.tag())))
    }

    /// An attribute's `count` numbers, none if it is absent. Those of a `<limit>` may be of any size.
    pub fn numbers(&self, name: &str, count: usize) -> Result<Option<Vec<f64>>> {
        let Some(text) = self.attribute(name).filter(|text| !text.is_empty()) else { return Ok(None) };
        // Some published files still hold `$(optenv NAME DEFAULT)`.
        let default = text.strip_prefix("$(optenv ").and_then(|rest| rest.strip_suffix(')')?.split_once(' '));
        let text = default.map_or(text, |(_, default)| default);
        let is_sane = |number: &f64| number.abs() < 1e9 || self.tag() == "limit" && !number.is_nan();
        let numbers: Option<Vec<f64>> =
            text.split_whitespace().map(|word| word.trim_end_matches(',').parse().ok().filter(is_sane)).collect();
        match numbers.filter(|numbers| numbers.len() == count) {
            None if text.contains('$') => Err(self.error(XACRO)),
            None if count == 1 => Err(self.error(format!("`{name}` is `{text:.60}`; write a number, such as 0.5"))),
            None => {
                Err(self.error(format!("`{name}` is `{text:.60}`; write {count} numbers such as 0.5, between spaces")))
            }
            numbers => Ok(numbers),
        }
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        Ok(self.numbers(name, 1)?.map(|numbers| numbers[0]))
    }

    pub fn vector(&self, name: &str) -> Result<Option<DVec3>> {
        Ok(self.numbers(name, 3)?.map(|numbers| DVec3::from_slice(&numbers)))
    }

    /// An attribute's `count` numbers, which must be there and must not be negative.
    pub fn sizes(&self, name: &str, count: usize) -> Result<Vec<f64>> {
        self.needed(name)?;
        let sizes = self.numbers(name, count)?.filter(|sizes| sizes.iter().all(|size| *size >= 0.0));
        sizes.ok_or_else(|| self.error(format!("`{name}` must not be negative")))
    }
}
