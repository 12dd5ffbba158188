import textwrap

import pytest


@pytest.fixture
def mod(write):
    """Write a mod's folder. Its manifest takes 3 lines, so the text starts on line 4."""

    def mod(id, text="", *, version="1.0.0", code=None, files=None):
        head = f'[mod]\nid = "{id}"\nversion = "{version}"\n'
        folder = write(f"{id}/mod.toml", head + textwrap.dedent(text).lstrip("\n")).parent
        if code is not None:
            write(f"{id}/plugin.py", textwrap.dedent(code).lstrip("\n"))
        for name, content in (files or {}).items():
            write(f"{id}/{name}", textwrap.dedent(content).lstrip("\n"))
        return folder

    return mod
