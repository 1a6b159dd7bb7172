"""What the training pages and the club pages share."""
