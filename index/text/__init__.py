"""A page, its sentences and its words, whatever source it came from."""
