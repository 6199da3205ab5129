from django.urls import path

from groups.nights.planning.views import calendars, plans, polls, repeats

site_wide = [path("calendar/<slug:secret>.ics", calendars.member_feed, name="member_calendar")]

inside_a_group = [
    path("calendar.ics", calendars.public_feed, name="calendar"),
    path("plans/", plans.index, name="plans"),
    path("plans/add/", plans.add, name="add_plan"),
    path("plans/calendar/", calendars.subscribe, name="subscribe"),
    path("plans/repeats/<slug:repeat_id>/", repeats.edit, name="edit_repeat"),
    path("plans/repeats/<slug:repeat_id>/end/", repeats.end, name="end_repeat"),
    path("plans/dates/add/", polls.add, name="add_poll"),
    path("plans/dates/<slug:poll_id>/", polls.show, name="poll"),
    path("plans/dates/<slug:poll_id>/edit/", polls.edit, name="edit_poll"),
    path("plans/dates/<slug:poll_id>/tick/", polls.tick, name="tick_date"),
    path("plans/dates/<slug:poll_id>/none/", polls.apologise, name="no_dates"),
    path("plans/dates/<slug:poll_id>/fix/", polls.fix, name="fix_date"),
    path("plans/dates/<slug:poll_id>/withdraw/", polls.withdraw, name="withdraw_poll"),
    path("plans/dates/<slug:poll_id>/reopen/", polls.withdraw, {"withdrawn": False}, "reopen_poll"),
    path("plans/<slug:plan_id>/", plans.show, name="plan"),
    path("plans/<slug:plan_id>/answer/", plans.answer, name="answer_plan"),
    path("plans/<slug:plan_id>/edit/", plans.edit, name="edit_plan"),
    path("plans/<slug:plan_id>/cancel/", plans.cancel, name="cancel_plan"),
    path("plans/<slug:plan_id>/put-back/", plans.cancel, {"cancelled": False}, "put_plan_back"),
    path("plans/<slug:plan_id>/night.ics", calendars.one_night, name="plan_calendar"),
]
