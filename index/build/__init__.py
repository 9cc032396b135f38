"""Sources to a library, in stages that can each be stopped and resumed."""
