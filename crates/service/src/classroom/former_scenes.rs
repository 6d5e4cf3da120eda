//! The scenes that the pages of the built-in lessons had in release 1.
//!
//! A link to a page holds its scene too. If that is still the released one, the reader has changed nothing, and gets the
//! scene that today's text speaks of. `tests/released/v1-lesson-pages.jsonl` has the links.

use super::seeds::fnv_1a;
use faultline_scene::{Scene, link};

/// Each lesson has the fingerprint of each page's scene.
const RELEASED: [(&str, &[u64]); 9] = [
    (
        "heap",
        &[
            0x8c87a5f02259d02c,
            0x8c87a5f02259d02c,
            0x510e3a346d412443,
            0xe44638fd9eb73c3f,
            0x2a433189552b65c8,
            0x36b03eeaae835ad6,
            0xd2962d6ad13cbb0a,
            0xa4e91e5d29755d17,
            0x2e090af6c193aa7a,
            0x5d4f4be6fd19e16b,
        ],
    ),
    (
        "heapsort",
        &[
            0x7d97a927ceba6431,
            0x7d97a927ceba6431,
            0x7d97a927ceba6431,
            0xcde0a5fb735ba792,
            0x46acb12b4815f01b,
            0x46acb12b4815f01b,
            0xce6edfbacb3df9c8,
            0x603a73c9103c3724,
        ],
    ),
    (
        "priority-queue",
        &[
            0xe3addfcfdeec3458,
            0xe3addfcfdeec3458,
            0xe3addfcfdeec3458,
            0xe3addfcfdeec3458,
            0xa1332f49a5ae6e82,
            0x244fbe698e9ee5e5,
            0x7f2d85029f64cc68,
            0x03e0e28749d79680,
        ],
    ),
    (
        "borrowing",
        &[
            0x2a5265977b3e4ce6,
            0xa10c5d8ec3693868,
            0xa10c5d8ec3693868,
            0xa10c5d8ec3693868,
            0x10d9795009fb054a,
            0xae8461e84a33e404,
            0xcfea23e3a7a7ac37,
            0xb5861e7668cbc86a,
        ],
    ),
    (
        "regions",
        &[
            0xfaaf15d78400ca51,
            0xfaaf15d78400ca51,
            0xfaaf15d78400ca51,
            0xfaaf15d78400ca51,
            0xfaaf15d78400ca51,
            0x189ef99398f989ab,
            0x0069d970e4f8a1af,
            0x4197b23196a59a13,
            0xc65b9a90d23f6f9f,
            0x9f0f03aa12201d59,
        ],
    ),
    (
        "rustc-errors",
        &[
            0xa10c5d8ec3693868,
            0x520e1d078a948a72,
            0xb84ca46411a19052,
            0x4c93f4a34c5a36cd,
            0x064f0a572683e16f,
            0xcc44d1fbff747c8e,
            0x4c05774f7542ca81,
        ],
    ),
    (
        "gc-log",
        &[
            0x264cdc0fb08ea9e9,
            0x264cdc0fb08ea9e9,
            0x264cdc0fb08ea9e9,
            0x01bcff0c6c615b47,
            0xa7928955a55f923f,
            0xa7928955a55f923f,
            0x01bcff0c6c615b47,
        ],
    ),
    (
        "generations",
        &[
            0xd984daf0065448ff,
            0xd984daf0065448ff,
            0xd984daf0065448ff,
            0xd984daf0065448ff,
            0xd984daf0065448ff,
            0x680dbf477ded22e9,
            0x6382a88160d9389d,
        ],
    ),
    (
        "tenuring",
        &[
            0x4095435d57814acf,
            0x4095435d57814acf,
            0x4095435d57814acf,
            0x1f09a543057af5d8,
            0x989203454496a0da,
            0x405239d9854963c3,
            0x0f0a9eac86c9e6e4,
            0xe2bd4f2b71acfa75,
            0xfd28202cbea56617,
            0xafeb03cea3e2ceed,
            0xe540509ac9d3f696,
            0x9fc078e6667db4c7,
            0x9abc9246eae0ea53,
        ],
    ),
];

pub fn of(lesson: &str) -> &'static [u64] {
    RELEASED.iter().find(|(name, _)| *name == lesson).map_or(&[], |(_, pages)| pages)
}

/// The step and the answers to predictions make no difference to this.
pub fn fingerprint(scene: &Scene) -> u64 {
    fnv_1a(&link::write(&scene.standalone().rewound()))
}
