"""Each metal's tones, from the brightest glint to the deepest shadow."""

from dataclasses import dataclass

from scoring.badges import Metal


@dataclass(frozen=True, slots=True)
class Tones:
    glint: str
    light: str
    body: str
    shade: str
    deep: str
    ink: str


# Silver is a warm grey and platinum an icy blue: true to life, they would look alike.
TONES = {
    Metal.BRONZE: Tones("#ffe9d0", "#f2b888", "#cf8650", "#9c5a2e", "#6b381a", "#3a1c0b"),
    Metal.SILVER: Tones("#ffffff", "#ecebe8", "#bdbcb9", "#82817f", "#504f4e", "#272626"),
    Metal.GOLD: Tones("#fffbdc", "#ffe384", "#eab532", "#b07812", "#764a08", "#472b03"),
    Metal.PLATINUM: Tones("#ffffff", "#e8f7fd", "#b0d2e0", "#628ea8", "#33566f", "#14293b"),
    Metal.PURPLE_GOLD: Tones("#fff0fb", "#ebc0ea", "#bd83c9", "#874f9f", "#572d72", "#2c123f"),
}
