"""Files that a library can be built from, each read as a series of batches of pages."""
