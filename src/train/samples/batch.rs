//! The bytes of a batch: a line of JSON that names its columns, then each column as one array, in
//! this machine's byte order.

use bytemuck::{NoUninit, cast_slice};
use serde_json::{Value, json};

use super::sample::Sample;
use crate::net::{Inputs, Plane};

/// Raised when a column changes in a way that the training script would notice.
const VERSION: u32 = 2;

/// Packs samples of one side; there is at least one.
pub(super) fn pack(samples: &[Sample]) -> Vec<u8> {
    let side = samples[0].side;
    let mut batch = Batch { samples, columns: Vec::new(), body: Vec::new() };
    batch.column("planes", "int32", &[side, side], |sample| &sample.planes);
    batch.column("globals", "float32", &[Inputs::GLOBALS], |sample| &sample.globals);
    batch.column("adjustment", "float32", &[], |sample| [sample.adjustment]);
    batch.column("recorded", "float32", &[], |sample| [f32::from(sample.is_recorded)]);
    let header = json!({
        "version": VERSION,
        "inputs": { "version": Inputs::VERSION, "planes": Plane::COUNT, "globals": Inputs::GLOBALS },
        "columns": batch.columns,
        "bytes": batch.body.len(),
    });
    [format!("{header}\n").into_bytes(), batch.body].concat()
}

struct Batch<'a> {
    samples: &'a [Sample],
    columns: Vec<Value>,
    body: Vec<u8>,
}

impl<'a> Batch<'a> {
    fn column<T: NoUninit, Row: AsRef<[T]>>(
        &mut self,
        name: &str,
        kind: &str,
        shape: &[usize],
        row: impl Fn(&'a Sample) -> Row,
    ) {
        let shape = [&[self.samples.len()], shape].concat();
        let offset = self.body.len();
        self.body.reserve(shape.iter().product::<usize>() * size_of::<T>());
        self.columns.push(json!({ "name": name, "type": kind, "shape": shape, "offset": offset }));
        for sample in self.samples {
            self.body.extend_from_slice(cast_slice(row(sample).as_ref()));
        }
    }
}
