"""urllib3, which `requests` uses, connects in its own subclasses of those of `http.client`."""

from ...world.http import patch_connections as patch

__all__ = ["patch"]
