"""The course as plain logic: themes, practice spots, lessons, and a pupil's progress."""
