"""Asking one decision at a time: mistakes, quizzes, situations and the course's spots."""
