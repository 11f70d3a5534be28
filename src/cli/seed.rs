//! The argument that makes dice repeatable.

use rand::TryRng;
use rand::rngs::SysRng;

use crate::project::Error;

#[derive(clap::Args, Default)]
pub(super) struct Seed {
    /// The same seed gives the same dice [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    /// A new seed has 32 bits, so that it can be retyped, and survives any JSON reader.
    pub fn get(&self) -> Result<u64, Error> {
        let seed = self.seed.map_or_else(|| SysRng.try_next_u32().map(u64::from), Ok);
        seed.map_err(|cause| Error::new(format!("cannot get random numbers: {cause}")))
    }
}
