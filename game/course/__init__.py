"""The course: lessons, their practice spots, the placement test, and a pupil's progress."""
