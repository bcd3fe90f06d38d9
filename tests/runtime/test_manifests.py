"""The `Class-Path` of a jar's manifest."""

import zipfile

from tasseo.runtime.manifests import manifest_classpath


def test_names_are_urls_that_may_be_broken_anywhere(tmp_path):
    line = "Class-Path: lib/café.jar my%20lib/ https://example.org/etc/".encode()
    cut = line.index("é".encode()) + 1
    with zipfile.ZipFile(tmp_path / "app.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", line[:cut] + b"\r\n " + line[cut:] + b"\r\n")
    folder = tmp_path.resolve()
    assert manifest_classpath(tmp_path / "app.jar") == [folder / "lib/café.jar", folder / "my lib"]
    assert manifest_classpath(tmp_path) == []
