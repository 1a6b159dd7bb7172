"""What finished hands add up to: their grades, the leak report, lists, exports and the bankroll."""
