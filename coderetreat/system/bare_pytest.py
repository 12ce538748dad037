"""Options for a pytest run that only our own plugin watches, so it needs few others."""

UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "logging", "unraisableexception", "junitxml")
BARE_PYTEST = (
    *("-s", "--assert=plain", "--tb=no", "--disable-plugin-autoload"),
    *(f"-pno:{name}" for name in UNUSED_PLUGINS),
)
