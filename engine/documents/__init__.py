"""A draft in any usual format, cut into claims that each stand alone."""
