"""Colours, icons and the small widgets that every view is made of."""
