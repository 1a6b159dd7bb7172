"""Many hands played without a person, by the same engine, brains and coach as the table."""
