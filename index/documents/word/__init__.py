"""DOCX: from its XML to paragraphs, as Word shows them."""
