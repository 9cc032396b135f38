"""From a claim and the sentences found for it, to a verdict."""
