"""What a group's export holds of its competitions. Fixtures and titles are worked out again."""

from backgammon.competitions.models import Choice, Competition, Entrant, Round
from groups.activities import ExportedTable

TABLES = (
    ExportedTable(
        Competition,
        "public_id",
        "name",
        "format",
        "twice",
        "seeding",
        "length",
        "growth",
        "first_due",
        "round_days",
        "draw_key",
        "drawn_at",
        "starts_on",
        "starts_at",
        "version",
        "created_at",
        "deleted_at",
    ),
    ExportedTable(Round, "competition", "number", "length", "due"),
    ExportedTable(
        Entrant,
        "competition",
        "player",
        "seed",
        "joined_on",
        "joined_at",
        "withdrew_on",
        "withdrew_at",
    ),
    ExportedTable(Choice, "match", "competition"),
)
