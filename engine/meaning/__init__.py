"""The small models that read meaning: one ranks sentences, the other checks them."""
