//! What thirty photographs from a phone add to a campaign.

use std::fs;
use std::path::Path;
use std::time::Duration;

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use super::{Cost, DOMESDAY, MONTHS, RUNS, Result, Size, campaign, median, run, run_again};

const PHOTOS: usize = 30;

pub fn measure(folder: &Path) -> Result {
    fs::create_dir_all(folder)?;
    let mut photo = photo()?;
    // Two figures of its table of quantisation set its contrast. Photos with the same pixels are published as one.
    let contrast = photo.windows(2).position(|marker| marker == [0xff, 0xdb]).ok_or("the photo has no such table")? + 5;
    for number in 0..PHOTOS {
        (photo[contrast], photo[contrast + 1]) = (2 + number as u8 % 2, 1 + number as u8 / 2);
        fs::write(folder.join(format!("{number}.jpg")), &photo)?;
    }
    // A file that has only just been saved is read whole every time.
    std::thread::sleep(Duration::from_secs(3));
    println!("{PHOTOS} photos of 12 megapixels, {:.1} MB each", photo.len() as f64 / 1e6);

    for months in [MONTHS, PHOTOS] {
        let plain = campaign(Size::grown_for(months))?;
        let illustrated = (0..PHOTOS).fold(plain.clone(), |text, number| {
            let start = format!("'Tidings {}'\nstory = '''\n", number * months / PHOTOS);
            text.replace(&start, &format!("{start}![The table]({number}.jpg)\n\n"))
        });
        fs::write(folder.join("plain.toml"), plain)?;
        fs::write(folder.join("photos.toml"), illustrated)?;
        let Cost { milliseconds, memory, output } = run(folder, DOMESDAY, "build photos.toml")?;
        if months == MONTHS {
            println!("first build: {milliseconds:.0} ms, {memory:.0} MB of memory");
        }
        let text = run(folder, DOMESDAY, "build plain.toml")?.output;
        println!("{months} months: {output:.0} MB of output (target 60), and {text:.0} MB without photos");
        for (with, without, target) in
            [("build photos.toml", "build plain.toml --out plain", 5), ("check photos.toml", "check plain.toml", 3)]
        {
            let time = |arguments| run_again(folder, DOMESDAY, arguments).map(|cost| cost.milliseconds);
            time(with).and(time(without))?;
            let pairs = (0..RUNS).map(|_| Ok((time(with)?, time(without)?))).collect::<Result<Vec<_>>>()?;
            let (times, ratios) = pairs.into_iter().map(|(with, without)| (with, with / without)).unzip();
            println!("  {with}, again: {:.0} ms; {:.1} × without (target {target})", median(times), median(ratios));
        }
    }
    Ok(())
}

/// Detail at every scale, and a sensor's grain, so that it packs no better than a real one.
fn photo() -> Result<Vec<u8>> {
    let noise = |x: u32, y: u32| {
        let mixed = (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0xc2b2_ae35);
        (mixed ^ (mixed >> 15)).wrapping_mul(0x27d4_eb2f) >> 24
    };
    let pixels = RgbImage::from_fn(4000, 3000, |x, y| {
        let light = noise(x / 47, y / 43) / 5 + noise(x / 7, y / 9) / 8 + noise(x, y) / 18;
        [0, 1, 2].map(|channel| (light + noise(x / 310 + 20 * channel, y / 270) / 2) as u8).into()
    });
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, 92).encode_image(&pixels)?;
    Ok(file)
}
