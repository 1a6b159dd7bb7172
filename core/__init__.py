"""What every app's pages and commands share. It knows no poker."""
