//! A grid's values in NumPy's format, version 1.0.

use crate::solution::Array;
use std::io::{self, Write};

pub fn write(mut out: impl Write, array: &Array) -> io::Result<()> {
    let shape: Vec<String> = array.shape.iter().map(usize::to_string).collect();
    // A tuple of one needs its comma.
    let shape = shape.join(", ") + if shape.len() == 1 { "," } else { "" };
    // The data start at byte 128, which leaves room for any shape.
    let header = format!("{:<117}\n", format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({shape}), }}"));
    out.write_all(&[b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat())?;
    array.values.iter().try_for_each(|value| out.write_all(&value.to_le_bytes()))
}
