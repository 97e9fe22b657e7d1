//! The families of features, and the number that each feature has.
//!
//! Any change to this table makes fitted weights unreadable until they are fitted again.

use arrayvec::ArrayVec;

use crate::pattern::{RINGS, asset, points_within};

/// The most features that one move has; any more are dropped.
pub const MAX_PER_MOVE: usize = 192;
/// How many points around a move have their stones described one by one.
pub const SEEN_POINTS: usize = points_within(9);

/// Declares each family with the number of values of each of its coordinates. A family is `graded`
/// if its last coordinate is a quantity, and `plain` otherwise.
macro_rules! families {
    (@is graded) => { true };
    (@is plain) => { false };
    ($($(#[$doc:meta])* $kind:ident $name:ident $extents:expr,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Family { $($(#[$doc])* $name,)* }

        impl Family {
            pub const ALL: [Family; [$(Family::$name),*].len()] = [$(Family::$name),*];

            const fn extents(self) -> &'static [usize] {
                match self { $(Family::$name => &$extents,)* }
            }

            const fn is_graded(self) -> bool {
                match self { $(Family::$name => families!(@is $kind),)* }
            }
        }
    };
}

families! {
    /// The board's size, and how full it is.
    graded Stage [3, 14],
    /// Whether the position was analysed, and what the last move was: unknown, a pass, a stone, or one
    /// that took a ko.
    plain Circumstances [2, 4],
    /// The status and liberties of the last move's string.
    graded LastString [4, 5],
    /// The side, and the room of the weakest group within a knight's move of the last move.
    graded LastGroup [2, 10],
    /// The shape's size and odds.
    graded RingOdds [RINGS, 40],
    /// The number of known shapes, and the evidence for the largest.
    graded Evidence [RINGS + 1, 8],
    /// Whose view: the player's, that without the last move, the opponent's; the size of the
    /// largest shape; its odds.
    graded LargestOdds [3, 3, 27],
    /// The board's size, and the two lines that the move is on.
    plain Lines [3, 6, 10],
    /// A direction of an answer's frame, and the room to the edge.
    graded Edge [4, 6],
    /// How long ago a move was, and how far away.
    graded Distance [super::HISTORY, 26],
    /// The steps to the last move, for an answer.
    plain LastStep [5, 4],
    /// The frame, how long ago an earlier move was, and the steps to it.
    plain EarlierStep [2, 2, 9, 9],
    /// The frame, the place in it, the side, and the condition of the stone there.
    plain Stone [2, SEEN_POINTS, 2, 7],
    /// The side, status, liberties and size of a string next to the move.
    graded Adjacent [2, 4, 5, 5],
    /// The side, status, liberties and size of one that touches it only at a corner.
    graded Diagonal [2, 4, 4, 3],
    /// How many strings of each side the move touches.
    plain StringsTouched [4, 4],
    /// The fewest liberties among the strings joined, and the liberties after the move.
    graded Liberties [6, 7],
    /// Whether a ladder would catch an enemy stone here, and the liberties it would have.
    graded EnemyLiberties [2, 6],
    /// How near each side's nearest stone is.
    graded Closeness [8, 8],
    /// How many groups of each side are near.
    plain GroupsNear [4, 4],
    /// The side, distance and room of the weakest group near.
    graded GroupRoom [2, 3, 12],
    /// Its side, enclosed points and stones.
    graded GroupSize [2, 6, 8],
    /// The side, and its influence on the point.
    graded Influence [2, 16],
    /// The side, and the most influence it has on a point next to or diagonal to the move.
    graded InfluenceBeside [2, 12],
    /// How much of the point neither side influences.
    graded Openness [16],
    /// The kind of reason, whether the last move touched its string, and that string's size.
    graded Reason [13, 2, 8],
    /// The stones that the move takes, captures or saves.
    graded Stake [10],
    /// The size of the largest string that can be both captured and saved.
    graded GreatestStake [8],
    /// The most that any dragon's size and chance make depend on the next move.
    graded GreatestSwing [9],
    /// The swing and the strength of the last move's dragon.
    graded LastDragon [3, 6],
    /// How much the point's owner depends on who moves first, and the player's chance of owning it.
    graded Ownership [4, 16],
    /// The least and the most of that chance on the points around.
    graded Border [8, 8],
    /// The side of a stone next to or diagonal to the move, which of those, its swing and its chance.
    graded StoneStrength [2, 2, 3, 6],
    /// The side, distance, size and strength of the most doubtful dragon near.
    graded DragonNear [2, 3, 9, 8],
    /// The side, strength and size of a dragon, and how much the move helps in the fight for its life.
    graded LifeMove [2, 4, 5, 6],
    /// The same for a link, by its weaker end.
    graded LinkMove [2, 4, 5, 6],
}

impl Family {
    /// The number of features in the family.
    pub const fn len(self) -> usize {
        let (extents, mut nth, mut product) = (self.extents(), 0, 1);
        while nth < extents.len() {
            product *= extents[nth];
            nth += 1;
        }
        product
    }

    /// How many features in a row stand for growing amounts of one thing.
    pub const fn grades(self) -> usize {
        if self.is_graded() { self.extents()[self.extents().len() - 1] } else { 1 }
    }
}

/// The number of each family's first feature, and then the number of features.
const STARTS: [usize; Family::ALL.len() + 1] = {
    let (mut starts, mut nth) = ([0; Family::ALL.len() + 1], 0);
    while nth < Family::ALL.len() {
        starts[nth + 1] = starts[nth] + Family::ALL[nth].len();
        nth += 1;
    }
    starts
};

/// The number of features.
pub const COUNT: usize = STARTS[Family::ALL.len()];
const _: () = assert!(COUNT <= u16::MAX as usize);

/// Changes when the table does.
pub fn fingerprint() -> u32 {
    let extents = Family::ALL.into_iter().flat_map(|family| family.extents().iter().chain(&[0]));
    asset::fingerprint(extents.map(|&extent| extent as u64))
}

/// The features that one move has.
#[derive(Clone, Default)]
pub struct Features(ArrayVec<u16, MAX_PER_MOVE>);

impl Features {
    /// Adds one of a family's features. A coordinate beyond its range counts as the last value.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, family: Family, coordinates: [usize; N]) {
        let extents = family.extents();
        debug_assert_eq!(extents.len(), N, "{family:?}");
        let place =
            |place, nth: usize| place * extents[nth] + coordinates[nth].min(extents[nth] - 1);
        let _ = self.0.try_push((STARTS[family as usize] + (0..N).fold(0, place)) as u16);
    }

    pub fn as_slice(&self) -> &[u16] {
        &self.0
    }
}
