"""Every setting is optional and comes from the environment; docs/settings.md lists them."""

import hashlib
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.conf import global_settings
from django.http.request import split_domain_port
from platformdirs import user_data_dir

from hitblow_site import environment as env

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = env.read("HITBLOW_DATA_DIR", env.folder, user_data_dir("hitblow", appauthor=False))

SECRET_KEY = env.read("SECRET_KEY", str) or env.stored_secret(DATA_DIR / "secret_key")
SECRET_KEY_GENERATED = not env.read("SECRET_KEY", str)
DEBUG = env.read("DEBUG", env.switch, "off")
DEMO = env.read("HITBLOW_DEMO", env.switch, "off")
METRICS_TOKEN = env.read("HITBLOW_METRICS_TOKEN", str, "")
OPERATOR_NAME = env.read("HITBLOW_OPERATOR_NAME", str, "")
OPERATOR_ADDRESS = env.read("HITBLOW_OPERATOR_ADDRESS", str, "")
OPERATOR_EMAIL = env.read("HITBLOW_OPERATOR_EMAIL", env.mailbox)

# The application

INSTALLED_APPS = [
    "hitblow_site.pages",
    "hitblow_site.pages.overview",
    "arena.races",
    "arena",
    "games.training.mistakes",
    "games.matches",
    "games.practice",
    "games.daily",
    "games.codes",
    "games.training.puzzles",
    "games",
    "hitblow_site.base",
    "daphne",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
]
MIDDLEWARE = [
    "hitblow_site.base.serving.probes.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "hitblow_site.base.serving.metrics.count_requests",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "hitblow_site.base.web.guard.guard_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "hitblow_site.base.web.errors.RefusalMiddleware",
    "accounts.preferences.use_account_language",
    "accounts.two_step.guards.guard_admin",
]
ROOT_URLCONF = "hitblow_site.urls"
ASGI_APPLICATION = "hitblow_site.asgi.application"
FORM_RENDERER = "hitblow_site.base.web.forms.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
        },
    }
]

# Durations. They are settings so that tests can shorten them.

TICK_SECONDS = 1.0
HEARTBEAT_LATE = timedelta(seconds=1)  # a longer gap between a process's own stamps is an outage
HEARTBEAT_STALE = timedelta(seconds=4)  # and after this long, the others take it for dead
DISK_FAILURE_MEMORY = timedelta(seconds=30)  # for which /readyz reports a write that the disk refused
QUEUE_GRACE = timedelta(seconds=15)
QUEUE_OPEN_AFTER = timedelta(seconds=10)
QUEUE_BAN = timedelta(minutes=5)
ROOM_GRACE = timedelta(minutes=30)
RACE_COUNTDOWN = timedelta(seconds=4)
RACE_PENALTY = timedelta(seconds=10)  # the wait after a code that was not solved
RACE_LOBBY_RETENTION = timedelta(days=7)
RACE_RETENTION = timedelta(days=365)
SPRINT_RETENTION = timedelta(days=30)  # of a sprint's race. Its result stays
ANALYSIS_SHARE = 0.1  # of a process's time, at most, goes to analysing old games; 0 stops it
BULLETINS_KEPT = timedelta(seconds=5)  # for which a process may not know of another's edit to an announcement
GUEST_RETENTION = timedelta(days=90)
MESSAGE_RETENTION = timedelta(days=365)

# The public origin

PUBLIC_URL = env.read("HITBLOW_URL", env.origin)
HTTPS = PUBLIC_URL is not None and PUBLIC_URL.startswith("https:")
TRUSTED_PROXIES = env.read("HITBLOW_PROXIES", env.count, "1" if HTTPS else "0")
# A local run is reached by whatever address the machine has on its network.
ALLOWED_HOSTS = [split_domain_port(urlsplit(PUBLIC_URL).netloc)[0]] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "hitblow_site.base.web.errors.csrf_failure"
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_HSTS_SECONDS = 365 * 86400 if HTTPS else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TRUSTED_PROXIES else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "frame-ancestors": ["'none'"],
        "form-action": ["'self'"],
    }
}

# The database

