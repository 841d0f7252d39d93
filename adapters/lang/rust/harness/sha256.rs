//! SHA-256 as in FIPS 180-4, which the standard library lacks.

use std::array::from_fn;

pub(crate) struct Sha256 {
    state: [u32; 8],
    constants: [u32; 64],
    block: Vec<u8>,
    length: u64,
}

impl Sha256 {
    pub(crate) fn new() -> Self {
        let primes: Vec<f64> = (2..312).filter(|n| (2..*n).all(|d| n % d != 0)).map(f64::from).collect();
        let fraction = |root: f64| (root.fract() * 2f64.powi(32)) as u32;
        let (state, constants) = (from_fn(|i| fraction(primes[i].sqrt())), from_fn(|i| fraction(primes[i].cbrt())));
        Sha256 { state, constants, block: Vec::new(), length: 0 }
    }

    pub(crate) fn add(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        for &byte in bytes {
            self.block.push(byte);
            if self.block.len() == 64 {
                self.compress();
            }
        }
    }

    pub(crate) fn hex(mut self) -> String {
        let bits = self.length * 8;
        self.add(&[0x80]);
        while self.block.len() != 56 {
            self.add(&[0]);
        }
        self.add(&bits.to_be_bytes());
        self.state.map(|word| format!("{word:08x}")).concat()
    }

    fn compress(&mut self) {
        let sum = |words: &[u32]| words.iter().fold(0u32, |sum, &word| sum.wrapping_add(word));
        let mix = |x: u32, a, b| x.rotate_right(a) ^ x.rotate_right(b);
        let (mut w, mut v) = ([0; 64], self.state);
        for i in 0..64 {
            w[i] = if i < 16 {
                u32::from_be_bytes(from_fn(|j| self.block[4 * i + j]))
            } else {
                let (x, y) = (w[i - 15], w[i - 2]);
                sum(&[w[i - 16], mix(x, 7, 18) ^ (x >> 3), w[i - 7], mix(y, 17, 19) ^ (y >> 10)])
            };
            let [a, b, c, d, e, f, g, h] = v;
            let t = sum(&[h, mix(e, 6, 11) ^ e.rotate_right(25), (e & f) ^ (!e & g), self.constants[i], w[i]]);
            let first = sum(&[t, mix(a, 2, 13) ^ a.rotate_right(22), (a & b) ^ (a & c) ^ (b & c)]);
            v = [first, a, b, c, d.wrapping_add(t), e, f, g];
        }
        self.state = from_fn(|i| self.state[i].wrapping_add(v[i]));
        self.block.clear();
    }
}
