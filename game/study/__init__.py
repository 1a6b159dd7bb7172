"""What is done with finished hands: grading, exporting, finding, reporting and drilling."""
