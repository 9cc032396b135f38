"""Search and Lookup over any `Library`."""
