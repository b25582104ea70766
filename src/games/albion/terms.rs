//! The game's closed lists and bounded numbers.

use crate::terms::{bounded, term};

term!(Class, "class":
    Cleric = "cleric",
    Fighter = "fighter",
    Magister = "magister",
    Thief = "thief",
    Cymri = "cymri",
    Scot = "scot" | "scots" | "scotsman" | "scotswoman" | "scotman" | "scotsmen",
);

term!(Ability, "ability":
    Str = "str" | "strength",
    Dex = "dex" | "dexterity",
    Con = "con" | "constitution",
    Int = "int" | "intelligence",
    Wis = "wis" | "wisdom",
    Cha = "cha" | "charisma",
);

term!(Sex, "sex": Male = "male" | "m" | "man" | "men", Female = "female" | "f" | "woman" | "women" | "w");

term!(Alignment, "alignment":
    Law = "law" | "lawful" | "l",
    Neutral = "neutral" | "neutrality" | "n",
    Chaos = "chaos" | "chaotic" | "c",
);

term!(People, "ethnicity":
    Anglish = "anglish" | "english",
    Scot = "scot" | "scots" | "scotsman" | "scottish",
    Cymri = "cymri" | "welsh",
);

term!(SocialClass, "social class":
    ExSlave = "ex-slave" | "slave" | "freed slave",
    Serf = "serf",
    Peasant = "peasant",
    Villain = "villain" | "villein" | "townsman" | "townswoman" | "townsfolk" | "city-born" | "burgher",
    Knightly = "knightly" | "knight" | "knightly nobility" | "knightly class" | "gentry",
    Lordly = "lordly" | "lord" | "lady" | "lordly nobility" | "lordly class" | "noble",
    Aristocracy = "aristocracy" | "aristocrat" | "high aristocracy",
    Outsider = "outsider",
);

term!(SaveKind, "kind of save":
    Magic = "magic",
    Poison = "poison",
    Disease = "disease",
    Area = "area",
    Paralysis = "paralysis",
    Death = "death",
);

bounded!(
    /// A GM may go past the book's highest level by hand.
    Level, "a level", 0..=40
);

bounded!(
    /// An ability score. A GM may go past 3 to 18 by hand.
    Score, "an ability score", 0..=99
);

bounded!(
    /// Any other number on a sheet.
    Figure, "a number", -999..=9999
);

impl Level {
    pub const HIGHEST: Self = Self(17);
}
