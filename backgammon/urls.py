from django.urls import include, path

from backgammon.views import browsing, head_to_head, recording

urlpatterns = [
    path("", browsing.board, name="backgammon"),
    path("help/", browsing.help_page, name="backgammon_help"),
    path("games/", browsing.games, name="backgammon_games"),
    path("games/record/", recording.record_game, name="record_backgammon_game"),
    path("games/<slug:game_id>/", browsing.game, name="backgammon_game"),
    path("games/<slug:game_id>/correct/", recording.correct_game, name="correct_backgammon_game"),
    path("matches/", browsing.matches, name="backgammon_matches"),
    path("matches/record/", recording.record_match, name="record_backgammon_match"),
    path("matches/<slug:match_id>/", browsing.match, name="backgammon_match"),
    path("matches/<slug:match_id>/resume/", recording.resume_match, name="resume_backgammon_match"),
    path(
        "matches/<slug:match_id>/correct/", recording.correct_match, name="correct_backgammon_match"
    ),
    path("competitions/", include("backgammon.competitions.urls")),
    path("players/<slug:player_id>/", browsing.stats, name="backgammon_player"),
    path("players/<slug:player_id>/games/", browsing.player_games, name="backgammon_player_games"),
    path(
        "players/<slug:player_id>/matches/",
        browsing.player_matches,
        name="backgammon_player_matches",
    ),
    path("players/<slug:player_id>/opponents/", browsing.opponents, name="backgammon_opponents"),
    path(
        "players/<slug:player_id>/v/<slug:other_id>/",
        head_to_head.head_to_head,
        name="backgammon_head_to_head",
    ),
    path("", include("backgammon.review.urls")),
]
