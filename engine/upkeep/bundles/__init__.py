"""Libraries, models and wikitrail itself in one file, for a machine with no network.

`manifest`, `unpacking` and `target` use the standard library only: they travel in the bundle, as
parts of its installer. docs/air-gap.md has the format.
"""
