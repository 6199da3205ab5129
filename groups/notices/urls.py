from django.urls import path

from groups.notices.views import chat, mail, personal

site_wide = [
    path("notices/", personal.page, name="notices"),
    path("notices/push/on/", personal.turn_on, name="turn_push_on"),
    path("notices/push/off/", personal.turn_off, name="turn_push_off"),
    path("notices/push/test/", personal.test, name="test_push"),
    # Its scope is this folder, which holds no page, so it comes between none and the site.
    path("notices/push/worker.js", personal.worker, name="notices_worker"),
    path("notices/mail/on/", mail.start, name="turn_mail_on"),
    path("notices/mail/off/", mail.turn_off, name="turn_mail_off"),
    path("notices/confirm/<slug:secret>/", mail.confirm, name="confirm_mail"),
    path("notices/stop/<slug:secret>/", mail.stop, name="stop_mail"),
]

inside_a_group = [
    path("chat/", chat.page, name="chat"),
    path("chat/kinds/", chat.choose, name="choose_chat_kinds"),
    path("chat/test/", chat.test, name="test_chat"),
    path("chat/disconnect/", chat.disconnect, name="disconnect_chat"),
]