GIVEN_DATABASE = env.read("DATABASE_URL", env.database)
DATABASE = GIVEN_DATABASE or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "hitblow.sqlite3",
}
OPTIONS: dict[str, Any]
if DATABASE["ENGINE"].endswith("sqlite3"):
    # Without all three, concurrent transactions fail with "database is locked".
    OPTIONS = {"init_command": "PRAGMA journal_mode=WAL", "timeout": 20, "transaction_mode": "IMMEDIATE"}
else:
    OPTIONS = {
        # A request takes a connection from the pool, and gives it back while it waits for slow work.
        # Left to itself, the pool backs off for minutes during an outage, and is that late to recover.
        "pool": {"min_size": 2, "max_size": 20, "timeout": 3, "reconnect_timeout": 2},
        "connect_timeout": 3,
    }
DATABASE |= {
    "CONN_HEALTH_CHECKS": True,
    "DISABLE_SERVER_SIDE_CURSORS": True,  # nothing may outlast its transaction, or a pooler would lose it
    "OPTIONS": OPTIONS | DATABASE.get("OPTIONS", {}),
}
DATABASES = {"default": DATABASE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Redis

REDIS_URL = env.read("REDIS_URL", env.redis)
MEMORY_CACHE = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 50_000},
}
CACHES: dict[str, dict[str, Any]] = {
    "default": MEMORY_CACHE,
    "process": MEMORY_CACHE | {"LOCATION": "process"},
    # For {% cache %}, which keeps the parts of pages that depend only on the language and the like.
    "template_fragments": MEMORY_CACHE | {"LOCATION": "fragments"},
}
if DEBUG:  # so that an edited template shows at once
    CACHES["template_fragments"] = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
if REDIS_URL:
    REDIS_TIMEOUTS = {"socket_timeout": 2, "socket_connect_timeout": 2}
    # Pub/sub ignores the database number, so sites that share a Redis are told apart by their keys.
    REDIS_PREFIX = "hitblow-" + hashlib.sha256(f"redis:{SECRET_KEY}".encode()).hexdigest()[:8]
    CACHES["default"] = {
        "BACKEND": "hitblow_site.base.web.cache.RedisOrMemoryCache",
        "LOCATION": [REDIS_URL],  # Django would split a string at any comma in the password
        "KEY_PREFIX": REDIS_PREFIX,
        "OPTIONS": REDIS_TIMEOUTS,
    }
    CHANNEL_LAYERS["default"] = {
        # Pub/sub, because the list-based layer drops idle listeners and goes deaf after a Redis restart.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, **REDIS_TIMEOUTS}], "prefix": REDIS_PREFIX},
    }

# Limits. Those by address leave room for a classroom behind one.

RATE_LIMITS_ON = env.read("HITBLOW_RATE_LIMITS", env.switch, "on")
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
REQUESTS_AT_ONCE = 6
REQUEST_BACKLOG = 1000
REQUEST_DEADLINE = timedelta(seconds=30)
MAX_FRAME_BYTES = 4 * 1024
MAX_SOCKETS_PER_PLAYER = 20
MAX_SOCKETS_PER_ADDRESS = 1000
MAX_PLAYERS_PER_CODE = 1000
RATE_LIMITS = {  # name: (how many, in how many seconds)
    "requests_by_address": (3000, 30),
    "requests_by_player": (300, 10),
    "frames": (40, 2),
    "phrases": (5, 30),
    "games_by_player": (120, 600),
    "games_by_address": (2000, 600),
    "solver_by_player": (60, 60),
    "solver_by_address": (600, 60),
    "endings_by_player": (60, 60),
    "endings_by_address": (2400, 60),
    "codes_by_player": (20, 600),
    "codes_by_address": (800, 600),
    "rooms": (30, 600),
    "room_misses_by_player": (20, 600),
    "room_misses_by_address": (200, 600),
    "races": (30, 600),
    "race_joins_by_player": (60, 600),
    "race_joins_by_address": (2000, 600),
    "friend_requests": (30, 3600),
    "reports": (10, 3600),
    "renames": (5, 86400),
    "exports": (10, 3600),
    "account_deletions": (5, 600),
    "two_step_codes": (10, 600),
    "two_step_codes_a_day": (60, 86400),
    "contact": (5, 3600),
}
ACCOUNT_RATE_LIMITS = RATE_LIMITS_ON and {
    "signup": "60/10m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
    "reset_password": "20/m/ip,5/15m/key",
    "confirmation_mail": "3/3m/key",
    "confirm_email": None,  # allauth's own would drop the mail without a word
}

