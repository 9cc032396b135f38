"""Kiwix ZIM files: used in place when they have a full-text index, and a source otherwise."""
