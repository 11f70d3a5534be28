//! Stops a template that yields too much.

use std::io::{self, Write};

use tera::{Context, Tera};

use crate::document::error::TemplateError;

/// The most text that one template may yield.
const MAX_OUTPUT: usize = 16 << 20;

/// Runs the template `name`, and stops it if it yields more than any page could need.
pub fn render_capped(tera: &Tera, name: &str, context: &Context) -> Result<String, TemplateError> {
    let mut output = Capped::new(MAX_OUTPUT);
    match tera.render_to(name, context, &mut output) {
        Err(_) if output.overflowed => {
            Err(TemplateError::in_template(name, format!("the template yields more than {} MB", MAX_OUTPUT >> 20)))
        }
        Err(error) => Err(TemplateError::from_tera(&error, name)),
        Ok(()) => Ok(output.into_text()),
    }
}

/// A buffer that refuses to grow past a limit, which stops Tera.
pub struct Capped {
    bytes: Vec<u8>,
    limit: usize,
    pub overflowed: bool,
}

impl Capped {
    pub fn new(limit: usize) -> Capped {
        Capped { bytes: Vec::new(), limit, overflowed: false }
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.bytes).unwrap_or_default()
    }
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.limit {
            self.overflowed = true;
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
