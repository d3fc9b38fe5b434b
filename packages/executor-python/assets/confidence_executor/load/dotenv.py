"""The variables of a committed `.env`, which a compose file or a task runner would give the application."""

from __future__ import annotations

import os
import re

from . import repository

_ASSIGNMENT = re.compile(r"""(?m)^\s*(?:export\s+)?([A-Za-z_]\w*)\s*=[ \t]*(?:"([^"]*)"|'([^']*)'|(.*?)(?:\s+#.*)?$)""")
_REFERENCE = re.compile(r"\$\{(\w+)(?::?-([^}]*))?[^}]*\}")


def provide_variables() -> bool:
    """False if that gave nothing new. A checkout holds no file that git ignores, so none of these is the user's own."""
    before = len(os.environ)
    for folder in repository.folders_above():
        for file in (".env.test", ".env"):
            for name, *forms in _ASSIGNMENT.findall(repository.text_of(os.path.join(folder, file))):
                value = _REFERENCE.sub(lambda found: os.environ.get(found[1], found[2] or ""), "".join(forms).strip())
                if value and name not in os.environ:
                    os.environ[name] = value
    return len(os.environ) > before
