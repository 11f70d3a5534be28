//! Loads the Tera templates and runs them.

use std::collections::BTreeMap;

use tera::{Context, Value};

use super::engine::{Engine, PAGE_ALLOWANCE};
use super::error::TemplateError;
use super::phrasebook::{PHRASEBOOK, Phrasebook};
use super::{Document, Parts, comments, filters, layout};

/// Tera follows a chain of includes by recursion.
const MAX_OWN: usize = 200;

/// The built-in templates, with a campaign's own laid over them.
pub struct Templates {
    engine: Engine,
    phrasebook: Phrasebook,
}

impl Templates {
    /// Both lists hold names and texts. An override replaces the built-in template of its name.
    pub fn load(built_in: &[(&str, &str)], overrides: &[(String, String)]) -> Result<Templates, TemplateError> {
        let own = overrides.iter().map(|(name, text)| (name.as_str(), text.trim_start_matches('\u{feff}')));
        let (mut sources, mut own): (BTreeMap<&str, &str>, BTreeMap<_, _>) =
            (built_in.iter().copied().collect(), own.collect());
        let [sentences, own_sentences] =
            [&mut sources, &mut own].map(|texts| texts.remove(PHRASEBOOK).unwrap_or_default());
        if own.len() > MAX_OWN {
            return Err(TemplateError::in_template("", format!("a campaign may have at most {MAX_OWN} templates")));
        }
        let has_own = !own.is_empty();
        sources.extend(own);
        let engine = Engine::load(filters::engine(), &Vec::from_iter(sources), has_own, PAGE_ALLOWANCE)?;
        Ok(Templates { engine, phrasebook: Phrasebook::load(sentences, own_sentences)? })
    }

    /// Runs the template `name` to make the document at `path`.
    pub fn document(
        &self,
        name: &str,
        path: &str,
        context: &Context,
        parts: &Parts,
    ) -> Result<Document, TemplateError> {
        let prose = parts.prose.iter().map(|sentences| self.phrasebook.paragraph(sentences, context));
        let (prose, mut context) = (prose.collect::<Result<Vec<Value>, _>>()?, context.clone());
        context.insert_value("prose", prose.into());
        let mut markdown = self.engine.render(name, &context)?;
        if self.engine.has_own() {
            markdown = comments::separate(&markdown).0.text;
        }
        let (document, weight) = layout::parse(&markdown, path, parts, self.engine.size_limit())
            .map_err(|message| TemplateError::in_template(name, message))?;
        self.engine.count_size(weight.saturating_sub(markdown.len()))?;
        Ok(document)
    }
}
