"""Wikipedia as an `Environment`, and the citations drawn from what it showed."""
