//! The players' copy of a campaign, for a host that wants nothing else.

#[cfg(test)]
pub(super) mod tests;

use super::{Project, published_turns};
use crate::replay::{self, copy, known};
use crate::source::Diagnostic;

impl Project {
    /// One campaign file: the kingdom as the players know it after the last published turn.
    ///
    /// Like a build, it is refused with all the campaign's problems if one is an error, as any unread secret is.
    pub(crate) fn players_copy(&self) -> Result<String, Vec<Diagnostic>> {
        let Some(content) = &self.content else { return Err(self.diagnostics(None)) };
        let published = published_turns(content);
        let history = known::replay(content, published);
        let with_drafts = (published < content.campaign.turns.len()).then(|| replay::replay(content, usize::MAX));
        let problems = self.diagnostics(Some(with_drafts.as_ref().unwrap_or(&history)));
        if self.has_unread_secret || problems.iter().any(Diagnostic::is_error) {
            return Err(problems);
        }
        Ok(copy::players_copy(content, &known::history(&history)))
    }
}
