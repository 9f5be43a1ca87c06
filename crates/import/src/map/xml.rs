//! Reads XML one record at a time. A city's map is too large to hold as one tree, and an error must know its record.

use std::borrow::Cow;

use crate::source::{excerpt, number};

const DEEPEST: usize = 64;
/// Elements and attributes in one record.
const MOST_PARTS: usize = 4_000_000;

/// What is wrong, and at which byte of the text.
pub(crate) struct Fault {
    pub offset: usize,
    pub message: String,
}

pub(crate) type Found<T> = Result<T, Fault>;

impl Fault {
    /// Says in which road or way it lies.
    pub fn within(self, label: &str) -> Self {
        Self { message: format!("{label}: {}", self.message), ..self }
    }
}

#[derive(Default)]
pub(crate) struct Element<'a> {
    /// Without any prefix.
    pub tag: &'a str,
    pub offset: usize,
    /// Its first text that is not blank.
    pub text: &'a str,
    pub children: Vec<Element<'a>>,
    attributes: Vec<(&'a str, &'a str)>,
}

impl<'a> Element<'a> {
    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> + Clone {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &'static str) -> Option<&Self> {
        self.all(tag).next()
    }

    /// The `tag`s in its `group`s.
    pub fn grouped(&self, group: &'static str, tag: &'static str) -> impl Iterator<Item = &Self> + Clone {
        self.all(group).flat_map(move |group| group.all(tag))
    }

    /// An attribute as it is written, or nothing.
    pub fn word(&self, name: &str) -> &'a str {
        self.attributes.iter().find(|it| it.0 == name).map_or("", |it| it.1.trim())
    }

    /// An attribute with its entities resolved.
    pub fn phrase(&self, name: &str) -> Cow<'a, str> {
        unescaped(self.word(name))
    }

    /// What messages call it: "road 12".
    pub fn label(&self) -> String {
        format!("{:.40} {}", self.tag, excerpt(self.word("id")).trim_matches('`')).trim_end().into()
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { offset: self.offset, message: message.into() }
    }

    pub fn number(&self, name: &str) -> Found<Option<f64>> {
        match self.word(name) {
            "" => Ok(None),
            word => number(word).filter(|it| it.is_finite()).map(Some).ok_or_else(|| {
                self.fault(format!("`{name}` of `<{}>` is {}, which is not a number", self.tag, excerpt(word)))
            }),
        }
    }

    pub fn needed(&self, name: &str) -> Found<f64> {
        self.number(name)?.ok_or_else(|| self.fault(format!("`<{}>` has no `{name}`; add it", self.tag)))
    }

    pub fn or_zero(&self, name: &str) -> Found<f64> {
        Ok(self.number(name)?.unwrap_or(0.0))
    }
}

fn unescaped(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once('&') else { return text.into() };
    let mut plain = first.to_owned();
    for piece in rest.split('&') {
        let resolved = piece.split_once(';').and_then(|(entity, after)| {
            let named = [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\'')];
            let code = |digits: &str| match digits.strip_prefix('x') {
                Some(digits) => u32::from_str_radix(digits, 16).ok(),
                None => digits.parse().ok(),
            };
            let known = named.iter().find(|it| it.0 == entity).map(|it| it.1);
            Some((known.or_else(|| char::from_u32(code(entity.strip_prefix('#')?)?))?, after))
        });
        let (letter, after) = resolved.unwrap_or(('&', piece));
        plain.push(letter);
        plain.push_str(after);
    }
    plain.into()
}

/// The children of a document's root.
pub(crate) struct Records<'a> {
    pub root: Element<'a>,
    /// How many elements and attributes the last record had.
    pub parts: usize,
    text: &'a str,
    at: usize,
    is_done: bool,
}

