//! Embeds a PNG or JPEG, once however often it is shown.

use printpdf::{
    DictItem, ExternalStream, ExternalXObject, Op, PdfResources, Rect, XObject, XObjectId, XObjectTransform,
};

use crate::document::Bitmap;

/// `file` is the image's name in the output, which is unique to its content.
pub fn name(file: &str) -> String {
    file.chars().filter(char::is_ascii_alphanumeric).collect()
}

pub fn embed(bitmap: &Bitmap, file: &str, resources: &mut PdfResources) -> XObjectId {
    let id = XObjectId(name(file));
    resources.xobjects.map.entry(id.clone()).or_insert_with(|| object(bitmap));
    id
}

pub fn paint(bitmap: &Bitmap, file: &str, area: Rect, resources: &mut PdfResources) -> Op {
    let id = embed(bitmap, file, resources);
    let transform = XObjectTransform {
        translate_x: Some(area.x),
        translate_y: Some(area.y),
        scale_x: Some(area.width.0),
        scale_y: Some(area.height.0),
        no_auto_scale: true,
        ..XObjectTransform::default()
    };
    Op::UseXobject { id, transform }
}

fn object(bitmap: &Bitmap) -> XObject {
    let mut colour =
        stream(bitmap, &bitmap.colour, "DeviceRGB", if bitmap.is_jpeg { "DCTDecode" } else { "FlateDecode" });
    if let Some(alpha) = &bitmap.alpha {
        colour.dict.insert(
            "SMask".to_owned(),
            DictItem::Stream { stream: stream(bitmap, alpha, "DeviceGray", "FlateDecode") },
        );
    }
    if let Some(profile) = &bitmap.profile {
        let dict = [("N".to_owned(), DictItem::Int(3)), ("Filter".to_owned(), DictItem::Name("FlateDecode".into()))];
        let stream = ExternalStream { dict: dict.into(), content: profile.clone(), compress: false };
        let space = vec![DictItem::Name("ICCBased".into()), DictItem::Stream { stream }];
        colour.dict.insert("ColorSpace".to_owned(), DictItem::Array(space));
    }
    XObject::External(ExternalXObject { stream: colour, width: None, height: None, dpi: None })
}

fn stream(bitmap: &Bitmap, data: &[u8], space: &str, filter: &str) -> ExternalStream {
    let name = |name: &str| DictItem::Name(name.into());
    let entries = [
        ("Type", name("XObject")),
        ("Subtype", name("Image")),
        ("Width", DictItem::Int(bitmap.width.into())),
        ("Height", DictItem::Int(bitmap.height.into())),
        ("BitsPerComponent", DictItem::Int(8)),
        ("ColorSpace", name(space)),
        ("Filter", name(filter)),
    ];
    let dict = entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    ExternalStream { dict, content: data.to_vec(), compress: false }
}