# Mail

SMTP = env.read("EMAIL_URL", env.smtp)
if SMTP:
    EMAIL_BACKEND = "hitblow_site.base.web.mail.SmtpBackend"
    EMAIL_HOST, EMAIL_PORT, EMAIL_TIMEOUT = SMTP.host, SMTP.port, SMTP.timeout
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = SMTP.user, SMTP.password
    EMAIL_USE_TLS, EMAIL_USE_SSL = SMTP.tls, SMTP.ssl
else:
    EMAIL_BACKEND = "hitblow_site.base.web.mail.ConsoleBackend"
DEFAULT_FROM_EMAIL = env.read(
    "DEFAULT_FROM_EMAIL",
    env.mailbox,
    f'"Hit & Blow" <noreply@{ALLOWED_HOSTS[0] if PUBLIC_URL else "localhost"}>',
)

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backend.Backend"]
PASSWORD_HASHERS = ["accounts.hashers.PooledHasher", *global_settings.PASSWORD_HASHERS[1:]]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 3600
SESSION_ENGINE = "hitblow_site.base.web.sessions"
SESSION_COOKIE_AGE = int(GUEST_RETENTION.total_seconds())
ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "add_email": "accounts.forms.ChangeAddressForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "confirm_reauthentication_code": "accounts.forms.CodeForm",
}
ACCOUNT_LOGIN_METHODS = {"email", "username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if SMTP else "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False  # or the reset form would mail anyone
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Hit & Blow] "
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_REQUIRED = ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 600  # of the code that proves who is at the browser
ACCOUNT_SESSION_REMEMBER = True
MFA_ADAPTER = "accounts.two_step.adapter.TwoStepAdapter"
MFA_TOTP_ISSUER = "Hit and Blow"  # an ampersand would have to survive every app's reading of the link
MFA_TOTP_TOLERANCE = 1  # the codes before and after count too, for slow fingers and loose clocks
ADMIN_TWO_STEP = env.read("HITBLOW_ADMIN_TWO_STEP", env.switch, "off")
SOCIALACCOUNT_ADAPTER = "accounts.google.GoogleAdapter"
SOCIALACCOUNT_FORMS = {"signup": "accounts.forms.SocialSignupForm"}
SOCIALACCOUNT_AUTO_SIGNUP = False  # it would publish the address's local part as the name

GOOGLE = {
    "client_id": env.read("GOOGLE_CLIENT_ID", str),
    "secret": env.read("GOOGLE_CLIENT_SECRET", str),
}
GOOGLE_ON = all(GOOGLE.values())
if GOOGLE_ON:  # without credentials, the provider's URLs give 500
    INSTALLED_APPS.append("allauth.socialaccount.providers.google")
    SOCIALACCOUNT_PROVIDERS = {"google": {"APP": GOOGLE, "SCOPE": ["openid", "email"], "OAUTH_PKCE_ENABLED": True}}
    # Browsers hold the redirect that follows a form to form-action too.
    CONTENT_SECURITY_POLICY["DIRECTIVES"]["form-action"].append("https://accounts.google.com")
elif any(GOOGLE.values()):
    raise SystemExit("GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET: set both or neither")

# Languages and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語"), ("zh-hans", "简体中文"), ("zh-hant", "繁體中文"), ("ko", "한국어")]
LANGUAGE_COOKIE_AGE = 365 * 86400
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = env.read("TIME_ZONE", env.time_zone, "UTC")

# Static files: hashed and compressed under `hitblow serve`, else straight from their folders.

HASHED_STATIC = env.read("HITBLOW_HASHED_STATIC", env.switch, "off")
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not HASHED_STATIC
if HASHED_STATIC:
    STORAGES = {"staticfiles": {"BACKEND": "hitblow_site.base.serving.static_files.HashedStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "hitblow_site.base.serving.logs.Formatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "INFO" if DEBUG else "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # every scanner would leave a traceback
        "channels_redis.pubsub": {"level": "CRITICAL"},  # a traceback a second while Redis is down; we log one line
    },
}
