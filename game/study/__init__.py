"""What is done with finished hands: filing, regrading, finding, reporting and drilling."""
