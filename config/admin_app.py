"""Installs the operator's admin site in place of Django's default."""

from django.contrib.admin.apps import SimpleAdminConfig


class OperatorAdmin(SimpleAdminConfig):
    """`config.urls` discovers the admin modules, so that commands start without them."""

    default_site = "config.admin_site.OperatorSite"
