//! Little-endian fields, as the stored formats and checksums have them.

#[derive(Debug, Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    pub fn f64(&mut self, value: f64) {
        // Adding zero turns -0 into 0, so that equal values give equal bytes.
        self.bytes(&(value + 0.0).to_le_bytes());
    }
}
