"""The leak report: each decision graded, each hand counted, and the counts added up."""
