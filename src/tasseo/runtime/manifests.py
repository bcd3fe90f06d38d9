"""The further entries of a classpath that a jar's manifest names."""

import re
import zipfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin, urlsplit


def manifest_classpath(jar: Path) -> list[Path]:
    """Empty for a folder, and for a jar that has no manifest or cannot be read."""
    manifest = b""
    with suppress(OSError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(jar) as archive:
        manifest = archive.read("META-INF/MANIFEST.MF")
    # A long line is continued after a space, even in the middle of a character.
    text = b"\n".join(manifest.splitlines()).replace(b"\n ", b"").decode(errors="replace")
    names = " ".join(re.findall(r"^Class-Path:(.*)", text, re.MULTILINE)).split()
    if not names:
        return []
    from urllib.request import url2pathname  # slow to import

    urls = (urlsplit(urljoin(jar.absolute().as_uri(), each)) for each in names)
    return [Path(url2pathname(each.path)).resolve() for each in urls if each.scheme == "file"]
