"""Numbers and dates, which code reads and works out, since models get them wrong."""
