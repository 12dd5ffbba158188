"""The plain-Python twin of the compiled core: the same bits, with no compiler."""
