"""BM25 search over whole pages, by Whoosh or Tantivy."""
