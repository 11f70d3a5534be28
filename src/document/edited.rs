//! A text that was made from another, and can say where its parts came from.

pub struct Edited {
    pub text: String,
    /// For the end of each change, its offset in `text` and in the original.
    seams: Vec<(usize, usize)>,
    original_length: usize,
}

impl Edited {
    /// Empty, and ready to be written.
    pub fn of(original: &str) -> Edited {
        Edited { text: String::with_capacity(original.len()), seams: Vec::new(), original_length: original.len() }
    }

    /// Notes that what is written next comes from this offset of the original.
    pub fn resume_at(&mut self, offset: usize) {
        self.seams.truncate(self.seams.partition_point(|(edited, _)| *edited < self.text.len()));
        self.seams.push((self.text.len(), offset));
    }

    /// Where an offset in `text` lies in the original.
    pub fn original(&self, offset: usize) -> usize {
        let seam = self.seams[..self.seams.partition_point(|(edited, _)| *edited <= offset)].last();
        seam.map_or(offset, |(edited, original)| original + (offset - edited)).min(self.original_length)
    }
}
