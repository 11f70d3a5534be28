//! A figure in which dice count at their average.

use std::fmt;

use serde::{Serialize, Serializer};

/// To a tenth. A whole one prints and serialises as an integer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Average {
    tenths: i64,
}

impl Average {
    pub fn near(value: f64) -> Self {
        Self { tenths: (value * 10.0).round() as i64 }
    }

    pub fn get(self) -> f64 {
        self.tenths as f64 / 10.0
    }

    pub fn whole(self) -> Option<i64> {
        (self.tenths % 10 == 0).then_some(self.tenths / 10)
    }
}

impl From<i64> for Average {
    fn from(whole: i64) -> Self {
        Self { tenths: whole.saturating_mul(10) }
    }
}

impl fmt::Display for Average {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.get(), formatter)
    }
}

impl Serialize for Average {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.whole() {
            Some(whole) => serializer.serialize_i64(whole),
            None => serializer.serialize_f64(self.get()),
        }
    }
}
