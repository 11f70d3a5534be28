//! What the server adds to a page, and the pages that it makes itself.

use crate::render::html::escape;

const NOTICE_STYLE: &str = "position:fixed;inset:auto 0 0;z-index:9;max-height:55vh;overflow:auto;padding:.8rem 1.2rem;\
    background:#26130f;color:#fbeee6;border-top:4px solid #e0563c;font:15px/1.4 system-ui,sans-serif";

pub(super) struct Notice {
    pub headline: &'static str,
    pub details: String,
    /// Whether the details are unfolded. An open month warns all evening, and must not cover the page.
    pub urgent: bool,
}

pub(super) fn plain_page(title: &str, text: &str) -> String {
    format!(
        "<!DOCTYPE html><html lang=\"en\"><meta name=\"viewport\" content=\"width=device-width\"><title>{title}</title>\
         <body style=\"font:1.2rem Georgia,serif;margin:3rem\"><h1>{title}</h1><p>{text}</p></body></html>"
    )
}

/// Adds the notice and the reloading script, which the files on disk never hold.
pub(super) fn make_live(mut page: String, poll: &str, build: &str, notice: Option<&Notice>) -> String {
    let notice = notice.map(|Notice { headline, details, urgent }| {
        let (open, details) = (if *urgent { " open" } else { "" }, escape(details));
        let content = match details.as_str() {
            "" => (*headline).to_owned(),
            _ => format!(
                "<details{open}><summary>{headline}</summary><pre style=\"all:revert;font-size:13px\">{details}</pre></details>"
            ),
        };
        format!("<div role=\"alert\" style=\"{NOTICE_STYLE}\">{content}</div>")
    });
    let script = format!("<script data-poll=\"{poll}\" data-build=\"{build}\">{}</script>", include_str!("reload.js"));
    page.insert_str(page.rfind("</body>").unwrap_or(page.len()), &(notice.unwrap_or_default() + &script));
    page
}
