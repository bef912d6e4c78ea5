/// Declares an enum whose variants have a stored number (their position) and a stable name.
///
/// A variant after `else` stands for everything else. It has no stored number, and is not in `ALL`.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }
        $(else { $(#[$other_doc:meta])* $other:ident = $other_text:literal })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name { $($(#[$doc])* $variant,)* $($(#[$other_doc])* $other,)? }

        impl $name {
            /// Every variant, in the order of its stored number.
            pub const ALL: [Self; [$($text),*].len()] = [$(Self::$variant),*];

            /// The name used in definitions and dumps.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)* $(Self::$other => $other_text,)? }
            }

            /// The variant with this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.into_iter().find(|variant| variant.name() == name)
            }

            /// The variant with this stored number.
            pub fn from_number(number: u8) -> Option<Self> {
                Self::ALL.get(usize::from(number)).copied()
            }
        }

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
