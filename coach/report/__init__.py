"""The leak report: each decision marked, each hand counted, and the counts added up."""
