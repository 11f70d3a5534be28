//! Drawings that a PDF holds once, and that its pages paint by name in whatever colours they have set.

use printpdf::{DictItem, ExternalStream, ExternalXObject, PdfResources, XObject, XObjectId};

use crate::document::zlib;
use crate::source::digest;

/// The least that gives digits short codes.
pub const COMPRESSION: i32 = 2;
/// No page is so large.
const REACH: i64 = 2000;

pub struct Form {
    pub name: String,
    deflated: Vec<u8>,
}

impl Form {
    pub fn new(operators: &[u8]) -> Form {
        Form { name: format!("F{:016x}", digest(operators) as u64), deflated: zlib::compress(operators, COMPRESSION) }
    }

    pub fn embed(&self, resources: &mut PdfResources) {
        let name = |name: &str| DictItem::Name(name.into());
        let bounds = DictItem::Array([-REACH, -REACH, REACH, REACH].map(DictItem::Int).into());
        let entries =
            [("Type", name("XObject")), ("Subtype", name("Form")), ("BBox", bounds), ("Filter", name("FlateDecode"))];
        let dict = entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        let stream = ExternalStream { dict, content: self.deflated.clone(), compress: false };
        let form = XObject::External(ExternalXObject { stream, width: None, height: None, dpi: None });
        resources.xobjects.map.insert(XObjectId(self.name.clone()), form);
    }
}
