"""The language engines of Wordbridge, as a plain synchronous library. See docs/library.md."""

from wordbridge.engines import Wordbridge
from wordbridge.errors import WordbridgeError

__all__ = ["Wordbridge", "WordbridgeError"]
