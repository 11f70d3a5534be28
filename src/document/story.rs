//! A GM's story: filled in and parsed by itself, so that nothing in it can reach the page around it.

use std::ops::Range;
use std::sync::Arc;

use tera::Context;

use super::comments::{self, Comment, CommentKind};
use super::edited::Edited;
use super::error::StoryError;
use super::footnotes::Footnotes;
use super::tree::{Block, Inline, Panel, Style};
use super::{ImageLoader, Purpose, markdown, placeholder, walk, weight};

const MAX_LENGTH: usize = 1 << 20;
/// With the short rows of its tables filled up.
const MAX_WEIGHT: usize = 64 << 20;
const MAX_PICTURES: usize = 100;

/// Parsed Markdown, ready to be placed in any number of documents.
#[derive(Debug, Clone, Default)]
pub struct Story {
    pub(super) blocks: Arc<[Block]>,
    pub(super) weight: usize,
}

impl Story {
    /// Whether [`Story::render`] would look at its figures.
    pub fn has_placeholders(text: &str) -> bool {
        text.contains("{{")
    }

    /// Whether [`Story::render`] could find a fault: plain prose has none.
    pub fn can_be_faulty(text: &str) -> bool {
        text.len() > MAX_LENGTH || ["{", "![", "[^", "%%", "<!--", "|"].iter().any(|mark| text.contains(mark))
    }

    /// Whether the players would be shown anything of it.
    pub fn has_public_text(text: &str) -> bool {
        let public = comments::separate_story(text).0.text;
        if public.contains("[^") && text.len() <= MAX_LENGTH {
            markdown::has_body(&public)
        } else {
            !public.trim().is_empty()
        }
    }

    /// The story as the players read it, without its comments.
    pub fn render(text: &str, figures: &Context, images: &ImageLoader) -> (Story, Vec<StoryError>) {
        Story::read(text, figures, images, false)
    }

    /// The same, with each comment as a secret below the paragraph that it stood in, and at its end, as
    /// another, the footnotes that the players do not get.
    pub fn render_for_gm(text: &str, figures: &Context, images: &ImageLoader) -> (Story, Vec<StoryError>) {
        Story::read(text, figures, images, true)
    }

    /// Only what stands between `%%` or `<!--` marks, if anything does, with its footnotes.
    pub fn of_comments(text: &str) -> Option<Story> {
        let (public, mut comments) = comments::separate_story(text);
        comments.retain(|comment| matches!(comment.kind, CommentKind::Closed | CommentKind::Unclosed { .. }));
        if comments.is_empty() || text.len() > MAX_LENGTH {
            return None;
        }
        let weight = Some(weigh(&public.text, &comments)).filter(|&weight| weight <= MAX_WEIGHT)?;
        let mut footnotes = Footnotes::default();
        markdown::parse_story(&public.text, &mut |_, _| None, &mut footnotes);
        let mut blocks: Vec<Block> = comments.iter().flat_map(|comment| shown(comment, &mut footnotes)).collect();
        let notes = footnotes.settle(&mut blocks);
        blocks.extend(notes);
        (!blocks.is_empty()).then(|| Story { blocks: blocks.into(), weight })
    }

    fn read(text: &str, figures: &Context, images: &ImageLoader, for_gm: bool) -> (Story, Vec<StoryError>) {
        let refusal = |message| (Story::default(), vec![StoryError::new(0..0, message)]);
        if text.len() > MAX_LENGTH {
            return refusal(format!("a story may be at most {} MB long", MAX_LENGTH >> 20));
        }
        let (public, mut comments) = comments::separate_story(text);
        let mut errors = Vec::new();
        let filled = placeholder::fill(&public.text, figures, &mut errors);
        let weight = weigh(&filled.text, &comments);
        if weight > MAX_WEIGHT {
            return refusal(format!("with its tables written out, a story may be at most {} MB", MAX_WEIGHT >> 20));
        }
        let mut footnotes = Footnotes::default();
        let (mut blocks, mut starts) = parse(&filled, images, &mut footnotes, &mut errors);
        errors.extend(footnotes.warnings(comments.iter().map(|comment| comment.text)).into_iter().map(|error| {
            StoryError { range: filled.original(error.range.start)..filled.original(error.range.end), ..error }
        }));
        for StoryError { range, .. } in &mut errors {
            *range = public.original(range.start)..public.original(range.end.saturating_sub(1)) + 1;
        }
        errors.extend(comments.iter().filter_map(warning));
        errors.sort_by_key(|error| error.range.start);

        if for_gm {
            starts.iter_mut().for_each(|(start, _)| *start = public.original(filled.original(*start)));
            comments.retain(|comment| !comment.text.is_empty());
            blocks = with_secrets(blocks, &starts, &comments, footnotes);
        } else {
            let notes = footnotes.settle(&mut blocks);
            blocks.extend(notes);
        }
        let mut story = Story { blocks: blocks.into(), weight };
        story.weight += walk::arts(&story.blocks).into_iter().map(weight::of_art).sum::<usize>();
        (story, errors)
    }

