"""People and beasts, in eight facings and with a walk cycle."""
