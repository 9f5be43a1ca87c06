//! A self-contained HTML page of tables and charts. All text that goes in is escaped here.

mod setup;
mod table;

pub use setup::{Provenance, command_line, quote};
pub use table::{Cell, Table};

use crate::chart::{Chart, Shape};
use crate::report::Words;
use skidpad_spec::Text;

/// Nothing is ever fetched, whatever a user's file holds.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

#[derive(Default)]
pub struct Page {
    /// What kind of page it is.
    pub kicker: String,
    pub title: String,
    pub subtitle: String,
    /// `passed`, `failed` or `finished`, then the words for it and a remark.
    pub verdict: Option<[String; 3]>,
    body: String,
}

impl Page {
    pub fn new(kicker: &str, title: &str, subtitle: &str) -> Self {
        Self { kicker: kicker.into(), title: title.into(), subtitle: subtitle.into(), ..Self::default() }
    }

    /// A row of headline figures, each with its name.
    pub fn figures(&mut self, figures: impl IntoIterator<Item = (String, String)>) {
        self.body += &tiles("figures", figures.into_iter().map(|(name, value)| (escape(&name), escape(&value))));
    }

    pub fn heading(&mut self, title: &str) {
        self.body += &format!(r#"<h2 class="part">{}</h2>"#, escape(title));
    }

    /// What stands between backticks is set as code.
    pub fn remark(&mut self, words: &str) {
        self.body += &format!(r#"<p class="remark">{}</p>"#, with_code(words));
    }

    pub fn warnings(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            let items: String = warnings.iter().map(|it| format!("<li>{}</li>", with_code(it))).collect();
            self.body += &format!(r#"<ul class="warnings">{items}</ul>"#);
        }
    }

    pub fn table(&mut self, table: &Table) {
        self.body += &table.html();
    }

    pub fn charts(&mut self, charts: &[Chart]) {
        self.named_charts(charts.iter().map(|chart| (None, chart)));
    }

    /// Each may have a name, by which a link can lead to it.
    pub(crate) fn named_charts<'a>(&mut self, charts: impl Iterator<Item = (Option<&'a str>, &'a Chart)>) {
        let figures = charts.filter(|(_, chart)| !chart.is_empty()).map(|(name, chart)| {
            let name = name.map(|name| format!(r#" id="{}""#, escape(name))).unwrap_or_default();
            let class = match chart.shape {
                Shape::Half => "",
                Shape::Third => r#" class="third""#,
                Shape::Strip | Shape::Full => r#" class="wide""#,
            };
            format!("<figure{name}{class}>{}</figure>\n", chart.svg())
        });
        let figures: String = figures.collect();
        if !figures.is_empty() {
            self.body += &format!(r#"<div class="charts">{figures}</div>"#);
        }
    }

    /// The exact set-up.
    pub fn setup(&mut self, provenance: &Provenance, text: &Text) {
        self.body += &provenance.html(&Words(text));
    }

    pub(crate) fn html(&mut self, html: &str) {
        self.body += html;
    }

    pub fn finish(self) -> String {
        self.finish_in("en", "")
    }

    pub(crate) fn finish_in(self, language: &str, script: &str) -> String {
        let [kicker, title, subtitle] = [&self.kicker, &self.title, &self.subtitle].map(|words| escape(words));
        let verdict = self.verdict.as_ref().map(verdict).unwrap_or_default();
        let script = if script.is_empty() { String::new() } else { format!("<script>{script}</script>") };
        format!(
            r#"<!doctype html>
<html lang="{language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title} · {kicker}</title><link rel="icon" href="data:,">
<style>{style}</style></head>
<body><header><div><p class="kicker">{kicker}</p><h1>{title}</h1><p>{subtitle}</p></div>{verdict}</header>
<main>{body}</main>
{script}</body></html>
"#,
            style = include_str!("page/page.css"),
            body = self.body,
        )
    }
}

fn verdict([outcome, word, remark]: &[String; 3]) -> String {
    let (class, sign) = match outcome.as_str() {
        "passed" => ("passed", "M-9 0l6 7l12 -14"),
        "failed" => ("failed", "M-7 -7l14 14m0 -14l-14 14"),
        _ => ("finished", "M-6 10v-19h14l-4 5l4 5h-14"),
    };
    format!(
        r#"<p class="outcome {class}"><svg viewBox="-14 -14 28 28"><path d="{sign}"/></svg><span><b>{}</b>{}</span></p>"#,
        escape(word),
        escape(remark),
    )
}

/// Names and values that are HTML already.
pub(crate) fn tiles(class: &str, tiles: impl IntoIterator<Item = (String, String)>) -> String {
    let tiles = tiles.into_iter().map(|(name, value)| format!("<div><dt>{name}</dt><dd>{value}</dd></div>"));
    format!(r#"<dl class="{class}">{}</dl>"#, tiles.collect::<String>())
}

fn with_code(words: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => escape(part),
        _ => format!("<code>{}</code>", escape(part)),
    };
    words.split('`').enumerate().map(part).collect()
}

/// For an element's text or a quoted attribute. XML, and so an SVG file, forbids control characters.
pub(crate) fn escape(text: &str) -> String {
    let replacements = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    let text = text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\r' | '\t'), "?");
    replacements.iter().fold(text, |text, (from, to)| text.replace(*from, to))
}
