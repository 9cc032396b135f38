"""From a document or a list to its claims, and from a claim to a verdict."""
