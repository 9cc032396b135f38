"""DOCX: from its XML to paragraphs, as Word shows them, and comments back into its XML."""
