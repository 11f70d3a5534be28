//! The wordings of the chronicle's sentences, each a one-line template in `sentences.md`.

use std::collections::HashMap;
use std::ops::Range;

use tera::{Context, Value};

use super::comments::{self, CommentKind};
use super::engine::{Engine, SENTENCE_ALLOWANCE, render_capped};
use super::error::TemplateError;
use super::escape::{escaped, unescape};
use super::filters;
use crate::source::{capital, list, nearest};

/// The template that holds them. A campaign's own replaces only the sentences that it names.
pub(super) const PHRASEBOOK: &str = "sentences.md";

/// Something to be said, in one of the wordings under the heading `key`.
#[derive(Debug, Clone)]
pub struct Sentence {
    pub key: &'static str,
    pub facts: Vec<(&'static str, Fact)>,
    /// The month that it tells of, which chooses the wording.
    pub turn: i64,
    /// How often its page has used the key already.
    pub repeat: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    Number(i64),
    Text(String),
    /// A name, and the path of its document.
    Link(String, String),
}

pub(super) struct Phrasebook {
    engine: Engine,
    sentences: HashMap<String, Vec<Wording>>,
    /// The facts that each sentence is promised.
    facts: HashMap<String, Vec<String>>,
}

/// Where one stands in its file.
#[derive(Clone)]
struct Wording {
    /// Its name in Tera.
    name: String,
    line: usize,
    range: Range<usize>,
}

/// `## key: fact, fact`, and the `- wordings` below it.
struct Section<'a> {
    key: &'a str,
    facts: Vec<&'a str>,
    heading: Wording,
    wordings: Vec<(Wording, &'a str)>,
}

impl Phrasebook {
    pub fn load(built_in: &str, own: &str) -> Result<Self, TemplateError> {
        let (built_in, own) = (sections(built_in, "built-in"), sections(own, "own"));
        let wordings = built_in.iter().chain(&own).flat_map(|section| &section.wordings);
        let sources: Vec<(&str, &str)> = wordings.clone().map(|(wording, text)| (&*wording.name, *text)).collect();
        let engine =
            Engine::load(filters::engine(), &sources, !own.is_empty(), SENTENCE_ALLOWANCE).map_err(|error| {
                let at_fault = wordings.clone().find(|(wording, _)| wording.name == error.template);
                at_fault.map_or(error.clone(), |(wording, _)| wording.fault(error.message))
            })?;
        let mut sentences = HashMap::new();
        for section in built_in.iter().chain(&own) {
            let Some(original) = built_in.iter().find(|original| original.key == section.key) else {
                let guess = nearest(section.key, built_in.iter().map(|original| original.key));
                let guess = guess.map(|key| format!("; did you mean `{key}`?")).unwrap_or_default();
                return Err(section.heading.fault(format!("there is no sentence `{}`{guess}", section.key)));
            };
            section.wordings.iter().try_for_each(|(wording, _)| wording.check_facts(original, &engine))?;
            sentences.insert(section.key.into(), section.wordings.iter().map(|(wording, _)| wording.clone()).collect());
        }
        let facts = |section: &Section| (section.key.into(), section.facts.iter().map(|&fact| fact.into()).collect());
        Ok(Self { engine, sentences, facts: built_in.iter().map(facts).collect() })
    }

