//! How things look. Each name here is a class in `styles/drawing.css`.

use serde::{Deserialize, Serialize};

/// The meaning of a colour, which is the same in every lab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Hue {
    #[default]
    Neutral,
    Ink,
    /// What this step is about.
    Now,
    Held,
    Promoted,
    Holds,
    Broken,
    Gone,
    Empty,
    /// Something that can be pressed.
    Button,
    /// A switch that is on.
    On,
    /// An answer that the user has chosen.
    Picked,
    /// One of the lifetimes that a program names, by its index. There are three such colours, which are used in turn.
    Lifetime(u8),
}

impl Hue {
    pub fn class(self) -> &'static str {
        match self {
            Self::Neutral => "",
            Self::Ink => "ink",
            Self::Now => "now",
            Self::Held => "held",
            Self::Promoted => "promoted",
            Self::Holds => "holds",
            Self::Broken => "broken",
            Self::Gone => "gone",
            Self::Empty => "empty",
            Self::Button => "button",
            Self::On => "on",
            Self::Picked => "picked",
            Self::Lifetime(index) => ["lifetime-a", "lifetime-b", "lifetime-c"][usize::from(index % 3)],
        }
    }
}

/// The look of a whole mark: its hue, and how that is applied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tone {
    pub hue: Hue,
    /// Whether the mark is a place that nothing fills. It then has a dashed outline.
    pub is_void: bool,
    /// Whether the mark had no room where it belonged. It then has a dashed outline too.
    pub is_overflow: bool,
    /// Whether only the outline has the hue, and the inside is blank.
    pub is_plain: bool,
    /// Whether the inside has the colour of the outline, so that text on it is inverted.
    pub is_solid: bool,
    /// Whether the mark is not seen yet. It waits at the place that it will glide from.
    pub is_hidden: bool,
    /// Whether clicks go through the mark to whatever is under it.
    pub is_inert: bool,
}

impl Tone {
    pub const NEUTRAL: Self = Self::of(Hue::Neutral);
    pub const INK: Self = Self::of(Hue::Ink);
    pub const NOW: Self = Self::of(Hue::Now);
    pub const HELD: Self = Self::of(Hue::Held);
    pub const PROMOTED: Self = Self::of(Hue::Promoted);
    pub const HOLDS: Self = Self::of(Hue::Holds);
    pub const BROKEN: Self = Self::of(Hue::Broken);
    pub const GONE: Self = Self::of(Hue::Gone);
    pub const EMPTY: Self = Self::of(Hue::Empty);
    pub const BUTTON: Self = Self::of(Hue::Button);
    pub const ON: Self = Self::of(Hue::On);
    pub const PICKED: Self = Self::of(Hue::Picked);
    pub const VOID: Self = Self::NEUTRAL.void();
    pub const HIDDEN: Self = Self::NEUTRAL.hidden();
    pub const INERT: Self = Self::NEUTRAL.inert();

    pub const fn of(hue: Hue) -> Self {
        Self {
            hue,
            is_void: false,
            is_overflow: false,
            is_plain: false,
            is_solid: false,
            is_hidden: false,
            is_inert: false,
        }
    }

    pub const fn void(self) -> Self {
        Self { is_void: true, ..self }
    }

    pub const fn overflow(self) -> Self {
        Self { is_overflow: true, ..self }
    }

    pub const fn plain(self) -> Self {
        Self { is_plain: true, ..self }
    }

    pub const fn solid(self) -> Self {
        Self { is_solid: true, ..self }
    }

    pub const fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    pub const fn inert(self) -> Self {
        Self { is_inert: true, ..self }
    }

    pub fn classes(self) -> String {
        let hue = self.hue.class();
        let classes = [
            (!hue.is_empty(), hue),
            (self.is_void, "void"),
            (self.is_overflow, "overflow"),
            (self.is_plain, "plain"),
            (self.is_solid, "solid"),
            (self.is_hidden, "hidden"),
            (self.is_inert, "inert"),
        ];
        classes.into_iter().filter_map(|(applies, class)| applies.then_some(class)).collect::<Vec<_>>().join(" ")
    }
}

bitflags::bitflags! {
    /// The look of one shape. Its colours come from the tone of its mark.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Style: u32 {
        /// Filled and outlined, and more strongly so if it is current or broken.
        const BOX = 1;
        /// Like a box, for something that contains others.
        const FRAME = 1 << 1;
        /// A line.
        const WIRE = 1 << 2;
        /// Filled with the colour of a line, as an arrowhead is.
        const HEAD = 1 << 3;
        /// A see-through area.
        const SHADE = 1 << 4;
        /// One translucent layer of a heat map. The more layers overlap, the stronger the colour.
        const HEAT = 1 << 5;
        /// A grey area that something stands on.
        const PLINTH = 1 << 6;
        /// An area with no outline.
        const WASH = 1 << 7;
        /// A wide line in the colour of a wash.
        const BAND = 1 << 8;
        /// The outline of an answer that can be chosen.
        const OFFER = 1 << 9;
        /// An invisible area that catches the pointer.
        const HIT = 1 << 10;
        /// An invisible wide line that catches the pointer.
        const REACH = 1 << 11;

        const THIN = 1 << 12;
        const THICK = 1 << 13;
        const DASHED = 1 << 14;
        const FADED = 1 << 15;
        /// Clicks go through the shape to whatever is under it.
        const INERT = 1 << 16;

        /// Text that starts at its position. Other text is centred there.
        const START = 1 << 17;
        const END = 1 << 18;
        const MONO = 1 << 19;
        const BOLD = 1 << 20;
        const MUTED = 1 << 21;
        /// Text in the mark's hue.
        const TINT = 1 << 22;
        const WARNING = 1 << 23;
        /// Text with a rim in the background's colour, so that it can be read over a line.
        const HALO = 1 << 24;
        /// Text in the background's colour, for use on a shape that is filled like an arrowhead.
        const INVERSE = 1 << 25;
    }
}

impl Style {
    pub const PLAIN: Self = Self::empty();

    pub fn classes(self) -> String {
        self.iter_names().map(|(name, _)| name).collect::<Vec<_>>().join(" ").to_ascii_lowercase()
    }
}