enum Token<'a> {
    Open(Element<'a>),
    Empty(Element<'a>),
    Close(&'a str),
    Text(&'a str),
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str) -> Found<Self> {
        let mut records = Self { root: Element::default(), parts: 0, text, at: 0, is_done: false };
        if !text.trim_start().starts_with('<') {
            return Err(records.fault("this is not XML; check that it is the file you meant"));
        }
        loop {
            match records.token()? {
                Token::Open(root) => return Ok(Self { root, ..records }),
                Token::Empty(root) => return Ok(Self { root, is_done: true, ..records }),
                Token::Close(_) | Token::Text(_) => {}
            }
        }
    }

    pub fn next(&mut self) -> Found<Option<Element<'a>>> {
        let mut open = Vec::new();
        self.record(&mut open).map_err(|fault| match open.first() {
            Some(record) => fault.within(&record.label()),
            None => fault,
        })
    }

    fn record(&mut self, open: &mut Vec<Element<'a>>) -> Found<Option<Element<'a>>> {
        self.parts = 0;
        while !self.is_done {
            let whole = match self.token()? {
                Token::Open(_) if open.len() == DEEPEST => return Err(self.fault("its elements nest too deeply")),
                Token::Open(element) => {
                    open.push(element);
                    continue;
                }
                Token::Text(text) => {
                    open.last_mut().filter(|it| it.text.is_empty()).into_iter().for_each(|it| it.text = text);
                    continue;
                }
                Token::Empty(element) => element,
                Token::Close(tag) => {
                    let due = open.last().unwrap_or(&self.root).tag;
                    if tag != due {
                        return Err(self.fault(format!("`</{tag:.40}>` comes where `</{due:.40}>` is due; repair it")));
                    }
                    let Some(element) = open.pop() else { break };
                    element
                }
            };
            match open.last_mut() {
                Some(parent) => parent.children.push(whole),
                None => return Ok(Some(whole)),
            }
        }
        self.is_done = true;
        Ok(None)
    }

    fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { offset: self.at, message: message.into() }
    }

    fn cut_off(&self) -> Fault {
        Fault { offset: self.text.len(), message: "the file is cut off here; download or export it again".into() }
    }

    /// Takes all up to `end`, and that too.
    fn until(&mut self, end: &str) -> Found<&'a str> {
        let (taken, _) = self.text[self.at..].split_once(end).ok_or_else(|| self.cut_off())?;
        self.at += taken.len() + end.len();
        Ok(taken)
    }

    /// Takes all before the first ASCII byte that `ends` it.
    fn before(&mut self, ends: impl Fn(u8) -> bool) -> Found<&'a str> {
        let rest = &self.text[self.at..];
        let length = rest.bytes().position(ends).ok_or_else(|| self.cut_off())?;
        self.at += length;
        Ok(&rest[..length])
    }

    fn takes(&mut self, start: &str) -> bool {
        let is_there = self.text.as_bytes()[self.at..].starts_with(start.as_bytes());
        self.at += if is_there { start.len() } else { 0 };
        is_there
    }

    fn name(&mut self) -> Found<&'a str> {
        self.before(|byte| !byte.is_ascii_whitespace())?;
        let name = self.before(|byte| byte <= b' ' || matches!(byte, b'/' | b'<' | b'=' | b'>' | b'"' | b'\''))?;
        self.before(|byte| !byte.is_ascii_whitespace())?;
        Ok(name)
    }

    fn token(&mut self) -> Found<Token<'a>> {
        let local = |name: &'a str| name.rsplit(':').next().unwrap_or(name);
        loop {
            let text = self.before(|byte| byte == b'<')?.trim_ascii();
            if !text.is_empty() {
                return Ok(Token::Text(text));
            } else if self.takes("</") {
                return Ok(Token::Close(local(self.until(">")?.trim_ascii())));
            } else if self.takes("<![CDATA[") {
                return Ok(Token::Text(self.until("]]>")?));
            } else if self.takes("<!--") {
                self.until("-->")?;
            } else if self.takes("<?") || self.takes("<!") {
                self.until(">")?;
            } else {
                break;
            }
        }
        let offset = self.at;
        self.at += 1;
        let mut element = Element { tag: local(self.name()?), offset, ..Element::default() };
        loop {
            self.parts += 1;
            if self.parts > MOST_PARTS {
                return Err(self.fault("it holds millions of elements, which is too many"));
            }
            let name = self.name()?;
            if name.is_empty() && self.takes("/>") {
                return Ok(Token::Empty(element));
            } else if name.is_empty() && self.takes(">") {
                return Ok(Token::Open(element));
            }
            let has_value = self.takes("=") && self.name()?.is_empty();
            let Some(quote) = [b'"', b'\''].into_iter().find(|it| has_value && self.text.as_bytes()[self.at] == *it)
            else {
                let message = format!("not valid XML in `<{:.40}>`; write attributes as name=\"value\"", element.tag);
                return Err(if self.at + 1 >= self.text.len() { self.cut_off() } else { self.fault(message) });
            };
            self.at += 1;
            element.attributes.push((name, self.before(|byte| byte == quote)?));
            self.at += 1;
        }
    }
}
