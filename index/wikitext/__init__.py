"""Turns wikitext into the blocks that a reader of the page would see."""
