//! Macros that declare a type, its reader and its description for editors in one place.

/// Declares a struct that is read from a TOML table. Each field is a key, and its doc comment is the key's help.
///
/// - `[required] name: T` drops the whole entry when it is missing or bad; other fields fall back to their default.
/// - `[flat] name: T` reads `T`'s keys from this same table.
/// - `name as "key": T = default; 0..=9` renames the key, gives a default, and bounds a number.
/// - `struct Name short "key"` lets a bare value stand for a table with that one key.
macro_rules! record {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident $(short $short:literal)? {
            $(
                $(#[doc = $doc:literal])*
                $([$mode:ident])? $field:ident $(as $key:literal)?: $type:ty $(= $default:expr)? $(; $range:expr)?
            ),* $(,)?
        }
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub struct $name {
            $($(#[doc = $doc])* pub $field: $type,)*
        }

        impl $crate::source::Flat for $name {
            fn take(fields: &mut $crate::source::Fields<'_>, reader: &mut $crate::source::Reader) -> Option<Self> {
                $(let $field: Option<$type> = record!(@take [$($mode)?] fields, reader,
                    record!(@key $field $($key)?), record!(@option $($range)?), [$($default)?]);)*
                Some(Self { $($field: $field?,)* })
            }

            #[cold]
            fn keys(keys: &mut Vec<$crate::source::Key>) {
                $(record!(@describe [$($mode)?] keys, $type,
                    record!(@key $field $($key)?), concat!($($doc),*), record!(@option $($range)?));)*
            }
        }

        impl $crate::source::Read for $name {
            fn read(node: &$crate::source::Node, reader: &mut $crate::source::Reader) -> Option<Self> {
                reader.record(node, record!(@option $($short)?))
            }

            fn shape() -> $crate::source::Shape {
                $crate::source::Shape::Record {
                    name: concat!(module_path!(), "::", stringify!($name)),
                    short: record!(@option $($short)?),
                    keys: <Self as $crate::source::Flat>::keys,
                }
            }
        }
    )+};
    (@key $field:ident) => { stringify!($field) };
    (@key $field:ident $key:literal) => { $key };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
    (@take [] $fields:ident, $reader:ident, $key:expr, $range:expr, []) => {
        Some($fields.optional($key, $range, $reader).unwrap_or_default())
    };
    (@take [] $fields:ident, $reader:ident, $key:expr, $range:expr, [$default:expr]) => {
        Some($fields.optional($key, $range, $reader).unwrap_or($default))
    };
    (@take [required] $fields:ident, $reader:ident, $key:expr, $range:expr, []) => {
        $fields.required($key, $range, $reader)
    };
    (@take [flat] $fields:ident, $reader:ident, $key:expr, $range:expr, []) => {
        $crate::source::Flat::take($fields, $reader)
    };
    (@describe [flat] $keys:ident, $type:ty, $key:expr, $help:expr, $range:expr) => {
        <$type as $crate::source::Flat>::keys($keys)
    };
    (@describe [$($mode:ident)?] $keys:ident, $type:ty, $key:expr, $help:expr, $range:expr) => {
        $keys.push($crate::source::Key {
            name: $key,
            help: $help,
            required: !stringify!($($mode)?).is_empty(),
            range: $range,
            shape: <$type as $crate::source::Read>::shape,
        })
    };
}

/// Declares an enum that is read from one of a few words. The first word of each variant is its usual spelling.
macro_rules! words {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident: $noun:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $word:literal $(| $alias:literal)*),* $(,)?
        }
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)*
        }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            pub fn word(self) -> &'static str {
                Self::spellings()[self as usize][0]
            }

            fn spellings() -> &'static [&'static [&'static str]] {
                &[$(&[$word $(, $alias)*]),*]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let names = $crate::source::Names::of_words($noun, Self::spellings());
                names.find(text).map(|index| Self::ALL[index]).ok_or_else(|| names.advice(text))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.word())
            }
        }

        impl $crate::source::Read for $name {
            fn read(node: &$crate::source::Node, reader: &mut $crate::source::Reader) -> Option<Self> {
                reader.word(node, $noun, Self::spellings()).map(|index| Self::ALL[index])
            }

            fn shape() -> $crate::source::Shape {
                $crate::source::Shape::Word(Self::spellings())
            }
        }
    )+};
}

pub(crate) use {record, words};
