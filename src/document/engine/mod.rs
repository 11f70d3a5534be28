//! Runs templates, and stops a campaign's own before they take too much time or memory.
//!
//! Tera has no limits and cannot be interrupted. So each template is rewritten to report what it does to a meter,
//! which is a filter and can fail. No clock is involved: a template passes or fails alike on every machine.

mod capped;
mod instrument;
mod meter;
#[cfg(test)]
mod tests;
mod tokens;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use tera::{Context, Tera};
use unicode_normalization::UnicodeNormalization;

pub(super) use self::capped::{Capped, render_capped};
use super::error::TemplateError;

/// In bytes: what a page or a sentence may take before it counts against the limits of the whole build.
pub const PAGE_ALLOWANCE: usize = 128 << 10;
pub(super) const SENTENCE_ALLOWANCE: usize = 1 << 10;
/// The allowance in steps, for each of its bytes.
const STEPS_PER_BYTE: usize = 16;
const MAX_SIZE_IN_ALL: usize = 64 << 20;
const MAX_STEPS_IN_ALL: usize = 256_000_000;
/// Tera reads a chain of `elif`s by recursion.
const MAX_ELIFS: usize = 200;

#[derive(Default)]
pub struct Engine {
    tera: Tera,
    /// The same templates rewritten for the meter, if some are the campaign's own.
    metered: Option<Tera>,
    allowance: usize,
    /// What has been taken beyond the allowances.
    size: AtomicU64,
    steps: AtomicU64,
    /// Once one page has passed a limit, no other is tried.
    overrun: OnceLock<TemplateError>,
}

impl Engine {
    /// `tera` has its filters and no templates yet. `sources` are names and texts.
    pub fn load(
        mut tera: Tera,
        sources: &[(&str, &str)],
        has_own: bool,
        allowance: usize,
    ) -> Result<Self, TemplateError> {
        if let Some((name, _)) = sources.iter().find(|(_, text)| text.matches("elif").count() > MAX_ELIFS) {
            return Err(TemplateError::in_template(name, format!("a template may have at most {MAX_ELIFS} `elif`s")));
        }
        let blank = has_own.then(|| tera.clone());
        tera.add_raw_templates(sources.iter().copied()).map_err(|error| TemplateError::from_tera(&error, ""))?;
        let metered = blank.map(|blank| with_meter(blank, sources)).transpose()?;
        Ok(Self { tera, metered, allowance, ..Self::default() })
    }

    pub(super) fn has_own(&self) -> bool {
        self.metered.is_some()
    }

    /// The names that a template takes from its context.
    pub(super) fn variables(&self, name: &str) -> impl Iterator<Item = &str> {
        self.tera.get_template_variables(name).unwrap_or_default().into_iter()
    }

    pub fn render(&self, name: &str, context: &Context) -> Result<String, TemplateError> {
        let Some(metered) = &self.metered else { return render_capped(&self.tera, name, context) };
        if let Some(overrun) = self.overrun.get() {
            return Err(overrun.clone());
        }
        let text = match meter::measure(|| render_capped(metered, name, context)) {
            (Err(error), None) => return Err(self.stop(TemplateError { range: None, ..error })),
            // The template as it was typed fails at the same point, and Tera then says why and where.
            (Err(_), Some(steps)) => {
                self.count_steps(steps)?;
                render_capped(&self.tera, name, context)?
            }
            (Ok(text), steps) => self.count_steps(steps.unwrap_or(0)).map(|()| text)?,
        };
        self.count_size(text.len())?;
        // One Unicode form and one line ending, however the template was saved.
        Ok(text.replace("\r\n", "\n").nfc().collect())
    }

    /// The most that one page could take.
    pub(super) fn size_limit(&self) -> Option<usize> {
        self.has_own().then_some(MAX_SIZE_IN_ALL)
    }

    pub(super) fn count_size(&self, bytes: usize) -> Result<(), TemplateError> {
        let limit = || format!("their pages are over the limit of {} MB in all", MAX_SIZE_IN_ALL >> 20);
        self.count(&self.size, bytes.saturating_sub(self.allowance), MAX_SIZE_IN_ALL, limit)
    }

    fn count_steps(&self, steps: usize) -> Result<(), TemplateError> {
        let limit = || format!("they are over the limit of {} million steps in all", MAX_STEPS_IN_ALL / 1_000_000);
        self.count(&self.steps, steps.saturating_sub(STEPS_PER_BYTE * self.allowance), MAX_STEPS_IN_ALL, limit)
    }

    fn count(
        &self,
        total: &AtomicU64,
        more: usize,
        most: usize,
        limit: impl Fn() -> String,
    ) -> Result<(), TemplateError> {
        if total.fetch_add(more as u64, Ordering::Relaxed) + more as u64 <= most as u64 {
            return Ok(());
        }
        Err(self.stop(TemplateError::in_template("", format!("the campaign's templates do too much: {}", limit()))))
    }

    fn stop(&self, error: TemplateError) -> TemplateError {
        self.overrun.get_or_init(|| error).clone()
    }
}

fn with_meter(mut tera: Tera, sources: &[(&str, &str)]) -> Result<Tera, TemplateError> {
    meter::register(&mut tera);
    let rewritten = sources.iter().map(|&(name, text)| Ok((name, instrument::rewrite(name, text)?)));
    let rewritten = rewritten.collect::<Result<Vec<_>, TemplateError>>()?;
    // The rewritten text has the same lines, but not the same bytes.
    tera.add_raw_templates(rewritten)
        .map_err(|error| TemplateError { range: None, ..TemplateError::from_tera(&error, "") })?;
    Ok(tera)
}
