"""What a library is: the protocol that every kind offers, and the files of a built one."""
