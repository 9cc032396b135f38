"""Getting and looking after libraries and models; the first-start guide; settings."""
