"""Wikipedia as a `World`, and the citations drawn from what it showed."""
