"""PDF: from glyphs with their places and sizes to paragraphs."""
