"""Checks that the Kotlin example is built with the libraries that the generated client asks Gradle for."""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree


def asked_for() -> set[str]:
    gradle = Path("target/clients/kotlin/build.gradle").read_text(encoding="utf-8")
    (kotlin,) = re.findall(r"kotlin_version = '(.+)'", gradle)
    return set(re.findall(r'^ +implementation "(.+)"', gradle.replace("$kotlin_version", kotlin), re.MULTILINE))


def built_with() -> set[str]:
    pom = ElementTree.parse("openapi/android/pom.xml")
    kotlin = pom.findtext("{*}properties/{*}kotlin.version", "")
    libraries = (":".join(part.text or "" for part in library) for library in pom.iterfind("{*}dependencies/*"))
    return {library.replace("${kotlin.version}", kotlin).replace("-jvm:", ":") for library in libraries}


def main() -> None:
    wanted = asked_for()
    if not wanted:
        sys.exit("found no libraries in the generated build.gradle")
    if missing := wanted - built_with():
        sys.exit(f"openapi/android/pom.xml lacks {sorted(missing)}")


if __name__ == "__main__":
    main()
