from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from groups.notices.models import Preferences
from groups.notices.services.devices import this_device

register = template.Library()


@register.simple_tag(takes_context=True)
def offer_notices(context: template.Context, reason: str) -> SafeString:
    """A link to turn notices on, for a member who gets none on this device or by e-mail."""
    user, session = context["actor"].user, context["request"].session
    if not user or this_device(session).exists() or Preferences.of(user).takes_mail:
        return SafeString()
    return format_html('<a class="more" href="{}">{}</a>', reverse("notices"), reason)
