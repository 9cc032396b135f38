"""Dumps to libraries; Search and Lookup. Knows no model and no Qt."""

__all__: list[str] = []
