# shellcheck shell=bash
# Finds a JDK for ./build, ./fuselage and .ci/run, which source this file.

# Whether directory $1 holds a JDK of version 25 or later. Its release file says so with no JVM start.
is_suitable_jdk() {
  local line pattern='^JAVA_VERSION="([0-9]+)'
  [[ -x $1/bin/javac && -r $1/release ]] || return 1
  while IFS= read -r line; do
    [[ $line =~ $pattern ]] && ((BASH_REMATCH[1] >= 25)) && return 0
  done <"$1/release"
  return 1
}

# Exports the first suitable directory among the arguments as JAVA_HOME.
choose_jdk() {
  local home
  for home in "$@"; do
    is_suitable_jdk "$home" && export JAVA_HOME=$home && return 0
  done
  return 1
}

find_jdk() {
  local javac
  choose_jdk "${JAVA_HOME:-/nonexistent}" && return 0
  javac=$(command -v javac) && javac=$(readlink -f "$javac") && choose_jdk "${javac%/bin/javac}" && return 0
  choose_jdk /usr/lib/jvm/*25* /usr/lib/jvm/* "${SDKMAN_DIR:-${HOME:-}/.sdkman}"/candidates/java/* \
    "${HOME:-}"/.jdks/* && return 0
  [[ -x /usr/libexec/java_home ]] && choose_jdk "$(/usr/libexec/java_home -v 25+ 2>/dev/null)"
}

require_jdk() {
  find_jdk && return 0
  cat >&2 <<'MESSAGE'
Fuselage needs JDK 25 or later, and none was found. Install one:
  Debian, Ubuntu   sudo apt install openjdk-25-jdk
  macOS            brew install --cask temurin@25
  anywhere         https://adoptium.net/temurin/releases/?version=25
If you have one already, set JAVA_HOME to its directory.
MESSAGE
  exit 1
}
