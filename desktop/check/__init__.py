"""The page on which claims, documents and tables are checked."""