    /// The same with only the words of each relative link whose address `goes`.
    pub fn without_links(mut self, goes: impl Fn(&str) -> bool) -> Story {
        walk::each_text(Arc::make_mut(&mut self.blocks), &mut |content| walk::unlink(content, &goes));
        self
    }

    /// Without its secrets and footnotes.
    pub fn plain_text(&self) -> String {
        walk::words(self.blocks.iter().filter(|block| !matches!(block, Block::Secret(_) | Block::Footnotes(_))))
    }
}

fn weigh(public: &str, comments: &[Comment]) -> usize {
    let texts = comments.iter().map(|comment| comment.text).chain([public]);
    texts.map(weight::of_markdown).fold(0, usize::saturating_add)
}

/// Says so where the players get less than the GM may have meant them to.
fn warning(comment: &Comment) -> Option<StoryError> {
    let error = match comment.kind {
        CommentKind::Unclosed { opening, closing } => {
            let message = format!("this `{opening}` is never closed, so the rest of the story is a secret");
            StoryError::new(comment.range.clone(), message)
                .with_help(format!("end the comment with `{closing}`; to print the marks, write `\\{opening}`"))
        }
        CommentKind::Embed => StoryError::new(comment.range.clone(), "this embedded file is left out")
            .with_help("only a picture is shown, by its whole name and with no comment inside, as in `![[map.png]]`"),
        _ => return None,
    };
    Some(error.into_warning())
}

/// `starts` says where in the story each outermost element starts, and which block it begins with.
fn with_secrets(
    mut blocks: Vec<Block>,
    starts: &[(usize, usize)],
    comments: &[Comment],
    mut footnotes: Footnotes,
) -> Vec<Block> {
    let place = |comment: &Comment| {
        // A link's words stand where its target ends.
        let at = if comment.kind == CommentKind::LinkTarget { comment.range.end } else { comment.range.start };
        starts.get(starts.partition_point(|(start, _)| *start <= at)).map_or(usize::MAX, |(_, block)| *block)
    };
    let public = footnotes.so_far();
    let mut secrets: Vec<(usize, Vec<Block>)> = Vec::new();
    for group in comments.chunk_by(|first, second| place(first) == place(second)) {
        secrets.push((place(&group[0]), group.iter().flat_map(|comment| shown(comment, &mut footnotes)).collect()));
    }
    let (open_notes, hidden_notes) = footnotes.settle_for_gm(&mut blocks, secrets.iter_mut().map(|(_, it)| it), public);

    let secret = |blocks: Vec<Block>| {
        let title = vec![Inline::Text("Secret".to_owned())];
        (!blocks.is_empty()).then(|| Block::Secret(Panel { title, note: Vec::new(), blocks }))
    };
    let (mut all, mut blocks, mut taken) = (Vec::new(), blocks.into_iter(), 0);
    for (place, hidden) in secrets {
        let place = place.max(taken);
        all.extend(blocks.by_ref().take(place - taken));
        taken = place;
        all.extend(secret(hidden));
    }
    all.extend(blocks.chain(open_notes).chain(secret(hidden_notes.into_iter().collect())));
    all
}

/// A comment's placeholders stay as typed, and its pictures are not read.
fn shown(comment: &Comment, footnotes: &mut Footnotes) -> Vec<Block> {
    let named = |label: &str| {
        let name = Inline::Styled(Style::Emphasis, vec![Inline::Text(comment.text.to_owned())]);
        vec![Block::Paragraph(vec![Inline::Text(label.to_owned()), name])]
    };
    match comment.kind {
        CommentKind::FrontMatter => vec![Block::Code(comment.text.replace('\r', ""))],
        CommentKind::LinkTarget => named("Links to "),
        CommentKind::Embed => named("Embeds "),
        CommentKind::Closed | CommentKind::Unclosed { .. } => {
            markdown::parse_story(comment.text, &mut |_, _| None, footnotes).0
        }
    }
}

fn parse(
    filled: &Edited,
    images: &ImageLoader,
    footnotes: &mut Footnotes,
    errors: &mut Vec<StoryError>,
) -> (Vec<Block>, Vec<(usize, usize)>) {
    let mut count = 0;
    let mut find_image = |path: &str, range: Range<usize>| {
        let range = filled.original(range.start)..filled.original(range.end);
        count += 1;
        if count > MAX_PICTURES {
            let message = || format!("a story may have at most {MAX_PICTURES} pictures");
            errors.extend((count == MAX_PICTURES + 1).then(|| StoryError::new(range, message())));
            return None;
        }
        if !markdown::is_relative(path) {
            let error = StoryError::new(range, format!("the image `{path}` is not in the campaign's folder"));
            errors.push(
                error.with_help("save it beside the campaign and write its path, as in `art/map.png`").into_warning(),
            );
            return None;
        }
        match images(&percent_encoding::percent_decode_str(path).decode_utf8_lossy(), Purpose::Story) {
            Ok(image) => {
                errors.extend(image.warning.map(|message| StoryError::new(range, message).into_warning()));
                Some(image)
            }
            Err(message) => {
                errors.push(StoryError::new(range, message));
                None
            }
        }
    };
    markdown::parse_story(&filled.text, &mut find_image, footnotes)
}
