//! Gathers XML's events into one record at a time.
//! A city's map is too large to hold as one tree, and an error must know its record.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::errors::{Error, IllFormedError, SyntaxError};
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};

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

    /// An attribute with its entities resolved, or as it is written if it has a bare `&`.
    pub fn phrase(&self, name: &str) -> Cow<'a, str> {
        quick_xml::escape::unescape(self.word(name)).unwrap_or(self.word(name).into())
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

/// The children of a document's root.
pub(crate) struct Records<'a> {
    pub root: Element<'a>,
    /// How many elements and attributes the last record had.
    pub parts: usize,
    text: &'a str,
    reader: Reader<&'a [u8]>,
    is_done: bool,
}

enum Token<'a> {
    Open(Element<'a>),
    Empty(Element<'a>),
    Close,
    Text(&'a str),
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str) -> Found<Self> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().allow_dangling_amp = true;
        let mut records = Self { root: Element::default(), parts: 0, text, reader, is_done: false };
        if !text.trim_start().starts_with('<') {
            return Err(records.fault("this is not XML; check that it is the file you meant"));
        }
        loop {
            match records.token()? {
                Token::Open(root) => return Ok(Self { root, ..records }),
                Token::Empty(root) => return Ok(Self { root, is_done: true, ..records }),
                Token::Close | Token::Text(_) => {}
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
                Token::Close => {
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

    fn at(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { offset: self.at(), message: message.into() }
    }

    fn cut_off(&self) -> Fault {
        Fault { offset: self.text.len(), message: "the file is cut off here; download or export it again".into() }
    }

    fn explain(&self, error: Error) -> Fault {
        let message = match error {
            Error::Syntax(SyntaxError::UnclosedDoubleQuotedAttributeValue) => {
                "a quote is missing here, or the file is cut off; repair it, or download or export it again".into()
            }
            Error::Syntax(_) if self.at() >= self.text.len() => return self.cut_off(),
            Error::IllFormed(IllFormedError::MismatchedEndTag { expected, found }) => {
                format!("`</{found:.40}>` comes where `</{expected:.40}>` is due; repair it")
            }
            _ => "not valid XML; repair it here".into(),
        };
        Fault { offset: self.reader.error_position() as usize, message }
    }

    fn token(&mut self) -> Found<Token<'a>> {
        loop {
            let offset = self.at();
            let text = match self.reader.read_event().map_err(|error| self.explain(error))? {
                Event::Start(start) => return self.element(&start, offset).map(Token::Open),
                Event::Empty(start) => return self.element(&start, offset).map(Token::Empty),
                Event::End(_) => return Ok(Token::Close),
                Event::Eof => return Err(self.cut_off()),
                Event::Text(text) => borrowed(text.into_inner()).trim_ascii(),
                Event::CData(text) => borrowed(text.into_inner()),
                _ => "",
            };
            if !text.is_empty() {
                return Ok(Token::Text(text));
            }
        }
    }

    /// An event lends its parts only while it lasts, so they are taken from the text, where its `<` is at `offset`.
    fn element(&mut self, start: &BytesStart, offset: usize) -> Found<Element<'a>> {
        let (inside, name) = (self.text.get(offset + 1..offset + 1 + start.len()), start.name().0.len());
        let (inside, tag) =
            inside.and_then(|it| Some((it, it.get(..name)?))).ok_or_else(|| self.fault("not valid XML"))?;
        let mut element = Element { tag: tag.rsplit(':').next().unwrap_or(tag), offset, ..Element::default() };
        self.count_part()?;
        for attribute in Attributes::new(inside, name).with_checks(false) {
            let attribute = attribute.map_err(|_| {
                element.fault(format!("not valid XML in `<{:.40}>`; write attributes as name=\"value\"", element.tag))
            })?;
            self.count_part()?;
            element.attributes.push((attribute.key.0, borrowed(attribute.value)));
        }
        Ok(element)
    }

    fn count_part(&mut self) -> Found<()> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            Err(self.fault("it holds millions of elements, which is too many"))
        } else {
            Ok(())
        }
    }
}

/// A reader of text in memory copies nothing.
fn borrowed(text: Cow<'_, str>) -> &str {
    if let Cow::Borrowed(text) = text { text } else { "" }
}
