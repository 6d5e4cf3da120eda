//! The three parts of a scene whose shape only its lab knows. Each holds a [`Value`], and can be read and changed as
//! one, but it has a type of its own so that it cannot be passed in the place of another.

use crate::Value;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Deref, DerefMut};

macro_rules! scene_part {
    ($(#[$documentation:meta])* $name:ident) => {
        $(#[$documentation])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub Value);

        impl $name {
            /// Stands for a part that is not there.
            pub const NULL: &'static Self = &Self(Value::Null);

            /// Gives a part that is there, but has no fields yet.
            pub fn empty() -> Self {
                Self(Value::map(Vec::new()))
            }

            pub fn of(typed: &impl Serialize) -> Self {
                Self(Value::of(typed))
            }
        }

        impl Deref for $name {
            type Target = Value;

            fn deref(&self) -> &Value {
                &self.0
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut Value {
                &mut self.0
            }
        }

        impl From<$name> for Value {
            fn from(part: $name) -> Self {
                part.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    };
}

scene_part! {
    /// An input as it stands in the editor, a link or a file. Only its lab can tell whether it is valid.
    Draft
}

scene_part! {
    /// The options of a lab's picture, and the annotations that are shown in it.
    ViewOptions
}

scene_part! {
    /// What a real system did with an input, such as the threshold that a JVM printed. It is null if none is known.
    RealFigures
}
