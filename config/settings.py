"""Every variable read here is described in docs/settings.md."""

from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
import platformdirs
from csp.constants import NONE, SELF

from config import environment

django_stubs_ext.monkeypatch()
environment.collect_garbage_less_often()
env = environ.Env()

# A wheel keeps templates/ and static/ inside this package; a checkout, beside it.
_HERE = Path(__file__).resolve().parent
BASE_DIR = _HERE if (_HERE / "templates").is_dir() else _HERE.parent

DATA_DIR = Path(
    env.str("TABLETOPPER_DATA_DIR", "") or platformdirs.user_data_dir("tabletopper")
).resolve()
environment.make_data_dir(DATA_DIR)

SECRET_KEY = env.str("TABLETOPPER_SECRET_KEY", "") or environment.stored_secret_key(DATA_DIR)
DEBUG = environment.switch("TABLETOPPER_DEBUG", env.str("TABLETOPPER_DEBUG", "").strip())

# What the product is made of

# In the order of their tabs.
ACTIVITIES = [
    "config.game_nights.GameNights",
    "dailies.activity.Dailies",
    "backgammon.activity.Backgammon",
]

# Boards kept ready for each house puzzle and difficulty.
PUZZLE_STOCK = 20

INSTALLED_APPS = [
    "config",
    "badges",
    "backgammon.review",
    "backgammon.play",
    "backgammon.competitions",
    "backgammon",
    "dailies.play",
    "dailies",
    "shelf",
    "seasons",
    "ladders",
    "groups.nights.live",
    "groups.nights.planning",
    "groups.nights",
    "groups.imports",
    "groups.notices",
    "groups.api",
    "groups",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
    "config.admin_app.OperatorAdmin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.middleware.refuse_null_characters",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.middleware.RenewingSessionMiddleware",
    "groups.notices.sign_ins.follow_new_session_key",
    "django.middleware.common.CommonMiddleware",
    "groups.api.middleware.api_http_rules",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.outages.OutageMiddleware",
    "config.middleware.tell_htmx_of_sign_out",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

# The site's address

SITE_URL = environment.address(
    "TABLETOPPER_URL",
    env.str("TABLETOPPER_URL", "").rstrip("/") or "http://127.0.0.1:8000",
    ["https", "http"],
)
ALLOWED_HOSTS = [
    urlsplit(SITE_URL).hostname,
    "localhost",
    "127.0.0.1",
    "[::1]",
    *env.list("TABLETOPPER_ALLOWED_HOSTS", default=[]),
]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
_HTTPS = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https://")

# Anyone can send a forwarding header, so they are believed only when a proxy is known to set them.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.count(
    "TABLETOPPER_PROXIES", env.str("TABLETOPPER_PROXIES", "").strip()
)
if ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = _HTTPS
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
# HSTS for subdomains, and preloading, bind a whole domain. That is its owner's choice, not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Storage and background work

DATABASES = {"default": environment.database(env.str("DATABASE_URL", ""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.address("REDIS_URL", env.str("REDIS_URL", ""), ["redis", "rediss", "unix"])
CACHES = {"default": environment.cache(REDIS_URL, DATA_DIR)}

TASK_APP = "config.celery.app"
CELERY_BROKER_URL = REDIS_URL
# The minute's jobs pick up whatever was not queued, or was lost.
CELERY_BROKER_TRANSPORT_OPTIONS = {
    # A request must not hang on a broker that is down.
    "socket_connect_timeout": 1,
    "max_retries": 0,
    # With it, a worker that loses Redis dies in kombu, trying to hand back the tasks it holds.
    "ack_emulation": False,
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis, however long it is down
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULE = {
    "jobs": {"task": "groups.tasks.run_jobs", "schedule": 60, "options": {"expires": 60}},
    "notices": {"task": "groups.tasks.send_notices", "schedule": 3, "options": {"expires": 60}},
}
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat")

# How many are kept. With 0, none is made.
NIGHTLY_BACKUPS = environment.count(
    "TABLETOPPER_NIGHTLY_BACKUPS", env.str("TABLETOPPER_NIGHTLY_BACKUPS", "").strip()
)
BACKUP_DIR = Path(env.str("TABLETOPPER_BACKUP_DIR", "") or DATA_DIR / "backups").resolve()
if NIGHTLY_BACKUPS:
    CELERY_BEAT_SCHEDULE["backup"] = {
        **CELERY_BEAT_SCHEDULE["jobs"],
        "task": "config.tasks.back_up_if_due",
    }

# Accounts

AUTH_USER_MODEL = "groups.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_REDIRECT_URL = "front"
LOGIN_URL = "account_login"
LOGOUT_REDIRECT_URL = "/"  # the admin's too, since our pages drop the browser's copies of sheets
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # from the last visit: some groups meet once a month
SIGN_UP = environment.choice(
    "TABLETOPPER_SIGN_UP", env.str("TABLETOPPER_SIGN_UP", ""), ["open", "invitation"]
)
# How many trial groups there may be at once.
MOST_TRIALS = environment.count(
    "TABLETOPPER_TRIALS", env.str("TABLETOPPER_TRIALS", "").strip() or "300"
)
ACCOUNT_ADAPTER = "groups.access.accounts.AccountAdapter"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Tabletopper] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_FORMS = {
    "login": "groups.forms.accounts.LoginForm",
    "reset_password": "groups.forms.accounts.ResetPasswordForm",
    "signup": "groups.forms.accounts.SignupForm",
}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None

# Tries a minute, for each account or address.
RATE_LIMITS = {
    "api": 300,
    "backgammon": 20,
    "card": 30,
    "download": 30,
    "import": 20,
    "join": 20,
    "notices": 10,
    "password": 5,
    "puzzle": 60,
    "start": 10,
}
HOURLY_RATE_LIMITS = {"trial": 10}
RATELIMIT_FAIL_OPEN = True  # a count that the cache loses must not turn anybody away

_EMAIL_URL = environment.address("EMAIL_URL", env.str("EMAIL_URL", ""), env.EMAIL_SCHEMES)
SENDS_MAIL = bool(_EMAIL_URL)
globals().update(env.email_url_config(_EMAIL_URL or "dummymail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    env.str("TABLETOPPER_FROM_EMAIL", "") or f"tabletopper@{urlsplit(SITE_URL).hostname}"
)

# Beyond the known push and chat services.
NOTICE_HOSTS = environment.origins(
    "TABLETOPPER_NOTICE_HOSTS", env.list("TABLETOPPER_NOTICE_HOSTS", default=[])
)

# Pages

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
FORM_RENDERER = "groups.ui.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "groups.templatetags.tabletopper",
                "template_partials.templatetags.partials",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "groups.access.context.site",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
# For Swagger UI. As an installed app, ninja would be imported by every command, which is slow.
STATICFILES_DIRS = [
    BASE_DIR / "static",
    str(distribution("django-ninja").locate_file("ninja/static")),
]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "config.storage.StaticStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "groups": {"level": "INFO"}},
}
