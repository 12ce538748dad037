"""Options for a pytest run that only our own plugin watches, so it needs few others."""

UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "logging", "unraisableexception", "junitxml")
BARE_PYTEST = (
    *("-s", "--assert=plain", "--disable-plugin-autoload"),
    *("--tb=native", "--no-summary"),  # any other style, even "no", parses each file in a traceback
    *(f"-pno:{name}" for name in UNUSED_PLUGINS),
)