    /// The sentences as one line of Markdown.
    pub fn paragraph(&self, sentences: &[Sentence], page: &Context) -> Result<Value, TemplateError> {
        let mut texts = Vec::new();
        for sentence in sentences {
            let wordings = &self.sentences[sentence.key];
            let Some(wording) = sentence.choose(wordings) else { continue };
            let mut context = Context::new();
            page.get("kingdom").into_iter().for_each(|kingdom| context.insert_value("kingdom", kingdom.clone()));
            sentence.facts.iter().for_each(|(name, fact)| context.insert_value(*name, fact.value()));
            debug_assert!(self.facts[sentence.key].iter().all(|fact| context.contains_key(fact)), "{sentence:?}");
            let mut text = self.engine.render(&wording.name, &context).map_err(|error| wording.fault(error.message))?;
            if self.engine.has_own() {
                text = comments::separate(&text).0.text;
            }
            texts.extend((!text.is_empty()).then(|| capital(&text)));
        }
        Ok(Value::safe_string(&texts.join(" ")))
    }
}

impl Sentence {
    /// Its first wording in the phrasebook `text`, with no Markdown in mind: for a terminal.
    pub fn plainly(&self, text: &str, kingdom: &str) -> Option<String> {
        let section = sections(text, "built-in").into_iter().find(|section| section.key == self.key)?;
        let (wording, text) = section.wordings.first()?;
        let mut tera = filters::engine();
        tera.add_raw_templates([(&wording.name, text)]).ok()?;
        let mut context = Context::new();
        context.insert("kingdom", &HashMap::from([("name", kingdom)]));
        self.facts.iter().for_each(|(name, fact)| context.insert_value(*name, fact.value()));
        Some(unescape(&render_capped(&tera, &wording.name, &context).ok()?))
    }
}

fn sections<'a>(text: &'a str, owner: &str) -> Vec<Section<'a>> {
    let (mut sections, mut start) = (Vec::<Section>::new(), 0);
    let (_, comments) = comments::separate(text);
    let mut comments = comments.iter().filter(|comment| comment.kind == CommentKind::Closed).peekable();
    for (line, whole) in (1..).zip(text.split_inclusive('\n')) {
        while comments.next_if(|comment| comment.range.end <= start).is_some() {}
        let is_commented_out = comments.peek().is_some_and(|comment| comment.range.start < start);
        let place = Wording { name: format!("{owner}-{line}.md"), line, range: start..start + whole.trim_end().len() };
        start += whole.len();
        if is_commented_out {
            continue;
        }
        if let Some(heading) = whole.trim().strip_prefix("## ") {
            let (key, facts) = heading.split_once(':').unwrap_or((heading, ""));
            let facts = facts.split(',').map(str::trim).filter(|fact| !fact.is_empty()).chain(["kingdom"]).collect();
            sections.push(Section { key: key.trim(), facts, heading: place, wordings: Vec::new() });
        } else if let Some((wording, section)) = whole.trim().strip_prefix("- ").zip(sections.last_mut()) {
            section.wordings.push((place, wording.trim()));
        }
    }
    sections
}

impl Wording {
    fn fault(&self, message: String) -> TemplateError {
        TemplateError { template: PHRASEBOOK.into(), range: Some(self.range.clone()), line: Some(self.line), message }
    }

    /// A slip is reported now, and not in some later month that happens to choose this wording.
    fn check_facts(&self, section: &Section, engine: &Engine) -> Result<(), TemplateError> {
        engine.variables(&self.name).filter(|fact| !section.facts.contains(fact)).min().map_or(Ok(()), |unknown| {
            let known = list(section.facts.iter().map(|fact| format!("`{fact}`")), "and");
            Err(self.fault(format!("the sentence `{}` has no `{unknown}`; it has {known}", section.key)))
        })
    }
}

impl Sentence {
    /// A run of months uses every wording once. Each run starts at another, so that no paragraph keeps coming back.
    fn choose<'a, T>(&self, wordings: &'a [T]) -> Option<&'a T> {
        let (turn, count) = (self.turn.unsigned_abs(), wordings.len() as u64);
        let mix = |hash: u64, value: u64| (hash ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23);
        let start = self.key.bytes().map(u64::from).fold(turn.checked_div(count)?, mix) % count;
        wordings.get(((start + turn + self.repeat as u64) % count) as usize)
    }
}

impl Fact {
    fn value(&self) -> Value {
        match self {
            Self::Number(number) => Value::from(*number),
            Self::Text(text) => Value::normal_string(text),
            Self::Link(name, path) => Value::safe_string(&format!("[{}](doc:{})", escaped(name), escaped(path))),
        }
    }
}

impl From<i64> for Fact {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<String> for Fact {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Fact {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
