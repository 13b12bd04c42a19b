//! A grid's values in NumPy's format, version 1.0.

use crate::grid::Value;
use std::io::{self, Write};

pub fn write(mut out: impl Write, value: &Value) -> io::Result<()> {
    let shape: Vec<String> = value.lattice.shape().iter().map(usize::to_string).collect();
    // The data start at byte 128, which leaves room for any shape.
    let header =
        format!("{:<117}\n", format!("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}), }}", shape.join(", ")));
    out.write_all(&[b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat())?;
    value.at_nodes().try_for_each(|value| out.write_all(&value.to_le_bytes()))
}
