//! The instruction sets that run the net, and the choice among them.

mod portable;
mod simd;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

pub(super) use simd::{Integers, Simd, Words, vectorised};

use super::Weights;
use super::forward::{Evaluator, Forward, Packed};

/// An instruction set to run the net with. All give the same outputs, bit for bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// AVX-512 with VNNI.
    Vnni,
    /// AVX2.
    Avx2,
    /// The vectors that every processor of its kind has: NEON on ARM, and SSE2 on x86.
    Portable,
}

type Loader = fn(&Weights, Kernel) -> Box<dyn Forward>;

impl Kernel {
    const ALL: [Kernel; 3] = [Kernel::Vnni, Kernel::Avx2, Kernel::Portable];

    /// The kernels that this processor can run, the fastest first.
    pub fn available() -> Vec<Kernel> {
        Kernel::ALL.into_iter().filter(|kernel| kernel.loader().is_some()).collect()
    }

    /// The fastest kernel that this processor can run.
    pub fn best() -> Kernel {
        Kernel::available()[0]
    }

    pub(super) fn load(self, weights: &Weights) -> Box<dyn Forward> {
        self.loader().unwrap_or_else(|| panic!("this processor lacks {self}"))(weights, self)
    }

    fn loader(self) -> Option<Loader> {
        match self {
            Kernel::Portable => Some(load::<portable::Portable>),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => x86::avx2(),
            #[cfg(target_arch = "x86_64")]
            Kernel::Vnni => x86::vnni(),
            #[cfg(not(target_arch = "x86_64"))]
            Kernel::Avx2 | Kernel::Vnni => None,
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Kernel::Vnni => "AVX-512 VNNI",
            Kernel::Avx2 => "AVX2",
            Kernel::Portable => "portable",
        })
    }
}

/// Each kernel's [`Packed`], which all of its threads share.
#[derive(Default)]
pub(super) struct PerKernel([OnceLock<Arc<dyn Any + Send + Sync>>; Kernel::ALL.len()]);

fn load<V: Simd>(weights: &Weights, kernel: Kernel) -> Box<dyn Forward> {
    let packed =
        weights.packed.0[kernel as usize].get_or_init(|| Arc::new(Packed::<V>::new(weights)));
    Box::new(Evaluator::<V>::new(Arc::clone(packed).downcast().expect("a kernel has one type")))
}

#[cfg(test)]
#[allow(dead_code, reason = "the integration tests use the rest")]
#[path = "../../../tests/net/file.rs"]
mod file;

#[cfg(test)]
mod tests {
    use super::portable::Eights;
    use super::*;
    use crate::board::{Colour, Symmetry};
    use crate::game::{Game, Rules};
    use crate::net::{Inputs, Rank};

    /// Checks the packing, padding and tiling of the wide kernels on processors that lack them.
    #[test]
    fn the_shape_of_the_vectors_changes_nothing() {
        fn emulate<V: Simd>(weights: &Weights) -> Box<dyn Forward> {
            Box::new(Evaluator::new(Arc::new(Packed::<V>::new(weights))))
        }
        for channels in [32, 96, 128] {
            let bytes = file::Net::random(2, channels).to_bytes(Inputs::VERSION);
            let weights = Weights::from_bytes(&bytes).unwrap();
            let mut portable = Kernel::Portable.load(&weights);
            let mut wide = [emulate::<Eights<2, 5>>(&weights), emulate::<Eights<4, 10>>(&weights)];
            for size in ["2", "19", "9", "13", "5x8"] {
                let mut game =
                    Game::new(size.parse().unwrap(), Rules::CHINESE, "7".parse().unwrap());
                game.play(Colour::Black, "B2".parse().unwrap()).unwrap();
                let inputs = Inputs::new(&game, Colour::White, Rank::PROFESSIONAL);
                let expected = portable.evaluate(&weights, &inputs, Symmetry::ALL[5]);
                for forward in &mut wide {
                    let outputs = forward.evaluate(&weights, &inputs, Symmetry::ALL[5]);
                    assert!(outputs == expected, "{channels} channels on {size}");
                }
            }
        }
    }
}
