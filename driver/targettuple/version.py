"""The release number. Cached files made by any other release are ignored."""

VERSION = "0.2.0"
