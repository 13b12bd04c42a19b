//! Takes the figures' fonts out of `typst-assets`, so that the binary carries only these three.

use std::{env, error::Error, fs, path::PathBuf};

const POSTSCRIPT_NAMES: [&str; 3] = ["LibertinusSerif-Regular", "LibertinusSerif-Italic", "NewCMMath-Book"];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for name in POSTSCRIPT_NAMES {
        let font = typst_assets::fonts()
            .find(|data| data.windows(name.len()).any(|bytes| bytes == name.as_bytes()))
            .ok_or_else(|| format!("typst-assets has no font {name}"))?;
        fs::write(out.join(format!("{name}.otf")), font)?;
    }
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
