"""The files that say how a pair's code is built and tested. They are not source."""

import re

from coderetreat.sources.listing import PairFile

BUILD_FILE = re.compile(
    r"(GNUm|[Mm])akefile|CMakeLists\.txt|meson\.build|Gemfile|Rakefile|Cargo\.toml|go\.mod|pom\.xml"
    r"|(package|composer|deno|elm|jasmine|tsconfig.*|.*\.config)\.json|(package|stack|pubspec)\.yaml"
    r"|(pytest|tox)\.ini|pyproject\.toml|setup\.cfg|deps\.edn|gradle\.properties|phpunit\.xml"
    r"|.*\.(gradle(\.kts)?|versions\.toml|(cs|fs|vb)proj|slnx?|props|cabal|gemspec|rake|mk|config)"
)


def is_source_or_build_file(file: PairFile) -> bool:
    return file.is_source or bool(BUILD_FILE.fullmatch(file.path.name))
