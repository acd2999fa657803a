"""Playing at a Feltwork site from Python, as a remote bot does."""

from feltwork.client.calls import SiteError
from feltwork.client.client import Client

__all__ = ["Client", "SiteError"]
