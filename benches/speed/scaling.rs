//! How the cost goes with the size of a campaign, and with its rules.

use std::fs;
use std::path::Path;

use crate::campaign::{Size, campaign};
use crate::{Cost, MONTHS, RUNS, Result, copy_example, typical};

fn cost(folder: &Path, command: &str, size: Size, runs: usize) -> Result<Cost> {
    fs::write(folder.join("sized.toml"), campaign(size)?)?;
    typical(folder, &format!("{command} sized.toml"), runs)
}

pub fn growth(folder: &Path) -> Result {
    let long = cost(folder, "build", Size::grown_for(MONTHS), RUNS)?;
    for (what, growing) in [("the months", MONTHS), ("the months and the realm", 10 * MONTHS)] {
        let longer = cost(folder, "build", Size { growing, ..Size::grown_for(10 * MONTHS) }, 3)?;
        let (time, memory, output) =
            (longer.milliseconds / long.milliseconds, longer.memory / long.memory, longer.output / long.output);
        println!(
            "ten times {what}: {time:.1} × the time, {memory:.1} × the memory, {output:.1} × the output (target 11)"
        );
    }
    Ok(())
}

/// It ends with 5,000 hexes and 250 cities.
pub fn largest(folder: &Path) -> Result {
    let size = Size { hexes: 3752, cities: 174, months: 1200, growing: 1200 };
    let Cost { milliseconds, memory, output } = cost(folder, "build", size, 1)?;
    println!("largest: {milliseconds:.0} ms, {memory:.0} MB of memory (target 1000), {output:.0} MB of output");
    Ok(())
}

pub fn options(folder: &Path) -> Result {
    let time = |hexes, cities| cost(folder, "options", Size { hexes, cities, months: 1, growing: 0 }, RUNS);
    let small = time(495, 24)?.milliseconds;
    for (what, hexes, cities) in [("hexes", 4950, 24), ("cities", 495, 249)] {
        let times = time(hexes, cities)?.milliseconds / small;
        println!("options, ten times the {what}: {times:.1} × {small:.0} ms (target 12)");
    }
    Ok(())
}

pub fn forecast(folder: &Path) -> Result {
    let time = |example: &str, more: &str| -> Result<f64> {
        Ok(typical(&copy_example(folder, example)?, &format!("forecast --seed 1{more}"), 3)?.milliseconds)
    };
    let plain = time("bellwater", "")?;
    for (what, example, more) in [("Ultimate Rulership", "skerrow", ""), ("a manor", "harrowdown", " --in Wych~Hollow")]
    {
        println!("forecast, {what}: {:.1} × {plain:.0} ms (target 3)", time(example, more)? / plain);
    }
    Ok(())
}
